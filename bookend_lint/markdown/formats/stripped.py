"""Markdown that is loaded without its front matter and comments, as the index of an auto memory is."""

from bookend_lint.markdown.document import Document
from bookend_lint.markdown.formats import Format


class Stripped(Format):
    def rows_not_loaded(self, document: Document) -> set[int]:
        rows = set(range(document.body_start))
        for block in filter(document.is_comment, document.blocks):
            if not block.depth and document.lines[block.end - 1].rstrip().endswith("-->"):
                rows.update(range(block.start, block.end))
        return rows


STRIPPED = Stripped()
