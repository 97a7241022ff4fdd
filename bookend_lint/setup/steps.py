"""A step of `bookend init`: something to do to one file, or the reason why it is left alone."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import files
from bookend_lint.core.enums import TextEnum
from bookend_lint.core.errors import BookendError
from bookend_lint.markdown.conflicts import refuse_conflict
from bookend_lint.markdown.document import Document
from bookend_lint.markdown.roles import MemoryFile, Role

# Takes a file as it is and returns it with ours added. Raises BookendError, with the cure, if it cannot.
Merge = Callable[[Document], Document]


class Action(TextEnum):
    CREATE = "create"
    MERGE = "merge"
    RUN = "run"
    LEAVE = "leave"


class Step(NamedTuple):
    """Planning a step changes nothing; calling its `take` does."""

    action: Action
    file: Path
    detail: str = ""
    take: Callable[[], object] = lambda: None


def ensure(
    root: Path, path: str, seed: bytes, merge: Merge | None = None, detail: str = ""
) -> Iterator[Step]:
    """The step, if one is needed, that creates a file from `seed` or else runs `merge` on it.

    A file that cannot be read or merged, or that has a merge conflict, gets a step that leaves it alone.
    """
    if merge is None and os.path.lexists(root / path):
        return
    try:
        file = files.confine(root, path)
        data = files.read(file)
        if data is None:
            yield Step(Action.CREATE, root / path, take=partial(files.replace, file, seed, was=b""))
        elif merge:
            merged = merge(refuse_conflict(Document(MemoryFile(path, Role.OTHER), data))).data
            if merged != data:
                yield Step(Action.MERGE, root / path, detail, partial(files.replace, file, merged, was=data))
    except (BookendError, OSError) as error:
        yield _left_alone(root / path, error)


def attempt(step: Step) -> Step:
    """Take a step. One that fails is reported as left alone, so that the others still happen."""
    try:
        step.take()
    except (BookendError, OSError) as error:
        return _left_alone(step.file, error)
    return step


def _left_alone(file: Path, error: BookendError | OSError) -> Step:
    reason = f"{error.strerror}." if isinstance(error, OSError) and error.strerror else str(error)
    return Step(Action.LEAVE, file, reason)
