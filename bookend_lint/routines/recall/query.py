"""Any text, read as a question: the terms to look for, and the days that it names."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bookend_lint.text.dates import find_dates
from bookend_lint.text.words import UNSPACED, word_set, words

MAX_TERMS = 48
_MAX_CHARS = 2_000
LOOSE, PAIR, CHARACTER = 0.7, 0.3, 0.3
STOP_WORDS = word_set("""
    a an the and or but if so as than then that this these those there here it its s t d ll m re ve
    i me my we us our you your he him his she her they them their
    am is are was were be been being do does did doing done have has had having
    can could will would shall should may might must
    of to in on at by for with from about into during up out not no any some
    what when where which who whom whose why how
    der das ein eine und ist wir wie wann le la les un une et est de des du que el los las y es en
    и в на что как 的 了 是 在 我 吗
""")
# The stemmer knows only regular endings, and a question says "buy" where the note says "bought".
_IRREGULAR = """
    become/became begin/began/begun break/broke/broken bring/brought build/built buy/bought catch/caught
    child/children choose/chose/chosen come/came draw/drew/drawn drive/drove/driven eat/ate/eaten
    fall/fell/fallen feel/felt find/found fly/flew/flown forget/forgot/forgotten freeze/froze/frozen
    get/got give/gave/given go/went/gone grow/grew/grown hear/heard hide/hid/hidden hold/held keep/kept
    know/knew/known lead/led learn/learnt leave/left lose/lost make/made mean/meant meet/met pay/paid
    person/people run/ran say/said see/saw/seen sell/sold send/sent sleep/slept speak/spoke/spoken
    spend/spent take/took/taken teach/taught tell/told think/thought throw/threw/thrown win/won
    write/wrote/written
"""
_FORMS = {form: forms.split("/") for forms in _IRREGULAR.split() for form in forms.split("/")}


class Term(NamedTuple):
    """An FTS5 expression, and a `loose` one for the same that counts for less.

    An expression is built from letters and digits alone, so nothing in a query is ever syntax.
    """

    exact: str
    loose: str = ""
    weight: float = 1


class Query(NamedTuple):
    """`days` are globs on an ISO date. A query that is `only_days` asks for all that was written then."""

    terms: Sequence[Term]
    days: Sequence[str]
    only_days: bool


def read_query(text: str) -> Query:
    text = text[:_MAX_CHARS]
    dates, days = [], []
    for mention in find_dates(text):
        days.append(f"{mention.year or '*'}-{mention.month:02}-{mention.day:02}")
        if written := words(text[mention.start : mention.end]):
            dates.append(Term(_phrase(*written)))
        text = text[: mention.start] + " " * (mention.end - mention.start) + text[mention.end :]
    every = words(text)
    telling = [word for word in every if word not in STOP_WORDS] or ([] if days else every)
    terms = dict.fromkeys([*dates, *map(_term, telling), *_pairs(every)])
    return Query(list(terms)[:MAX_TERMS], [*days, *_months(text)][:4], only_days=bool(days) and not telling)


def _term(word: str) -> Term:
    if _is_character(word):
        return Term(_phrase(word), weight=CHARACTER)
    exact = " OR ".join(map(_phrase, _FORMS.get(word, [word])))
    if not word.isalpha():
        return Term(exact)
    # The start of a word finds its kin, and stands in for a stemmer in languages other than English.
    if word.isascii():
        return Term(exact, f"{_phrase(word[: max(5, len(word) - 3)])}*" if len(word) >= 5 else "")
    return Term(exact, f"{_phrase(word[: max(4, len(word) - 2)])}*")


def _pairs(every: Sequence[str]) -> Iterator[Term]:
    """Words that stand together. In Chinese and Japanese, two characters are what a word usually is."""
    for pair in pairwise(every):
        if all(map(_is_character, pair)):
            yield Term(_phrase(*pair))
        elif STOP_WORDS.isdisjoint(pair):
            yield Term(_phrase(*pair), weight=PAIR)


def _months(text: str) -> Iterator[str]:
    for name in re.finditer(r"\b[^\W\d_]{3,10}\b(?:,? \d{4}\b)?", text):
        for mention in find_dates(f"1 {name[0]}"):
            yield f"{mention.year or '*'}-{mention.month:02}-*"


def _is_character(word: str) -> bool:
    return not word.isascii() and bool(re.match(f"[{UNSPACED}]", word))


def _phrase(*parts: str) -> str:
    return f'"{" ".join(parts)}"'
