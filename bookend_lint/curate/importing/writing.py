"""Writing imported pieces: to the notes, the archive, MEMORY.md and topic files."""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from bookend_lint import facts
from bookend_lint.curate.adding import DEFAULT_SECTION, alone, open_memory
from bookend_lint.curate.importing.reading import Piece
from bookend_lint.facts import Fact, Kind, Moved, read_text
from bookend_lint.markdown import Role
from bookend_lint.text.credentials import mask
from bookend_lint.text.encoding import without_hidden
from bookend_lint.workspace import Editor
from bookend_lint.writing import GivenText

FOLDER = "imported"
OUR_HEADING = r"(?:Imported on [\d-]{10}|[\d-]{10},) from \S+"
_MOST_OF_MEMORY = 0.8  # of its limits, so that there is room for what comes next
_LONGEST_IN_MEMORY = 500  # characters


class Writer:
    """`origin` names the source in the headings."""

    def __init__(self, editor: Editor, origin: str) -> None:
        self._editor = editor
        self._workspace = editor.workspace
        self._given = GivenText(editor.workspace)
        self._origin = origin

    def write(self, pieces: Sequence[Piece]) -> Counter[str]:
        """Returns how many entries each file got."""
        layout, paths = self._workspace.layout, self._workspace.config.paths
        written: Counter[str] = Counter()
        for_notes, for_topics = defaultdict(list), defaultdict(list)
        for piece in sorted(pieces, key=lambda piece: piece.section != "preferences"):  # rules get room first
            if piece.fact.role is Role.ARCHIVE:
                self._add_to_archive(piece)
                written[paths.archive] += 1
            elif piece.fact.is_logged and piece.day <= self._workspace.clock.today:
                for_notes[layout.note_path(piece.day)].append(piece)
            elif piece.section and (path := self._add_to_memory(piece)):
                written[path] += 1
            else:
                for_topics[layout.topic_path(f"{FOLDER}/{piece.topic}.md")].append(piece)

        for path, listed in for_notes.items():
            heading = f"Imported on {self._workspace.clock.today} from {self._origin}"
            self._append(path, facts.note_title(listed[0].day), self._section(heading, listed))
            written[path] = len(listed)
        for path, listed in for_topics.items():
            self._append(path, f"# {listed[0].topic}", list(self._sections_by_day(listed)))
            written[path] = len(listed)
        if for_topics and not self._workspace.config.team:
            self._point_to_topics()
        return written

    def _add_to_archive(self, piece: Piece) -> None:
        """What the source has retired stays retired."""
        path = self._workspace.config.paths.archive
        line = " ".join(filter(None, [f"- {piece.day}", piece.fact.time, piece.fact.text]))
        self._editor.append(path, [*facts.archive_title(self._editor), line, *self._nested_lines(piece)])

    def _add_to_memory(self, piece: Piece) -> str:
        """Returns the path that took it: none if the entry is too long, or the file too full."""
        if len(piece.fact.text) > _LONGEST_IN_MEMORY:
            return ""
        config = self._workspace.config
        item = Moved(f"{self._words(piece.fact)} (noted {piece.day})", self._nested_lines(piece))
        names = config.sections.of_memory[piece.section]
        if config.team:
            return self._editor.add_entry_file(config.paths.memory, alone(item, names).lines)
        memory = open_memory(self._editor)
        fuller = facts.add_item(memory, names, *item)
        used = facts.budget(fuller, config.limits)
        if max(used.lines / used.max_lines, used.chars / used.max_chars) > _MOST_OF_MEMORY:
            return ""
        self._editor.replace(memory, fuller)
        return memory.path

    def _point_to_topics(self) -> None:
        folder = f"{self._workspace.layout.topic_path(FOLDER)}/"
        memory = open_memory(self._editor)
        if folder not in memory.text:
            names = self._workspace.config.sections.of_memory[DEFAULT_SECTION]
            self._editor.replace(memory, facts.add_item(memory, names, f"Imported memory: see `{folder}`"))

    def _append(self, path: str, title: str, lines: Sequence[str]) -> None:
        lead = [] if self._editor.read(path).text.strip() else [title]
        self._editor.append(path, [*lead, *lines])

    def _sections_by_day(self, pieces: Sequence[Piece]) -> Iterator[str]:
        """A heading's date gives its day to every entry under it."""
        by_day = defaultdict(list)
        for piece in pieces:
            by_day[piece.day].append(piece)
        for day in sorted(by_day):
            yield from self._section(f"{day}, from {self._origin}", by_day[day])

    def _section(self, heading: str, pieces: Sequence[Piece]) -> list[str]:
        """The pieces, each under the headings that it had."""
        lines = ["", f"## {heading}", ""]
        context: tuple[str, ...] = ()
        for piece in pieces:
            if piece.fact.context != context:
                context = piece.fact.context
                _end_with_a_gap(lines)
                lines += [f"### {facts.BETWEEN_NAMES.join(context)}" if context else f"## {heading}", ""]
            if piece.code:
                _end_with_a_gap(lines)
                lines += [*_fenced(piece.code), ""]
            else:
                lines += [f"- {self._words(piece.fact)}", *self._nested_lines(piece)]
        return lines

    def _nested_lines(self, piece: Piece) -> list[str]:
        lines = []
        for fact in piece.fact.nested:
            indentation = "  " * max(1, fact.depth - piece.fact.depth)
            lines.append(f"{indentation}- {self._words(fact)}")
        return lines

    def _words(self, fact: Fact) -> str:
        """An entry as its source has it. One of a note gets its kind, if only its place there gave that."""
        written = mask(without_hidden(fact.block.text)) if fact.is_whole_block else ""
        needs_kind = (
            fact.is_logged and fact.done is None and (fact.is_timed_entry or fact.kind is not Kind.EVENT)
        )
        if written and (read_text(written).kind or not needs_kind):
            return written if fact.done is not None else self._given.item(written)
        parts = []
        if fact.done is not None:
            parts.append("[x]" if fact.done else "[ ]")
        if fact.time:
            parts.append(fact.time)
        if needs_kind:
            parts.append(f"{fact.kind.capitalize()}:")
        parts.append(fact.text if parts else self._given.item(fact.text))
        return " ".join(parts)


def _end_with_a_gap(lines: list[str]) -> None:
    if lines[-1]:
        lines.append("")


def _fenced(code: Sequence[str]) -> list[str]:
    """A code block as it stands outside any list. Its fence is closed, even if the source's was not."""
    lines = textwrap.dedent("\n".join(code)).rstrip().split("\n")
    fence = re.match("`{3,}|~{3,}", lines[0])
    if not fence:
        return ["````", *lines, "````"]
    is_closed = len(lines) > 1 and lines[-1].lstrip().startswith(fence[0])
    return lines if is_closed else [*lines, fence[0]]
