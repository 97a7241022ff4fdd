"""What the next run would do: the item, the command and the prompt."""

import shlex
from typing import NamedTuple

from bookend_lint.briefing import Reader, all_pages
from bookend_lint.core.errors import BookendError
from bookend_lint.core.reply import Data
from bookend_lint.core.roots import CONFIG
from bookend_lint.facts import user_steps
from bookend_lint.hosts import all_hosts
from bookend_lint.markdown import Document, refuse_conflict, refuse_open_conflict
from bookend_lint.night.backlog import BacklogItem, open_items
from bookend_lint.night.overnight_log import Outcome
from bookend_lint.text.credentials import mask
from bookend_lint.text.wording import count, duration, excerpt, printable, series
from bookend_lint.workspace import Nightly, Workspace

_OVERNIGHT = ("Overnight Work", "Overnight", "Nightly")
_MAX_ITEM_CHARS = 20_000
_MAX_STEPS = 20
_PROMPT = """\
This is an overnight run, and nobody is there to answer. You have {limit}. Do this one item:

{item}

- Do nothing that cannot be undone: do not send, publish, buy or delete.
- Leave the result in a file of this folder. A note or a question alone is not enough.
- A run in which a tool call is refused has failed: where you can, use the file tools and not the shell.
- So has one that changes Bookend's files in .bookend, an assistant's settings or a git hook.
- Append to notes and never rewrite them. Checkpoint before you end.
- Leave {backlog} and {builds} alone. Bookend ticks the item and records the run.
{steps}- End with a few sentences on what you did, how you checked it and what is left. \
Make the last line `OUTCOME: done` if all of the item is done, or else `OUTCOME: not done`.

The briefing below is background.

{briefing}
"""


class Assignment(NamedTuple):
    """`backlog` is the version of that file which the item was taken from."""

    item: BacklogItem
    backlog: Document
    command: tuple[str, ...]
    prompt: str

    def lines(self) -> list[str]:
        return [f"Would run: {shlex.join(self.command)}", "", *self.prompt.splitlines()]

    def data(self) -> Data:
        return {"item": self.item.text, "command": self.command, "prompt": self.prompt}


class Idle(NamedTuple):
    """No item is waiting, apart from so many that were `set_aside`."""

    path: str
    set_aside: int
    outcome: Outcome = Outcome.IDLE

    def lines(self) -> list[str]:
        if not self.set_aside:
            return [f"Nothing to do: {self.path} has no open item."]
        return [f"Nothing to do: {self.path} has only {count(self.set_aside, 'item')} that failed too often."]

    def data(self) -> Data:
        return {"item": None, "outcome": self.outcome}


def next_assignment(workspace: Workspace) -> Assignment | Idle:
    """What a run would do now. Refuses a merge conflict that would keep the run from being recorded."""
    paths = workspace.config.paths
    command = command_for(workspace.config.nightly)
    backlog = refuse_conflict(workspace.read(paths.backlog))
    refuse_open_conflict(workspace.read(paths.builds))
    items = open_items(workspace, backlog)
    for item in items:
        if not item.set_aside:
            return Assignment(item, backlog, command, _prompt(workspace, item))
    return Idle(paths.backlog, len(items))


def time_limit(workspace: Workspace) -> str:
    """The run's time limit in words."""
    limit = workspace.config.nightly.timeout
    if limit.total_seconds() < 60:
        return count(round(limit.total_seconds()), "second")
    return duration(limit)


def _prompt(workspace: Workspace, item: BacklogItem) -> str:
    # The prompt goes to another program and not through report/, so it is masked here.
    request = mask(f"{item.text}\n{item.details}").strip()[:_MAX_ITEM_CHARS]
    steps = user_steps.own_steps(workspace, _OVERNIGHT)[:_MAX_STEPS]
    # One page, since the prompt is an argument of a command. The assistant's hooks give it all of them.
    (briefing,) = all_pages(workspace, Reader(is_owner=False, with_personal=False, most_pages=1))
    return _PROMPT.format(
        limit=time_limit(workspace),
        item="\n".join(map(printable, request.split("\n"))),
        backlog=workspace.config.paths.backlog,
        builds=workspace.config.paths.builds,
        steps="".join(f"- {excerpt(step, 500)}\n" for step in steps),
        briefing=briefing.text,
    )


def command_for(nightly: Nightly) -> tuple[str, ...]:
    """The user's own command, or else the ready-made one of the assistant that they named."""
    if nightly.command:
        return tuple(nightly.command)
    name = nightly.assistant
    ready_made = {known: host.headless for known, host in all_hosts().items() if host.headless}
    if name.lower() in ready_made:
        return tuple(ready_made[name.lower()])
    problem = f"`{name}` is not a known assistant" if name else "no assistant is named"
    raise BookendError(
        f"{CONFIG}: {problem}. Under `nightly`, set `assistant` to {series(ready_made, 'or')}, "
        "or `command` to a list of arguments."
    )
