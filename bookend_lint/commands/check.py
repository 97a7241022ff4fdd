"""Check that the memory is up to date, short enough to load, and never overwritten.

Exit status: 0 no error, 1 errors found, 2 bad usage, bad config or no workspace, 3 internal error.
"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bookend_lint.commands._shared import warn
from bookend_lint.core import files
from bookend_lint.core.environment import is_unattended
from bookend_lint.core.errors import BookendError
from bookend_lint.lint import (
    Checked,
    CheckRequest,
    Options,
    Target,
    check,
    check_all,
    open_with_fallback,
    preview_fixes,
    workspaces_left_out,
)
from bookend_lint.report.formats import FORMATS, job_summary, render
from bookend_lint.report.output import as_text
from bookend_lint.workspace import Workspace, open_workspace

_JOB_SUMMARY = "GITHUB_STEP_SUMMARY"


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("dir", nargs="?", default=".", metavar="DIR", help="a folder of the workspace")

    parser.add_argument("--recursive", action="store_true", help="check every workspace in and under DIR")

    group = parser.add_argument_group("what is checked (by default, the working tree)")
    target = group.add_mutually_exclusive_group()
    target.add_argument("--staged", action="store_true", help="the index")
    target.add_argument(
        "--pre-commit", action="store_true", help="the index inside `git commit`, else the working tree"
    )
    target.add_argument("--rev", metavar="REV", help="a commit, at its own time")
    target.add_argument(
        "--range", metavar="A..B", help="commit B, and text lost or credentials added since A"
    )
    group.add_argument(
        "--forced", action="store_true", help="with --range, for a push: also text that A held and B lacks"
    )

    action = parser.add_argument_group("changing things (working tree only)").add_mutually_exclusive_group()
    action.add_argument("--fix", action="store_true", help="fix what can be fixed without losing a fact")
    action.add_argument(
        "--diff", action="store_true", help="show what --fix would do; exit 1 if there is any"
    )
    action.add_argument(
        "--write-baseline", action="store_true", help="accept today's findings, so only new ones count"
    )

    for flag, verb in (("--select", "run only"), ("--ignore", "leave out")):
        parser.add_argument(
            flag,
            action="extend",
            type=_split_names,
            default=[],
            metavar="RULES",
            help=f"{verb} these rules or families, comma-separated",
        )
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument(
        "--unattended",
        action="store_true",
        help="fail only on a credential, so a backup goes on (or BOOKEND_UNATTENDED=1)",
    )
    parser.add_argument("--no-cache", action="store_true", help="read every file again")
    parser.add_argument("--format", choices=FORMATS, default="text", help="how to print the report")


def run(args: Namespace) -> int:
    unattended = args.unattended or is_unattended()
    options = Options(args.select, args.ignore, use_cache=not args.no_cache, unattended=unattended)
    request = CheckRequest(_target(args), options, args.strict, args.fix, args.write_baseline)
    start = Path(args.folder, args.dir)
    if args.recursive and args.diff:
        raise BookendError("--diff shows one workspace at a time. Give its folder in place of --recursive.")
    if args.recursive:
        return _print_report(check_all(start, request), args.format)

    warn(workspaces_left_out(start))
    workspace = _open(start, unattended=unattended)
    if workspace is None:
        return 0
    if args.diff:
        return _print_diff(workspace, request)
    return _print_report(check(workspace, request), args.format)


def _print_report(checked: Checked, output_format: str) -> int:
    if output_format != "text":
        warn(checked.remarks)  # a program's input must stay one document
    if output_format == "github" and os.environ.get(_JOB_SUMMARY):
        files.append(os.path.abspath(os.environ[_JOB_SUMMARY]), job_summary(checked).encode(errors="replace"))
    print(render(checked, output_format))
    return int(checked.failed)


def _split_names(listing: str) -> list[str]:
    return listing.replace(",", " ").split()


def _target(args: Namespace) -> Target:
    committing = (args.staged or args.pre_commit) and bool(os.environ.get("GIT_INDEX_FILE"))
    return Target(
        staged=args.staged or committing,
        revision=args.rev,
        range=args.range,
        forced=args.forced,
        committing=committing,
        unstaged_hidden=args.pre_commit and bool(os.environ.get("PRE_COMMIT")),
    )


def _open(start: Path, *, unattended: bool) -> Workspace | None:
    if not unattended:
        return open_workspace(start)
    workspace, warning = open_with_fallback(start)
    if warning:
        warn([f"bookend: {warning}"])
    return workspace


def _print_diff(workspace: Workspace, request: CheckRequest) -> int:
    request.target.require_working_tree()
    preview = preview_fixes(workspace, request.options)
    if preview:
        print(as_text(preview))
    return int(bool(preview))
