"""A curated file does not lose half of its entries, and the state does not lose open work.

The curated files are MEMORY.md, topic files, the other files in `state/`, and USER, SOUL, TOOLS and IDENTITY.
They are meant to be pruned, so the rule only warns. Moved entries do not count, and losing one or two passes,
unless one was never committed, a merge dropped it, or "rest unchanged" or the like took its place.

The state is reported if it was emptied, or an open thread or task vanished and is in no note or commit.

Bad:

    --- MEMORY.md
    # Long-Term Memory

    - Likes tea.

Good:

    --- MEMORY.md (line 5)
    - Wants metric units and a chart for any comparison.
"""

from collections.abc import Iterator

from bookend_lint.history import Subject
from bookend_lint.lint.rules import lost_text
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.losses import CURATED, STATE
from bookend_lint.workspace import Severity


@subject_rule(
    Severity.WARNING, follows=["memory-missing", "state-missing"], transient=True, finds_lost_text=True
)
def check(subject: Subject) -> Iterator[Problem]:
    for losses in lost_text.grouped_losses(subject, CURATED, STATE):
        newest = losses[0]
        is_deleted = newest.emptied and lost_text.is_deleted(subject, newest)
        lead = "the file was deleted, and " if is_deleted else ""
        yield lost_text.problem(subject, losses, lead)
    lost_text.require_history(subject)
