"""Show the memory's health and what is wired up, on one screen.

It exits with 0 whatever it finds; `bookend check` is the one that fails.
"""

from argparse import ArgumentParser, Namespace

from bookend_lint.commands._shared import add_format, open_folder
from bookend_lint.core.reply import Reply
from bookend_lint.setup import status


def arguments(parser: ArgumentParser) -> None:
    add_format(parser)


def run(args: Namespace) -> Reply:
    return status(open_folder(args))
