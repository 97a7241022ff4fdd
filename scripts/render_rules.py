"""Write references/rules.md from the rules' docstrings."""

import sys
from itertools import groupby
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(REPOSITORY))

from bookend_lint.lint import all_rules  # noqa: E402

_INTRODUCTION = """\
# Rules

<!-- Generated from the rules' docstrings by scripts/render_rules.py. -->

`bookend explain RULE` gives a rule's reason, thresholds and exceptions, with a bad and a good example.
Where two severities are shown, the first is for the `bookend` preset and the second for other
[layouts](layouts.md). The [config](configuration.md) can change them, for a rule or a whole family."""


def reference() -> str:
    """Return references/rules.md: a table for each family of rules."""
    parts = [_INTRODUCTION]
    for family, rules in groupby(all_rules().values(), key=lambda rule: rule.family):
        table = ["| Rule | Severity | What must be true |", "|---|---|---|"]
        for rule in rules:
            severity = (
                rule.severity if rule.severity == rule.elsewhere else f"{rule.severity}, {rule.elsewhere}"
            )
            table.append(f"| `{rule.name}` | {severity} | {rule.summary} |")
        parts += [f"## Family `{family}`", "\n".join(table)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    (REPOSITORY / "references/rules.md").write_text(reference(), encoding="utf-8")
