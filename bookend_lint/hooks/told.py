"""Which facts a session has in its context. Its record keeps a checksum of each, and none of their words."""

from collections.abc import Iterable

from bookend_lint.core.versions import checksum
from bookend_lint.hooks.sessions import Session
from bookend_lint.text.likeness import same_words

_KEPT = 1_000


def mark_told(session: Session, texts: Iterable[str]) -> None:
    marks = [*session.told, *map(_mark, texts)]
    session.told = list(dict.fromkeys(marks))[-_KEPT:]


def was_told(session: Session, text: str) -> bool:
    return _mark(text) in session.told


def _mark(text: str) -> str:
    return checksum(same_words(text))
