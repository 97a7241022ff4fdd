"""From what the rules find to the findings that count."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.core.scope import matches
from bookend_lint.history import Subject, View, only_files, working_tree
from bookend_lint.lint.findings import Finding, Report, Skipped
from bookend_lint.lint.raw import RawFinding
from bookend_lint.lint.rules import all_rules
from bookend_lint.lint.rules.rule import Problem, Rule
from bookend_lint.lint.running import RunResult, after_suppressions, run_rules
from bookend_lint.lint.selection import enabled_rules, expand, severity
from bookend_lint.text.wording import printable
from bookend_lint.workspace import Config, Severity, Workspace, read_baseline, write_baseline

_READ_ERRORS_SHOWN = 10


class Options(NamedTuple):
    select: Collection[str] = ()  # rules or families; none means all
    ignore: Collection[str] = ()
    only: Collection[str] | None = None  # paths
    use_cache: bool = True
    use_baseline: bool = True
    unattended: bool = False  # only a credential is an error, and a file that cannot be read is skipped


EVERYTHING = Options()


def report_on(subject: Subject, options: Options = EVERYTHING) -> Report:
    """Run the rules, and report the findings that are not suppressed, ignored or in the baseline."""
    result = run_and_filter(subject, options)
    new = without_accepted(subject, result.findings, options)
    findings = [_public_finding(subject, raw, options) for raw in new]
    findings.sort(key=lambda finding: (finding.path, finding.line, finding.rule))
    accepted = len(result.findings) - len(new)
    return Report(subject.config.preset.name, tuple(findings), tuple(result.skipped), accepted)


def accept_findings(subject: Subject, options: Options = EVERYTHING) -> int:
    """Make today's findings the baseline, so that only new ones count. Returns their number."""
    fingerprints = tuple(raw.fingerprint for raw in run_and_filter(subject, options).findings)
    baseline = read_baseline(subject.workspace)
    write_baseline(subject.workspace, baseline._replace(findings=fingerprints))
    return len(fingerprints)


def run_and_filter(subject: Subject, options: Options) -> RunResult:
    """Run the chosen rules, and drop what comments and the config say to ignore."""
    enabled = enabled_rules(subject.config)
    selected = expand(options.select, "--select") or set(all_rules())
    chosen = selected - expand(options.ignore, "--ignore")
    rules = [rule for rule in enabled if rule.name in chosen]
    if any(rule.check_suppression for rule in rules):
        rules = enabled  # a comment is only known to be unused if its rule has run

    result = run_rules(subject, rules, options.only, use_cache=options.use_cache)
    skipped = [skip for skip in result.skipped if skip.rule in chosen]
    skipped += _skip_unread_files(result.read_errors, options)

    findings = []
    for raw in after_suppressions(result, rules):
        is_wanted = raw.rule in chosen and (options.only is None or raw.problem.path in options.only)
        if is_wanted and not _is_ignored(raw, subject.config):
            findings.append(raw)
    return result._replace(findings=_without_consequences(findings, subject.config), skipped=skipped)


def without_accepted(subject: Subject, findings: list[RawFinding], options: Options) -> list[RawFinding]:
    """Return the findings that the baseline does not hold. Each of its entries accepts one finding."""
    if not findings or not options.use_baseline:
        return findings
    try:
        accepted = Counter(read_baseline(subject.workspace).findings)
    except BookendError:
        if options.unattended:
            return findings
        raise

    new = []
    for raw in findings:
        if accepted[raw.fingerprint]:
            accepted[raw.fingerprint] -= 1
        else:
            new.append(raw)
    return new


def _skip_unread_files(read_errors: Sequence[str], options: Options) -> list[Skipped]:
    """Refuse the check if a file could not be read. An unattended one goes on, and says what it missed."""
    reasons = list(dict.fromkeys(read_errors))
    if reasons and not options.unattended:
        raise BookendError("\n".join(reasons[:_READ_ERRORS_SHOWN]))
    blind = [rule.name for rule in all_rules().values() if rule.finds_credentials]
    return [Skipped(name, printable(reason)) for name in blind for reason in reasons]


def _is_ignored(raw: RawFinding, config: Config) -> bool:
    rule = all_rules()[raw.rule]
    globs = [glob for glob, names in config.ignore.items() if rule.name in names or rule.family in names]
    return matches(raw.problem.path, globs)


def _without_consequences(findings: Sequence[RawFinding], config: Config) -> list[RawFinding]:
    """Drop each finding whose rule `follows` another that found an error or a loss in the same file."""
    causes = set()
    for raw in findings:
        rule = all_rules()[raw.rule]
        if rule.finds_lost_text or severity(rule, raw.problem, config) is Severity.ERROR:
            causes.add((rule.name, raw.problem.path))

    kept = []
    for raw in findings:
        follows = all_rules()[raw.rule].follows
        if not any((name, raw.problem.path) in causes for name in follows):
            kept.append(raw)
    return kept


def _public_finding(subject: Subject, raw: RawFinding, options: Options) -> Finding:
    rule, problem = all_rules()[raw.rule], raw.problem
    level = severity(rule, problem, subject.config)
    if (options.unattended and not rule.finds_credentials) or not _change_is_at_fault(subject, rule, problem):
        level = Severity.WARNING

    has_fix = problem.fix is not None and problem.fix.rename not in subject.source.versions
    return Finding(
        rule=rule.name,
        severity=level.value,
        path=problem.path,
        line=problem.row + 1,
        message=problem.message,
        hint=problem.hint,
        fixable=rule.finds_lost_text or has_fix,
        commit=problem.commit,
    )


def _change_is_at_fault(subject: Subject, rule: Rule, problem: Problem) -> bool:
    """Tell whether the commit being made, or the range, caused a finding. Neither fails for an older one."""
    if rule.blocks_any_commit or problem.commit:
        return True
    if subject.view is View.INDEX:
        # A merge loses the other side's text by leaving our file alone.
        return problem.path in subject.changes or (rule.finds_lost_text and len(subject.parents) > 1)
    is_range = subject.commit and subject.history and not subject.git.shallow
    return not is_range or problem.path in subject.memoize(_changed_in_range)


def _changed_in_range(subject: Subject) -> set[str]:
    """Of a merge, only what differs from all parents counts: the rest is in the commits that it joins."""
    times: Counter[tuple[str, str, int]] = Counter()
    for commit in subject.commits_in_history():
        times.update((change.path, commit.id, len(commit.parents)) for change in commit.changes)
    return {path for (path, _, parents), number in times.items() if number >= parents}


def check_written(
    workspace: Workspace,
    written: Mapping[str, Collection[str]],
    select: Collection[str],
    ignore: Collection[str],
) -> list[Finding]:
    """Return the findings of the `select`ed families on these lines, which are given by path.

    Only these files are read, and git is not started, unless a rule that reads them needs more.
    """
    roles = {workspace.layout.classify(path).role for path in written}
    selected = [rule for rule in enabled_rules(workspace.config) if rule.family in select]
    rules = [rule for rule in selected if rule.name not in ignore and roles.intersection(rule.reads)]
    if not rules:
        return []

    needs_only_the_files = all(rule.check_file for rule in rules)
    options = Options([rule.name for rule in rules], only=written)
    findings = []
    with only_files(workspace, written) if needs_only_the_files else working_tree(workspace) as subject:
        for finding in report_on(subject, options).findings:
            document = subject.source.document(finding.path)
            lines = document.lines if document else []
            if finding.line <= len(lines) and lines[finding.line - 1] in written[finding.path]:
                findings.append(finding)
    return findings
