"""Show the memory's health and what is wired up, on one screen.

It exits with 0 whatever it finds; `bookend check` is the one that fails.
"""

from argparse import ArgumentParser, Namespace

from bookend_lint.commands._shared import add_format, open_folder, show
from bookend_lint.setup import status


def arguments(parser: ArgumentParser) -> None:
    add_format(parser)


def run(args: Namespace) -> int:
    show(status(open_folder(args)), args)
    return 0
