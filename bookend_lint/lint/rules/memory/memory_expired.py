"""MEMORY.md holds no expired entry, and is reviewed from time to time.

An entry that ends in `(until DATE)` expires after that day. The date needs its year, which `remember` adds. A
review is due when the newest note is `limits.review_days` (90) days later than the "Last reviewed" stamp or,
without one, the file's last change.

Bad:

    --- MEMORY.md (line 10)
    - The east gate is shut (until 2031-03-31)

Good:

    --- MEMORY.md (line 10)
    - The east gate is shut (until 2031-05-31)
"""

from collections.abc import Iterator
from datetime import date

from bookend_lint.facts import expiry, find_review, find_stamp
from bookend_lint.history import Subject
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.markdown import Document, Role
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Severity


@subject_rule(Severity.WARNING, reads=[Role.MEMORY], transient=True)
def check(subject: Subject) -> Iterator[Problem]:
    paths = subject.source.with_parts(subject.config.paths.memory)
    for memory in filter(None, map(subject.source.document, paths)):
        yield from _expired(memory, subject.clock.today)
        if not memory.file.part_of:
            yield from _due_for_review(subject, memory)


def _expired(memory: Document, today: date) -> Iterator[Problem]:
    for block in memory.blocks:
        until = expiry(block.text, None)
        if until and until < today:
            hint = "Remove it (`bookend forget TEXT` archives it), or give it a later date."
            yield Problem(block.start, f'"{excerpt(block.text)}" expired on {until}', hint, memory.path)
        elif not until and expiry(block.text, today):
            message = f'"{excerpt(block.text)}" will never expire, as its date has no year'
            yield Problem(block.start, message, "Write it as (until YYYY-MM-DD).", memory.path)


def _due_for_review(subject: Subject, memory: Document) -> Iterator[Problem]:
    last_note = subject.source.last_note_day()
    reviewed = _last_reviewed(subject, memory) if last_note else None
    if last_note is None or reviewed is None:
        return
    days = (last_note - reviewed).days
    if days >= subject.config.limits.review_days:
        message = f"was last reviewed on {reviewed}, {days} days before the newest note"
        stamp = f"> Last reviewed: {subject.clock.today}"
        hint = f"Prune it, then run `bookend remember --reviewed` or write `{stamp}` under its title."
        yield Problem(0, message, hint, memory.path, key=str(reviewed))


def _last_reviewed(subject: Subject, memory: Document) -> date | None:
    """Return the day of the review stamp, or else of the last change. None if it is being changed now."""
    review = find_review(memory, subject.workspace)
    if review and review.day:
        return review.day

    days = []
    stamp = review or find_stamp(memory, subject.workspace)
    if stamp and stamp.day:
        days.append(stamp.day)
    if subject.repository and subject.tip:
        if not subject.commit and memory.path in subject.changes:
            return None
        commit = subject.last_commit_changing([memory.path])
        if commit:
            days.append(commit.authored.date())
    return max(days, default=None)
