"""From what the rules raise to the findings that count."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.engine.files import Raised, finish
from bookend_lint.engine.gather import Gathered, gather
from bookend_lint.engine.results import Finding, Report, Skipped
from bookend_lint.engine.selection import LOSS_RULES, enabled_rules, expand, severity
from bookend_lint.rules import all_rules
from bookend_lint.rules.rule import Rule, Scope
from bookend_lint.text.wording import printable
from bookend_lint.workspace.baseline import read_baseline, write_baseline
from bookend_lint.workspace.config import ERROR, WARNING
from bookend_lint.workspace.excuses import Excuse
from bookend_lint.workspace.layout import matches
from bookend_lint.workspace.subject import Subject, View


class Options(NamedTuple):
    select: Collection[str] = ()  # rules or families; none means all
    ignore: Collection[str] = ()
    only: Collection[str] | None = None  # paths
    use_cache: bool = True
    use_baseline: bool = True
    unattended: bool = False


EVERYTHING = Options()


class Verdict(NamedTuple):
    raised: list[Raised]
    skipped: list[Skipped]
    accepted: int


def check(subject: Subject, options: Options = EVERYTHING) -> Report:
    verdict = judge(subject, options)
    findings = (_finding(subject, raised, options) for raised in verdict.raised)
    in_order = sorted(findings, key=lambda finding: (finding.path, finding.line, finding.rule))
    return Report(subject.config.preset, tuple(in_order), tuple(verdict.skipped), verdict.accepted)


def accept_findings(subject: Subject) -> int:
    """Make today's findings the baseline, so that only new ones count. Returns their number."""
    raised = judge(subject, Options(use_baseline=False)).raised
    keys = tuple(problem.key or "" for _, problem in raised)
    write_baseline(subject.workspace, read_baseline(subject.workspace)._replace(findings=keys))
    return len(keys)


def judge(subject: Subject, options: Options) -> Verdict:
    rules, enabled = all_rules(), enabled_rules(subject.config)
    chosen = (expand(options.select, "--select") or set(rules)) - expand(options.ignore, "--ignore")
    reported = [rule for rule in enabled if rule.name in chosen]
    wants_unused = any(rule.scope is Scope.EXCUSE for rule in reported)
    found = gather(subject, enabled if wants_unused else reported, options.only, use_cache=options.use_cache)
    if found.refusals and not options.unattended:
        raise BookendError("\n".join(list(dict.fromkeys(found.refusals))[:10]))
    raised = [*_unexcused(found), *(_unused_excuses(found, enabled) if wants_unused else ())]
    raised = [
        one
        for one in raised
        if one.rule in chosen
        and (options.only is None or one.problem.path in options.only)
        and not _is_ignored(subject, rules[one.rule], one.problem.path)
    ]
    raised = _without_followers(subject, raised)
    new = _not_accepted(subject, raised, options) if options.use_baseline and raised else raised
    skipped = [skip for skip in found.skipped if skip.rule in chosen]
    skipped += (Skipped("secret", printable(refusal)) for refusal in dict.fromkeys(found.refusals))
    return Verdict(new, skipped, len(raised) - len(new))


def _names(name: str) -> tuple[str, str]:
    return name, all_rules()[name].family


def _unexcused(found: Gathered) -> Iterator[Raised]:
    covered = {path: _coverage(excuses) for path, excuses in found.excuses.items()}
    for raised in found.raised:
        places = covered.get(raised.problem.path, set())
        if not any(
            (name, row) in places for name in _names(raised.rule) for row in (raised.problem.row, None)
        ):
            yield raised


def _coverage(excuses: Sequence[Excuse]) -> set[tuple[str, int | None]]:
    return {place for excuse in excuses for place in excuse.places}


def _unused_excuses(found: Gathered, ran: Sequence[Rule]) -> Iterator[Raised]:
    used = {
        (problem.path, name, row)
        for rule, problem in found.raised
        for name in _names(rule)
        for row in (problem.row, None)
    }
    skipped = {skip.rule for skip in found.skipped}
    silent = [
        rule for rule in all_rules().values() if rule.passing or rule.name in skipped or rule not in ran
    ]
    cannot_tell = {name for rule in silent for name in _names(rule.name)}
    for path, excuses in found.excuses.items():
        for excuse in excuses:
            if excuse.name not in cannot_tell and not any((path, *place) in used for place in excuse.places):
                for rule in (rule for rule in ran if rule.scope is Scope.EXCUSE):
                    yield from (
                        finish(rule, problem._replace(path=path), None) for problem in rule.run(excuse)
                    )


def _is_ignored(subject: Subject, rule: Rule, path: str) -> bool:
    ignore = subject.config.ignore
    return matches(
        path, (glob for glob, names in ignore.items() if rule.name in names or rule.family in names)
    )


def _without_followers(subject: Subject, raised: Sequence[Raised]) -> list[Raised]:
    rules = all_rules()
    causes = {
        (name, problem.path)
        for name, problem in raised
        if name in LOSS_RULES or severity(rules[name], problem, subject.config) == ERROR
    }
    return [
        one
        for one in raised
        if not any((cause, one.problem.path) in causes for cause in rules[one.rule].follows)
    ]


def _not_accepted(subject: Subject, raised: Sequence[Raised], options: Options) -> list[Raised]:
    try:
        accepted = Counter(read_baseline(subject.workspace).findings)
    except BookendError:
        if not options.unattended:
            raise
        accepted = Counter()
    new = []
    for one in raised:
        accepted[one.problem.key or ""] -= 1
        if accepted[one.problem.key or ""] < 0:
            new.append(one)
    return new


def _is_standing(subject: Subject, rule: Rule, path: str) -> bool:
    """Whether the commit being made did not cause the fault, and so is not refused for it."""
    if subject.view is not View.INDEX or rule.family == "checkpoint":
        return False
    # A merge loses the other side's text by leaving our file alone.
    return path not in subject.changes and not (rule.name in LOSS_RULES and len(subject.parents) > 1)


def _finding(subject: Subject, raised: Raised, options: Options) -> Finding:
    rule, problem = all_rules()[raised.rule], raised.problem
    only_warns = _is_standing(subject, rule, problem.path) or (options.unattended and rule.name != "secret")
    level = WARNING if only_warns else severity(rule, problem, subject.config)
    return Finding(
        rule.name,
        level,
        problem.path,
        problem.row + 1,
        problem.message,
        problem.hint,
        bool(problem.fix and problem.fix.rename not in subject.source.versions),
        problem.commit,
    )
