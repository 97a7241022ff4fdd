"""The words of a text that tell what it is about."""

import re

from bookend_lint.text.words import UNSPACED, word_set, words

STOP_WORDS = word_set("""
    a an the and or but if so as than then that this these those there here it its s t d ll m re ve
    i me my we us our you your he him his she her they them their
    am is are was were be been being do does did doing done have has had having
    can could will would shall should may might must
    of to in on at by for with from about into during up out not no any some
    what when where which who whom whose why how
    der das den dem ein eine und ist wir ich mit von zu im für auf wie wann warum wer wo welche haben
    le la les un une et est de des du que qui nous pour dans quand pourquoi
    el los las y es en para por con qué cuándo dónde quién
    и в на с мы что как где кто когда почему зачем
    的 了 是 在 我 吗 呢 谁 は が を に の
""")
# These take several characters, each of which may be part of another word, so they go before the split.
_UNSPACED_STOP_WORDS = """
    为什么 為什麼 什么时候 什么 什麼 怎么样 怎么 怎麼 如何 哪里 哪个 哪些 是否 多少 我们
    なぜ どうして どうやって どこ いつ だれ どれ どの ですか ましたか ますか
"""
# A stemmer knows only regular endings, and a question says "buy" where the note says "bought".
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
_ENDINGS = ("s", "ing", "ed", "e", "y", "i")  # taken off in this order
_SHORTEST_STEM, _LONGEST_STEM = 3, 6

_SMALL_TALK = word_set("""
    hello hi hey morning evening night bye thanks thank thx cheers please sorry
    yes yeah yep ok okay sure right fine good great nice cool perfect excellent lovely well lgtm
    nope don doesn didn isn looks look sounds seems makes sense works worked
    go ahead continue proceed carry keep going try again next let lets now just very much lot really all too
    danke bitte ja nein gut weiter merci oui non bien gracias sí vale спасибо да нет хорошо
""")


def _forms_by_word() -> dict[str, list[str]]:
    forms_by_word = {}
    for listing in _IRREGULAR.split():
        forms = listing.split("/")
        for form in forms:
            forms_by_word[form] = forms
    return forms_by_word


_FORMS = _forms_by_word()


def forms_of(word: str) -> list[str]:
    """Return a word's irregular English forms, its base form first. Most words have only themselves."""
    return _FORMS.get(word, [word])


def stem(word: str) -> str:
    """Return a rough key that the forms of a word share, in any language that changes a word's end."""
    if not word.isalpha():
        return word
    base, *_ = forms_of(word)
    for ending in _ENDINGS:
        if base.endswith(ending) and len(base) - len(ending) >= _SHORTEST_STEM:
            base = base.removesuffix(ending)
    return re.sub(r"(.)\1$", r"\1", base)[:_LONGEST_STEM]  # "shipped" has one p more than "ship"


def is_character(word: str) -> bool:
    """Whether it is one character of Chinese or Japanese, and so usually only part of a word."""
    return not word.isascii() and bool(re.match(f"[{UNSPACED}]", word))


def keyword_runs(text: str) -> list[list[str]]:
    """Return the stretches of words between the stop words."""
    for stop_word in _UNSPACED_STOP_WORDS.split():
        text = text.replace(stop_word, " the ")
    runs: list[list[str]] = [[]]
    for word in words(text):
        if word in STOP_WORDS:
            runs.append([])
        else:
            runs[-1].append(word)
    return [run for run in runs if run]


def keywords(text: str) -> list[str]:
    """Return each word but the stop words once. Chinese and Japanese come as pairs, such as "传 感"."""
    found = []
    for run in keyword_runs(text):
        for position, word in enumerate(run):
            before = run[position - 1] if position else ""
            after = run[position + 1] if position + 1 < len(run) else ""
            if is_character(word) and is_character(after):
                found.append(f"{word} {after}")
            elif not (is_character(word) and is_character(before)):
                found.append(word)
    return list(dict.fromkeys(found))


def topic_words(prompt: str) -> list[str]:
    """Return the keywords that could name something. "Thanks, that looks good to me" has none."""
    return [word for word in keywords(prompt) if word not in _SMALL_TALK and not word.isdigit()]
