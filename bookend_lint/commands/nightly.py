"""Keep a backlog of work for the night, and have an assistant do its top item.

Exit status of `run`: 0 done or nothing to do, 1 failed, 2 could not start, 130 interrupted.
"""

import shlex
import signal
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from datetime import time

from bookend_lint.commands._shared import add_format, masking, tell
from bookend_lint.routines.nightly import backlog
from bookend_lint.routines.nightly.builds import DONE, FAILED, STOPPED
from bookend_lint.routines.nightly.run import plan, run_night
from bookend_lint.routines.nightly.schedule import SCHEDULERS, schedule
from bookend_lint.text.credentials import mask
from bookend_lint.text.wording import count
from bookend_lint.workspace.locate import open_workspace
from bookend_lint.workspace.workspace import Workspace

_EXIT_STATUS = {DONE: 0, FAILED: 1, STOPPED: 128 + signal.SIGINT}


def arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="add|list|run|schedule")

    def action(name: str, act: Callable[[Workspace, Namespace], int], purpose: str) -> ArgumentParser:
        one = actions.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        one.add_argument(
            "-C", dest="folder", metavar="DIR", default=SUPPRESS, help="act as if started in DIR"
        )
        add_format(one)
        one.set_defaults(act=act)
        return one

    adding = action("add", _add, "queue an item")
    adding.add_argument("text", nargs="+", metavar="TEXT", help='what to do, and what "done" means')
    adding.add_argument("--top", action="store_true", help="put it first")
    action("list", _list, "show the open items, in the order of their turns")
    running = action("run", _run, "give the top open item to the configured assistant")
    running.add_argument(
        "--dry-run", action="store_true", help="show the command and the prompt; start nothing"
    )
    scheduling = action("schedule", _schedule, "print a scheduler's entry; nothing is installed")
    scheduling.add_argument(
        "scheduler", nargs="?", choices=SCHEDULERS, default="cron", help="by default, cron"
    )
    scheduling.add_argument(
        "--at", type=_time, default=time(2), metavar="HH:MM", help="by the machine's clock (02:00)"
    )


def run(args: Namespace) -> int:
    return int(args.act(open_workspace(args.folder), args))


def _add(workspace: Workspace, args: Namespace) -> int:
    text, path = " ".join(args.text), workspace.config.paths.backlog
    item, written = backlog.add(workspace, text, top=args.top)
    lines = [f"{'Added' if written else 'Nothing written; it is there already'}: {_describe(path, item)}"]
    return tell(args, lines + masking([text]), path=path, written=written, item=item._asdict())


def _list(workspace: Workspace, args: Namespace) -> int:
    items, path = backlog.open_items(workspace), workspace.config.paths.backlog
    lines = [_describe(path, item) for item in items] or [f"{path} has no open item."]
    return tell(args, lines, path=path, items=[item._asdict() for item in items])


def _run(workspace: Workspace, args: Namespace) -> int:
    if args.dry_run:
        if not (planned := plan(workspace)):
            return _idle(workspace, args)
        command = list(map(mask, planned.command))
        lines = [f"Would run: {shlex.join(command)}", "", *planned.prompt.splitlines()]
        return tell(args, lines, item=planned.item.text, command=command, prompt=planned.prompt)
    if not (night := run_night(workspace)):
        return _idle(workspace, args)
    path = workspace.config.paths.builds
    lines = [f"{night.outcome.capitalize()}: {night.item}", *night.account(), f"Recorded in {path}."]
    tell(args, lines, path=path, **night._replace(changed=list(map(mask, night.changed)))._asdict())
    return _EXIT_STATUS[night.outcome]


def _idle(workspace: Workspace, args: Namespace) -> int:
    passed_over = len(backlog.open_items(workspace))
    why = f"only {count(passed_over, 'item')} that failed too often" if passed_over else "no open item"
    return tell(
        args, [f"Nothing to do: {workspace.config.paths.backlog} has {why}."], item=None, outcome="idle"
    )


def _schedule(workspace: Workspace, args: Namespace) -> int:
    from bookend_lint.scaffold.hook_script import commands

    bookend = commands()[:1] or [sys.executable, "-m", "bookend_lint"]
    made = schedule(workspace, args.scheduler, args.at, bookend)
    if args.format == "text":
        print(made.how_to_install, file=sys.stderr)
    return tell(args, made.entry.split("\n"), scheduler=args.scheduler, **made._asdict())


def _describe(path: str, item: backlog.Item) -> str:
    advice = "; passed over until it is reworded" if item.set_aside else ""
    remark = f" (failed {count(item.failures, 'time')}{advice})" if item.failures else ""
    return f"{path}:{item.line}: {item.text}{remark}"


def _time(text: str) -> time:
    try:
        hour, minute = map(int, text.split(":"))
        return time(hour, minute)
    except (ValueError, OverflowError):
        raise ArgumentTypeError("give a time of day, written like 02:30") from None
