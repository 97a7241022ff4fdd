"""Running the rules that read one file at a time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from bookend_lint.core.errors import BookendError, LimitError
from bookend_lint.rules.rule import Problem, Rule
from bookend_lint.text.wording import printable
from bookend_lint.text.words import words
from bookend_lint.workspace.baseline import fingerprint
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.excuses import Excuse, find_excuses
from bookend_lint.workspace.source import Source

MAX_FINDINGS = 100_000
_Found = TypeVar("_Found")


class Raised(NamedTuple):
    """A problem that is ready to be stored or shown: it has its path, and its key is a fingerprint."""

    rule: str
    problem: Problem


class Reading(NamedTuple):
    """All that one file has to say. `refusal` is why it could not be read."""

    raised: Sequence[Raised] = ()
    excuses: Sequence[Excuse] = ()
    refusal: str = ""


def finish(rule: Rule, problem: Problem, document: Document | None) -> Raised:
    path = problem.path or (document.path if document else "")
    if problem.key is None and document:
        key = _key_of_line(rule.name, path, "".join(document.lines[problem.row : problem.row + 1]))
    else:
        key = fingerprint(rule.name, path, problem.key or "")
    message, hint = printable(problem.message), printable(problem.hint)
    return Raised(rule.name, problem._replace(path=path, message=message, hint=hint, key=key))


@lru_cache(maxsize=1)  # one long line can have thousands of problems
def _key_of_line(rule: str, path: str, line: str) -> str:
    return fingerprint(rule, path, " ".join(words(line)))


def within_limit(found: Iterable[_Found], where: str) -> Iterator[_Found]:
    """One line can hold thousands of problems or comments, and a report is made in memory."""
    for number, one in enumerate(found):
        if number == MAX_FINDINGS:
            raise LimitError(
                f"{where} has more than the limit of {MAX_FINDINGS:,} findings or rules to ignore. "
                "Cut it down or, if it is no memory, list it under `exclude` in .bookend/config.yml."
            )
        yield one


def read_file(source: Source, path: str, rules: Sequence[Rule]) -> Reading:
    try:
        document = source.glance(path)
        raised = (
            finish(rule, problem, document)
            for rule in rules
            if rule.reads and document.file.role in rule.reads
            for problem in rule.run(document, source.workspace)
        )
        return Reading(list(within_limit(raised, path)), list(within_limit(find_excuses(document), path)))
    except BookendError as error:
        return Reading(refusal=str(error))
    except PermissionError:
        return Reading(refusal=f"{path} may not be read. Change its permissions, or list it under `exclude`.")
