"""Put lost text back next to the new text, or record that it was meant to go.

The text comes from git's history and from the versions that Bookend keeps. Nothing is removed, and
credentials come back masked.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bookend_lint.commands._shared import add_format, open_folder
from bookend_lint.core.reply import Reply
from bookend_lint.losses import Selection, dismiss, path_in_workspace, restore


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", default=[], metavar="PATH", help="only these files or folders")
    parser.add_argument("--all", action="store_true", help="all that the paths ever lost, reported or not")
    parser.add_argument("--cause", metavar="REV", help="only what this commit lost, or `uncommitted`")
    parser.add_argument(
        "--from", dest="overwritten", metavar="REV", help="also what this commit held before a forced push"
    )
    parser.add_argument("--dry-run", action="store_true", help="show what would be done, and write nothing")
    parser.add_argument("--dismiss", action="store_true", help="leave the text out for good")
    add_format(parser)


def run(args: Namespace) -> Reply:
    workspace = open_folder(args)
    paths = [path_in_workspace(workspace, Path(args.folder), path) for path in args.paths]
    selection = Selection(paths, args.all, args.cause, args.overwritten)
    routine = dismiss if args.dismiss else restore
    return routine(workspace, selection, dry_run=args.dry_run)
