"""The rules' own docstrings, laid out for `bookend explain` and for the rule reference."""

from bookend_lint.rules import all_rules
from bookend_lint.rules.rule import Rule

_INTRODUCTION = """\
# Rules

<!-- Generated from the rules' docstrings by scripts/render_rules.py. -->

`bookend explain RULE` prints the same text. Each example is a change to a clean workspace on
Wednesday 2031-04-09 at 14:45, and runs as a test. [Configuration](configuration.md) says how to change
a severity, ignore a path or excuse a line.
"""


def severities(rule: Rule) -> str:
    if rule.elsewhere == rule.severity:
        return rule.severity
    return f"{rule.severity} under the bookend preset, {rule.elsewhere} elsewhere"


def explanation(rule: Rule) -> str:
    return f"{rule.name} (family {rule.family}; {severities(rule)})\n\n{rule.manual.strip()}"


def overview() -> str:
    return "\n".join(f"{rule.name:<22}{rule.summary}" for rule in all_rules().values())


def reference() -> str:
    rules = all_rules().values()
    rows = (
        f"| [`{rule.name}`](#{rule.name}) | {rule.family} | {rule.severity} | {rule.elsewhere} |"
        for rule in rules
    )
    table = "\n".join(["| Rule | Family | `bookend` preset | Other presets |", "|---|---|---|---|", *rows])
    pages = (f"## {rule.name}\n\n{rule.manual.strip()}" for rule in rules)
    return "\n\n".join([_INTRODUCTION.strip(), table, *pages]) + "\n"
