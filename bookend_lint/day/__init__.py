"""The day's routines: a note, a checkpoint and the wrap."""

from bookend_lint.day.checkpoint import checkpoint
from bookend_lint.day.committing import STAND_IN_ADDRESS, add_to_first_commit
from bookend_lint.day.note import NOTE_KINDS, note
from bookend_lint.day.request import FLAGS, Request
from bookend_lint.day.wrap import wrap
