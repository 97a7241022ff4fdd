"""What a checkpoint is asked to record, from flags or from a block of text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.core.errors import BookendError, LimitError, nearest
from bookend_lint.text.encoding import split_lines
from bookend_lint.text.placeholders import is_placeholder
from bookend_lint.text.wording import excerpt
from bookend_lint.writing import GivenText

MAX_BLOCK_LINES = 1_000
_MOST_QUOTED = 20
_FENCES = ("```", "~~~")
_BULLET = r"(?:[-*+•]\s+|\d+[.)]\s+)?"
_FIELD = r"[*_`]*(?P<field>[A-Za-z]+)[*_`]*\s*[:：](?:[*_]{1,2}(?=\s))?"
_LINE = re.compile(rf"\s*{_BULLET}{_FIELD}(?P<text>.*)")
_BLANK = re.compile(r"\s*(?:(?:`{3,}|~{3,})\w*\s*)?$")  # or only a fence

_NumberedLines = Sequence[tuple[int, str]]


# The fields that are flags too: the form of the text, and what it does.
FLAGS = {
    "thread": ("NAME [HIGH]: status", "add a thread, or restate the one of exactly that name"),
    "update": ("NAME: status", "change a thread's status, its priority (NAME [LOW]) or both"),
    "block": ("NAME: cause", "mark a thread as blocked, and keep what it said"),
    "close": ("NAME", "move a thread to the note, with any outcome after a colon"),
    "task": ("TEXT", "add a task; it may say when it is for, or end in (every Friday)"),
    "done": ("WORDS", "tick the task, or a note's to-do, that has these words or this id"),
    "drop": ("WORDS", "give up a task"),
    "postpone": ("WORDS: DATE", "give a task a later date"),
    "decision": ("TEXT", "log a decision, with its reason"),
    "lesson": ("TEXT", "log a lesson"),
    "question": ("TEXT", "log an open question"),
    "answer": ("WORDS: ANSWER", "answer an open question"),
}
_FIELDS = ("summary", *FLAGS, "remember", "correct")


class Request(NamedTuple):
    field: str
    text: str


def read_requests(given: GivenText, flags: Sequence[Request], pasted: str | None) -> list[Request]:
    """All the requests, each on one line. One that says nothing, such as "block: none", is left out."""
    requests = [Request(field, given.line(text)) for field, text in flags]
    if pasted is not None:
        for field, text in _read_pasted(given, pasted):
            requests.append(Request(field, given.line(text) if text.strip() else ""))
    for field, text in requests:
        if is_placeholder(text):
            given.remark(f'"{field}: {text}" says nothing, so it was not recorded.')
    return [request for request in requests if not is_placeholder(request.text)]


def _read_pasted(given: GivenText, text: str) -> list[Request]:
    """Read `field: text` lines. A chat's reply has them in code fences, and its last block must be one."""
    lines = list(enumerate(split_lines(text), 1))
    *earlier, last = _fenced_blocks(lines) or [lines]
    requests: list[Request] = []
    used: set[int] = set()
    for block in (*filter(_starts_with_a_field, earlier), last):
        requests += _read_block(block, used, is_strict=block is last)
    if not requests:
        raise BookendError(
            "standard input held no `field: text` line, so nothing was written. Paste the block."
        )
    skipped = [(number, line) for number, line in lines if number not in used and not _BLANK.match(line)]
    for number, line in skipped[:_MOST_QUOTED]:
        given.remark(f'Not recorded, as a block has no such field: line {number}, "{excerpt(line, 200)}"')
    if len(skipped) > _MOST_QUOTED:
        given.remark(f"Nor were {len(skipped) - _MOST_QUOTED:,} more lines outside the blocks.")
    return list(dict.fromkeys(requests))


def _fenced_blocks(lines: _NumberedLines) -> list[_NumberedLines]:
    """Paired from the end, so that a stray fence further up cannot spoil the last block."""
    fences = [position for position, (_, line) in enumerate(lines) if line.lstrip().startswith(_FENCES)]
    fences = fences[len(fences) % 2 :]
    return [lines[start + 1 : end] for start, end in zip(fences[::2], fences[1::2], strict=True)]


def _starts_with_a_field(block: _NumberedLines) -> bool:
    first = next((line for _, line in block if line.strip()), "")
    match = _LINE.match(first)
    return match is not None and match["field"].lower() in _FIELDS


def _read_block(block: _NumberedLines, used: set[int], *, is_strict: bool) -> list[Request]:
    """Adds the number of each line that it reads to `used`. A strict reading refuses a line with no field."""
    if len(block) > MAX_BLOCK_LINES:
        raise LimitError(
            f"the block on standard input has {len(block):,} lines, and the limit is {MAX_BLOCK_LINES:,}. "
            "Nothing was written. Give it in parts."
        )
    requests: list[Request] = []
    for number, line in block:
        match = _LINE.match(line)
        word = match["field"].lower() if match else "summary"
        if match and word in _FIELDS:
            requests.append(Request(word, match["text"].strip()))
            used.add(number)
        elif requests and line[:1].isspace():
            requests[-1] = requests[-1]._replace(text=f"{requests[-1].text} {line.strip()}")
            used.add(number)
        elif is_strict and line.strip() and not line.lstrip().startswith((*_FENCES, "# ", "## ")):
            raise BookendError(
                f'line {number} of the block, "{excerpt(line)}", starts with no known word. Nothing was '
                f"written. Did you mean `{nearest(word, _FIELDS)}:`? The words are {', '.join(_FIELDS)}."
            )
    return requests
