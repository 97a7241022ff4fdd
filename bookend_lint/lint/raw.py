"""A problem that a rule yielded, before it is known whether it counts."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeVar

from bookend_lint.core.errors import LimitError
from bookend_lint.lint.rules.rule import Problem, Rule, line_key
from bookend_lint.markdown.document import Document
from bookend_lint.text.wording import printable
from bookend_lint.workspace.baseline import fingerprint

MAX_FINDINGS = 100_000
_Item = TypeVar("_Item")


class RawFinding(NamedTuple):
    """The `problem` has its path, and holds no credential: it is cached, and reaches the Python interface."""

    rule: str
    problem: Problem
    fingerprint: str  # what the baseline knows it by
    has_fix: bool  # the cache keeps this, but not the fix's edits


def raw_finding(rule: Rule, problem: Problem, path: str, document: Document | None = None) -> RawFinding:
    """Tie a problem to its rule and its file. `document` is the file, if it exists."""
    if problem.key is None and document and problem.row < len(document.lines):
        identity = _line_fingerprint(rule.name, path, document.lines[problem.row])
    else:
        identity = fingerprint(rule.name, path, problem.key or "")
    message, hint = printable(problem.message), printable(problem.hint)
    safe = problem._replace(path=path, message=message, hint=hint, key=None)
    return RawFinding(rule.name, safe, identity, has_fix=problem.fix is not None)


@lru_cache(maxsize=1)  # one long line can have thousands of problems
def _line_fingerprint(rule: str, path: str, line: str) -> str:
    return fingerprint(rule, path, line_key(line))


def within_limit(found: Iterable[_Item], where: str) -> Iterator[_Item]:
    """Pass findings or suppressions on, but refuse more than a report can hold in memory."""
    for number, item in enumerate(found):
        if number == MAX_FINDINGS:
            raise LimitError(
                f"{where} has more than the limit of {MAX_FINDINGS:,} findings or rules to ignore. "
                "Cut it down or, if it is not memory, list it under `exclude` in .bookend/config.yml."
            )
        yield item
