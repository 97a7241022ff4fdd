"""Move an entry from MEMORY.md to the archive, where `recall` still finds it."""

from argparse import ArgumentParser, Namespace

from bookend_lint.commands._shared import add_format
from bookend_lint.commands.remember import tell_curated
from bookend_lint.routines.curate import erase, forget
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.locate import open_workspace


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", nargs="+", metavar="TEXT", help="words of the entry")
    parser.add_argument(
        "--erase", action="store_true", help="keep no copy: not in the archive, the journal or the index"
    )
    add_format(parser)


def run(args: Namespace) -> int:
    workspace, name = open_workspace(args.folder), " ".join(args.text)
    if args.erase:
        caveat = "A daily note that mentions it, and git's history, still hold it."
        return tell_curated(
            args, erase(workspace, name), "erased the entry and Bookend's copies of it", caveat
        )
    curated = forget(workspace, name)
    return tell_curated(args, curated, f'moved "{excerpt(curated.removed)}" to {curated.archive}')
