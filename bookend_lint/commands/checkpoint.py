"""Stamp the state and log to today's note, changing threads and tasks in the same call.

Every flag can be given more than once. With --stdin, the same come as lines of text, such as
`summary: …` and `task: …`, and so do `remember: TEXT` and `correct: OLD -> NEW`. If one of them is
wrong, nothing is written.
"""

from argparse import ArgumentParser, Namespace

from bookend_lint.commands._checkpoint_flags import add_checkpoint_arguments, pasted, requests
from bookend_lint.commands._shared import open_folder
from bookend_lint.core.reply import Reply
from bookend_lint.day import checkpoint


def arguments(parser: ArgumentParser) -> None:
    add_checkpoint_arguments(parser)


def run(args: Namespace) -> Reply:
    return checkpoint(open_folder(args), requests(args), pasted=pasted(args), verbatim=args.verbatim)
