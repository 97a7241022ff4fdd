"""The evening wrap: the day's last checkpoint, and a review of what is open or stale."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import local
from bookend_lint.core.errors import BookendError
from bookend_lint.core.reply import Data, listing
from bookend_lint.day.checkpoint import Saved, checkpoint
from bookend_lint.day.request import Request
from bookend_lint.facts import Fact, Kind, line_dates, read_state, thread_in, unchanged_since, user_steps
from bookend_lint.history import Repository, Subject, working_tree
from bookend_lint.losses import policy_for
from bookend_lint.search import Index, consult
from bookend_lint.text.wording import count, excerpt
from bookend_lint.workspace import BASELINE, DISMISSED, Workspace

STALE_DAYS = 14
_MOST_QUESTIONS = 20
_MOST_PROPOSALS, _MOST_READ = 8, 200

_UNFINISHED = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply")
_FROM_INPUT = ("--pathspec-from-file=-", "--pathspec-file-nul")
_FIRST_COMMIT = "first-commit.json"
# For someone who has never told git their name.
STAND_IN_ADDRESS = "bookend@localhost"
_STAND_IN = ("-c", "user.name=Bookend", "-c", f"user.email={STAND_IN_ADDRESS}")


class Committed(NamedTuple):
    """The new `commit`, if one was made, and a sentence about it."""

    commit: str | None
    remark: str


def add_to_first_commit(root: Path, paths: Iterable[str]) -> None:
    """Have the wrap commit these files with the memory, if it is the one to make the first commit."""
    earlier = local.read_record(root, _FIRST_COMMIT).texts("paths")
    local.write_record(root, _FIRST_COMMIT, {"paths": sorted({*earlier, *paths})})


def _commit_memory(workspace: Workspace) -> Committed:
    """Commit the changed memory files and the baseline. Whatever else is staged stays staged."""
    try:
        with working_tree(workspace) as subject:
            return _commit(subject)
    except BookendError as error:
        reason = str(error).removesuffix(".")
        return Committed(None, f"The memory is saved, but not committed: {reason}. See `bookend check`.")


def _commit(subject: Subject) -> Committed:
    git, workspace = subject.git, subject.workspace
    if any((git.git_dir / name).exists() for name in _UNFINISHED):
        raise BookendError("git is in the middle of a merge or rebase")
    paths: set[str] = set()
    set_up = local.read_record(workspace.root, _FIRST_COMMIT).texts("paths")
    if set_up and not subject.tip:
        paths.update(git.untracked(set_up), git.index(set_up))
    for path in {*subject.changes, *git.untracked([BASELINE, DISMISSED, *workspace.layout.named])}:
        file = workspace.layout.classify(path)
        is_wanted = path == BASELINE or path.startswith(f"{DISMISSED}/") or file.is_memory or policy_for(file)
        if is_wanted and not workspace.layout.is_own(path):
            paths.add(path)
    if not paths:
        return Committed(None, "Git has no change to the memory to commit.")
    files = [workspace.root / path for path in sorted(paths)]
    commit = _commit_only(git, files, f"Save the memory of {workspace.clock.today}")
    return Committed(commit, f"Committed {count(len(paths), 'file')} as {commit[:7]}.")


class Proposal(NamedTuple):
    """A lesson or decision of the notes, with the `last` day on which it came up and how many `times`."""

    id: str
    kind: Kind
    text: str
    last: date | None
    times: int


class Wrapped(NamedTuple):
    saved: Saved
    threads: Sequence[str]
    stale_threads: Sequence[str]
    questions: Sequence[str]
    proposals: Sequence[Proposal]
    committed: Committed | None

    def lines(self) -> Iterator[str]:
        yield from self.saved.account()
        yield from listing("Open threads:", self.threads)
        asking = "Are these still alive? Ask, then give each to --update or --close:"
        yield from listing(asking, self.stale_threads)
        yield from listing("Open questions:", self.questions)
        yield from listing(user_steps.STEPS_TITLE, self.saved.steps)
        if self.committed:
            yield self.committed.remark

    def data(self) -> Data:
        return {
            **self.saved._asdict(),
            "threads": self.threads,
            "stale_threads": self.stale_threads,
            "questions": self.questions,
            "proposals": self.proposals,
            "commit": self.committed.commit if self.committed else None,
            "commit_remark": self.committed.remark if self.committed else None,
        }


def wrap(
    workspace: Workspace, requests: Sequence[Request], *, pasted: str | None = None, verbatim: bool = False
) -> Wrapped:
    """Close the day. The checkpoint stands even if an older file cannot be read for the review."""
    saved = checkpoint(workspace, requests, pasted=pasted, verbatim=verbatim, closing=True)
    committed = _commit_memory(workspace) if workspace.config.commit else None
    with working_tree(workspace) as subject:
        source = subject.source
        questions, unkept = consult(source, lambda index: (_open_questions(index), _only_in_notes(index)))
        open_threads = read_state(source.read_uncached(saved.state), workspace).threads
        shown = [excerpt(thread.block.text, 300) for thread in open_threads]
        return Wrapped(
            saved, shown, list(_stale_threads(subject, open_threads)), questions, unkept, committed
        )


def _open_questions(index: Index) -> list[str]:
    index.require_every_file()
    questions = index.resolver.current(index.noted(Kind.QUESTION))
    lines = [f"({fact.day}) {excerpt(fact.says, 300)}" for fact in questions[-_MOST_QUESTIONS:]]
    older = len(questions) - len(lines)
    if older:
        lines.insert(
            0, f"{older:,} older, from {questions[0].day} on: `bookend log --kind question --current`"
        )
    return lines


def _only_in_notes(index: Index) -> list[Proposal]:
    """The first few that no curated file has: those that recur most, and then the newest."""
    noted = index.resolver.current(index.noted(Kind.LESSON, Kind.DECISION, latest=_MOST_READ))
    times = Counter(fact.key for fact in noted)
    newest = {fact.key: fact for fact in noted}
    ranked = sorted(newest.values(), key=lambda fact: (times[fact.key], fact.day), reverse=True)
    unkept = (fact for fact in ranked if not any(copy.is_curated for copy in index.with_words(fact.says)))
    first = islice(unkept, _MOST_PROPOSALS)
    return [Proposal(fact.id, fact.kind, fact.says, fact.day, times[fact.key]) for fact in first]


def _stale_threads(subject: Subject, threads: Sequence[Fact]) -> Iterator[str]:
    dates, today = line_dates(subject, subject.config.paths.state), subject.clock.today
    for fact in threads:
        since = unchanged_since(fact, dates, today)
        if (today - since).days >= STALE_DAYS:
            yield f"{excerpt(thread_in(fact).name, 100)} (unchanged since {since})"


def _commit_only(repository: Repository, files: Sequence[Path], message: str) -> str:
    """Commit these files as they are on disk, and return the commit. Whatever else is staged stays staged."""

    def names(listed: Sequence[Path]) -> bytes:
        return b"".join(b":(literal)" + os.fsencode(file) + b"\0" for file in listed)

    present = [file for file in files if os.path.lexists(file)]
    if present:
        repository.run("add", "--intent-to-add", *_FROM_INPUT, stdin=names(present))
    identity = () if repository.author else _STAND_IN
    commit = ("commit", "--quiet", "--only", "--message", message)
    repository.run(*identity, *commit, *_FROM_INPUT, stdin=names(files))
    return repository.resolve("HEAD") or ""
