"""A file is text.

Some hosts load a file with one bad byte as empty. UTF-8 is read with or without a byte-order mark,
UTF-16 with one, and any line ends.

Bad:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: the caf<0xE9> reopened

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: the café reopened
"""

import re
from collections.abc import Iterator

from bookend_lint.rules.rule import EVERY_FILE, Problem, rule
from bookend_lint.text.wording import count
from bookend_lint.workspace.config import ERROR
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.workspace import Workspace

_UNDECODED = 0xDC00  # where a byte that is not UTF-8 lands among the code points


@rule(ERROR, reads=EVERY_FILE)
def check(document: Document, workspace: Workspace) -> Iterator[Problem]:
    text = document.text
    if "\0" in text:
        hint = "Save it as UTF-8, and take out any binary data. PowerShell's `>>` appends UTF-16."
        yield Problem(
            document.row_at(text.index("\0")), f"holds {count(text.count(chr(0)), 'NUL byte')}", hint, key=""
        )
    elif not text.isascii() and (byte := re.search("[\udc80-\udcff]", text)):
        message = f"holds the byte 0x{ord(byte[0]) - _UNDECODED:02X}, which is not UTF-8"
        yield Problem(
            document.row_at(byte.start()),
            message,
            "Open it in its own encoding and save it as UTF-8.",
            key="",
        )
