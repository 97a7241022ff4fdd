"""The step in which every command that writes to the memory ends."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple, TypeVar

from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import CONFIG
from bookend_lint.facts import CLOSED_LATE, Fact, Kind, NewEntry, log_on_earlier_day, read_entries
from bookend_lint.history import Source
from bookend_lint.lint import check_written, describe
from bookend_lint.losses import protect_again
from bookend_lint.workspace import Editor, Workspace
from bookend_lint.writing.given_text import GivenText
from bookend_lint.writing.outdated import Related, find_related, near_twins
from bookend_lint.writing.restating import entries_stated, record_restatements

# The other families judge a file's form and age, which the commands keep right themselves.
_FAMILIES = ("memory", "safety")
_TOO_SLOW = ("mojibake",)
_MOST_WARNINGS = 10
_Result = TypeVar("_Result")


class Advice(NamedTuple):
    """What the writer should know, while they can still put it right."""

    remarks: list[str]
    related: list[Related]


def write(
    workspace: Workspace,
    change: Callable[[Editor], _Result],
    given: GivenText | None = None,
    news: Sequence[NewEntry] = (),
) -> tuple[_Result, Advice]:
    """Make a change with the `given` text, and return its result.

    Then check the lines that it wrote, close the day before if it started a new one, and look for the facts
    that its `news` may have outdated. The text is safe by then, so no other file's fault makes it fail.
    """

    def edit(editor: Editor) -> tuple[_Result, dict[str, list[str]], list[Fact]]:
        if not given:
            return change(editor), editor.new_lines_by_path(), []
        given.save_code(editor)
        result = change(editor)
        written = editor.new_lines_by_path()
        stated = entries_stated(editor, written)
        with suppress(BookendError, OSError):
            for remark in record_restatements(editor, [*stated, *given.repeats]):
                given.remark(remark)
        with suppress(BookendError, OSError):
            protect_again(editor, [*stated, *given.repeats])
        return result, written, stated

    was_new_day = _is_new_day(workspace)
    result, written, stated = workspace.edit(edit)
    remarks = list(given.remarks) if given else []
    related: list[Related] = []
    with suppress(BookendError, OSError):
        remarks += _warnings(workspace, written)
    if was_new_day and not _is_new_day(workspace):
        with suppress(BookendError, OSError):
            remarks += _close_forgotten_day(workspace)
    with suppress(BookendError, OSError):
        related, why_incomplete = find_related(workspace, news, stated)
        if news:
            remarks += near_twins(workspace, stated, but=related)
        if why_incomplete:
            remarks.append(why_incomplete)
    return result, Advice(remarks, related)


def _warnings(workspace: Workspace, written: Mapping[str, Collection[str]]) -> list[str]:
    """What `check` would say about these lines, which are given by path."""
    warnings: dict[str, str] = {}
    for finding in check_written(workspace, written, _FAMILIES, _TOO_SLOW):
        # A checkpoint writes its summary in two places, and one warning is enough.
        warnings.setdefault(finding.message, f"{describe(finding)}. {finding.hint}")
    listed = list(warnings.values())
    if len(listed) > _MOST_WARNINGS:
        listed[_MOST_WARNINGS:] = [f"`bookend check` shows {len(listed) - _MOST_WARNINGS:,} more."]
    return listed


def _is_new_day(workspace: Workspace) -> bool:
    """Whether Bookend is configured here and today has no note yet."""
    if workspace.config.preset.adopted:
        return False  # its days are not ours to close
    today = workspace.layout.note_path(workspace.clock.today)
    return (workspace.root / CONFIG).exists() and not workspace.place(today).exists()


def _close_forgotten_day(workspace: Workspace) -> list[str]:
    """Close the last day that has entries, if it has no wrap. Returns the lines that tell of it."""
    notes = Source.on_disk(workspace).notes(until=workspace.clock.today - timedelta(days=1))
    last = next((day for day, note in notes if note.path == workspace.layout.note_path(day)), None)
    if last is None or not workspace.edit(lambda editor: _close(editor, last)):
        return []
    return [f"{last} ended without a wrap, and is now closed."]


def _close(editor: Editor, day: date) -> bool:
    workspace = editor.workspace
    entries = read_entries(editor.read(workspace.layout.note_path(day)), workspace)
    if not entries or any(entry.kind is Kind.WRAP for entry in entries):
        return False
    closing = NewEntry(Kind.WRAP, f"closed on {workspace.clock.today}, {CLOSED_LATE}")
    return log_on_earlier_day(editor, closing, day)
