"""Check that the memory is fresh, small and whole.

Exit status: 0 no error, 1 errors found, 2 bad usage, config or no workspace, 3 a bug of ours.
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TextIO

from bookend_lint.core.errors import BookendError
from bookend_lint.engine.judge import Options, accept_findings, check
from bookend_lint.engine.selection import enabled_rules
from bookend_lint.report import FORMATS, render
from bookend_lint.text.wording import count, printable
from bookend_lint.workspace import subject as subjects
from bookend_lint.workspace.baseline import BASELINE
from bookend_lint.workspace.locate import find_root, open_workspace, workspace_at
from bookend_lint.workspace.refusals import record_refusal
from bookend_lint.workspace.subject import Subject
from bookend_lint.workspace.workspace import Workspace


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("dir", nargs="?", default=".", metavar="DIR", help="a folder of the workspace")
    what = parser.add_argument_group(
        "what is judged (by default, the working tree)"
    ).add_mutually_exclusive_group()
    what.add_argument("--staged", action="store_true", help="the index")
    what.add_argument(
        "--pre-commit", action="store_true", help="the index inside `git commit`, else the working tree"
    )
    what.add_argument("--rev", metavar="REV", help="a commit, at its own time")
    what.add_argument("--range", metavar="A..B", help="commit B, and text that a commit since A lost")
    action = parser.add_argument_group("changing things (working tree only)").add_mutually_exclusive_group()
    action.add_argument("--fix", action="store_true", help="mend what can be mended without losing a fact")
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
            type=_names,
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
    parser.add_argument("--no-cache", action="store_true", help="read every file anew")
    parser.add_argument("--format", choices=FORMATS, default="text", help="how to print the report")


def run(args: Namespace) -> int:
    if (args.fix or args.diff or args.write_baseline) and (
        args.staged or args.rev or args.range or _is_committing(args)
    ):
        raise BookendError(
            "--fix, --diff and --write-baseline act on the working tree. Run them on their own."
        )
    unattended = args.unattended or os.environ.get("BOOKEND_UNATTENDED", "").lower() in ("1", "true", "yes")
    options = Options(args.select, args.ignore, use_cache=not args.no_cache, unattended=unattended)
    start = Path(args.folder, args.dir)
    workspace = _open_come_what_may(start) if unattended else open_workspace(start)
    if workspace is None:
        return 0
    if args.write_baseline:
        with workspace.locked(), subjects.working_tree(workspace) as subject:
            print(f"Accepted {count(accept_findings(subject), 'finding')} in {BASELINE}.", file=_aside(args))
    if args.fix or args.diff:
        has_fixes = _fix(workspace, options, args)
        if args.diff:
            return int(has_fixes)
    with _subject(workspace, args) as subject:
        # pre-commit hides unstaged lines while its hooks run, and they must not be taken for lost.
        if args.pre_commit and os.environ.get("PRE_COMMIT"):
            subject.disk = None
        report = check(subject, options)
    print(render(report, workspace.root, args.format))
    failing = report.findings if args.strict and not unattended else report.errors
    if failing and _is_committing(args):
        record_refusal(workspace, (finding.rule for finding in failing))
    return int(bool(failing))


def _names(listing: str) -> list[str]:
    return listing.replace(",", " ").split()


def _is_committing(args: Namespace) -> bool:
    return bool((args.staged or args.pre_commit) and os.environ.get("GIT_INDEX_FILE"))


def _aside(args: Namespace) -> TextIO:
    """Where remarks go, so that a program's output stays one document."""
    return sys.stdout if args.format == "text" else sys.stderr


def _open_come_what_may(start: Path) -> Workspace | None:
    """With a broken config, the defaults still find a credential."""
    root = None
    try:
        root = find_root(start)
        workspace = open_workspace(root)
        enabled_rules(workspace.config)
    except (BookendError, OSError) as error:
        print(f"bookend: {printable(str(error))} Going on, since nobody is there to ask.", file=sys.stderr)
        return workspace_at(root, {}) if root else None
    return workspace


def _subject(workspace: Workspace, args: Namespace) -> AbstractContextManager[Subject]:
    if args.range is not None:
        since, dots, until = args.range.partition("..")
        if not dots or until.startswith("."):
            raise BookendError(f"--range takes two commits, as in main..HEAD, not `{args.range}`.")
        return subjects.commit(workspace, until or "HEAD", since)
    if args.rev is not None:
        return subjects.commit(workspace, args.rev)
    return (
        subjects.index(workspace) if args.staged or _is_committing(args) else subjects.working_tree(workspace)
    )


def _fix(workspace: Workspace, options: Options, args: Namespace) -> bool:
    from bookend_lint.engine.fix import apply_fixes, plan_fixes
    from bookend_lint.report.diff import diff
    from bookend_lint.scaffold.stock_protocol import stock_protocol

    with (
        workspace.locked_if_let_in() if args.fix else nullcontext(),
        subjects.working_tree(workspace) as subject,
    ):
        mended = plan_fixes(subject, options, stock_protocol)
        apply_fixes(workspace, mended if args.fix else [])
    for one in mended:
        print(
            f"Fixed {printable(one.path)}" if args.fix else diff(*one),
            file=_aside(args) if args.fix else sys.stdout,
        )
    return bool(mended)
