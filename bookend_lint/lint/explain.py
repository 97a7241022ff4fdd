"""The rules' own manuals."""

from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.core.reply import Data
from bookend_lint.lint.rules import all_rules
from bookend_lint.lint.rules.rule import Rule
from bookend_lint.lint.selection import expand


class Explained(NamedTuple):
    """In an overview, each rule gets one line of text."""

    rules: Sequence[Rule]
    is_overview: bool

    def lines(self) -> list[str]:
        if self.is_overview:
            return [f"{rule.name:<22}{rule.summary}" for rule in self.rules]
        pages = [_page(rule) for rule in self.rules]
        return "\n\n".join(pages).split("\n")

    def data(self) -> Data:
        return {"rules": [_fields(rule) for rule in self.rules]}


def explain(name: str | None = None) -> Explained:
    """Explain a rule or a family. With no name, list every rule."""
    if not name:
        return Explained(list(all_rules().values()), is_overview=True)
    wanted = expand([name], "explain")
    return Explained([rule for rule in all_rules().values() if rule.name in wanted], is_overview=False)


def _page(rule: Rule) -> str:
    severity = str(rule.severity)
    if rule.elsewhere is not rule.severity:
        severity += f" under the bookend preset, {rule.elsewhere} elsewhere"
    return f"{rule.name} (family {rule.family}; {severity})\n\n{rule.manual.strip()}"


def _fields(rule: Rule) -> Data:
    return {
        "name": rule.name,
        "family": rule.family,
        "severity": rule.severity,
        "elsewhere": rule.elsewhere,
        "summary": rule.summary,
        "manual": rule.manual,
    }
