"""What can go wrong without it being a bug of ours."""

from collections.abc import Iterable


class BookendError(Exception):
    """Something the user can mend. The message names the file and the cure; the exit status is 2."""


class LimitError(BookendError):
    """Input is past one of the stated limits."""


class UnreadableError(BookendError):
    """A path is no ordinary file of the workspace, so it is neither read nor written."""


class CannotJudgeError(BookendError):
    """An answer needs something that is not there, such as history. A rule is then listed as skipped."""


def nearest(word: str, choices: Iterable[str]) -> str:
    """The choice that a mistyped word most likely meant."""
    from difflib import get_close_matches

    return get_close_matches(word[:100], list(choices), n=1, cutoff=0)[0]
