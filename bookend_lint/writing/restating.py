"""A retired fact that a command states again is current. An old copy of a file that has it is not.

The two look alike in an undated file, so the archive gets a record of the first.
"""

from collections.abc import Mapping, Sequence

from bookend_lint.facts import Archived, Fact, Outcome, archive, read_entries
from bookend_lint.history import Source
from bookend_lint.markdown import Role
from bookend_lint.search import FOR_A_WRITE, FOR_EVERYTHING, Index, consult
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Editor


def entries_stated(editor: Editor, new_lines: Mapping[str, Sequence[str]]) -> list[Fact]:
    """The entries that these lines, by path, make for the present."""
    stated = []
    for path, lines in new_lines.items():
        document, new = editor.read(path), set(lines)
        if document.file.role is not Role.ARCHIVE:
            entries = read_entries(document, editor.workspace)
            stated += [
                entry for entry in entries if not new.isdisjoint(document.lines[entry.row : entry.end])
            ]
    return [entry for entry in stated if not entry.is_logged or entry.day == editor.workspace.clock.today]


def record_restatements(editor: Editor, stated: Sequence[Fact]) -> list[str]:
    """Returns a remark for each fact that had been retired. The files must not have been saved yet."""

    def review(index: Index) -> dict[Archived, Fact | None]:
        records: dict[Archived, Fact | None] = {}
        for entry in {entry.key: entry for entry in stated}.values():
            # Times are too coarse to order a note's link and the archive's record, so the archive gets both.
            if entry.retires and entry.retires.path and index.resolver.was_restated_today(entry.retires):
                records[Archived(Outcome.REPLACED, entry.retires, entry.says)] = None
            retirement = index.resolver.retirement(entry.quote)
            if retirement:
                records[Archived(Outcome.RESTATED, entry.quote)] = retirement
        return records

    # A lasting fact has no date, so without its record a note of any age would go on retiring it.
    patience = FOR_EVERYTHING if any(entry.is_curated for entry in stated) else FOR_A_WRITE
    records = consult(Source.on_disk(editor.workspace), review, patience) if stated else {}
    archive(editor, [(record, ()) for record in records])
    return [
        f'"{excerpt(record.quote.says)}" had been retired, at {retirement.place}. It is current again.'
        for record, retirement in records.items()
        if retirement
    ]
