"""Stamp the state and log to today's note, changing threads and tasks in the same call.

Every flag can be given more than once. With --stdin, the same come as lines of text, such as
`summary: …` and `task: …`. If one of them is at fault, nothing is written.
"""

from argparse import ArgumentParser, Namespace
from functools import partial

from bookend_lint.commands._shared import add_format, masking, standard_input, tell
from bookend_lint.core.errors import BookendError
from bookend_lint.routines.checkpoint.request import FIELDS, SUMMARY, Request, read_block
from bookend_lint.routines.checkpoint.save import Saved, checkpoint
from bookend_lint.routines.steps import CHECKPOINT, own_steps
from bookend_lint.text.wording import count
from bookend_lint.workspace.locate import open_workspace


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "summary", nargs="*", metavar="SUMMARY", help="what has just happened, and what comes next"
    )
    for field, (value, purpose) in FIELDS.items():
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
    add_format(parser)


def run(args: Namespace) -> int:
    workspace, asked = open_workspace(args.folder), requests(args)
    saved = checkpoint(workspace, asked)
    steps = own_steps(workspace, CHECKPOINT)
    return tell(
        args, [*account(saved, asked), *listing("The user's own steps:", steps)], **fields(saved), steps=steps
    )


def requests(args: Namespace) -> list[Request]:
    summary = " ".join(args.summary)
    piped = []
    if (args.stdin or summary == "-") and not (piped := read_block(standard_input())):
        raise BookendError(
            "standard input held no `field: text` line, so nothing was written. Paste the block."
        )
    return [
        *([Request(SUMMARY, summary)] if summary.strip() not in ("", "-") else []),
        *(args.requests or ()),
        *piped,
    ]


def account(saved: Saved, asked: list[Request]) -> list[str]:
    lines = [f"{saved.state}: {'; '.join([f'stamped {saved.stamp}', *saved.changes])}"]
    if saved.logged:
        lines.append(f"{saved.note}: added {count(saved.logged, 'entry', 'entries')}")
    elif not asked:
        lines.append("Only the stamp moved. If anything has happened, give a SUMMARY.")
    if saved.budget.is_over:
        lines.append(f"The state has {saved.budget}. Close threads or finish tasks, and wrap.")
    return lines + masking(request.text for request in asked)


def fields(saved: Saved) -> dict[str, object]:
    return {**saved._asdict(), "budget": saved.budget._asdict()}


def listing(title: str, items: list[str]) -> list[str]:
    return [title, *(f"- {item}" for item in items)] if items else []
