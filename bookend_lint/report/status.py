"""The status, on one screen. Colour only stresses what the words and signs say already."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from bookend_lint.engine.results import Report
from bookend_lint.report.text import summary
from bookend_lint.routines.status import WEEKS, Status, Usage, Wiring
from bookend_lint.text.weekdays import ENGLISH
from bookend_lint.text.wording import count, duration, excerpt, printable

_BAR, _FINDINGS = 16, 3
_SIGNS = ((20, "#"), (5, "+"), (1, "-"), (0, "."))
_GOOD, _WORRYING, _BAD, _PLAIN = "32", "33", "31", ""
_Line = tuple[str, str]


def render_status(
    status: Status, wiring: Sequence[Wiring], hosts: Sequence[tuple[str, bool]], *, colour: bool
) -> str:
    """`hosts` has lines about the assistants, each with whether it needs attention."""
    sections = {
        "State": [(_age(status), _PLAIN)],
        "Budgets": _budgets(status.budgets),
        "Notes": _calendar(status.calendar),
        "Findings": _findings(status.report),
        "Wiring": map(_wired, wiring),
        "Hosts": ((printable(line), _WORRYING if is_amiss else _PLAIN) for line, is_amiss in hosts),
    }
    return "\n".join(
        f"{'' if row else title:<10}" + (f"\x1b[{tone}m{text}\x1b[0m" if colour and tone else text)
        for title, lines in sections.items()
        for row, (text, tone) in enumerate(lines)
    )


def _age(status: Status) -> str:
    if status.stamped is None:
        return "has no readable stamp. `bookend checkpoint` writes one."
    when = "in the future" if status.stamped > status.now else "ago"
    return f"saved {duration(status.now - status.stamped)} {when} ({status.stamped:%Y-%m-%d %H:%M})"


def _budgets(budgets: Sequence[Usage]) -> Iterator[_Line]:
    """Each file against the limit that it is nearest to."""
    nearest = {
        printable(path): max((one for one in budgets if one.path == path), key=_share) for path, *_ in budgets
    }
    for path, usage in nearest.items():
        bar = "#" * round(min(_share(usage), 1) * _BAR)
        figures = f"{usage.used:,} of {usage.limit:,} {usage.unit}{', over' if _share(usage) > 1 else ''}"
        tone = _BAD if _share(usage) > 1 else _WORRYING if _share(usage) > 0.8 else _GOOD
        yield f"{path:<{max(map(len, nearest))}} [{bar:.<{_BAR}}] {figures}", tone


def _share(usage: Usage) -> float:
    return usage.used / max(usage.limit, 1)


def _calendar(calendar: Mapping[date, int]) -> Iterator[_Line]:
    signs = [next(sign for least, sign in _SIGNS if entries >= least) for entries in calendar.values()]
    days = count(sum(map(bool, calendar.values())), "day")
    yield f"on {days} in the {WEEKS} weeks from {min(calendar)} (entries: . none, - 1+, + 5+, # 20+)", _PLAIN
    for weekday in range(7):
        yield f"{ENGLISH[weekday][:3]} {' '.join(signs[weekday::7])}", _PLAIN


def _findings(report: Report) -> Iterator[_Line]:
    yield summary(report), _BAD if report.errors else _WORRYING if report.findings else _GOOD
    for found in sorted(report.findings, key=lambda found: found.severity != "error")[:_FINDINGS]:
        yield f"{excerpt(found.path)}:{found.line}: {found.severity} {found.rule}", _PLAIN
    if report.findings or report.skipped:
        skipped = f" and {count(len({skip.rule for skip in report.skipped}), 'skipped rule')}"
        yield f"`bookend check` explains all findings{skipped if report.skipped else ''}.", _PLAIN


def _wired(wiring: Wiring) -> _Line:
    state = "installed" if wiring.installed else "not installed"
    return printable(f"{wiring.name}: {state} ({wiring.detail})"), _GOOD if wiring.installed else _WORRYING
