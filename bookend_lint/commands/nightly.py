"""Keep a backlog of work for the night, and have an assistant do its top item.

Exit status of `run`: 0 done or nothing to do, 1 failed, 2 could not start, 130 interrupted.
"""

import signal
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable

from bookend_lint import night
from bookend_lint.commands._shared import add_format, add_verbatim, add_words, open_folder, show, warn
from bookend_lint.core.reply import Reply
from bookend_lint.night import Outcome
from bookend_lint.report.output import as_generated_file

_EXIT_STATUS = {Outcome.DONE: 0, Outcome.IDLE: 0, Outcome.FAILED: 1, Outcome.STOPPED: 128 + signal.SIGINT}


def arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="add|list|run|schedule")

    def add_action(name: str, action: Callable[[Namespace], Reply | int], purpose: str) -> ArgumentParser:
        subparser = actions.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        subparser.add_argument(
            "-C", dest="folder", metavar="DIR", default=SUPPRESS, help="act as if started in DIR"
        )
        add_format(subparser)
        subparser.set_defaults(action=action)
        return subparser

    adding = add_action("add", _add, "queue an item")
    add_words(adding, "text", "TEXT", 'what to do, and what "done" means')
    adding.add_argument("--top", action="store_true", help="put it first")
    add_verbatim(adding)
    add_action("list", _list, "show the open items, in the order of their turns")
    running = add_action("run", _run, "give the top open item to the configured assistant")
    running.add_argument(
        "--dry-run", action="store_true", help="show the command and the prompt; start nothing"
    )
    scheduling = add_action("schedule", _schedule, "print a scheduler's entry; nothing is installed")
    scheduling.add_argument(
        "scheduler", nargs="?", choices=night.SCHEDULERS, help="by default, the system's own"
    )
    scheduling.add_argument(
        "--at", default=night.DEFAULT_TIME, metavar="HH:MM", help="by the machine's clock (%(default)s)"
    )


def run(args: Namespace) -> Reply | int:
    result: Reply | int = args.action(args)
    return result


def _add(args: Namespace) -> Reply:
    return night.queue_item(open_folder(args), args.text, top=args.top, verbatim=args.verbatim)


def _list(args: Namespace) -> Reply:
    return night.list_items(open_folder(args))


def _run(args: Namespace) -> Reply | int:
    if args.dry_run:
        return night.next_assignment(open_folder(args))
    report = night.run_night(open_folder(args))
    show(report, args)
    return _EXIT_STATUS[report.outcome]


def _schedule(args: Namespace) -> Reply | int:
    reply = night.schedule(open_folder(args), args.scheduler, args.at)
    if args.format == "json":
        return reply
    # Only the entry goes to standard output, so that it can be piped to where it belongs.
    warn([reply.how_to_install])
    print(as_generated_file(reply.entry))
    return 0
