"""The problems that the rules yield, before it is known whether they count."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from bookend_lint.core.errors import BookendError, LimitError
from bookend_lint.history import Source
from bookend_lint.lint.rules.rule import Problem, Rule, line_key
from bookend_lint.lint.rules.suppressions import Suppression, find_suppressions
from bookend_lint.markdown import Document, Role
from bookend_lint.text.wording import printable
from bookend_lint.workspace import Workspace, fingerprint

MAX_FINDINGS = 100_000
_Item = TypeVar("_Item")


class RawFinding(NamedTuple):
    """The `problem` has its path, and holds no credential: it is cached, and reaches the Python interface."""

    rule: str
    problem: Problem
    fingerprint: str  # what the baseline knows it by


def raw_finding(rule: Rule, problem: Problem, path: str, document: Document | None = None) -> RawFinding:
    """Tie a problem to its rule and its file. `document` is the file, if it exists."""
    if problem.key is None and document and problem.row < len(document.lines):
        identity = _line_fingerprint(rule.name, path, document.lines[problem.row])
    else:
        identity = fingerprint(rule.name, path, problem.key or "")
    message, hint = printable(problem.message), printable(problem.hint)
    safe = problem._replace(path=path, message=message, hint=hint, key=None)
    return RawFinding(rule.name, safe, identity)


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


class FileResult(NamedTuple):
    """What was found in one file, or else the `read_error` that says why it could not be read."""

    findings: Sequence[RawFinding] = ()
    suppressions: Sequence[Suppression] = ()
    read_error: str | None = None


def check_file(source: Source, rules: Mapping[Role, Sequence[Rule]], path: str) -> FileResult:
    """Run the rules that read this file's role. This changes nothing, so it can run in another process."""
    try:
        document = source.read_uncached(path)
        found = _findings(document, source.workspace, rules.get(document.file.role, ()))
        findings = list(within_limit(found, path))
        suppressions = list(within_limit(find_suppressions(document), path))
    except BookendError as error:
        return FileResult(read_error=str(error))
    except PermissionError:
        message = f"{path} may not be read. Change its permissions, or list it under `exclude`."
        return FileResult(read_error=message)
    return FileResult(findings, suppressions)


def _findings(document: Document, workspace: Workspace, rules: Sequence[Rule]) -> Iterator[RawFinding]:
    for rule in rules:
        if rule.check_file:
            for problem in rule.check_file(document, workspace):
                yield raw_finding(rule, problem, document.path, document)
