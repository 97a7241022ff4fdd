"""The arguments that `checkpoint` and `wrap` share."""

import shlex
from argparse import ArgumentParser, Namespace
from functools import partial

from bookend_lint.commands._shared import add_format, add_verbatim, add_words, standard_input
from bookend_lint.day import FLAGS, Request


def add_checkpoint_arguments(parser: ArgumentParser) -> None:
    add_words(parser, "summary", "SUMMARY", "what has just happened, and what comes next", optional=True)
    for field, (form, purpose) in FLAGS.items():
        parser.add_argument(
            f"--{field}",
            dest="requests",
            action="append",
            default=[],
            type=partial(Request, field),
            metavar=shlex.quote(form),
            help=purpose,
        )
    parser.add_argument("--stdin", action="store_true", help="read `field: text` lines; so does - as SUMMARY")
    add_verbatim(parser)
    add_format(parser)


def requests(args: Namespace) -> list[Request]:
    summary = [] if args.summary.strip() in ("", "-") else [Request("summary", args.summary)]
    return [*summary, *args.requests]


def pasted(args: Namespace) -> str | None:
    return standard_input() if args.stdin else None
