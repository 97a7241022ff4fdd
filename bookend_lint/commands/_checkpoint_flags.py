"""The arguments that `checkpoint` and `wrap` share."""

from argparse import ArgumentParser, Namespace
from functools import partial

from bookend_lint.commands._shared import add_format, add_verbatim, standard_input
from bookend_lint.day import Field, Request

# What follows each flag, and what it does.
_FLAGS = {
    Field.THREAD: ("'NAME [HIGH]: status'", "add a thread, or restate the one of exactly that name"),
    Field.UPDATE: ("'NAME: status'", "change a thread's status, its priority (NAME [LOW]) or both"),
    Field.BLOCK: ("'NAME: cause'", "mark a thread as blocked"),
    Field.CLOSE: ("NAME", "move a thread to the note, with any outcome after a colon"),
    Field.TASK: ("TEXT", "add a task; it may say when it is for, or end in (every Friday)"),
    Field.DONE: ("WORDS", "tick the task, or a note's to-do, that has these words"),
    Field.DROP: ("WORDS", "give up a task"),
    Field.POSTPONE: ("'WORDS: DATE'", "give a task a later date"),
    Field.DECISION: ("TEXT", "log a decision, with its reason"),
    Field.LESSON: ("TEXT", "log a lesson"),
    Field.QUESTION: ("TEXT", "log an open question"),
    Field.ANSWER: ("'WORDS: ANSWER'", "answer an open question"),
}


def add_checkpoint_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "summary", nargs="*", metavar="SUMMARY", help="what has just happened, and what comes next"
    )
    for field, (value, purpose) in _FLAGS.items():
        parser.add_argument(
            f"--{field}",
            dest="requests",
            action="append",
            type=partial(Request, field),
            metavar=value,
            help=purpose,
        )
    parser.add_argument(
        "--stdin",
        action="store_true",
        help="read `field: text` lines from standard input (or give - as SUMMARY)",
    )
    add_verbatim(parser)
    add_format(parser)


def requests(args: Namespace) -> list[Request]:
    given = list(args.requests or ())
    summary = " ".join(args.summary)
    if summary.strip() not in ("", "-"):
        given.insert(0, Request(Field.SUMMARY, summary))
    return given


def pasted(args: Namespace) -> str | None:
    if args.stdin or args.summary == ["-"]:
        return standard_input()
    return None
