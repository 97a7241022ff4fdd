"""Each file is readable text.

Some hosts load a file with one bad byte as if it were empty. Bookend reads UTF-8 with or without a
byte-order mark, and UTF-16 with one. Any line ends are fine.

Bad:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: the caf<0xE9> reopened

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: the café reopened
"""

import re
from collections.abc import Iterator

from bookend_lint.lint.rules.rule import EVERY_FILE, Problem, file_rule
from bookend_lint.markdown import Document
from bookend_lint.text.encoding import FOREIGN_END_CURE, has_foreign_end
from bookend_lint.text.wording import count
from bookend_lint.workspace import Severity, Workspace

_UNDECODED = 0xDC00  # where a byte that is not UTF-8 lands among the code points


@file_rule(Severity.ERROR, reads=EVERY_FILE, finds_unreadable_text=True)
def check(document: Document, workspace: Workspace) -> Iterator[Problem]:
    text = document.text
    if "\0" in text:
        nul_bytes = count(text.count("\0"), "NUL byte")
        hint = "Save it as UTF-8, and take out any binary data. PowerShell's `>>` appends UTF-16."
        yield Problem(document.row_at(text.index("\0")), f"holds {nul_bytes}", hint, key="")
        return
    if has_foreign_end(document.data):
        yield Problem(len(document.lines) - 1, "is UTF-16, and its end is not", FOREIGN_END_CURE, key="")
    if text.isascii():
        return
    undecoded = re.search("[\udc80-\udcff]", text)
    if undecoded:
        byte = ord(undecoded.group()) - _UNDECODED
        message = f"holds the byte 0x{byte:02X}, which is not UTF-8"
        hint = "Open it in its own encoding and save it as UTF-8."
        yield Problem(document.row_at(undecoded.start()), message, hint, key="")
