"""Text that was meant to go: dismissed with `restore --dismiss`, or erased with `forget --erase`."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from datetime import date

from bookend_lint.core.errors import BookendError
from bookend_lint.facts import Fact, read_line, without_noted
from bookend_lint.losses.loss import Loss, Version
from bookend_lint.text.likeness import same_words
from bookend_lint.text.words import words
from bookend_lint.workspace import Editor, Workspace, fingerprint, line_fingerprint, read_dismissed, undismiss

_ON = "@"
_erasures_by_command: dict[str, Mapping[str, date]] = {}


def without_dismissed(loss: Loss, dismissed: Collection[str]) -> Loss:
    """The loss without the lines whose hashes are among the baseline's `dismissed`."""
    if not dismissed:
        return loss
    erased = _erased_rows(loss.before, dismissed)
    if erased:
        loss = loss.without_trace_of(erased)
    return loss.without(row for row, mark in loss.fingerprints().items() if mark in dismissed)


def _erased_rows(version: Version, dismissed: Collection[str]) -> set[int]:
    days = _erasure_days(dismissed)

    def is_erased(text: str) -> bool:
        mark = erased_mark(text)
        return mark in dismissed and (version.file.day or date.min) <= days.get(mark, date.max)

    rows = set()
    for row, (written, masked) in enumerate(zip(version.document.lines, version.lines, strict=True)):
        if written.strip() and any(map(is_erased, {written, masked})):
            rows.add(row)
    for block in version.document.blocks:
        is_wrapped = block.text and block.end - block.start > 1
        if is_wrapped and is_erased(block.text):
            rows.update(range(block.start, block.end))
    return rows


def marks_of_erasure(marks: Iterable[str], day: date) -> set[str]:
    """The marks, and each again with the day of the erasure. What a later day's note says is said anew."""
    return {entry for mark in marks for entry in (mark, f"{mark}{_ON}{day}")}


def erasures(workspace: Workspace) -> Mapping[str, date]:
    """The last day on which each mark's text was erased. A rule asks for every file, so it is read once."""
    if workspace.command not in _erasures_by_command:
        _erasures_by_command.clear()
        _erasures_by_command[workspace.command] = {}
        with suppress(BookendError, OSError):  # a damaged baseline must not keep a file from being checked
            _erasures_by_command[workspace.command] = _erasure_days(read_dismissed(workspace))
    return _erasures_by_command[workspace.command]


def _erasure_days(dismissed: Iterable[str]) -> dict[str, date]:
    """The marks of release 0.2 have no day."""
    days = {}
    for mark, _, day in sorted(entry.partition(_ON) for entry in dismissed if _ON in entry):
        with suppress(ValueError):
            days[mark] = date.fromisoformat(day)
    return days


def is_marked(marks: Collection[str], path: str, line: str) -> bool:
    """Whether one of these marks is for this line, as erased or as dismissed. A fence or a rule has none."""
    return bool(words(line)) and (erased_mark(line) in marks or line_fingerprint(path, line) in marks)


def protect_again(editor: Editor, stated: Iterable[Fact]) -> None:
    """A command states these facts. If their words were ever erased or dismissed, that is over."""
    dismissed = read_dismissed(editor.workspace)
    marks: set[str] = set()
    for fact in stated if dismissed else ():
        for line in (fact.says, *editor.read(fact.path).lines[fact.row : fact.end]):
            marks.update((erased_mark(line), line_fingerprint(fact.path, line)))
    undismiss(editor.workspace, {entry for entry in dismissed if entry.partition(_ON)[0] in marks})


def erased_mark(line: str) -> str:
    """A hash of a line's words, the same in any file and behind any bullet, box, time or kind.

    `forget --erase` adds these to the baseline's `dismissed`. Such a line is never reported or brought back.
    """
    # Baselines hold these hashes, in which "/" and "!" have always been punctuation.
    text = without_noted(read_line(line).text).replace("/", " ").replace("!=", " =")
    return fingerprint("erased", same_words(text))
