"""Noticing afterwards what no guard could see, such as a shell redirect over a note."""

import posixpath
import shlex
from contextlib import suppress
from itertools import product
from pathlib import Path

from bookend_lint import losses
from bookend_lint.core.errors import CannotJudgeError
from bookend_lint.core.versions import file_version
from bookend_lint.history import Source, working_tree
from bookend_lint.hooks.guard import name_entries, was_confirmed
from bookend_lint.hooks.hook import Hook
from bookend_lint.hooks.records import NAMED_KEPT, Watchlist
from bookend_lint.hosts.base.host import Moment
from bookend_lint.losses import CURATED, LOG, STATE, Loss
from bookend_lint.text.wording import count
from bookend_lint.workspace import Author, Shelf, Versions, Workspace

_LOCK_SECONDS = 5  # the assistant is waiting, and the next hook will try again
_ALARMS_SHOWN = 5
_CAN_TELL = (Moment.START, Moment.PROMPT, Moment.AFTER_TOOL)
_LOG = (
    "Bookend: {name} was overwritten, and text is gone from it. Run `bookend restore {name}` now to "
    "put it back next to the new text. Add to a note with `bookend note 'TEXT'` or `>>`, never with `>`."
)
_CURATED = (
    "Bookend: entries are gone from {name}{entries}. Unless they were meant to go, "
    "run `bookend restore {name}` now to put them back."
)
_STATE = (
    "Bookend: open threads or tasks vanished from {name} without being closed{entries}. "
    "If they are still open, {cure}. If they have ended, say so in today's note."
)


def keep_and_judge(hook: Hook) -> str:
    """Keep each file that has changed, and then return the alarms for what was lost since the last hook.

    Where a word would be a refusal, or would go unheard, they are left for the next hook.
    """
    event = hook.event
    with hook.workspace.locked(wait=_LOCK_SECONDS) as workspace:
        old, new = Watchlist(hook.root), Watchlist(hook.root)
        source = _renew(new, workspace, [*old.named, *hook.named])
        paths = list({**old.versions, **new.versions})  # a file that has left the list gets a last look
        if event.moment != Moment.START:
            paths = [path for path in paths if old.has_changed(path)]
        versions = losses.keep_files(source, paths, _overwritten(hook, paths))
        news = versions.on(Shelf.RECENT, after=int(old.judged))
        new.judged = versions.last_number if event.moment in _CAN_TELL else old.judged
        additions = [version.number for version in news if version.author not in (Author.UNDO, Author.ERASE)]
        new.last = max(additions, default=old.last)
        by_commands = [version.number for version in news if version.author is Author.COMMAND]
        new.last_command = max(by_commands, default=old.last_command)
        new.save()
    is_after_a_tool = event.moment == Moment.AFTER_TOOL and not event.shared
    strays = [f"Bookend: {warning}" for warning in losses.stray_warnings(source)] if is_after_a_tool else []
    if new.judged == old.judged:
        return "\n".join(strays)

    edited = sorted({version.path for version in news if not version.command})
    lost = {path: loss for path in edited if (loss := _newest_loss(workspace, versions, path, old.judged))}
    alarms = _alarms(hook, lost) if lost else []
    if len(alarms) > _ALARMS_SHOWN:
        more = count(len(alarms) - _ALARMS_SHOWN, "more file")
        alarms[_ALARMS_SHOWN:] = [f"{more} lost text too. `bookend restore` puts all of it back."]
    return "\n".join([*alarms, *strays])


def _renew(watchlist: Watchlist, workspace: Workspace, named: list[str]) -> Source:
    """List the watched files as they are now, and those that tools named last.

    Each version is taken before the file or folder is read, so a change in between is seen next time.
    """
    layout = workspace.layout
    versions, elsewhere = {}, {}

    def watch_folder(root: Path, folder: str) -> None:
        name = folder if root == workspace.root else f"{root}/{folder}"
        if name not in versions:
            versions[name] = file_version(root / folder)

    for root, folder in product({workspace.root, workspace.home}, layout.folders):
        watch_folder(root, folder)
    source = Source.on_disk(workspace)
    newest_first = list(dict.fromkeys(reversed(named)))
    named = newest_first[:NAMED_KEPT][::-1]
    for path in (*layout.named, *losses.watched_paths(source), *named):
        versions[path] = file_version(workspace.place(path))
        if workspace.shown(path) != path:
            elsewhere[path] = workspace.shown(path)
        folder = posixpath.dirname(path)
        while folder and path not in layout.named:
            watch_folder(workspace.root_of(path), folder)
            folder = posixpath.dirname(folder)
    watchlist.versions, watchlist.elsewhere, watchlist.named = versions, elsewhere, named
    return source


def _overwritten(hook: Hook, changed: list[str]) -> list[str]:
    """Those of which a shell command may not drop one entry: logs, and files that it reset to a commit.

    Outside a shell command it may be the person who tidies their note, which is not a fault.
    """
    if hook.event.moment != Moment.AFTER_TOOL or not hook.event.command:
        return []
    policies = {path: losses.policy_for(hook.workspace.layout.classify(path)) for path in changed}
    overwritten = [path for path in changed if policies[path] is LOG]
    curated = [path for path in changed if policies[path] is CURATED]
    if curated:
        with suppress(CannotJudgeError), working_tree(hook.workspace) as subject:
            reset = set(curated).difference(subject.changes)
            overwritten += reset.difference(subject.git.ignored(reset))
    return overwritten


def _newest_loss(workspace: Workspace, versions: Versions, path: str, after: float) -> Loss | None:
    """What one of the file's versions lost, of those with a higher number."""
    kept = [version for version in versions.of(path) if version.is_whole]
    new_steps = [step for step in losses.steps_between(kept) if step.after.number > after]
    return next(filter(None, (step.loss(workspace) for step in new_steps)), None)


def _alarms(hook: Hook, lost: dict[str, Loss]) -> list[str]:
    """What to say of files that may have lost text. `check` decides, as it knows a change of branch."""
    event, workspace = hook.event, hook.workspace
    with working_tree(workspace) as subject:
        reported = {loss.path for loss in losses.find_losses(subject)}
    alarms = []
    for path, loss in lost.items():
        name, entries = shlex.quote(path), name_entries(loss, event)
        if loss.policy is STATE and path in reported:
            alarms.append(_STATE.format(name=name, entries=entries, cure=f"run `bookend restore {name}`"))
        elif loss.policy is STATE and path in hook.named and event.moment == Moment.AFTER_TOOL:
            # `check` lets a thread go that a commit holds, but the assistant that dropped it should know.
            if losses.lost_by_write(workspace, loss.before.document, workspace.read(path), whole=False):
                cure = f"copy them from `git diff HEAD {name}`"
                alarms.append(_STATE.format(name=name, entries=entries, cure=cure))
        elif loss.policy is CURATED and path in reported and not was_confirmed(hook, path):
            alarms.append(_CURATED.format(name=name, entries=entries))
        elif loss.policy is LOG and path in reported:
            alarms.append(_LOG.format(name=name))
    return alarms
