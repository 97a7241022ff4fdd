"""Reading files for a rule that looks at several."""

from collections.abc import Iterable, Iterator

from bookend_lint.core.errors import BookendError
from bookend_lint.history.subject import Subject
from bookend_lint.markdown.document import Document


def readable(subject: Subject, paths: Iterable[str]) -> Iterator[Document]:
    """Yield the files that can be read. The engine reports the others."""
    for path in paths:
        try:
            if subject.source.has(path):
                yield subject.source.read_uncached(path)
        except (BookendError, PermissionError):
            continue
