"""Take back the last command that wrote to the memory, in all its files. Later edits stay.

Run it again to take back the one before. An erasure is never taken back.
"""

from argparse import ArgumentParser, Namespace
from functools import partial

from bookend_lint.commands._shared import add_format, add_personal, open_folder
from bookend_lint.core.reply import Reply
from bookend_lint.curate import change_personal
from bookend_lint.losses import undo


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="show what would be done, and write nothing")
    add_personal(parser)
    add_format(parser)


def run(args: Namespace) -> Reply:
    change = partial(undo, dry_run=args.dry_run)
    return change_personal(change) if args.personal else change(open_folder(args))
