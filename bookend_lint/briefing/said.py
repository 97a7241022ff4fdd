"""Saying nothing twice, and nothing that only fills a place."""

import re
from collections.abc import Iterable, Iterator

from bookend_lint.facts import Fact, Key, undated
from bookend_lint.markdown import Document
from bookend_lint.workspace import Preset

_STANDS_ALONE = 60  # characters; a longer entry of a note means the same under any heading


class Said:
    """What the briefing has so far. "Prefers email" under two names is two facts, and both are said."""

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self._keys: set[Key] = set()
        self._words: set[str] = set()
        self.only_new(facts)

    def has(self, entry: Fact) -> bool:
        return self._has_all(entry, _keys_of(entry))

    def only_new(self, entries: Iterable[Fact]) -> list[Fact]:
        """Those that add something. They count as said from now on."""
        new = []
        for entry in entries:
            keys = _keys_of(entry)
            if not self._has_all(entry, keys):
                new.append(entry)
            self._keys.update(keys)
            self._words.update(key.words for key in keys)
        return new

    def _has_all(self, entry: Fact, keys: list[Key]) -> bool:
        stands_alone = entry.is_logged and (not entry.subject or len(entry.says) > _STANDS_ALONE)
        return all(key.words in self._words if stands_alone else key in self._keys for key in keys)


def _keys_of(entry: Fact) -> list[Key]:
    return [fact.quote._replace(says=undated(fact.says)).key for fact in entry.with_nested]


def without_filler(facts: Iterable[Fact], document: Document, preset: Preset) -> Iterator[Fact]:
    """The facts of this file, without the lines that its host writes to say nothing."""
    if not preset.filler:
        yield from facts
        return
    for fact in facts:
        text = fact.text
        for line in document.file.format.lines_of(document, slice(fact.row, fact.end)):
            words = " ".join(line.removeprefix("- ").split())
            if re.fullmatch(preset.filler, words):
                before, _, after = text.partition(words)
                text = (before.removesuffix("- ") + after.lstrip()).strip()
        if text:
            yield fact._replace(text=text)
