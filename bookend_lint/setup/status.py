"""The health of the memory and of what is wired to it, on one screen."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from bookend_lint import history
from bookend_lint.core.reply import Data, Line, Stressed, Tone
from bookend_lint.core.roots import CONFIG
from bookend_lint.facts import budget, find_stamp, note_bytes, read_entries
from bookend_lint.history import Source
from bookend_lint.lint import Report, report_on, summary
from bookend_lint.setup.wiring import Diagnosis, Health, diagnose, host_health, in_colour
from bookend_lint.text.wording import count, duration, excerpt, series
from bookend_lint.workspace import NO_LIMIT, Severity, Workspace

_FINDINGS_SHOWN = 3
_TITLE_WIDTH = 10
_CALENDAR_WEEKS = 12
_BAR_WIDTH = 16
_NEARLY_FULL = 0.8


class Usage(NamedTuple):
    """A file against one of its limits."""

    path: str
    used: int
    limit: int
    unit: str

    @property
    def share(self) -> float:
        return self.used / max(self.limit, 1)


def _measure_budgets(source: Source) -> list[Usage]:
    """Measure each file that exists, in the way that its size rule does."""
    workspace = source.workspace
    config = workspace.config
    usages = []
    for path in (config.paths.state, config.paths.memory):
        document = source.document(path)
        if document:
            used = budget(document, config.limits)
            usages.append(Usage(path, used.lines, used.max_lines, "lines"))
            usages.append(Usage(path, used.chars, used.max_chars, used.unit))
    note = source.document(workspace.layout.note_path(workspace.clock.today))
    if note:
        usages.append(Usage(note.path, note_bytes(note), config.limits.note_bytes, "bytes"))
    return [usage for usage in usages if usage.limit != NO_LIMIT]


def _budget_lines(usages: Sequence[Usage]) -> Iterator[Line]:
    """Draw a bar for each file, against the limit that it is nearest to."""
    for _, of_one_file in groupby(usages, lambda usage: usage.path):
        fullest = max(of_one_file, key=lambda usage: usage.share)
        yield _bar_line(fullest, path_width=max(len(usage.path) for usage in usages))


def _bar_line(usage: Usage, path_width: int) -> Line:
    bar = "#" * round(min(usage.share, 1) * _BAR_WIDTH)
    gauge = f"[{bar.ljust(_BAR_WIDTH, '.')}] {usage.used:,} of {usage.limit:,} {usage.unit}"
    tone = Tone.GOOD
    if usage.share > 1:
        gauge += ", over"
        tone = Tone.BAD
    elif usage.share > _NEARLY_FULL:
        tone = Tone.WORRYING
    return Stressed(f"{usage.path.ljust(path_width)} {gauge}", gauge, tone)


class Overview(NamedTuple):
    now: datetime
    stamped: datetime | None
    uncommitted_since: datetime | None
    upstream_commits: int
    newer_branches: Sequence[str]
    budgets: Sequence[Usage]
    calendar: Mapping[date, int]
    report: Report
    wiring: Sequence[Diagnosis]
    hosts: Sequence[Health]
    hooks_enabled: bool
    needs_stamp: bool

    def lines(self) -> list[Line]:
        return [
            *_section("State", [self._age()] if self.stamped or self.needs_stamp else []),
            *_section("Git", self._git_lines()),
            *_section("Budgets", _budget_lines(self.budgets)),
            *_section("Findings", _finding_lines(self.report)),
            *_section("Wiring", map(Diagnosis.line, self.wiring)),
            *_section("Hosts", self._host_lines()),
        ]

    def data(self) -> Data:
        return {
            "preset": self.report.preset,
            "stamped": self.stamped,
            "age_minutes": (self.now - self.stamped) // timedelta(minutes=1) if self.stamped else None,
            "budgets": self.budgets,
            "calendar": self.calendar,
            "findings": self.report.findings,
            "skipped": self.report.skipped,
            "wiring": self.wiring,
            "hosts": self.hosts,
            "uncommitted_since": self.uncommitted_since,
            "upstream_commits": self.upstream_commits,
            "newer_branches": self.newer_branches,
        }

    def _age(self) -> str:
        if self.stamped is None:
            return "has no readable stamp. `bookend checkpoint` writes one."
        when = "in the future" if self.stamped > self.now else "ago"
        return f"saved {duration(self.now - self.stamped)} {when} ({self.stamped:%Y-%m-%d %H:%M})"

    def _git_lines(self) -> list[Line]:
        warnings = []
        if self.uncommitted_since and self.now - self.uncommitted_since >= history.UNCOMMITTED_TOO_LONG:
            age = duration(self.now - self.uncommitted_since)
            warnings.append(f"memory has gone uncommitted for {age}. Commit it, so that git protects it.")
        if self.upstream_commits:
            commits = count(self.upstream_commits, "commit")
            warnings.append(f"the upstream has newer memory ({commits}). Run `git pull`.")
        if self.newer_branches:
            warnings.append(f"there is newer memory on the local branch {series(self.newer_branches)}.")
        return [in_colour(warning, Tone.WORRYING) for warning in warnings]

    def _host_lines(self) -> Iterator[Line]:
        """Describe each host whose hooks are in use, and then only name the others."""
        if not self.hooks_enabled:
            yield in_colour(f"the hooks are switched off in {CONFIG}", Tone.WORRYING)
        for host in self.hosts:
            yield from host.lines(self.now)
        without_hooks = [host.name for host in self.hosts if host.wired and not host.hooks]
        if without_hooks:
            yield f"{', '.join(without_hooks)}: wired, with no hooks"
        not_wired = [host.name for host in self.hosts if not host.wired and not host.last_fired]
        if not_wired:
            yield f"not wired: {', '.join(not_wired)}"


def status(workspace: Workspace) -> Overview:
    """Gather the status. It changes no memory file, and does not fail on what it finds."""
    with history.working_tree(workspace) as subject:
        report = report_on(subject)
        return Overview(
            now=workspace.clock.now,
            stamped=_stamped(subject.source),
            uncommitted_since=history.uncommitted_since(subject),
            upstream_commits=history.upstream_memory_commits(subject),
            newer_branches=history.branches_with_newer_memory(subject),
            budgets=_measure_budgets(subject.source),
            calendar=_count_entries(subject.source),
            report=report,
            wiring=list(diagnose(workspace)),
            hosts=list(host_health(workspace)),
            hooks_enabled=workspace.config.hooks,
            needs_stamp=not workspace.config.preset.adopted,
        )


def _stamped(source: Source) -> datetime | None:
    clock, config = source.workspace.clock, source.workspace.config
    stamp = find_stamp(source.read_uncached(config.paths.state), source.workspace)
    if stamp is None:
        return None
    if stamp.day == clock.today and not stamp.time_of_day:
        return clock.now  # a bare date means the end of its day, which has not come yet
    return stamp.moment(clock)


def _finding_lines(report: Report) -> Iterator[Line]:
    if report.errors:
        yield in_colour(summary(report), Tone.BAD)
    else:
        yield in_colour(summary(report), Tone.WORRYING if report.findings else Tone.GOOD)
    errors_first = sorted(report.findings, key=lambda finding: finding.severity != Severity.ERROR)
    for finding in errors_first[:_FINDINGS_SHOWN]:
        yield f"{excerpt(finding.path)}:{finding.line}: {finding.severity} {finding.rule}"
    skipped = {skip.rule for skip in report.skipped}
    if skipped:
        yield f"`bookend check` explains all findings and {count(len(skipped), 'skipped rule')}."
    elif report.findings:
        yield "`bookend check` explains all findings."


def _section(title: str, lines: Iterable[Line]) -> Iterator[Line]:
    """Indent the lines, with the title in the margin of the first."""
    margin = title.ljust(_TITLE_WIDTH)
    for line in lines:
        yield line._replace(text=margin + line.text) if isinstance(line, Stressed) else margin + line
        margin = " " * _TITLE_WIDTH


def _count_entries(source: Source) -> dict[date, int]:
    """Return the number of entries for each day, from a Monday up to today."""
    today = source.workspace.clock.today
    monday = today - timedelta(days=today.weekday(), weeks=_CALENDAR_WEEKS - 1)
    counts = {monday + timedelta(days=days): 0 for days in range((today - monday).days + 1)}
    for day, note in source.notes(until=today):
        if day < monday:
            break
        document = source.read_uncached(note.path)
        counts[day] += len(read_entries(document, source.workspace))
    return counts
