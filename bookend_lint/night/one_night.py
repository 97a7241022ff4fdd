"""One night: the top open item goes to the assistant, and what came of it is judged and recorded."""

from collections.abc import Sequence

from bookend_lint.core.errors import BookendError
from bookend_lint.night.answer import Answer, Verdict, last_sentences, read_answer
from bookend_lint.night.assignment import Assignment, Idle, next_assignment, time_limit
from bookend_lint.night.backlog import BacklogItem, open_items, with_outcome
from bookend_lint.night.inventory import Inventory, take_inventory
from bookend_lint.night.overnight_log import Night, Outcome, list_paths, record_night
from bookend_lint.night.process import Ended, supervise
from bookend_lint.night.settings_guard import SettingsGuard, Undone
from bookend_lint.text.likeness import same_words
from bookend_lint.text.wording import count, excerpt
from bookend_lint.workspace import Editor, Workspace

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
        *_judge_settings(undone),
        *_judge_exit(workspace, ended),
        *_judge_answer(workspace, answer),
        *_judge_harm(before, after),
        *_judge_work(before, after),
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


def _update_backlog(
    editor: Editor, assignment: Assignment, waiting: Sequence[BacklogItem], done: bool
) -> list[str]:
    """Make the boxes say how the run went, whatever the assistant did to them. Returns what it did wrong."""
    earlier = assignment.backlog
    before = backlog = editor.open(earlier.path)
    reopened = 0
    for other in waiting:
        if same_words(other.text) == same_words(assignment.item.text):
            continue
        with_other = with_outcome(editor.workspace, backlog, earlier, other, done=False)
        if with_other.data != backlog.data:
            reopened += 1
        backlog = with_other
    backlog = with_outcome(editor.workspace, backlog, earlier, assignment.item, done=done and not reopened)
    editor.replace(before, backlog)
    if reopened:
        return [f"it ticked or removed {count(reopened, 'other item')} of the backlog, now put back"]
    return []


def _judge_settings(undone: Undone) -> list[str]:
    """What the run did to the protected files, and where to see it."""
    reasons = []
    if undone.paths:
        reason = f"the night changed its own rules ({list_paths(undone.paths)})"
        if undone.not_put_back:
            reason += f", and you must restore {list_paths(undone.not_put_back)} yourself"
        else:
            reason += ", which was undone on disk" if undone.in_git else ", which was undone"
        reasons.append(f"{reason}; its versions are in {undone.kept_in}")
    if undone.in_git:
        reasons.append(
            f"it committed or staged its change of {list_paths(undone.in_git)}, which remains in git: "
            "commit what is on disk to take it back"
        )
    return reasons


def _judge_exit(workspace: Workspace, ended: Ended) -> list[str]:
    """What was wrong with the way that the program ended."""
    if ended.interrupted:
        return ["the run was interrupted"]
    if ended.status is None:
        return [f"the time limit of {time_limit(workspace)} ran out"]
    if ended.status == 0:
        return []
    if ended.status > 0:
        reason = f"the assistant exited with status {ended.status}"
    else:
        reason = f"the assistant was killed by signal {-ended.status}"
    if ended.errors.strip():
        reason += f" ({last_sentences(ended.errors)})"
    return [reason]


def _judge_answer(workspace: Workspace, answer: Answer) -> list[str]:
    """What in the assistant's own output shows that the item is not done."""
    reasons = list(answer.problems)
    is_ready_made = not workspace.config.nightly.command  # the user's own program may not read the prompt
    if answer.verdict is Verdict.NOT_DONE:
        reasons.append("the assistant says that it is not done")
    elif answer.verdict is Verdict.MISSING and is_ready_made:
        reasons.append("the assistant did not say whether it is done")
    return reasons


def _judge_harm(before: Inventory, after: Inventory) -> list[str]:
    """The errors of `bookend check` that the run caused."""
    new_errors = sorted(after.errors - before.errors)
    if not new_errors:
        return []
    return [f"`bookend check` has new errors ({excerpt(', '.join(new_errors), 300)})"]


def _judge_work(before: Inventory, after: Inventory) -> list[str]:
    """Why the files do not show that the item was worked on."""
    changed = set(after.changed_since(before))
    if not changed:
        return ["no file changed"]
    if changed <= before.bookkeeping | after.bookkeeping:
        return ["no work was saved, apart from a note, a checkpoint or a tick"]
    return []
