"""The arguments that `checkpoint` and `wrap` share."""

import shlex
from argparse import ArgumentParser, Namespace
from functools import partial

from bookend_lint.commands._shared import add_format, add_verbatim, standard_input
from bookend_lint.day import FLAGS, Field, Request


def add_checkpoint_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "summary", nargs="*", metavar="SUMMARY", help="what has just happened, and what comes next"
    )
    for field, (form, purpose) in FLAGS.items():
        parser.add_argument(
            f"--{field}",
            dest="requests",
            action="append",
            type=partial(Request, field),
            metavar=shlex.quote(form),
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
