"""What the file rules found last time, for the files that have not changed. It can be deleted at any time."""

from collections.abc import Callable, Mapping, Set
from datetime import date
from typing import Any

from bookend_lint.core import local
from bookend_lint.core.payload import Payload
from bookend_lint.core.versions import code_version
from bookend_lint.history import Subject, View
from bookend_lint.lint.raw import FileResult, RawFinding
from bookend_lint.lint.rules.rule import Fix, Problem
from bookend_lint.lint.rules.suppressions import Suppression
from bookend_lint.losses import erasures
from bookend_lint.workspace import Severity, Workspace

CACHES = {View.TREE: "check.cache", View.INDEX: "staged.cache"}
Results = dict[str, FileResult]


def with_cache(subject: Subject, paths: Set[str], check: Callable[[Set[str]], Results]) -> Results:
    """Return what these files hold, and `check` only those that changed. A clean one may be left out.

    The cache has the mark of each file that was checked, and the results of the few with anything in them.
    """
    source, workspace, today = subject.source, subject.workspace, subject.clock.today
    made_from = f"{workspace.config!r} {code_version()} {erasures(workspace)}"
    saved = local.read_record(workspace.root, CACHES[subject.view], made_from)
    marks = {path: mark for path, mark in _marks(saved, workspace).items() if mark == source.mark(path)}
    packed = {path: result for path, result in saved.part("results").fields.items() if path in marks}
    known = {path: _unpack(*result) for path, result in packed.items() if path in paths}
    changed = {path: source.mark(path) for path in paths - marks.keys()}  # before other processes read them
    fresh = check(changed.keys())

    # Today's note will change again, and reading it is quicker than storing ten years.
    if fresh.keys() - {workspace.layout.note_path(today)}:
        for path, result in fresh.items():
            if not result.read_error:
                marks[path] = changed[path]
            if result.findings or result.suppressions:
                packed[path] = _pack(result)
        fields = {"day": str(today), "marks": marks, "results": packed}
        local.write_record(workspace.root, CACHES[subject.view], fields, made_from)
    return known | fresh


def _marks(saved: Payload, workspace: Workspace) -> Mapping[str, str]:
    """Return the saved marks. On another day, only those of dated files whose day has not become past."""
    marks, today = saved.part("marks").fields, workspace.clock.today
    if not marks or saved.text("day") == str(today):
        return marks
    saved_on = date.fromisoformat(saved.text("day"))
    lasting = {}
    for path, mark in marks.items():
        day = workspace.layout.classify(path).day
        if day and (day < saved_on) == (day < today):
            lasting[path] = mark
    return lasting


def _pack(result: FileResult) -> list[object]:
    """Turn a result into JSON's types. A fix's edits are left out, since they may hold a credential."""
    findings = []
    for rule, problem, fingerprint in result.findings:
        fix = Fix(rename=problem.fix.rename) if problem.fix else None
        findings.append([rule, problem._replace(fix=fix), fingerprint])
    return [findings, result.suppressions]


def _unpack(packed_findings: list[Any], packed_suppressions: list[Any]) -> FileResult:
    findings = []
    for rule, fields, fingerprint in packed_findings:
        problem = Problem(*fields)
        severity = Severity(problem.severity) if problem.severity else None
        fix = Fix._make(problem.fix) if problem.fix else None
        findings.append(RawFinding(rule, problem._replace(severity=severity, fix=fix), fingerprint))
    return FileResult(findings, [Suppression(*fields) for fields in packed_suppressions])
