"""MEMORY.md holds nothing that has run out, and someone still looks it over.

An entry expires after the day in its `(until …)`. The file is due when the notes have gone on for
`limits.review_days` (90) since its "Last reviewed" stamp or, without one, since it last changed.

Bad:

    --- MEMORY.md (line 10)
    - The east gate is shut (until 2031-03-31)

Good:

    --- MEMORY.md (line 10)
    - The east gate is shut (until 2031-05-31)
"""

from collections.abc import Iterator
from datetime import date, timedelta

from bookend_lint.rules.rule import Problem, rule
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.config import WARNING
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.entries import expiry
from bookend_lint.workspace.state import find_review, find_stamp
from bookend_lint.workspace.subject import Subject


@rule(WARNING, passing=True)
def check(subject: Subject) -> Iterator[Problem]:
    memory, today = subject.source.document(subject.config.paths.memory), subject.clock.today
    if memory is None:
        return
    for block in memory.blocks:
        if (until := expiry(block.text, today)) and until < today:
            hint = "Remove it (`bookend forget TEXT` archives it), or give it a later date."
            yield Problem(block.start, f'"{excerpt(block.text)}" ran out on {until}', hint, memory.path)
    last_note = subject.source.last_note_day()
    if last_note and (reviewed := _overdue_since(subject, memory, last_note)):
        yield Problem(
            0,
            f"has gone unreviewed since {reviewed}, for {(last_note - reviewed).days} days of activity",
            f"Prune it, then run `bookend remember --reviewed` "
            f"or write `> Last reviewed: {today}` under its title.",
            memory.path,
            key=str(reviewed),
        )


def _overdue_since(subject: Subject, memory: Document, last_note: date) -> date | None:
    due = last_note - timedelta(days=min(subject.config.limits.review_days, 36500))
    review = find_review(memory, subject.clock.today)
    stamp = review or find_stamp(memory, subject.config.sections, subject.clock.today)
    looked_at = [stamp.day] if stamp and stamp.day else []
    if not (review and review.day) and subject.repository and subject.tip:
        if not subject.commit and memory.path in subject.changes:
            return None
        commits = subject.git.log("-1", subject.tip, paths=[memory.path], changes=False)
        looked_at += (commit.authored.date() for commit in commits)
    return max(looked_at) if looked_at and max(looked_at) <= due else None
