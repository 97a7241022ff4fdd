"""What a checkpoint is asked to record, from flags or from a block of text."""

import re
from typing import NamedTuple

from bookend_lint.core.errors import BookendError, LimitError, nearest
from bookend_lint.text.encoding import split_lines
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.entries import is_placeholder

# Each is a flag and a word of the block, with what follows it and what it does.
FIELDS = {
    "thread": ("'NAME [HIGH]: status'", "add a thread, or restate the one of exactly that name"),
    "update": ("'NAME: status'", "change a thread's status, its priority (NAME [LOW]) or both"),
    "block": ("'NAME: cause'", "mark a thread as blocked"),
    "close": ("NAME", "move a thread to the note, with any outcome after a colon"),
    "task": ("TEXT", "add a task"),
    "done": ("TEXT", "tick the task that has these words"),
    "decision": ("TEXT", "log a decision, with its reason"),
    "lesson": ("TEXT", "log a lesson"),
    "question": ("TEXT", "log an open question"),
}
SUMMARY = "summary"
MAX_BLOCK_LINES = 1_000
_LINE = (
    r"\s*(?:[-*+•]\s+|\d+[.)]\s+)?[*_`]*(?P<field>[A-Za-z]+)[*_`]*\s*[:：](?:[*_]{1,2}(?=\s))?(?P<text>.*)"
)


class Request(NamedTuple):
    field: str
    text: str


def read_block(text: str) -> list[Request]:
    """`field: text` lines. Where a chat's reply has code fences, the last fenced block is the one."""
    rows = list(enumerate(split_lines(text), 1))
    fences = [position for position, (_, line) in enumerate(rows) if line.lstrip().startswith(("```", "~~~"))]
    if len(fences) > 1:
        rows = rows[fences[-2] + 1 : fences[-1]]
    if len(rows) > MAX_BLOCK_LINES:
        raise LimitError(
            f"the block on standard input has {len(rows):,} lines, and the limit is {MAX_BLOCK_LINES:,}. "
            "Nothing was written. Give it in parts."
        )
    known, requests = [SUMMARY, *FIELDS], list[Request]()
    for number, line in rows:
        match = re.match(_LINE, line)
        if match and match["field"].lower() in known:
            requests.append(Request(match["field"].lower(), match["text"].strip()))
        elif requests and line[:1].isspace():
            requests[-1] = requests[-1]._replace(text=f"{requests[-1].text} {line.strip()}")
        elif line.strip() and not line.lstrip().startswith(("```", "~~~", "# ", "## ")):
            guess = nearest(match["field"].lower(), known) if match else SUMMARY
            raise BookendError(
                f'line {number} of the block, "{excerpt(line)}", starts with no known word. '
                f"Nothing was written. Did you mean `{guess}:`? The words are {', '.join(known)}."
            )
    return [request for request in requests if not is_placeholder(request.text)]
