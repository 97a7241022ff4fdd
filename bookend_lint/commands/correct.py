"""Change a few words in place, in MEMORY.md, the state and the other curated files.

The rest of each entry stays. Today's note records the change, and earlier entries that have the old
words count as replaced.
"""

from argparse import ArgumentParser, Namespace
from functools import partial

from bookend_lint.commands._shared import add_format, add_personal, add_verbatim, show
from bookend_lint.curate import change_personal, correct
from bookend_lint.workspace import open_workspace


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="the words as they are")
    parser.add_argument("new", metavar="NEW", help="the words as they should be")
    parser.add_argument("--all", action="store_true", help="change them in entries that seem unrelated too")
    add_personal(parser)
    add_verbatim(parser)
    add_format(parser)


def run(args: Namespace) -> int:
    change = partial(correct, old=args.old, new=args.new, everywhere=args.all, verbatim=args.verbatim)
    reply = change_personal(change) if args.personal else change(open_workspace(args.folder))
    show(reply, args)
    return 0
