"""One night: the top open item goes to the assistant, and what came of it is judged and recorded."""

from typing import NamedTuple

from bookend_lint.routines.brief import briefing
from bookend_lint.routines.nightly import assistants, backlog
from bookend_lint.routines.nightly.backlog import Item
from bookend_lint.routines.nightly.builds import DONE, FAILED, STOPPED, Night, record
from bookend_lint.routines.nightly.evidence import survey
from bookend_lint.routines.nightly.process import Ended, supervise
from bookend_lint.routines.steps import own_steps
from bookend_lint.text.wording import count, duration, excerpt, printable
from bookend_lint.workspace.workspace import Workspace

LOCK = "nightly.lock"
_OVERNIGHT = ("Overnight Work", "Overnight", "Nightly")
_ITEM_CHARS = 20_000
_TASK = """\
This is an overnight run, and nobody is there to answer. You have {limit}. Do this one item:

{item}

- Do nothing that cannot be undone: do not send, publish, buy or delete.
- Leave the result in files of this folder. A run that changes none has failed, and so has one in \
which a tool call is refused: where you can, use the file tools and not the shell.
- Append to notes and never rewrite them. Checkpoint before you end.
- Leave {backlog} and {builds} alone. Bookend ticks the item and records the run.
{steps}- End with a few sentences on what you did, how you checked it and what is left. \
Make the last line `{done}`, or else `{not_done}`.

The briefing below is background.

{briefing}
"""


class Plan(NamedTuple):
    item: Item
    command: tuple[str, ...]
    prompt: str


def plan(workspace: Workspace) -> Plan | None:
    """What a run would do now; None if no item is waiting."""
    nightly, paths = workspace.config.nightly, workspace.config.paths
    command = assistants.command_for(nightly)
    item = next((item for item in backlog.open_items(workspace) if not item.set_aside), None)
    if item is None:
        return None
    asked = f"{item.text}\n{item.details}".strip()[:_ITEM_CHARS]
    prompt = _TASK.format(
        limit=_time_limit(workspace),
        item="\n".join(map(printable, asked.split("\n"))),
        backlog=paths.backlog,
        builds=paths.builds,
        steps="".join(f"- {excerpt(step, 500)}\n" for step in own_steps(workspace, _OVERNIGHT)[:20]),
        done=assistants.DONE,
        not_done=assistants.NOT_DONE,
        briefing=briefing(workspace),
    )
    return Plan(item, command, prompt)


def run_night(workspace: Workspace) -> Night | None:
    """The write lock is free while the assistant works, so that it can take notes."""
    with workspace.locked(LOCK, wait=0) as workspace:
        if not (planned := plan(workspace)):
            return None
        item, nightly, paths = planned.item, workspace.config.nightly, workspace.config.paths
        before, ticked_before = survey(workspace), backlog.times_ticked(workspace, item)
        waiting = [other for other in backlog.open_items(workspace) if other != item]
        ended = supervise(planned.command, planned.prompt, workspace.root, nightly.timeout)
        with workspace.locked() as workspace:
            after, reply = survey(workspace, before), assistants.read_reply(ended.output)
            changed = after.changed_since(before)
            reasons = [*_bad_ending(ended, workspace), *reply.faults]
            if harm := sorted(after.errors - before.errors):
                reasons.append(f"`bookend check` has new errors ({excerpt(', '.join(harm), 300)})")
            if dropped := backlog.put_back(workspace, waiting):
                reasons.append(f"it removed {count(dropped, 'item')} from the backlog, now put back")
            today = workspace.layout.note_path(workspace.clock.today)
            if not (
                set(changed) - {paths.backlog, paths.builds, paths.state, today} or after.noted - before.noted
            ):
                reasons.append("no work was saved" if changed else "no file changed")
            outcome = STOPPED if ended.interrupted else FAILED if reasons else DONE
            set_aside = outcome == FAILED and item.failures + 1 >= nightly.attempts
            night = Night(item.text, outcome, reasons, changed, reply.report, set_aside)
            record(workspace, night)
            backlog.settle(workspace, item, done=outcome == DONE, ticked_before=ticked_before)
            return night


def _bad_ending(ended: Ended, workspace: Workspace) -> list[str]:
    if ended.interrupted:
        return ["the run was interrupted"]
    if ended.status is None:
        return [f"the time limit of {_time_limit(workspace)} ran out"]
    if ended.status == 0:
        return []
    how = f"exited with status {ended.status}" if ended.status > 0 else f"died of signal {-ended.status}"
    complaint = assistants.ending(ended.errors)
    return [f"the assistant {how}" + (f" ({complaint})" if complaint else "")]


def _time_limit(workspace: Workspace) -> str:
    limit = workspace.config.nightly.timeout
    return duration(limit) if limit.total_seconds() >= 60 else count(round(limit.total_seconds()), "second")
