"""When the people who keep this memory last worked, and when its state last really changed."""

from collections.abc import Iterator
from datetime import datetime, time
from typing import NamedTuple

from bookend_lint.core.errors import CannotJudgeError
from bookend_lint.text.stamps import Stamp
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.repository import Change, Commit
from bookend_lint.workspace.state import body, find_stamp
from bookend_lint.workspace.subject import SHALLOW, Subject, View

_FORGES = (
    "noreply@github.com",
    "noreply@gitlab.com",
    "commits-noreply@bitbucket.org",
    "noreply@codeberg.org",
)
# What Bookend and the assistants' hosts put in a workspace. Changing these is no work to report.
_OWN = (".bookend/", ".copier-answers", ".pre-commit-config.yaml", ".github/workflows/bookend")
_HOSTS = (".claude/", ".codex/", ".gemini/", ".cursor/", ".agents/")


class Activity(NamedTuple):
    """The `commit` is None for work that is not committed yet."""

    moment: datetime
    commit: Commit | None = None

    @property
    def by_forge(self) -> bool:
        """Whether it was a web edit or a merge button, where no hook could have asked for a checkpoint."""
        return bool(self.commit and self.commit.committer in _FORGES)


class Keepers:
    """The authors who have touched a memory file. Anyone else is a teammate or a bot."""

    def __init__(self, subject: Subject) -> None:
        self._known: set[str] = set()
        self._unread: Iterator[Commit] = iter(())
        layout = subject.workspace.layout
        if subject.tip:
            self._unread = subject.git.log(
                "--no-merges", subject.tip, paths=layout.memory_roots, changes=False
            )
        if subject.is_ignored(subject.config.paths.state):
            self._known.add(subject.git.author)  # private memory leaves no commits to know its keeper by

    def __contains__(self, author: str) -> bool:
        while author not in self._known and (commit := next(self._unread, None)):
            self._known.add(commit.author)
        return author in self._known


def stamped_state(subject: Subject) -> tuple[Document, Stamp] | None:
    """The state and its readable stamp. None also while a teammate commits, who is not to hear of either."""
    state = subject.source.document(subject.config.paths.state)
    stamp = find_stamp(state, subject.config.sections, subject.clock.today) if state else None
    if not (state and stamp and stamp.day) or is_teammates_commit(subject):
        return None
    return state, stamp


def is_teammates_commit(subject: Subject) -> bool:
    return subject.view is View.INDEX and not _keeper_is_at_work(subject)


def last_activity(subject: Subject) -> Activity | None:
    if subject.repository:
        if not subject.commit and subject.changes and _keeper_is_at_work(subject):
            return Activity(subject.clock.now)
        if commit := next(keepers_commits(subject, changes=False), None):
            return Activity(commit.authored, commit)
    day = subject.source.last_note_day()
    return Activity(subject.clock.place(datetime.combine(day, time()))) if day else None


def keepers_commits(subject: Subject, *options: str, changes: bool = True) -> Iterator[Commit]:
    """Newest first, without merges."""
    if subject.tip:
        keepers = subject.once(Keepers)
        commits = subject.git.log("--no-merges", subject.tip, *options, changes=changes)
        yield from (commit for commit in commits if commit.author in keepers)


def last_checkpoint(subject: Subject, state: Document) -> Commit | None:
    """The commit that brought in what the state says now; None if no commit has yet.

    Following the text, and not dates or the stamp, survives a rebase, an amend and a change of zone.
    """

    def says(version: str | None) -> str | None:
        earlier = subject.source.read(state.path, version)
        return body(earlier, subject.config.sections, subject.clock.today) if version else None

    current = body(state, subject.config.sections, subject.clock.today)
    pending = None if subject.commit else subject.changes.get(state.path)
    if not subject.tip or (pending and says(pending.before) != current):
        return None
    for commit in subject.git.log("-m", subject.tip, paths=[state.path]):
        for change in commit.changes:
            if says(change.after) == current and not _came_from_a_parent(subject, commit, change, current):
                if subject.git.shallow and not commit.parents:
                    raise CannotJudgeError(SHALLOW)
                return commit
    return None


def is_work(subject: Subject, path: str) -> bool:
    return subject.workspace.layout.classify(path).role is Role.OTHER and not path.removeprefix(
        "../"
    ).startswith((*_OWN, *_HOSTS, *(f"{folder}/" for folder in subject.workspace.layout.folders)))


def _came_from_a_parent(subject: Subject, commit: Commit, change: Change, current: str) -> bool:
    path, merged = change.path, commit.parents if len(commit.parents) > 1 else ()
    versions = [subject.git.tree(parent, [path]).get(path) for parent in merged] or [change.before]
    earlier = (subject.source.read(path, version) for version in versions if version)
    return any(body(state, subject.config.sections, subject.clock.today) == current for state in earlier)


def _keeper_is_at_work(subject: Subject) -> bool:
    layout = subject.workspace.layout
    if any(layout.classify(path).is_memory for path in subject.changes):
        return True
    return not subject.git.author or subject.git.author in subject.once(Keepers)
