"""Merging two versions of a memory file by entry, for git's merge driver."""

from bookend_lint.merge.driver import can_merge, merge
