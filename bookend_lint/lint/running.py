"""Running rules on a subject, and holding `bookend-ignore` comments against what they find."""

from collections.abc import Collection, Sequence, Set
from functools import partial
from typing import NamedTuple

from bookend_lint.core.errors import BookendError, CannotJudgeError, LimitError
from bookend_lint.core.pool import map_in_parallel
from bookend_lint.history import Subject, View
from bookend_lint.lint.findings import Skipped
from bookend_lint.lint.raw import FileResult, RawFinding, check_file, raw_finding, within_limit
from bookend_lint.lint.rules import all_rules
from bookend_lint.lint.rules.rule import Problem, Rule
from bookend_lint.lint.rules.suppressions import Suppression, find_suppressions
from bookend_lint.lint.selection import enabled_rules
from bookend_lint.markdown import Role
from bookend_lint.text.wording import printable


class RunResult(NamedTuple):
    """What the rules found. `read_errors` say which files could not be read at all, and why."""

    findings: list[RawFinding]
    suppressions: dict[str, Sequence[Suppression]]
    skipped: list[Skipped]
    read_errors: list[str]


def run_rules(
    subject: Subject, rules: Sequence[Rule], only: Collection[str] | None, *, use_cache: bool
) -> RunResult:
    """Run the file rules and the subject rules. `only` limits the file rules to these paths."""
    result = RunResult([], {}, [], [])
    for path, reason in subject.source.oversized.items():
        if only is None or path in only:
            result.read_errors.append(reason)

    for path, in_file in _run_file_rules(subject, rules, only, use_cache).items():
        result.findings.extend(in_file.findings)
        if in_file.suppressions:
            result.suppressions[path] = in_file.suppressions
        if in_file.read_error:
            result.read_errors.append(in_file.read_error)

    for rule in rules:
        _run_subject_rule(subject, rule, result)
    for rule in rules:
        if rule.finds_unreadable_text:
            for reason in subject.source.unreadable.values():
                result.skipped.append(Skipped(rule.name, printable(reason)))
    return result


def _run_file_rules(
    subject: Subject, rules: Sequence[Rule], only: Collection[str] | None, use_cache: bool
) -> dict[str, FileResult]:
    paths = subject.source.paths
    if only is not None:
        paths = paths & set(only)
    if subject.view is View.INDEX:
        paths = paths & {*subject.workspace.layout.named, *subject.changes}

    roles: set[Role] = set()
    for rule in rules:
        if rule.check_file:
            roles.update(rule.reads)
    if not roles:
        return {}
    if not (use_cache and subject.view is View.TREE and subject.workspace.is_set_up):
        return _check_files(subject, paths, roles, rules)

    from bookend_lint.lint.cache import Cache

    cache = Cache(subject.source)
    results = {path: result for path, result in cache.results.items() if path in paths}
    # Every enabled rule runs, because what is stored must serve any later choice of rules.
    fresh = _check_files(subject, paths - cache.covered, roles, enabled_rules(subject.config))
    cache.update(fresh)
    return results | fresh


def _check_files(
    subject: Subject, paths: Set[str], roles: Set[Role], rules: Sequence[Rule]
) -> dict[str, FileResult]:
    """Check those of the paths that have one of the roles."""
    layout = subject.workspace.layout
    wanted = [path for path in sorted(paths) if layout.classify(path).role in roles]
    check = partial(check_file, subject.source, rules)
    if subject.view is not View.TREE:
        return {path: check(path) for path in wanted}  # processes cannot share the one pipe to git
    return dict(zip(wanted, map_in_parallel(check, wanted), strict=True))


def _run_subject_rule(subject: Subject, rule: Rule, result: RunResult) -> None:
    """Add what the rule finds to the result. What it yields before it gives up is kept."""
    if rule.check_subject is None:
        return
    try:
        for problem in within_limit(rule.check_subject(subject), "the memory"):
            _add_problem(subject, rule, problem, result)
    except (CannotJudgeError, LimitError) as error:
        # A past version that is over a limit must not refuse the very commit that cuts the file down.
        result.skipped.append(Skipped(rule.name, printable(str(error))))
    except BookendError as error:
        result.read_errors.append(str(error))


def _add_problem(subject: Subject, rule: Rule, problem: Problem, result: RunResult) -> None:
    path = problem.path
    document = subject.source.document(path)
    result.findings.append(raw_finding(rule, problem, path, document))
    if document and path not in result.suppressions:
        result.suppressions[path] = list(within_limit(find_suppressions(document), path))


class _Target(NamedTuple):
    """What a comment can cover: a rule or family, on one row of a file or (None) on all of them."""

    path: str
    name: str
    row: int | None


def without_suppressed(result: RunResult) -> list[RawFinding]:
    """Return the findings that no comment covers."""
    covered = set()
    for path, suppressions in result.suppressions.items():
        for suppression in suppressions:
            covered.update(_covered_by(suppression, path))
    return [finding for finding in result.findings if covered.isdisjoint(_ways_to_cover(finding))]


def unused_suppressions(result: RunResult, ran: Sequence[Rule]) -> list[RawFinding]:
    """Run the suppression rules on each comment that covers no finding."""
    used = set()
    for finding in result.findings:
        used.update(_ways_to_cover(finding))
    undecided = _names_that_may_be_needed(result, ran)

    findings = []
    for path, suppressions in result.suppressions.items():
        for suppression in suppressions:
            if suppression.name not in undecided and used.isdisjoint(_covered_by(suppression, path)):
                findings += _report_unused(suppression, path, ran)
    return findings


def _covered_by(suppression: Suppression, path: str) -> list[_Target]:
    return [_Target(path, name, row) for name, row in suppression.places]


def _ways_to_cover(finding: RawFinding) -> list[_Target]:
    path, row = finding.problem.path, finding.problem.row
    targets = []
    for name in all_rules()[finding.rule].names:
        targets += [_Target(path, name, row), _Target(path, name, None)]
    return targets


def _names_that_may_be_needed(result: RunResult, ran: Sequence[Rule]) -> set[str]:
    """Return the rules, with their families, whose silence does not show that a comment is unused."""
    skipped = {skip.rule for skip in result.skipped}
    names: set[str] = set()
    for rule in all_rules().values():
        if rule.transient or rule.name in skipped or rule not in ran:
            names.update(rule.names)
    return names


def _report_unused(suppression: Suppression, path: str, rules: Sequence[Rule]) -> list[RawFinding]:
    findings = []
    for rule in rules:
        if rule.check_suppression:
            for problem in rule.check_suppression(suppression):
                findings.append(raw_finding(rule, problem, path))
    return findings
