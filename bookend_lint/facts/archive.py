"""The archive: what no longer holds, kept so that a search still finds it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from bookend_lint.core.errors import BookendError
from bookend_lint.facts.fact import Fact
from bookend_lint.facts.links import Archived, Outcome
from bookend_lint.facts.lists import Moved
from bookend_lint.facts.reading import read_facts
from bookend_lint.markdown import marker_in
from bookend_lint.workspace import Editor

_TITLE = "# No Longer Current"


def archive(editor: Editor, records: Iterable[tuple[Archived, Sequence[str]]]) -> str:
    """Append records, each with the lines that were nested in its entry. Returns the path of the last.

    In a team, only the record of a shared fact is shared.
    """
    workspace = editor.workspace
    path = whole = workspace.config.paths.archive
    for record, below in records:
        lines = [*f"- {workspace.clock.now:%Y-%m-%d %H:%M} {record}".split("\n"), *below]
        if workspace.layout.is_shared(record.quote.path):
            path = editor.add_entry_file(whole, lines)
        else:
            path = whole
            editor.append(whole, [*archive_title(editor), *lines])
    return path


def retired(fact: Fact, successor: str = "", moved: Moved | None = None) -> tuple[Archived, Sequence[str]]:
    """The record that a fact is forgotten or has a `successor`. One that is `moved` keeps all its lines."""
    own_lines, below = ([moved.text], list(moved.below)) if moved else ([fact.says], [])
    # The place must end the entry, so it follows the lines onto which the item's own text was wrapped.
    while below and below[0].strip() and not marker_in(below[0]) and "```" not in below[0]:
        own_lines.append(below.pop(0))
    outcome = Outcome.REPLACED if successor else Outcome.FORGOTTEN
    return Archived(outcome, fact.quote._replace(says="\n".join(own_lines)), successor), below


def archive_title(editor: Editor) -> list[str]:
    """What must come before the archive's first entry; nothing once it has one."""
    return [] if editor.read(editor.workspace.config.paths.archive).text.strip() else [_TITLE, ""]


def archived_today(editor: Editor) -> list[Fact]:
    """Today's entries of the archive; none if it cannot be read."""
    workspace = editor.workspace
    with suppress(BookendError, OSError):
        document = editor.read(workspace.config.paths.archive)
        if str(workspace.clock.today) in document.text:
            return read_facts(document, workspace)
    return []
