"""The reasons why a run did not finish its item. A run with none is done."""

from bookend_lint.night.answer import Answer, Verdict, last_sentences
from bookend_lint.night.assignment import time_limit
from bookend_lint.night.inventory import Inventory
from bookend_lint.night.overnight_log import list_paths
from bookend_lint.night.process import Ended
from bookend_lint.night.settings_guard import Undone
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.workspace import Workspace


def judge_settings(undone: Undone) -> list[str]:
    """What the run did to the protected files, and where to see it."""
    if not undone.paths:
        return []
    reason = f"the night changed its own rules ({list_paths(undone.paths)})"
    if undone.not_put_back:
        reason += f", and you must restore {list_paths(undone.not_put_back)} yourself"
    else:
        reason += ", which was undone"
    return [f"{reason}; its versions are in {undone.kept_in}"]


def judge_exit(workspace: Workspace, ended: Ended) -> list[str]:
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


def judge_answer(workspace: Workspace, answer: Answer) -> list[str]:
    """What in the assistant's own output shows that the item is not done."""
    reasons = list(answer.problems)
    is_ready_made = not workspace.config.nightly.command  # the user's own program may not read the prompt
    if answer.verdict is Verdict.NOT_DONE:
        reasons.append("the assistant says that it is not done")
    elif answer.verdict is Verdict.MISSING and is_ready_made:
        reasons.append("the assistant did not say whether it is done")
    return reasons


def judge_harm(before: Inventory, after: Inventory) -> list[str]:
    """The errors of `bookend check` that the run caused."""
    new_errors = sorted(after.errors - before.errors)
    if not new_errors:
        return []
    return [f"`bookend check` has new errors ({excerpt(', '.join(new_errors), 300)})"]


def judge_work(before: Inventory, after: Inventory) -> list[str]:
    """Why the files do not show that the item was worked on."""
    changed = set(after.changed_since(before))
    if not changed:
        return ["no file changed"]
    if changed <= before.bookkeeping | after.bookkeeping:
        return ["it left only a note or a checkpoint, and no file with the result"]
    return []
