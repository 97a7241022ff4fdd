"""For the checkpoint rules: when the memory's authors last worked, and when the state last changed."""

from collections.abc import Iterable, Iterator
from datetime import datetime, time
from typing import NamedTuple

from bookend_lint.core.errors import CannotJudgeError
from bookend_lint.facts import body, find_stamp, moved_stamp
from bookend_lint.history import MOST_COMMITS_READ, SHALLOW, Change, Commit, Merges, Subject, View
from bookend_lint.hosts import all_hosts
from bookend_lint.markdown import Document, Role
from bookend_lint.text.dates.stamps import Stamp

_FORGES = (
    "noreply@github.com",
    "noreply@gitlab.com",
    "commits-noreply@bitbucket.org",
    "noreply@codeberg.org",
)
# What Bookend puts in a workspace. Changing these is not work to report.
_OWN = (".bookend/", ".copier-answers", ".pre-commit-config.yaml", ".github/workflows/bookend")


class Activity(NamedTuple):
    """The `commit` is None for work that is not committed yet."""

    moment: datetime
    commit: Commit | None = None

    @property
    def is_secondhand(self) -> bool:
        """Whether it only carries work over or takes it back, as a merge button, a squash and a revert do."""
        commit = self.commit
        return bool(commit and (commit.committer in _FORGES or commit.is_squash or commit.is_revert))


class MemoryAuthors:
    """The authors who have touched a memory file. Anyone else is a teammate or a bot.

    It reads the history only as far as it must to answer.
    """

    def __init__(self, subject: Subject) -> None:
        self._known: set[str] = set()
        roots = subject.workspace.layout.memory_roots
        self._unread = subject.commits_changing(roots, merges=Merges.SKIP, changes=False)
        if subject.config.team:
            self._unread = iter(())  # a teammate's work is in their own state
        if subject.is_ignored(subject.config.paths.state):
            self._known.add(subject.git.author)  # private memory leaves no commits to know its author by

    def __contains__(self, author: str) -> bool:
        if author in self._known:
            return True
        for commit in self._unread:
            self._known.add(commit.author)
            if commit.author == author:
                return True
        return False


def state_stamp(subject: Subject) -> Stamp | None:
    """Return the state's stamp, if that can be read. A teammate who commits does not hear of it."""
    state = subject.source.document(subject.config.paths.state)
    stamp = find_stamp(state, subject.workspace) if state else None
    return stamp if stamp and stamp.day and not is_teammates_commit(subject) else None


def is_teammates_commit(subject: Subject) -> bool:
    """Tell whether a commit is being made by someone who has never touched the memory."""
    return subject.view is View.INDEX and not _memory_author_is_at_work(subject)


def last_activity(subject: Subject) -> Activity | None:
    """Return the latest work of a memory author.

    A commit that brings a checkpoint may have been made or squashed long after the work. Then, as without
    git, the work ends at the start of the newest note's day.
    """
    if subject.repository:
        activity, changes = _last_change(subject)
        if activity and not moved_stamp(subject, changes):
            return activity
    day = subject.source.last_note_day()
    return Activity(subject.clock.place(datetime.combine(day, time()))) if day else None


def _last_change(subject: Subject) -> tuple[Activity | None, Iterable[Change]]:
    """Return the latest commit of a memory author, or what is not committed yet, with what it commits."""
    if not subject.commit and subject.changes and _memory_author_is_at_work(subject):
        return Activity(subject.clock.now), subject.changes.values() if subject.view is View.INDEX else ()
    authors = subject.memoize(MemoryAuthors)
    for commit in latest_commits(subject):
        if commit.author in authors:
            changes = subject.git.changes_between(next(iter(commit.parents), None), commit.id)
            return Activity(commit.authored, commit), changes
    return None, ()


def latest_commits(subject: Subject) -> Iterator[Commit]:
    """Return the latest commits, without merges and without their changes."""
    return subject.git.commits(subject.tip or "", merges=Merges.SKIP, limit=MOST_COMMITS_READ, changes=False)


def commits_after(subject: Subject, since: str) -> list[Commit]:
    """Return the latest commits after this one, without merges and without their changes."""
    if since == subject.tip:
        return []
    latest = subject.git.commits(
        subject.tip or "", since=since, merges=Merges.SKIP, depth=MOST_COMMITS_READ, changes=False
    )
    return list(latest)


def last_checkpoint(subject: Subject, state: Document) -> Commit | None:
    """Return the commit that brought in what the state says now, or None if no commit has yet.

    Following the text, and not dates or the stamp, survives a rebase, an amend and a change of zone.
    """
    if not subject.tip:
        return None
    current = body(state, subject.workspace)
    uncommitted = None if subject.commit else subject.changes.get(state.path)
    if uncommitted and _body_of(subject, uncommitted.before) != current:
        return None

    for commit in subject.commits_changing([state.path], merges=Merges.EACH_PARENT):
        for change in commit.changes:
            if _brings_in(subject, commit, change, current):
                if subject.git.shallow and not commit.parents:
                    raise CannotJudgeError(SHALLOW)
                return commit
    return None


def is_work(subject: Subject, path: str) -> bool:
    """Tell whether a change to this path is work, and not memory or the settings of Bookend or a host."""
    layout = subject.workspace.layout
    if layout.classify(path).role is not Role.OTHER:
        return False
    of_hosts = [folder for host in all_hosts().values() for folder in host.own_folders]
    prefixes = [f"{folder}/" for folder in (*layout.folders, *of_hosts)]
    return not path.removeprefix("../").startswith((*_OWN, *prefixes))


def _body_of(subject: Subject, version: str | None) -> str | None:
    """Return what a version of the state says, apart from its stamp."""
    if version is None:
        return None
    state = subject.source.read(subject.config.paths.state, version)
    return body(state, subject.workspace)


def _brings_in(subject: Subject, commit: Commit, change: Change, text: str) -> bool:
    """Tell whether the state says this after a commit, and in none of the commit's parents."""
    if _body_of(subject, change.after) != text:
        return False
    versions = [change.before]
    if len(commit.parents) > 1:
        versions = [subject.git.tree(parent, [change.path]).get(change.path) for parent in commit.parents]
    return all(_body_of(subject, version) != text for version in versions)


def _memory_author_is_at_work(subject: Subject) -> bool:
    layout = subject.workspace.layout
    if any(layout.classify(path).is_memory for path in subject.changes):
        return True
    return not subject.git.author or subject.git.author in subject.memoize(MemoryAuthors)
