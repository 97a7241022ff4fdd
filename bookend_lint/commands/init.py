"""Make a new workspace, add one to a project, or upgrade one.

Renders the template, starts git, installs the commit hook and the merge driver, and runs a first
check. It keeps every word of yours, commits nothing, and changes nothing when it is run again.
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bookend_lint import hosts
from bookend_lint.commands._shared import add_format
from bookend_lint.core.errors import BookendError
from bookend_lint.core.reply import Reply
from bookend_lint.report.output import as_text
from bookend_lint.setup import HOOK_KINDS, Choices, init


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("dir", nargs="?", metavar="DIR", help="the workspace's folder, new or not")
    parser.add_argument("--defaults", action="store_true", help="ask nothing")
    parser.add_argument(
        "--data", action="append", default=[], metavar="KEY=VALUE", help="answer a question of the template"
    )
    parser.add_argument(
        "--host", action="append", default=[], choices=hosts.names(), help="wire this assistant too"
    )
    parser.add_argument("--hook", choices=HOOK_KINDS, default=Choices().hook, help="the kind of commit hook")
    sharing = parser.add_mutually_exclusive_group()
    sharing.add_argument("--private", action="store_true", help="commit nothing of Bookend's")
    sharing.add_argument(
        "--team", action="store_true", help="commit lasting facts, but nobody's state or notes"
    )
    parser.add_argument(
        "--personal", action="store_true", help="make DIR your personal workspace, which every project sees"
    )
    parser.add_argument("--dry-run", action="store_true", help="print the steps and take none")
    add_format(parser)


def run(args: Namespace) -> Reply:
    choices = Choices(args.data, args.host, args.hook, args.private, args.dry_run, args.team, args.personal)
    can_ask = sys.stdin.isatty() and sys.stdout.isatty() and args.format == "text"
    confirm = _confirm if can_ask and not args.defaults else None
    return init(Path(args.folder), args.dir, choices, confirm)


def _confirm(question: str) -> bool:
    try:
        answer = input(f"{as_text([question])} [y/N] ")
    except EOFError:
        raise BookendError("the question got no answer, so nothing was written. See --defaults.") from None
    return answer.strip().lower() in ("y", "yes")
