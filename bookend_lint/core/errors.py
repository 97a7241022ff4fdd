"""The errors that a user can fix, and how to describe any other."""

import os
from collections.abc import Iterable


class BookendError(Exception):
    """Something the user can fix. The message names the file and the cure; the exit status is 2."""


class LimitError(BookendError):
    """Input is past one of the stated limits."""


class UnreadableError(BookendError):
    """A path is not an ordinary file of the workspace, so it is neither read nor written."""


class CannotJudgeError(BookendError):
    """An answer needs something that is not there, such as history. A rule is then listed as skipped."""


def describe_error(error: Exception) -> str:
    """What to tell the user about any error. The text is not masked yet."""
    if isinstance(error, BookendError):
        return str(error)
    if isinstance(error, OSError) and not error.strerror:
        return f"{error}\nFix that, and try again."  # a library's, such as a failed git call in Copier
    if isinstance(error, OSError):
        return f"{error.filename or 'the output'}: {error.strerror}. Fix that, and try again."
    return f"{describe_bug(error)}. Please report it, with what BOOKEND_DEBUG=1 shows."


def describe_bug(error: Exception) -> str:
    """Name an unexpected error and where it was raised. Its message is left out: it could quote anything."""
    import traceback

    where = traceback.extract_tb(error.__traceback__)[-1]
    return f"internal error: {type(error).__name__} in {os.path.basename(where.filename)}:{where.lineno}"


def nearest(word: str, choices: Iterable[str]) -> str:
    """The choice that a mistyped word most likely meant."""
    from difflib import get_close_matches

    return get_close_matches(word[:100], list(choices), n=1, cutoff=0)[0]
