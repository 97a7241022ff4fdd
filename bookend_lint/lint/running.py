"""Running rules on a subject, and holding `bookend-ignore` comments against what they find."""

from collections.abc import Collection, Sequence, Set
from functools import partial
from typing import NamedTuple

from bookend_lint.core.errors import BookendError, CannotJudgeError, LimitError
from bookend_lint.core.pool import map_in_parallel
from bookend_lint.history import Subject, View
from bookend_lint.lint.cache import CACHES, Results, with_cache
from bookend_lint.lint.findings import Skipped
from bookend_lint.lint.raw import RawFinding, check_file, raw_finding, within_limit
from bookend_lint.lint.rules import all_rules
from bookend_lint.lint.rules.rule import Rule
from bookend_lint.lint.rules.suppressions import Suppression, find_suppressions, places_covering
from bookend_lint.lint.selection import enabled_rules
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
    """Run the rules. `only` limits the file rules to these paths, which are read anew."""
    paths = subject.source.paths if only is None else subject.source.paths & set(only)
    checked = _run_file_rules(subject, rules, paths, use_cache and only is None)
    result = RunResult([], {}, [], subject.source.oversized(paths - checked.keys()))
    for path, in_file in checked.items():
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


def _run_file_rules(subject: Subject, rules: Sequence[Rule], paths: Set[str], use_cache: bool) -> Results:
    if subject.view is View.INDEX:
        paths = paths & {*subject.workspace.layout.named, *subject.changes}

    roles = {role for rule in rules if rule.check_file for role in rule.reads}
    if not roles:
        return {}

    def check_with(chosen: Sequence[Rule], paths: Set[str]) -> Results:
        wanted = [path for path in sorted(paths) if subject.workspace.layout.classify(path).role in roles]
        by_role = {role: [rule for rule in chosen if role in rule.reads] for role in roles}
        check = partial(check_file, subject.source, by_role)
        if subject.view is not View.TREE:
            return {path: check(path) for path in wanted}  # processes cannot share the one pipe to git
        return dict(zip(wanted, map_in_parallel(check, wanted), strict=True))

    if use_cache and subject.view in CACHES and subject.workspace.is_set_up:
        # Every enabled rule runs, because what is stored must serve any later choice of rules.
        return with_cache(subject, paths, partial(check_with, enabled_rules(subject.config)))
    return check_with(rules, paths)


def _run_subject_rule(subject: Subject, rule: Rule, result: RunResult) -> None:
    """Add what the rule finds to the result. What it yields before it gives up is kept."""
    if rule.check_subject is None:
        return
    try:
        for problem in within_limit(rule.check_subject(subject), "the memory"):
            path = problem.path
            document = subject.source.document(path)
            result.findings.append(raw_finding(rule, problem, path, document))
            if document and path not in result.suppressions:
                result.suppressions[path] = list(within_limit(find_suppressions(document), path))
    except (CannotJudgeError, LimitError) as error:
        # A past version that is over a limit must not refuse the very commit that cuts the file down.
        result.skipped.append(Skipped(rule.name, printable(str(error))))
    except BookendError as error:
        result.read_errors.append(str(error))


def after_suppressions(result: RunResult, ran: Sequence[Rule]) -> list[RawFinding]:
    """Return the findings that no comment covers, and those about the comments that cover none."""
    comments = [(path, comment) for path, in_file in result.suppressions.items() for comment in in_file]
    covered = {(path, place) for path, comment in comments for place in comment.places}
    findings, needed = [], set()
    for raw in result.findings:
        places = places_covering(all_rules()[raw.rule].names, raw.problem.row)
        ways_to_cover = {(raw.problem.path, place) for place in places}
        needed |= ways_to_cover
        if covered.isdisjoint(ways_to_cover):
            findings.append(raw)

    undecided = _names_that_may_be_needed(result, ran)
    for path, comment in comments:
        if comment.name not in undecided and needed.isdisjoint((path, place) for place in comment.places):
            for rule in ran:
                problems = rule.check_suppression(comment) if rule.check_suppression else ()
                findings += [raw_finding(rule, problem, path) for problem in problems]
    return findings


def _names_that_may_be_needed(result: RunResult, ran: Sequence[Rule]) -> set[str]:
    """Return the rules, with their families, whose silence does not show that a comment is unused."""
    judged = {rule.name for rule in ran if not rule.transient} - {skip.rule for skip in result.skipped}
    return {name for rule in all_rules().values() if rule.name not in judged for name in rule.names}
