"""Whether two entries say the same thing."""

import re
from collections.abc import Iterable, Iterator

from bookend_lint.text.words import word_set, words

_FILLER = word_set("""
    a an the is are be to of in on at for with and that this it its his her their our please very really
    also just always der die das ein eine und ist le la les un une et est el los las y es и 的 了 は を
""")
# Dropping one of these changes what an entry says. "t" is what is left of "don't".
_DECISIVE = word_set("""
    no not never t cannot dont without avoid except only unless stop less more before after first last
    one two three four five six seven eight nine ten twice
    nicht kein keine nie ohne ne pas jamais sans nunca sin не нет ни никогда без
    不 没 沒 无 無 非 未 别 勿 禁 な ず 一 二 三 四 五 六 七 八 九 十 百 千 万
""")
NEAR = range(6, 80)  # content words: below, each word matters; above, only an exact repeat is looked for

Gist = tuple[str, ...]


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in _FILLER]


def gist(text: str) -> Gist:
    """An entry's content words, in order: "tea over coffee" is not "coffee over tea"."""
    # A lone capital is a name ("plan A"), and "C++" is not "C#".
    spelt_out = re.sub(r"(?<=\w )A\b", "letterA", text).replace("++", "pp").replace("#", "sharp ")
    return tuple(map(_singular, content_words(spelt_out)))


def says_the_same(one: str, other: str) -> bool:
    return any(repeats([one, other]))


def repeats(texts: Iterable[str]) -> Iterator[tuple[int, int]]:
    """The position of each text that repeats an earlier one, with that one's position.

    Texts are the same if their content words are, give or take one that is no number, name or
    negation. They are compared through tables, so the work grows in step with their number.
    """
    # By hash: the variants themselves would take eighty times the memory of the text.
    whole: dict[int, int] = {}
    shortened: dict[int, int] = {}
    for position, text in enumerate(texts):
        if not (full := gist(text)):
            continue
        key, shorter = hash(full), list(map(hash, _one_word_less(text, full)))
        earlier = [whole.get(key), shortened.get(key), *map(whole.get, shorter)]
        if found := [first for first in earlier if first is not None]:
            yield position, found[0]
        whole.setdefault(key, position)
        for variant in shorter:
            shortened.setdefault(variant, position)


def _one_word_less(text: str, full: Gist) -> Iterator[Gist]:
    if len(full) not in NEAR:
        return
    names = {_singular(word) for name in re.findall(r"(?<=\s)[^\sa-z]\S*", text) for word in words(name)}
    for position, word in enumerate(full):
        is_name = word in names and (word.isascii() or word != word.upper())
        if word.isalpha() and not is_name and word not in _DECISIVE:
            yield full[:position] + full[position + 1 :]


def _singular(word: str) -> str:
    return word[:-1] if len(word) > 4 and word.endswith("s") and word not in _DECISIVE else word
