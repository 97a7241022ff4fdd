"""Ranked search over all memory files."""

from bookend_lint.routines.recall.index import erase_index
from bookend_lint.routines.recall.passages import RESULT_KINDS
from bookend_lint.routines.recall.precedent import first_recorded
from bookend_lint.routines.recall.ranking import Result, search

__all__ = ["RESULT_KINDS", "Result", "erase_index", "first_recorded", "search"]
