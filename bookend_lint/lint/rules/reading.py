"""How rules read: the files that can be read, and a line without what it only quotes."""

import re
from collections.abc import Iterable, Iterator

from bookend_lint.core.errors import BookendError
from bookend_lint.facts import read_link
from bookend_lint.history import Subject
from bookend_lint.lint.rules.rule import EVERY_FILE
from bookend_lint.markdown import Document, Role

# Not the archive: `forget` moves a line there, and that must end the finding.
STILL_READ = EVERY_FILE - {Role.ARCHIVE}
CODE_SPAN = r"`([^`]+)`"


def statement(line: str) -> str:
    """Return a line with its code spans emptied, and without the old text that it replaces."""
    return re.sub(CODE_SPAN, "``", read_link(line).says)


def readable(subject: Subject, paths: Iterable[str]) -> Iterator[Document]:
    """Yield the files that can be read. The engine reports the others."""
    for path in paths:
        try:
            if subject.source.has(path):
                yield subject.source.read_uncached(path)
        except (BookendError, PermissionError):
            continue
