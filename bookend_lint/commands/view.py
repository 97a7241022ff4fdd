"""Open a page that shows what the assistant believes, and what is due.

It is one HTML file, which needs no server and loads nothing from outside. Credentials are masked.
"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bookend_lint.commands._shared import add_format, open_folder
from bookend_lint.core.reply import Reply
from bookend_lint.view import view


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--output", metavar="FILE", help="write it to this .html file, and do not open it")
    add_format(parser)


def run(args: Namespace) -> Reply:
    output = None if args.output is None else Path(os.path.abspath(Path(args.folder, args.output)))
    return view(open_folder(args), output)
