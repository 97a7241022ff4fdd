"""What needs attention, in one line for each cause: lost text, errors, and memory that is out of step."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from bookend_lint.core import local
from bookend_lint.core.errors import BookendError
from bookend_lint.facts import Fact, recent_notes
from bookend_lint.history import (
    UNCOMMITTED_TOO_LONG,
    Span,
    Subject,
    branches_with_newer_memory,
    uncommitted_since,
    upstream_memory_commits,
)
from bookend_lint.lint import (
    Finding,
    Options,
    clear_refusals,
    lost_text_rules,
    refusals,
    report_losses,
    report_on,
    rules_that_can_fail,
)
from bookend_lint.losses import UNCOMMITTED, stray_warnings
from bookend_lint.search import why_no_search
from bookend_lint.text.wording import count, duration, first_few, series
from bookend_lint.workspace import Workspace

_BRIEFED = "briefed-at-commit"
_HASH_BYTES = 100
_MOST_COMMITS, _MOST_FILES = 100, 30  # a briefing must be quick; `audit` and `check` see the rest
_MOST_LOSSES = 3
_MOST_PLACES = 4


def needs_attention(subject: Subject, retired: Sequence[Fact], back: Sequence[Fact]) -> list[str]:
    """Of the entries of the state and MEMORY.md, the `retired` no longer hold, and some have come `back`."""
    subject = subject.with_history(_since_last_briefing(subject))
    return [
        *_refused_commits(subject.workspace),
        *_out_of_step(subject),
        *dict.fromkeys(subject.source.unreadable.values()),
        *stray_warnings(subject.source),
        *filter(None, [why_no_search()]),
        *_lost_text(report_losses(subject).findings),
        *_errors(subject),
        *_at_places("No longer true, and left out here: {}. Remove with `bookend forget WORDS`.", retired),
        *_at_places("Retired before, and perhaps back with an old copy: {}. See `bookend check`.", back),
    ]


def mark_briefed(workspace: Workspace, tip: str | None) -> None:
    """Record that the owner has heard of the refused commits, and of the losses up to the commit `tip`."""
    if workspace.is_set_up:
        with suppress(BookendError, OSError):
            clear_refusals(workspace)
            local.write(workspace.root, _BRIEFED, (tip or "").encode())


def _since_last_briefing(subject: Subject) -> Span | None:
    """The commits that no briefing has covered, if there are any."""
    last = local.read(subject.workspace.root, _BRIEFED, _HASH_BYTES).decode(errors="replace").strip()
    if not subject.repository or subject.tip in (None, last):
        return None
    return Span(since=last if last.isalnum() else None, limit=_MOST_COMMITS)


def _refused_commits(workspace: Workspace) -> Iterator[str]:
    refused = refusals(workspace)
    if refused:
        yield f"The hook refused {count(len(refused), 'commit')}, the last at {refused[-1]}."


def _out_of_step(subject: Subject) -> Iterator[str]:
    newer = upstream_memory_commits(subject)
    if newer:
        yield f"The upstream has newer memory, in {count(newer, 'commit')}. Run `git pull` first."
    branches = list(map(shlex.quote, branches_with_newer_memory(subject)))
    if branches:
        yield (
            f"There is newer memory on the local branch {series(first_few(branches, _MOST_PLACES))}, "
            f"which is not shown here. Merge it, or read it with `git diff HEAD...{branches[0]} -- '*.md'`."
        )
    since = uncommitted_since(subject, skip_recent=True)
    if since and subject.clock.now - since >= UNCOMMITTED_TOO_LONG:
        age = duration(subject.clock.now - since)
        yield f"Memory has been uncommitted for {age}. Commit it, so that git keeps a copy."


def _lost_text(findings: Sequence[Finding]) -> list[str]:
    """A line for each commit that lost text, or one for all if there are many, as an hourly job makes."""
    paths_by_commit: dict[str | None, set[str]] = defaultdict(set)
    for finding in findings:
        paths_by_commit[finding.commit].add(finding.path)
    if len(paths_by_commit) > _MOST_LOSSES:
        changes, files = len(paths_by_commit), count(len({finding.path for finding in findings}), "file")
        return [f"{changes:,} changes lost text from {files}. `bookend audit` says how to get it back."]
    lines = {}  # one for each command
    for commit, (path, *others) in paths_by_commit.items():
        what, which = path, shlex.quote(path)
        if others:
            what, which = count(1 + len(others), "file"), f"--cause {commit[:7] if commit else UNCOMMITTED}"
        when = f"in commit {commit[:7]}" if commit else "since the last commit"
        cure = f"Run `bookend restore {which}`, or `bookend restore --dismiss {which}` if it was meant to go."
        lines[which] = f"{what} lost text {when}. {cure}"
    return list(lines.values())


def _errors(subject: Subject) -> Iterator[str]:
    options = Options(rules_that_can_fail(subject.config), lost_text_rules(), only=_files_in_play(subject))
    # These are only warnings, but their files may hold entries that the briefing leaves out.
    unread = report_on(subject, Options(["sync-conflict", "unread-memory"])).findings
    by_rule = defaultdict(list)
    for finding in dict.fromkeys([*report_on(subject, options).errors, *unread]):
        by_rule[finding.rule].append(finding)
    for first, *others in by_rule.values():
        more = f" (and {len(others):,} more)" if others else ""
        yield f"{first.path}:{first.line}{more} {first.rule}: {first.message}. {first.hint}"


def _files_in_play(subject: Subject) -> set[str]:
    changed: list[str] = []
    with suppress(BookendError):
        changed += subject.changes
        for commit in subject.commits_in_history():
            changed += [change.path for change in commit.changes]
    present = [path for path in dict.fromkeys(changed) if path in subject.source.versions]
    notes = [note.path for note in recent_notes(subject.source, 2)]
    return {*subject.workspace.layout.named, *notes, *present[:_MOST_FILES]}


def _at_places(sentence: str, facts: Sequence[Fact]) -> Iterator[str]:
    places = [fact.place for fact in facts if not fact.depth]
    if places:
        yield sentence.format(series(first_few(places, _MOST_PLACES)))
