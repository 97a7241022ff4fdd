"""Erasing for good, from all memory and from all that Bookend keeps."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.curate.curated import memory_budget, rewrite
from bookend_lint.curate.erase.copies import erase_copies, require_store
from bookend_lint.curate.erase.cutting import ErasedLine, erase_from, whole_lines
from bookend_lint.curate.erase.kept import Erasure
from bookend_lint.curate.erase.traces import OWN_COPIES, Traces, find_traces
from bookend_lint.facts import Budget, Form, read_line, without_lead
from bookend_lint.history import Source, working_tree
from bookend_lint.losses import erased_mark, marks_of_erasure
from bookend_lint.markdown import Edit
from bookend_lint.text.likeness import has_words
from bookend_lint.text.wording import count, excerpt, first_few
from bookend_lint.text.words import words
from bookend_lint.workspace import Author, Editor, Workspace, dismiss_lines, dismiss_locally, line_fingerprint

_MOST_NAMED = 20


class Erased(NamedTuple):
    """`path` and `budget` are MEMORY.md's. `not_cleaned` are our folders that could not be written.

    `remarks` name the entries that stay, although they have the words or are about them.
    """

    path: str
    budget: Budget
    erased: Sequence[ErasedLine]
    dry_run: bool
    remarks: Sequence[str]
    not_cleaned: Sequence[str] = ()
    archive: None = None  # as in the reply of a plain `forget`

    def lines(self) -> Iterator[str]:
        verb = "Would erase" if self.dry_run else "Erased"
        yield f"{verb} from {count(len(self.erased), 'line')}, and from Bookend's own copies:"
        for line in self.erased:
            yield f"{line.path}:{line.line}: {line.text}"
            if line.left is not None:
                yield f"  leaving: {line.left}"
        yield from self.remarks
        for folder in self.not_cleaned:
            yield f"{folder} could not be written, and may hold a copy. Delete that folder."
        yield "Git's history still holds whatever was committed. Commit what has changed in .bookend/."


def erase(
    workspace: Workspace, name: str, *, asked_in: Path, everywhere: bool = False, dry_run: bool = False
) -> Erased:
    """Erase the fact with this id, or the sentence with these words: from one fact, or `everywhere`.

    The folder that it was `asked_in` is another workspace's if this is the personal one.
    """
    if dry_run:
        return _masked(*_plan(Editor(workspace), name, everywhere))._replace(dry_run=True)

    def change(editor: Editor) -> tuple[Erased, Erasure]:
        erased, traces = _plan(editor, name, everywhere)
        editor.author = Author.ERASE
        staying = _staying_marks(editor, traces)
        marks = _marks(erased, traces) - staying
        # Recorded first: if the rest fails, nothing is reported as lost or brought back.
        committed = marks & _committed_marks(workspace, {line.path for line in erased.erased})
        dismiss_lines(workspace, marks_of_erasure(committed, workspace.clock.today))
        dismiss_locally(workspace, marks_of_erasure(marks - committed, workspace.clock.today))

        def was_erased(line: str) -> bool:
            return bool(words(line)) and erased_mark(line) in marks

        def is_unwanted(line: str) -> bool:
            is_gone = has_words(line, traces.words) and erased_mark(line) not in staying
            return was_erased(line) or (is_gone and (everywhere or traces.overlaps(read_line(line).text)))

        erasure = Erasure(traces.words, traces.erased_sentences(), was_erased, is_unwanted)
        return _masked(erased, traces), erasure

    require_store(workspace)
    erased, erasure = workspace.edit(change)
    with workspace.locked():
        not_cleaned, earlier = erase_copies(workspace, erasure, asked_in)
    lines = [ErasedLine(OWN_COPIES, number, line, None) for number, line in enumerate(sorted(earlier), 1)]
    return erased._replace(erased=[*erased.erased, *lines], not_cleaned=list(map(str, not_cleaned)))


def _plan(editor: Editor, name: str, everywhere: bool) -> tuple[Erased, Traces]:
    traces = find_traces(editor, name, everywhere=everywhere)
    traces.follow_edits(editor)
    by_path = defaultdict(list)
    for fact in traces.entries | traces.entries_naming_a_subject():
        by_path[fact.path].append(fact)
    lines: list[ErasedLine] = []
    for path, facts in sorted(by_path.items()):
        if path == OWN_COPIES:
            lines += [ErasedLine(path, fact.row + 1, fact.text, None) for fact in facts]
            continue
        before = editor.open(path)
        after, its_lines = erase_from(before, facts, traces, with_nested=everywhere)
        rewrite(editor, before, after)
        lines += its_lines
    lines += _erase_code(editor, lines)
    staying = first_few(list(_staying(traces, lines)), _MOST_NAMED)
    remarks = [f"This stays: {line}" for line in staying]
    return Erased(editor.workspace.config.paths.memory, memory_budget(editor), lines, False, remarks), traces


def _masked(erased: Erased, traces: Traces) -> Erased:
    lines = []
    for path, number, text, left in erased.erased:
        mask = partial(traces.files.mask, path)
        lines.append(ErasedLine(path, number, mask(text), left and mask(left)))
    return erased._replace(erased=lines)


def _erase_code(editor: Editor, erased: Sequence[ErasedLine]) -> list[ErasedLine]:
    """Empty the code blocks to which only the erased text pointed."""
    workspace = editor.workspace
    code_path = rf"`({re.escape(workspace.layout.code)}/[\w-]+\.md)`"
    lines = []
    for path in sorted(set(re.findall(code_path, " ".join(line.text for line in erased)))):
        if not any(path in editor.read(other).text for other in Source.on_disk(workspace).paths):
            code = editor.open(path)
            lines += whole_lines(code, range(len(code.lines)))
            editor.replace(code, code.edited([Edit(0, len(code.lines))]))
    return lines


def _staying(traces: Traces, erased: Sequence[ErasedLine]) -> Iterator[str]:
    """The entries that were not reached, and have the words in any form: in their text or above them."""
    reached = {(line.path, line.line - 1) for line in erased}
    wanted = " ".join(words(traces.words))
    for fact in traces.files.facts:
        above = fact.subject if fact.form is Form.ENTRY else ()
        text = " ".join(words(" ".join([*above, fact.text])))
        is_reached = any((fact.path, row) in reached for row in range(fact.row, fact.end))
        if not is_reached and f" {wanted} " in f" {text} ":
            yield f"{fact.path}: {excerpt(traces.files.masked(fact).says, 140)}"


def _marks(erased: Erased, traces: Traces) -> set[str]:
    """The hashes of what went. Bookend's own copies have it masked."""
    marks: set[str] = set()
    for line in erased.erased:
        marks.update((erased_mark(line.text), erased_mark(traces.files.mask(line.path, line.text))))
        marks.add(line_fingerprint(line.path, line.text))
    for text in traces.erased_wordings():
        marks.update((erased_mark(text), erased_mark(without_lead(text))))
    return marks


def _staying_marks(editor: Editor, traces: Traces) -> set[str]:
    """The hashes of what stays, such as a twin about somebody else, which must still be protected."""
    marks: set[str] = set()
    for path in {fact.path for fact in traces.files.facts} - {OWN_COPIES}:
        document = editor.read(path)
        marks.update(erased_mark(block.text) for block in document.blocks)
        marks.update(line_fingerprint(path, line) for line in document.lines)
    return marks


def _committed_marks(workspace: Workspace, paths: set[str]) -> set[str]:
    """The hashes of all that git has of these files, the state and MEMORY.md."""
    paths = {*paths, workspace.config.paths.state, workspace.config.paths.memory} - {OWN_COPIES}
    marks: set[str] = set()
    with suppress(BookendError), working_tree(workspace) as subject:
        for path in paths:
            for line in subject.git.lines_added("--all", [path]):
                marks.update((erased_mark(line), line_fingerprint(path, line)))
    return marks
