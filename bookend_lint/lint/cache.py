"""What the file rules found last time, for the files that have not changed. It can be deleted at any time."""

from collections.abc import Mapping, Set
from datetime import date
from typing import Any

from bookend_lint.core import local
from bookend_lint.core.versions import code_version
from bookend_lint.history import Source
from bookend_lint.lint.raw import FileResult, RawFinding
from bookend_lint.lint.rules.rule import Fix, Problem
from bookend_lint.lint.rules.suppressions import Suppression
from bookend_lint.losses import erasures
from bookend_lint.workspace import Severity

CACHE = "check.cache"


class Cache:
    """The version of each file that was checked, and the results of the few that had anything in them."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._workspace = source.workspace
        self._made_from = f"{self._workspace.config!r} {code_version()} {erasures(self._workspace)}"
        self._versions: dict[str, str] = {}
        self.results: dict[str, FileResult] = {}
        self._load()

    @property
    def covered(self) -> Set[str]:
        """The paths that need not be checked again."""
        return self._versions.keys()

    def update(self, results: Mapping[str, FileResult]) -> None:
        """Add new results and save them. A cache that cannot be written does not fail the check."""
        today = self._workspace.clock.today
        if results.keys() <= {self._workspace.layout.note_path(today)}:
            return  # today's note will change again, and reading it is quicker than storing ten years

        for path, result in results.items():
            if result.read_error:
                continue
            self._versions[path] = self._source.mark(path)
            if result.findings or result.suppressions:
                self.results[path] = result

        packed = {path: _pack(result) for path, result in self.results.items()}
        fields = {"day": str(today), "versions": self._versions, "results": packed}
        local.write_record(self._workspace.root, CACHE, fields, self._made_from)

    def _load(self) -> None:
        saved = local.read_record(self._workspace.root, CACHE, self._made_from)
        if not saved.fields:
            return  # other code, another config, or damage

        versions, packed = saved.part("versions").fields, saved.part("results").fields
        saved_on = date.fromisoformat(saved.text("day"))
        self._versions = {path: mark for path, mark in versions.items() if mark == self._source.mark(path)}
        if saved_on != self._workspace.clock.today:
            self._drop_what_depends_on_the_day(saved_on)
        for path in packed.keys() & self._versions.keys():
            self.results[path] = _unpack(*packed[path])

    def _drop_what_depends_on_the_day(self, saved_on: date) -> None:
        """Keep only dated files, and of those only the ones whose day has not become past since."""
        today = self._workspace.clock.today
        for path in list(self._versions):
            day = self._workspace.layout.classify(path).day
            if day is None or (day < saved_on) != (day < today):
                del self._versions[path]


def _pack(result: FileResult) -> list[object]:
    """Turn a result into JSON's types. A fix's edits are left out, since they may hold a credential."""
    findings = []
    for finding in result.findings:
        fix = finding.problem.fix
        rename = fix.rename if fix else None
        problem = finding.problem._replace(fix=None)
        findings.append([finding.rule, problem, finding.fingerprint, finding.has_fix, rename])
    return [findings, result.suppressions]


def _unpack(packed_findings: list[Any], packed_suppressions: list[Any]) -> FileResult:
    findings = []
    for rule, fields, identity, has_fix, rename in packed_findings:
        problem = Problem(*fields)
        if problem.severity:
            problem = problem._replace(severity=Severity(problem.severity))
        if rename:
            problem = problem._replace(fix=Fix(rename=rename))
        findings.append(RawFinding(rule, problem, identity, has_fix))
    return FileResult(findings, [Suppression(*fields) for fields in packed_suppressions])
