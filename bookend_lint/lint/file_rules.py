"""Running the rules that read one file at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.history.source import Source
from bookend_lint.lint.raw import RawFinding, raw_finding, within_limit
from bookend_lint.lint.rules.rule import Rule
from bookend_lint.lint.rules.suppressions import Suppression, find_suppressions
from bookend_lint.markdown.document import Document
from bookend_lint.workspace.workspace import Workspace


class FileResult(NamedTuple):
    """What was found in one file, or else the `read_error` that says why it could not be read."""

    findings: Sequence[RawFinding] = ()
    suppressions: Sequence[Suppression] = ()
    read_error: str | None = None


def check_file(source: Source, rules: Sequence[Rule], path: str) -> FileResult:
    """Run the file rules on one file. This changes nothing, so it can run in another process."""
    try:
        document = source.read_uncached(path)
        findings = list(within_limit(_findings(document, source.workspace, rules), path))
        suppressions = list(within_limit(find_suppressions(document), path))
    except BookendError as error:
        return FileResult(read_error=str(error))
    except PermissionError:
        message = f"{path} may not be read. Change its permissions, or list it under `exclude`."
        return FileResult(read_error=message)
    return FileResult(findings, suppressions)


def _findings(document: Document, workspace: Workspace, rules: Sequence[Rule]) -> Iterator[RawFinding]:
    for rule in rules:
        if rule.check_file and document.file.role in rule.reads:
            for problem in rule.check_file(document, workspace):
                yield raw_finding(rule, problem, document.path, document)
