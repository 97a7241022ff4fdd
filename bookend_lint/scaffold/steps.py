"""A step of `bookend init`: something to do to one file, or the reason why it is left alone."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.layout import MemoryFile, Role

CREATE, MERGE, RUN, LEAVE = "create", "merge", "run", "leave"

# Takes a file as it is and gives it back with ours added. Raises BookendError, with the cure, if it cannot.
Merge = Callable[[Document], Document]


class Step(NamedTuple):
    """Planning a step changes nothing; calling its `take` does."""

    verb: str
    file: Path
    detail: str = ""
    take: Callable[[], object] = lambda: None


def ensure(
    root: Path, path: str, seed: bytes, merge: Merge | None = None, detail: str = ""
) -> Iterator[Step]:
    """The step, if one is needed, that creates a file from `seed` or else runs `merge` on it."""
    if merge is None and os.path.lexists(root / path):
        return
    try:
        file = files.confine(root, path)
        data = files.read(file)
        if data is None:
            yield Step(CREATE, root / path, take=lambda: files.replace(file, seed, was=b""))
        elif merge and (merged := merge(Document(MemoryFile(path, Role.OTHER), data)).data) != data:
            yield Step(MERGE, root / path, detail, lambda: files.replace(file, merged, was=data))
    except (BookendError, OSError) as error:
        yield left_alone(root / path, error)


def attempt(step: Step) -> Step:
    """Take a step. One that fails is reported as left alone, so that the others still happen."""
    try:
        step.take()
    except (BookendError, OSError) as error:
        return left_alone(step.file, error)
    return step


def left_alone(file: Path, error: BookendError | OSError) -> Step:
    return Step(LEAVE, file, f"{error.strerror}." if isinstance(error, OSError) else str(error))
