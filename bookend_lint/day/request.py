"""What a checkpoint is asked to record, from flags or from a block of text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bookend_lint.core.enums import TextEnum
from bookend_lint.core.errors import BookendError, LimitError, nearest
from bookend_lint.text.encoding import split_lines
from bookend_lint.text.wording import excerpt

MAX_BLOCK_LINES = 1_000
_MOST_QUOTED = 20
_FENCES = ("```", "~~~")
_BULLET = r"(?:[-*+•]\s+|\d+[.)]\s+)?"
_FIELD = r"[*_`]*(?P<field>[A-Za-z]+)[*_`]*\s*[:：](?:[*_]{1,2}(?=\s))?"
_LINE = re.compile(rf"\s*{_BULLET}{_FIELD}(?P<text>.*)")

_NumberedLines = Sequence[tuple[int, str]]


class Field(TextEnum):
    """Each is a word of the block, and most are flags too."""

    SUMMARY = "summary"
    THREAD = "thread"
    UPDATE = "update"
    BLOCK = "block"
    CLOSE = "close"
    TASK = "task"
    DONE = "done"
    DROP = "drop"
    POSTPONE = "postpone"
    DECISION = "decision"
    LESSON = "lesson"
    QUESTION = "question"
    ANSWER = "answer"
    REMEMBER = "remember"
    CORRECT = "correct"


# The fields that are a command's flags and a tool's arguments too: the form of the text, and what it does.
FLAGS = {
    Field.THREAD: ("NAME [HIGH]: status", "add a thread, or restate the one of exactly that name"),
    Field.UPDATE: ("NAME: status", "change a thread's status, its priority (NAME [LOW]) or both"),
    Field.BLOCK: ("NAME: cause", "mark a thread as blocked, and keep what it said"),
    Field.CLOSE: ("NAME", "move a thread to the note, with any outcome after a colon"),
    Field.TASK: ("TEXT", "add a task; it may say when it is for, or end in (every Friday)"),
    Field.DONE: ("WORDS", "tick the task, or a note's to-do, that has these words or this id"),
    Field.DROP: ("WORDS", "give up a task"),
    Field.POSTPONE: ("WORDS: DATE", "give a task a later date"),
    Field.DECISION: ("TEXT", "log a decision, with its reason"),
    Field.LESSON: ("TEXT", "log a lesson"),
    Field.QUESTION: ("TEXT", "log an open question"),
    Field.ANSWER: ("WORDS: ANSWER", "answer an open question"),
}


class Request(NamedTuple):
    field: Field
    text: str


class Pasted(NamedTuple):
    """The requests in a pasted text, and a remark for each of its lines that is not one."""

    requests: list[Request]
    remarks: list[str]


def read_field(name: str) -> Field:
    if name not in list(Field):
        raise BookendError(
            f"a checkpoint has no field `{excerpt(name)}`. Did you mean `{nearest(name, Field)}`?"
        )
    return Field(name)


def read_pasted(text: str) -> Pasted:
    """Read `field: text` lines. A chat's reply has them in code fences, and its last block must be one."""
    lines = list(enumerate(split_lines(text), 1))
    *earlier, last = _fenced_blocks(lines) or [lines]
    blocks = [block for block in earlier if _starts_with_a_field(block)]
    requests: list[Request] = []
    used: set[int] = set()
    for block in (*blocks, last):
        requests += _read_block(block, used, is_strict=block is last)
    if not requests:
        raise BookendError(
            "standard input held no `field: text` line, so nothing was written. Paste the block."
        )
    return Pasted(list(dict.fromkeys(requests)), list(_remarks(lines, used)))


def _fenced_blocks(lines: _NumberedLines) -> list[_NumberedLines]:
    """Paired from the end, so that a stray fence further up cannot spoil the last block."""
    fences = [position for position, (_, line) in enumerate(lines) if line.lstrip().startswith(_FENCES)]
    fences = fences[len(fences) % 2 :]
    return [lines[start + 1 : end] for start, end in zip(fences[::2], fences[1::2], strict=True)]


def _starts_with_a_field(block: _NumberedLines) -> bool:
    first = next((line for _, line in block if line.strip()), "")
    match = _LINE.match(first)
    return match is not None and match["field"].lower() in list(Field)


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
        word = match["field"].lower() if match else Field.SUMMARY
        if match and word in list(Field):
            requests.append(Request(Field(word), match["text"].strip()))
            used.add(number)
        elif requests and line[:1].isspace():
            requests[-1] = requests[-1]._replace(text=f"{requests[-1].text} {line.strip()}")
            used.add(number)
        elif is_strict and line.strip() and not line.lstrip().startswith((*_FENCES, "# ", "## ")):
            raise BookendError(
                f'line {number} of the block, "{excerpt(line)}", starts with no known word. Nothing was '
                f"written. Did you mean `{nearest(word, Field)}:`? The words are {', '.join(Field)}."
            )
    return requests


def _remarks(lines: _NumberedLines, used: set[int]) -> Iterator[str]:
    skipped = []
    for number, line in lines:
        if number not in used and not re.fullmatch(r"(?:(?:`{3,}|~{3,})\w*)?", line.strip()):
            skipped.append(
                f'Not recorded, as a block has no such field: line {number}, "{excerpt(line, 200)}"'
            )
    yield from skipped[:_MOST_QUOTED]
    if len(skipped) > _MOST_QUOTED:
        yield f"Nor were {len(skipped) - _MOST_QUOTED:,} more lines outside the blocks."
