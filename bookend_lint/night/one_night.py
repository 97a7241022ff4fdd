"""One night: the top open item goes to the assistant, and what came of it is judged and recorded."""

from collections.abc import Iterator

from bookend_lint.core.errors import BookendError
from bookend_lint.night.answer import Answer, last_sentences, read_answer
from bookend_lint.night.assignment import Assignment, Idle, next_assignment, time_limit
from bookend_lint.night.backlog import settle
from bookend_lint.night.inventory import Inventory, take_inventory
from bookend_lint.night.overnight_log import Night, Outcome, record_night
from bookend_lint.night.process import Ended, supervise
from bookend_lint.night.settings_guard import SettingsGuard
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Workspace

_LOCK = "nightly.lock"


def run_night(workspace: Workspace) -> Night | Idle:
    """Have the assistant do the top open item, and record how it went. Refuses if a run is going already.

    The write lock is free while the assistant works, so that it can take notes.
    """
    with workspace.locked(_LOCK, wait=0) as workspace:
        assignment = next_assignment(workspace)
        return assignment if isinstance(assignment, Idle) else _run(workspace, assignment)


def _run(workspace: Workspace, assignment: Assignment) -> Night:
    item, nightly = assignment.item, workspace.config.nightly
    before = take_inventory(workspace)
    guard = SettingsGuard(workspace, assignment.command)
    try:
        ended = supervise(assignment.command, assignment.prompt, workspace.root, nightly.timeout)
    finally:
        # Before anything is checked, since a changed baseline could hide the harm that was done.
        reasons = guard.undo_changes()
    workspace = workspace._replace(clock=workspace.clock.refreshed())
    after = take_inventory(workspace, before)
    answer = read_answer(ended.output)
    reasons += _judge_exit(workspace, ended)
    reasons += _judge_answer(workspace, answer)
    reasons += _judge_files(before, after)
    # The run must be recorded whatever the assistant has made of the backlog.
    try:
        reasons += workspace.edit(lambda editor: settle(editor, assignment.backlog, item, done=not reasons))
    except BookendError as error:
        reasons.append(f"the backlog could not be updated ({error})")

    outcome = Outcome.FAILED if reasons else Outcome.DONE
    if ended.interrupted:
        outcome = Outcome.STOPPED
    night = Night(
        path=workspace.config.paths.builds,
        item=item.text,
        outcome=outcome,
        reasons=reasons,
        changed=after.changed_since(before),
        report=answer.report,
        set_aside=outcome is Outcome.FAILED and item.failures + 1 >= nightly.attempts,
    )
    workspace.edit(lambda editor: record_night(editor, night))
    return night


def _judge_exit(workspace: Workspace, ended: Ended) -> Iterator[str]:
    """What was wrong with the way that the program ended."""
    complaint = f" ({last_sentences(ended.errors)})" if ended.errors.strip() else ""
    if ended.interrupted:
        yield "the run was interrupted"
    elif ended.status is None:
        yield f"the time limit of {time_limit(workspace)} ran out"
    elif ended.status > 0:
        yield f"the assistant exited with status {ended.status}{complaint}"
    elif ended.status < 0:
        yield f"the assistant was killed by signal {-ended.status}{complaint}"


def _judge_answer(workspace: Workspace, answer: Answer) -> Iterator[str]:
    """What in the assistant's own output shows that the item is not done."""
    yield from answer.problems
    is_ready_made = not workspace.config.nightly.command  # the user's own program may not read the prompt
    if answer.is_done is False:
        yield "the assistant says that it is not done"
    elif answer.is_done is None and is_ready_made:
        yield "the assistant did not say whether it is done"


def _judge_files(before: Inventory, after: Inventory) -> Iterator[str]:
    """The harm that the run did, and why the files do not show that the item was worked on."""
    new_errors = sorted(after.errors - before.errors)
    if new_errors:
        yield f"`bookend check` has new errors ({excerpt(', '.join(new_errors), 300)})"
    changed = set(after.changed_since(before))
    if not changed:
        yield "no file changed"
    elif changed <= before.bookkeeping | after.bookkeeping:
        yield "no work was saved, apart from a note, a checkpoint or a tick"
