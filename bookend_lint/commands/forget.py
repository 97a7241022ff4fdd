"""Retire a fact: it no longer counts as current, and `recall` still finds it in the archive.

An entry of MEMORY.md, the state or a topic file moves there. A note's line stays where it is.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bookend_lint.commands._shared import add_format, add_personal, add_words, open_folder
from bookend_lint.core.errors import BookendError
from bookend_lint.core.reply import Reply
from bookend_lint.curate import change_personal, erase, forget
from bookend_lint.workspace import Workspace


def arguments(parser: ArgumentParser) -> None:
    add_words(parser, "text", "WORDS", "the id of the fact, or words of it")
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--in", dest="path", metavar="PATH", help="look only in this file of the workspace")
    how.add_argument(
        "--erase",
        action="store_true",
        help="remove the sentence with the words from it, its copies and earlier wordings, for good",
    )
    parser.add_argument("--all", action="store_true", help="make --erase reach every entry with the words")
    parser.add_argument("--dry-run", action="store_true", help="show what --erase would remove")
    add_personal(parser)
    add_format(parser)


def run(args: Namespace) -> Reply:
    if (args.dry_run or args.all) and not args.erase:
        raise BookendError(
            "--dry-run and --all go with --erase. A plain `forget` keeps the fact in the archive."
        )

    def change(workspace: Workspace) -> Reply:
        if not args.erase:
            return forget(workspace, args.text, path=args.path)
        asked_in = Path(args.folder)
        return erase(workspace, args.text, asked_in=asked_in, everywhere=args.all, dry_run=args.dry_run)

    return change_personal(change) if args.personal else change(open_folder(args))
