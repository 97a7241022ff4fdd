"""Putting a user's words into a memory file, so that they stay words and nothing else is touched."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.text.credentials import mask
from bookend_lint.text.encoding import line_end
from bookend_lint.text.hidden import without_hidden
from bookend_lint.workspace import journal
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.workspace import Workspace

MAX_ENTRY_CHARS = 10_000
_NOT_TEXT = r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0e-\x1f\x7f-\x9f]"
_STARTS_A_BLOCK = r"^(?=#+(?: |$)|[>\[]\W|>|[-*+](?: |$)|[-*_ ]{2,}$|```|~~~|<[A-Za-z/?!]|\[[xX]\])"


def one_line(text: str, limit: int | None = MAX_ENTRY_CHARS) -> str:
    """Text that can be one list item: without line breaks, credentials, or markup that would make it more."""
    visible = re.sub("[\ud800-\udfff]", "\ufffd", re.sub(_NOT_TEXT, "", without_hidden(text)))
    # Masked twice: a private key is known by its lines, and a password may follow its label's line.
    line = mask(" ".join(mask(visible).split()))
    if not line:
        raise BookendError("the text is empty. Say what to record.")
    if limit and len(line) > limit:
        raise BookendError(
            f"the text has {len(line):,} characters, and an entry may have {limit:,}. "
            "Save it as a file beside the notes, and record where it is."
        )
    line = re.sub(r"^(\d+)(?=[.)](?: |$))", r"\1\\", line.replace("<!--", "<\\!--"))
    return re.sub(_STARTS_A_BLOCK, r"\\", line)


def append_lines(workspace: Workspace, document: Document, lines: Sequence[str]) -> None:
    """Add lines to the end of a file in one write, in its encoding, and journal them. Hold the lock."""
    newline = line_end(document.text)
    unended = [""] if document.text and not document.text.endswith(("\n", "\r")) else []
    text = "".join(line + newline for line in (*unended, *document.closing_lines(), *lines))
    files.append(workspace.file(document.path), document.encoding.encode(text))
    journal_lines(workspace, document.path, lines)


def journal_lines(workspace: Workspace, path: str, lines: Sequence[str], section: str = "") -> None:
    # The text is safe in its file by now, so a journal that cannot be written must not fail the command.
    with suppress(BookendError, OSError):
        journal.record(workspace, path, lines, section)
