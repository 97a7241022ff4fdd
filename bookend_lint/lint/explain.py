"""The rules' own manuals."""

from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.core.reply import Data
from bookend_lint.lint.rules import all_rules
from bookend_lint.lint.rules.rule import Rule
from bookend_lint.lint.selection import expand

_IN_JSON = ("name", "family", "severity", "elsewhere", "summary", "manual")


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
        return {"rules": [{field: getattr(rule, field) for field in _IN_JSON} for rule in self.rules]}


def explain(name: str | None = None) -> Explained:
    """Explain a rule or a family. With no name, list every rule."""
    wanted = expand([name], "explain") if name else all_rules()
    return Explained([rule for rule in all_rules().values() if rule.name in wanted], is_overview=not name)


def _page(rule: Rule) -> str:
    severity = str(rule.severity)
    if rule.elsewhere is not rule.severity:
        severity += f" under the bookend preset, {rule.elsewhere} elsewhere"
    return f"{rule.name} (family {rule.family}; {severity})\n\n{rule.manual.strip()}"
