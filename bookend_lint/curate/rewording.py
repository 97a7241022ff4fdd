"""Putting new words in the place of old ones, and nowhere that the old only seem to be."""

import re

from bookend_lint.text.likeness import LETTER, as_whole_words

_LINK = r"(?<=\]\()[^()]{1,500}(?=\))|\[\[[^\[\]]{1,500}\]\]"
_RUN = rf"(?:{LETTER}|[_.@/\\:~%+=?&#-])+"
_IS_AN_ADDRESS = r"\w@\w|\w\.[a-z]{2}|(?:^|\D)[/\\]\w"


class Rewording:
    """The `old` words are found in any spacing and, in a text that lacks them as given, in any case."""

    def __init__(self, old: str, new: str) -> None:
        self.old = old
        self._new = new
        old_words = r"\s+".join(map(re.escape, old.split()))
        # Where the new words hold the old, as "Jon Smith" holds "Jon", what is right already must stay.
        right = re.escape(new) if len(new) >= len(old) else "(?!)"
        self._in_its_case, self._in_any_case = (
            re.compile(as_whole_words(f"{right}|{words}")) for words in (old_words, f"(?i:{old_words})")
        )

    def applied(self, text: str) -> str:
        return self._replaced(self._in_its_case if self.is_in_its_case(text) else self._in_any_case, text)

    def is_in(self, text: str) -> bool:
        return self._replaced(self._in_any_case, text) != text

    def is_in_its_case(self, text: str) -> bool:
        return self._replaced(self._in_its_case, text) != text

    def _replaced(self, pattern: re.Pattern[str], text: str) -> str:
        inside = _inside_addresses(text) if pattern.search(text) else {}

        def replacement(match: re.Match[str]) -> str:
            touched = [inside[offset] for offset in (match.start(), match.end() - 1) if offset in inside]
            takes_them_whole = all(
                match.start() <= span.start and span.stop <= match.end() for span in touched
            )
            return self._new if takes_them_whole else match[0]

        return pattern.sub(replacement, text)


def _inside_addresses(text: str) -> dict[int, range]:
    """For each offset in a mail or web address, a path or a link's target, the offsets of all of that."""
    spans = []
    for match in re.finditer(_RUN, text):
        run = match[0].rstrip(".:?")
        if re.search(_IS_AN_ADDRESS, run):
            spans.append(range(match.start(), match.start() + len(run)))
    spans += [range(*match.span()) for match in re.finditer(_LINK, text)]
    return {offset: span for span in spans for offset in span}
