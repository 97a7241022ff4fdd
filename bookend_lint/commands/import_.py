"""Bring the entries of another memory, in any layout, into this workspace.

Dated entries go to the note of their day. Rules and lasting facts go to MEMORY.md while it has room, and the
rest to topic files. What is here already is left out, and DIR is only read.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bookend_lint.commands._shared import add_format, open_folder
from bookend_lint.core.reply import Reply
from bookend_lint.curate import import_memory


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="DIR", help="such as ~/.claude/projects/PROJECT/memory")
    parser.add_argument("--dry-run", action="store_true", help="show what would be added, and write nothing")
    add_format(parser)


def run(args: Namespace) -> Reply:
    return import_memory(open_folder(args), Path(args.folder), args.source, dry_run=args.dry_run)
