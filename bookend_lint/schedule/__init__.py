"""When a task or a thread is due, and when a task comes back."""

from bookend_lint.schedule.due import deadline, due_date, with_due_date
from bookend_lint.schedule.phrases import with_dates
from bookend_lint.schedule.recurrence import first_occurrence, next_occurrence
