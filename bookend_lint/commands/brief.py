"""Print the morning briefing: where things stand, what was decided, and what not to repeat."""

from argparse import ArgumentParser, Namespace

from bookend_lint.commands._shared import add_format, tell
from bookend_lint.routines.brief import briefing, mark_briefed
from bookend_lint.workspace.locate import open_workspace


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--shared", action="store_true", help="for a group chat: only the date and the threads' names"
    )
    add_format(parser)


def run(args: Namespace) -> int:
    workspace = open_workspace(args.folder)
    text = briefing(workspace, shared=args.shared)
    status = tell(args, text.split("\n"), briefing=text)
    if not args.shared:
        mark_briefed(workspace)
    return status
