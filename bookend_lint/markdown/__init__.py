"""One memory file in any format: read as blocks, and edited line by line."""

from bookend_lint.markdown.blocks import Block, BlockKind, Edit, marker_in
from bookend_lint.markdown.conflicts import CURE, conflicts, refuse_conflict, refuse_open_conflict
from bookend_lint.markdown.diff import diff
from bookend_lint.markdown.document import Document
from bookend_lint.markdown.formats import MARKDOWN, marker_of
from bookend_lint.markdown.roles import MemoryFile, Role
