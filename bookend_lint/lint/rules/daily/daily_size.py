"""Today's and yesterday's notes are each within `limits.note_bytes` (50 kB).

An assistant reads both at the start of a session. Older notes are only searched, and may have any size.

Bad:

    --- memory/2031-04-09.md (ends with)
    - The pump log shows a pressure drop.  <1500 times>

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: the pump log shows 1,500 pressure drops
"""

from collections.abc import Iterator
from datetime import timedelta

from bookend_lint.facts import note_bytes
from bookend_lint.history import Subject
from bookend_lint.lint.rules.reading import readable
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.workspace import Severity

_HINT = "Move logs and long output to a topic file next to the notes, and keep one line for each fact."


@subject_rule(Severity.WARNING, follows=["encoding"], transient=True)
def check(subject: Subject) -> Iterator[Problem]:
    limit = subject.config.limits.note_bytes
    for note in readable(subject, _loaded_notes(subject)):
        if len(note.data) * 2 <= limit:
            continue  # no encoding grows more than that as UTF-8
        size = note_bytes(note)
        if size > limit:
            yield Problem(0, f"has {size:,} bytes; the limit is {limit:,}", _HINT, note.path, key="")


def _loaded_notes(subject: Subject) -> Iterator[str]:
    today = subject.clock.today
    for day, note in subject.source.notes(today):
        if day < today - timedelta(days=1):
            return
        yield note.path
