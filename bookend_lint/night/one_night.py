"""One night: the top open item goes to the assistant, and what came of it is judged and recorded."""

from collections.abc import Sequence

from bookend_lint.core.errors import BookendError
from bookend_lint.night.answer import read_answer
from bookend_lint.night.assignment import Assignment, Idle, next_assignment
from bookend_lint.night.backlog import Item, open_items, with_item_open, with_item_ticked
from bookend_lint.night.inventory import take_inventory
from bookend_lint.night.judge import judge_answer, judge_exit, judge_harm, judge_settings, judge_work
from bookend_lint.night.overnight_log import Night, Outcome, record_night
from bookend_lint.night.process import supervise
from bookend_lint.night.settings_guard import SettingsGuard
from bookend_lint.text.likeness import same_words
from bookend_lint.text.wording import count
from bookend_lint.workspace.editor import Editor
from bookend_lint.workspace.workspace import Workspace

_LOCK = "nightly.lock"


def run_night(workspace: Workspace) -> Night | Idle:
    """Have the assistant do the top open item, and record how it went. Refuses if a run is going already.

    The write lock is free while the assistant works, so that it can take notes.
    """
    with workspace.locked(_LOCK, wait=0) as workspace:
        assignment = next_assignment(workspace)
        if isinstance(assignment, Idle):
            return assignment
        return _run(workspace, assignment)


def _run(workspace: Workspace, assignment: Assignment) -> Night:
    item, nightly = assignment.item, workspace.config.nightly
    waiting = open_items(workspace, assignment.backlog)
    before = take_inventory(workspace)
    guard = SettingsGuard(workspace, assignment.command)
    try:
        ended = supervise(assignment.command, assignment.prompt, workspace.root, nightly.timeout)
    finally:
        # Before anything is checked, since a changed baseline could hide the harm that was done.
        undone = guard.undo_changes()
    workspace = workspace._replace(clock=workspace.clock.refreshed())
    after = take_inventory(workspace, before)
    answer = read_answer(ended.output)

    reasons = [
        *judge_settings(undone),
        *judge_exit(workspace, ended),
        *judge_answer(workspace, answer),
        *judge_harm(before, after),
        *judge_work(before, after),
    ]
    # The run must be recorded whatever the assistant has made of the backlog.
    try:
        reasons += workspace.edit(lambda editor: _update_backlog(editor, assignment, waiting, not reasons))
    except BookendError as error:
        reasons.append(f"the backlog could not be updated ({error})")

    if ended.interrupted:
        outcome = Outcome.STOPPED
    elif reasons:
        outcome = Outcome.FAILED
    else:
        outcome = Outcome.DONE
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


def _update_backlog(editor: Editor, assignment: Assignment, waiting: Sequence[Item], done: bool) -> list[str]:
    """Make the boxes say how the run went, whatever the assistant did to them. Returns what it did wrong."""
    earlier = assignment.backlog
    before = backlog = editor.open(earlier.path)
    reopened = 0
    for other in waiting:
        if same_words(other.text) == same_words(assignment.item.text):
            continue
        with_other = with_item_open(backlog, other, earlier)
        if with_other.data != backlog.data:
            reopened += 1
        backlog = with_other
    if done and not reopened:
        backlog = with_item_ticked(backlog, assignment.item, earlier)
    else:
        backlog = with_item_open(backlog, assignment.item, earlier)
    editor.replace(before, backlog)
    if reopened:
        return [f"it ticked or removed {count(reopened, 'other item')} of the backlog, now put back"]
    return []
