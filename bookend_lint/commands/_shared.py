"""What several commands parse or print in the same way."""

import sys
from argparse import Action, ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any

from bookend_lint.core.files import MAX_FILE_BYTES, check_size
from bookend_lint.core.reply import Reply, data_of
from bookend_lint.losses import look_at
from bookend_lint.report.output import as_json, as_text, wants_colour
from bookend_lint.text.encoding import decode
from bookend_lint.workspace import Workspace, open_workspace


class _Joined(Action):
    def __call__(self, parser: ArgumentParser, args: Namespace, words: Any, _: str | None = None) -> None:
        setattr(args, self.dest, " ".join(words))
        if words == ["-"]:
            args.stdin = True


def add_words(parser: ArgumentParser, name: str, metavar: str, help: str, *, optional: bool = False) -> None:
    """A text whose words need no quotes. A lone - also sets `stdin`, for a command that reads that."""
    nargs = "*" if optional else "+"
    parser.add_argument(name, nargs=nargs, action=_Joined, default="", metavar=metavar, help=help)


def add_format(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json"), default="text", help="how to print the result")


def add_verbatim(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--verbatim",
        action="store_true",
        help="keep what only looks like a password (never a vendor's token)",
    )


def add_personal(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--personal", action="store_true", help="do it in the personal workspace, which every project sees"
    )


def open_folder(args: Namespace) -> Workspace:
    """The workspace that a command works in. Its files are kept as they are found, except in a dry run."""
    workspace = open_workspace(args.folder)
    if not getattr(args, "dry_run", False):
        look_at(workspace)
    return workspace


def show(reply: Reply, args: Namespace) -> None:
    """Print a verb's reply in the format that was asked for."""
    if args.format == "json":
        print(as_json(data_of(reply)))
    else:
        print(as_text(reply.lines(), colour=wants_colour()))


def warn(lines: Sequence[str]) -> None:
    """Print to standard error, if there is anything to say."""
    if lines:
        print(as_text(lines), file=sys.stderr)


def standard_input() -> str:
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    check_size("standard input", len(data))
    return decode(data)
