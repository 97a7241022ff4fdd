"""Running rules on a subject, before anything is suppressed or accepted."""

from collections.abc import Collection, Sequence, Set
from functools import partial
from typing import NamedTuple

from bookend_lint.core.errors import BookendError, CannotJudgeError, LimitError
from bookend_lint.core.pool import map_in_parallel
from bookend_lint.history.subject import Subject, View
from bookend_lint.lint.file_rules import FileResult, check_file
from bookend_lint.lint.raw import RawFinding, raw_finding, within_limit
from bookend_lint.lint.results import Skipped
from bookend_lint.lint.rules.rule import Problem, Rule
from bookend_lint.lint.rules.suppressions import Suppression, find_suppressions
from bookend_lint.lint.selection import enabled_rules
from bookend_lint.markdown.roles import Role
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
