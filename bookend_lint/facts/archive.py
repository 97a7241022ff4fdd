"""The archive: what no longer holds, kept so that a search still finds it."""

from contextlib import suppress

from bookend_lint.core.errors import BookendError
from bookend_lint.facts.entries import read_line
from bookend_lint.facts.fact import Fact
from bookend_lint.facts.links import Archived
from bookend_lint.facts.lists import Moved
from bookend_lint.facts.reading import read_entries
from bookend_lint.workspace import Editor

_TITLE = "# No Longer Current"


def archive(editor: Editor, item: Moved, successor: str = "") -> None:
    """Record an item as forgotten or, with a `successor`, replaced. That retires its copies in the notes."""
    path = editor.workspace.config.paths.archive
    lead = f"- {editor.workspace.clock.now:%Y-%m-%d %H:%M} "
    own_lines = [item.text]
    below = list(item.below)
    # The successor must end the entry, so it follows the lines onto which the item's own text was wrapped.
    while below and below[0].strip() and not read_line(below[0]).marker and "```" not in below[0]:
        own_lines.append(below.pop(0))
    entry = Archived("\n".join(own_lines), was_replaced=bool(successor), successor=successor)
    editor.append(path, [*archive_title(editor), *(lead + str(entry)).split("\n"), *below])


def archive_title(editor: Editor) -> list[str]:
    """What must come before the archive's first entry; nothing once it has one."""
    return [] if editor.read(editor.workspace.config.paths.archive).text.strip() else [_TITLE, ""]


def archived_today(editor: Editor) -> list[Fact]:
    """Today's entries of the archive; none if it cannot be read."""
    workspace = editor.workspace
    with suppress(BookendError, OSError):
        document = editor.read(workspace.config.paths.archive)
        if str(workspace.clock.today) in document.text:
            return read_entries(document, workspace)
    return []
