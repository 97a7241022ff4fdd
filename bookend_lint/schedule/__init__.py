"""When a task or a thread is due, and when a task comes back. references/dates.md has the grammar."""

from bookend_lint.schedule.dating import dated, has_rule, next_occurrence, outlook, redated, why_undated
from bookend_lint.schedule.due import mentioned_days, read_due, with_due_date
