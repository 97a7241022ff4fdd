"""Overnight work: the backlog, one unattended run, and the entry that schedules it."""

from bookend_lint.night.assignment import next_assignment
from bookend_lint.night.backlog import list_items, queue_item
from bookend_lint.night.one_night import run_night
from bookend_lint.night.overnight_log import Outcome
from bookend_lint.night.scheduler import DEFAULT_TIME, SCHEDULERS, schedule
