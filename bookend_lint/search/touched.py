"""Which decisions, lessons and curated facts a prompt is about. Usually none: noise is worse than silence."""

import re
from collections.abc import Callable

from bookend_lint.facts.fact import Fact
from bookend_lint.search.index import Index
from bookend_lint.search.matches import match_word
from bookend_lint.search.related import first_current, nearest
from bookend_lint.text.keywords import is_character, keywords
from bookend_lint.text.small_talk import topic_words
from bookend_lint.text.words import word_set

_MAX_FACTS = 2
# The least nearness
_WITH_TWO_WORDS = 0.22
_WITH_ITS_SUBJECT = 0.15

_RARE = 2  # lasting facts hold the word, at most
# A rule often opens with one of these, and its subject comes next: "Never use Redis".
_OPENERS = word_set("""
    always never only every each new one first don use uses used using prefer prefers avoid keep keeps put
    make get run add set check ask need needs want wants like likes choose chose decided agreed rejected
    dropped stopped switched moved user
""")
_ASKS = r"(?i)\s*(?:what|who|why|which|how (?:do|does|many|much)|is|explain|tell me|give me|recommend)\b"
_ABOUT_US = r"(?i)\b(?:we|our|us|my|i|should|this|these)\b"


def touched_by(index: Index, prompt: str, is_known: Callable[[str], bool]) -> list[Fact]:
    """Return up to two current facts that a prompt is about, best first.

    They share two words with it, or one that is the fact's own subject. A fact is left out if `is_known` is
    true of what it says.
    """
    wanted = topic_words(prompt)
    lasting = index.lasting()
    one_word_may_do = len(wanted) >= 2 and not _is_general_question(prompt)
    by_two_words, by_subject = [], []
    for near in nearest(index, wanted, among=lasting):
        if is_known(near.fact.says):
            continue
        if near.shared_words >= 2:
            if near.nearness >= _WITH_TWO_WORDS:
                by_two_words.append(near.fact)
        elif one_word_may_do and near.nearness >= _WITH_ITS_SUBJECT:
            subject = _subject(near.fact)
            if _is_named(subject, wanted) and len(match_word(index, subject).alike & lasting) <= _RARE:
                by_subject.append(near.fact)
    return first_current(index, by_two_words + by_subject, _MAX_FACTS, but=())


def _subject(fact: Fact) -> str:
    """Return the first telling word. Two characters of Chinese are too often not a word to count."""
    for word in keywords(fact.says):
        if word not in _OPENERS:
            return "" if is_character(word) else word
    return ""


def _is_named(subject: str, wanted: list[str]) -> bool:
    """Whether the very word is there, or its plural. With nothing else in common, a stem is too little."""
    return any(word.removesuffix("s") == subject.removesuffix("s") for word in wanted)


def _is_general_question(prompt: str) -> bool:
    """Whether it asks about the world, as "who founded Stripe?" does, and not about the user's affairs."""
    return bool(re.match(_ASKS, prompt)) and not re.search(_ABOUT_US, prompt)
