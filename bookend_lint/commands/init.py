"""Make a new workspace, or add what is missing to a project that exists.

Renders the template, starts git, installs the commit hook and runs a first check. It keeps every
word of the files that are there, commits nothing, and changes nothing when it is run again.
"""

import os
import sys
import textwrap
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from bookend_lint import hosts
from bookend_lint.core.errors import BookendError
from bookend_lint.engine.judge import accept_findings, check
from bookend_lint.engine.results import Report
from bookend_lint.report import text
from bookend_lint.scaffold import advice, answers, commit_hook, plan, private
from bookend_lint.scaffold.origin import find_origin
from bookend_lint.scaffold.project import Project
from bookend_lint.scaffold.steps import LEAVE, Step, attempt
from bookend_lint.scaffold.template import parse_answers
from bookend_lint.text.wording import count, printable
from bookend_lint.workspace.baseline import BASELINE
from bookend_lint.workspace.config import ERROR
from bookend_lint.workspace.config_file import read_settings
from bookend_lint.workspace.locate import workspace_at
from bookend_lint.workspace.subject import working_tree

_SHOWN = 10


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("dir", nargs="?", metavar="DIR", help="the workspace's folder, new or not")
    parser.add_argument("--defaults", action="store_true", help="ask nothing")
    parser.add_argument(
        "--data", action="append", default=[], metavar="KEY=VALUE", help="answer a question of the template"
    )
    parser.add_argument(
        "--host", action="append", default=[], choices=hosts.names(), help="wire this assistant too"
    )
    parser.add_argument(
        "--hook", choices=commit_hook.KINDS, default=commit_hook.AUTO, help="the kind of commit hook"
    )
    parser.add_argument("--private", action="store_true", help="commit nothing of Bookend's")
    parser.add_argument("--dry-run", action="store_true", help="print the steps and take none")


def run(args: Namespace) -> int:
    start = Path(args.folder)
    project = Project.at(start / os.path.expanduser(args.dir)) if args.dir else Project.around(start)
    origin = find_origin()
    in_template = [name for name in args.host if not hosts.own_files(name)]
    given = answers.with_assistants(project, parse_answers(origin, args.data), in_template)
    ask = not args.defaults and all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    is_private = args.private or private.is_private(project) or (ask and _prefers_private(project))
    planned = plan.make_plan(project, origin, given, hook=args.hook, is_private=is_private, ask=ask)
    for name in args.host:
        planned.rendering.files.update(hosts.own_files(name))

    heading = "Would set up" if args.dry_run else "Setting up"
    print(printable(f"{heading} {project.root}, with the {planned.rendering.answers['preset']} preset:"))
    steps = []
    for step in plan.steps(planned):
        steps.append(step if args.dry_run else attempt(step))
        print(_line(steps[-1], project))
    has_changed = any(step.verb != LEAVE for step in steps)
    if not has_changed:
        print("  Nothing to add.")
    if not args.dry_run:
        _first_check(project, accept=has_changed and planned.is_new)
    for notice in advice.notices(planned, steps):
        print("\n" + _paragraph(notice))
    if has_changed and not args.dry_run:
        for notice in _left_to_allow(planned):
            print("\n" + _paragraph(notice))
        print("\nNext:", *map(printable, advice.next_steps(planned)), sep="\n  ")
    return 0


def _left_to_allow(planned: plan.Plan) -> Iterator[str]:
    """Trust is the user's to give."""
    answered = planned.rendering.answers
    wired_before = () if planned.is_new else planned.recorded.get("assistants", ())
    for name in answered["assistants"]:
        if name not in wired_before and (host := hosts.load(name)).LEFT_TO_DO:
            yield f"Left to do in {host.TITLE}: {host.LEFT_TO_DO}"
        if name == "claude" and name not in wired_before and answered.get("auto_memory"):
            yield (
                "Claude Code also keeps an auto memory of its own, which nothing checks. To turn it off, "
                'add `"autoMemoryEnabled": false` to .claude/settings.json.'
            )


def _prefers_private(project: Project) -> bool:
    if project.has_config or not (readers := project.readers()):
        return False
    print(_paragraph(f"Once committed, the memory can be read by {readers}."))
    try:
        return input("Keep it on this machine instead? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        raise BookendError("the question got no answer, so nothing was written. See --defaults.") from None


def _first_check(project: Project, *, accept: bool) -> None:
    """Whatever it finds, the set-up stands."""
    try:
        workspace = workspace_at(project.root, read_settings(project.root))
        with working_tree(workspace) as subject:
            report = check(subject)
            print("\nFirst check:", *_sample(report), text.summary(report), sep="\n")
            if accept and report.findings and not project.has(BASELINE):
                accepted = count(accept_findings(subject), "finding")
                print(f"Accepted {accepted} in {BASELINE}, so that only new faults block a commit.")
    except (BookendError, OSError) as error:
        print("\n" + _paragraph(f"The first check could not finish: {error}"))


def _sample(report: Report) -> Iterator[str]:
    """The gravest findings. A credential is always shown, since the baseline is about to hide it."""
    ranked = sorted(report.findings, key=lambda finding: (finding.rule != "secret", finding.severity))
    shown = max(_SHOWN, sum(finding.rule == "secret" and finding.severity == ERROR for finding in ranked))
    yield from map(text.describe, ranked[:shown])
    if rest := Counter(finding.rule for finding in ranked[shown:]):
        yield "Also: " + ", ".join(f"{rule} ({number:,})" for rule, number in rest.most_common())


def _line(step: Step, project: Project) -> str:
    detail = f": {step.detail}" if step.detail else ""
    return printable(f"  {step.verb:<7}{os.path.relpath(step.file, project.root)}{detail}")


def _paragraph(sentences: str) -> str:
    """Wrapped, but never inside a `command` that someone may want to copy."""
    parts = printable(sentences).split("`")
    parts[1::2] = [part.replace(" ", "\0") for part in parts[1::2]]
    wrapped = textwrap.fill("`".join(parts), 100, break_long_words=False, break_on_hyphens=False)
    return wrapped.replace("\0", " ")
