"""Change a few words of one fact, and keep the rest of it.

Today's note records the change. A record of what happened stays as it is.
"""

from argparse import ArgumentParser, Namespace
from functools import partial

from bookend_lint.commands._shared import add_format, add_personal, add_verbatim, open_folder
from bookend_lint.core.reply import Reply
from bookend_lint.curate import change_personal, correct


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="the words as they are, or an id for a fact's whole text")
    parser.add_argument("new", metavar="NEW", help="the words as they should be")
    parser.add_argument(
        "--in", dest="within", metavar="ID", help="only in this fact, or in the file at this path"
    )
    parser.add_argument("--all", action="store_true", help="change them in every fact that has them")
    add_personal(parser)
    add_verbatim(parser)
    add_format(parser)


def run(args: Namespace) -> Reply:
    change = partial(
        correct, old=args.old, new=args.new, within=args.within, everywhere=args.all, verbatim=args.verbatim
    )
    return change_personal(change) if args.personal else change(open_folder(args))
