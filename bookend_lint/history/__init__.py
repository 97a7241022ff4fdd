"""Git, and the files of a working tree, an index or a commit."""

from bookend_lint.history.branches import last_checked_out_with, newest_on_a_branch, rebases
from bookend_lint.history.listing import all_files, files_in, files_under
from bookend_lint.history.opening import at_commit, only_files, resolve_commit, staged_files, working_tree
from bookend_lint.history.records import ON_DISK, Change, Commit
from bookend_lint.history.repository import Merges, Repository
from bookend_lint.history.source import MAX_FILES, Source
from bookend_lint.history.subject import MOST_COMMITS_READ, SHALLOW, Progress, Span, Subject, View
from bookend_lint.history.sync import (
    UNCOMMITTED_TOO_LONG,
    branches_with_newer_memory,
    uncommitted_since,
    upstream_memory_commits,
)
