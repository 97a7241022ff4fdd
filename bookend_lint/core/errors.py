"""What can go wrong without it being a bug of ours."""

import os
from collections.abc import Iterable


class BookendError(Exception):
    """Something the user can mend. The message names the file and the cure; the exit status is 2."""


class LimitError(BookendError):
    """Input is past one of the stated limits."""


class UnreadableError(BookendError):
    """A path is no ordinary file of the workspace, so it is neither read nor written."""


class CannotJudgeError(BookendError):
    """An answer needs something that is not there, such as history. A rule is then listed as skipped."""


def describe_bug(error: Exception) -> str:
    """The words of an error that we did not foresee could hold anything, so only its place is given."""
    import traceback

    where = traceback.extract_tb(error.__traceback__)[-1]
    return f"a bug of ours: {type(error).__name__} in {os.path.basename(where.filename)}:{where.lineno}"


def nearest(word: str, choices: Iterable[str]) -> str:
    """The choice that a mistyped word most likely meant."""
    from difflib import get_close_matches

    return get_close_matches(word[:100], list(choices), n=1, cutoff=0)[0]
