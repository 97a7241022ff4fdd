"""Close the day: a last checkpoint, and a review of what is open or stale.

It takes all that `checkpoint` does, and moves finished tasks to the note. Later entries are still
welcome. With `commit: true` in the config it commits the memory files, and never pushes.
`bookend init` sets that where it starts a repository in an empty folder.
"""

from argparse import ArgumentParser, Namespace

from bookend_lint.commands._checkpoint_flags import add_checkpoint_arguments, pasted, requests
from bookend_lint.commands._shared import open_folder
from bookend_lint.core.reply import Reply
from bookend_lint.day import wrap


def arguments(parser: ArgumentParser) -> None:
    add_checkpoint_arguments(parser)


def run(args: Namespace) -> Reply:
    return wrap(open_folder(args), requests(args), pasted=pasted(args), verbatim=args.verbatim)
