"""Erasing one fact, with its copies and earlier wordings, from all memory and all that Bookend keeps."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bookend_lint.core.reply import Data
from bookend_lint.curate.curated import memory_budget
from bookend_lint.curate.erase.copies import erase_copies
from bookend_lint.curate.erase.traces import OWN_COPIES, Traces, find_traces
from bookend_lint.facts import Budget, Fact, remove_rows, rows_of
from bookend_lint.losses import erased_mark
from bookend_lint.markdown import Document, Edit
from bookend_lint.text.wording import count
from bookend_lint.workspace import BASELINE, Editor, Workspace, dismiss_lines, line_fingerprint
from bookend_lint.writing import CODE_FOLDER, rewrite


class ErasedLine(NamedTuple):
    """A line as it was, and what is `left` of it if it said more than the fact."""

    path: str
    line: int
    text: str
    left: str | None


class Erased(NamedTuple):
    """`path` and `budget` are MEMORY.md's. `not_cleaned` are our folders that could not be written."""

    path: str
    budget: Budget
    erased: Sequence[ErasedLine]
    dry_run: bool
    not_cleaned: Sequence[str] = ()
    archive: None = None  # as in the reply of a plain `forget`

    def lines(self) -> Iterator[str]:
        amount = count(len(self.erased), "line")
        if self.dry_run:
            yield f"Would erase from {amount}, and from Bookend's own copies:"
        else:
            yield f"Erased from {amount}, and from Bookend's own copies:"
        for line in self.erased:
            yield f"{line.path}:{line.line}: {line.text}"
            if line.left is not None:
                yield f"  leaving: {line.left}"
        for folder in self.not_cleaned:
            yield f"{folder} could not be written, and may hold a copy. Delete that folder."
        yield f"Git's history still holds whatever was committed. Commit {BASELINE}, so it stays away."


def erase(workspace: Workspace, words: str, *, dry_run: bool = False) -> Erased:
    """Refuses words that match unrelated entries, since nothing can bring an erased one back."""
    if dry_run:
        return _plan(Editor(workspace), words)[0]._replace(dry_run=True)

    def change(editor: Editor) -> tuple[Erased, Traces]:
        erased, traces = _plan(editor, words)
        # Recorded first: if the rest fails, nothing is reported as lost or brought back.
        dismiss_lines(workspace, _marks(erased, traces))
        return erased, traces

    erased, traces = workspace.edit(change)
    gone = _marks(erased, traces)
    with workspace.locked():
        not_cleaned = erase_copies(workspace, lambda line: traces.is_in(line) or erased_mark(line) in gone)
    return erased._replace(not_cleaned=list(map(str, not_cleaned)))


def _marks(erased: Erased, traces: Traces) -> set[str]:
    """The hashes of what went, and of the same text as the state had it before a note said "Finished: …"."""
    marks = set()
    for wording in traces.wordings:
        marks.add(erased_mark(wording))
        without_lead = re.split(r"^[^:(]{1,20}(?:\(.*?\))?: ", wording)[-1]
        if len(without_lead.split()) > 2:
            marks.add(erased_mark(without_lead))
    for line in erased.erased:
        marks.update((erased_mark(line.text), line_fingerprint(line.path, line.text)))
    return marks


def _plan(editor: Editor, words: str) -> tuple[Erased, Traces]:
    traces = find_traces(editor, words)
    lines: list[ErasedLine] = []
    for path, facts in traces.by_path().items():
        if path == OWN_COPIES:
            lines += [ErasedLine(path, fact.row + 1, fact.text, None) for fact in facts]
        else:
            lines += _erase_from(editor, editor.open(path), facts, traces)
    code_path = rf"`({re.escape(editor.workspace.layout.topic_path(CODE_FOLDER))}/[\w-]+\.md)`"
    for path in set(re.findall(code_path, " ".join(traces.wordings))):
        code = editor.open(path)
        lines += _shown(code, range(len(code.lines)))
        editor.replace(code, code.edited([Edit(0, len(code.lines))]))
    return Erased(editor.workspace.config.paths.memory, memory_budget(editor), lines, False), traces


def _erase_from(editor: Editor, before: Document, facts: Sequence[Fact], traces: Traces) -> list[ErasedLine]:
    """An entry that says the fact goes whole. From one that says more, only the fact is cut out."""
    after = before
    lines: list[ErasedLine] = []
    whole = {rows_of(before, fact) for fact in facts if traces.is_copy(fact)}
    nested = set[int]().union(*(rows[1:] for rows in whole))
    with_placeholder = not any(fact.is_logged for fact in facts)
    waiting: list[range] = []  # removed together, since each edit parses the file again
    for fact in reversed(facts):  # from the end, so that the rows above stay where they are
        rows = rows_of(before, fact)
        if fact.row in nested:
            continue
        if rows in whole:
            lines[:0] = _shown(before, rows)
            waiting.append(rows)
            continue
        after = remove_rows(after, waiting, with_placeholder=with_placeholder)
        waiting = []
        left = traces.cut_from("\n".join(before.lines[fact.row : fact.end])).split("\n")
        shown = [line for line in _shown(before, range(fact.row, fact.end)) if line.text not in left]
        what_is_left = " ".join(line for line in left if line not in before.lines[fact.row : fact.end])
        lines[:0] = [line._replace(left=what_is_left) for line in shown]
        after = after.edited([Edit(fact.row, fact.end, left)])
    rewrite(editor, before, remove_rows(after, waiting, with_placeholder=with_placeholder))
    return lines


def _shown(document: Document, rows: range) -> list[ErasedLine]:
    shown = []
    for row in rows:
        if document.lines[row]:
            shown.append(ErasedLine(document.path, row + 1, document.lines[row], None))
    return shown
