"""The steps of `bookend init`, and the merges that add our lines to a text file of the user's.

A merge changes nothing when it is run again.
"""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import files
from bookend_lint.core.enums import TextEnum
from bookend_lint.core.errors import BookendError
from bookend_lint.markdown import Document, Edit, MemoryFile, Role, refuse_conflict
from bookend_lint.workspace import protocol

# Takes a file as it is and returns it with ours added. Raises BookendError, with the cure, if it cannot.
Merge = Callable[[Document], Document]

IMPORT = "@AGENTS.md"
_ANY_IMPORT = re.compile(r"(?<!\S)@(?:\./)?AGENTS\.md\b")
_MERGE_ATTRIBUTE = re.compile(r"[^#]*\s[-!]?(?:merge|binary)\b")


class Action(TextEnum):
    CREATE = "create"
    MERGE = "merge"
    DELETE = "delete"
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


def ensure_lines(root: Path, path: str, lines: Sequence[str], detail: str) -> Iterator[Step]:
    """The step, if one is needed, after which a file has each of these lines."""
    seed = os.fsencode("".join(f"{line}\n" for line in lines))
    yield from ensure(root, path, seed, partial(add_missing, lines), detail)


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


def add_import(instructions: Document) -> Document:
    """Make a host's own instruction file, such as CLAUDE.md, pull in AGENTS.md."""
    if protocol.find(instructions) or any(_ANY_IMPORT.search(line) for _, line in instructions.prose()):
        return instructions
    return _add_at_end(instructions, [*instructions.closing_lines(), "", IMPORT])


def add_attributes(ours: Sequence[str], attributes: Document) -> Document:
    """Add our merge rule, unless the user has chosen one."""
    if any(_MERGE_ATTRIBUTE.match(line) for line in attributes.lines):
        return attributes
    return _add_at_end(attributes, ours)


def add_missing(lines: Sequence[str], document: Document) -> Document:
    """Add those of the lines that the file lacks."""
    missing = [line for line in lines if line not in document.lines]
    return _add_at_end(document, missing) if missing else document


def _add_at_end(document: Document, lines: Sequence[str]) -> Document:
    end = len(document.lines)
    return refuse_binary(document).edited([Edit(end, end, lines)])


def refuse_binary(document: Document) -> Document:
    if "\0" in document.text:
        name = os.path.basename(document.path)
        raise BookendError(f"{name} is not readable text. Save it as UTF-8, and run `bookend init` again.")
    return document
