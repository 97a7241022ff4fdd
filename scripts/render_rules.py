"""Write references/rules.md from the rules' docstrings."""

import sys
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(REPOSITORY))

from bookend_lint.lint import all_rules  # noqa: E402

_INTRODUCTION = """\
# Rules

<!-- Generated from the rules' docstrings by scripts/render_rules.py. -->

`bookend explain RULE` prints the same text. Each example is a change to a clean workspace on
Wednesday 2031-04-09 at 14:45, and runs as a test. [Configuration](configuration.md) says how to change
a severity, ignore a path or suppress a finding.
"""


def reference() -> str:
    """Return references/rules.md: a table of the rules, and then each one's manual."""
    table = ["| Rule | Family | `bookend` preset | Other presets |", "|---|---|---|---|"]
    pages = []
    for rule in all_rules().values():
        link = f"[`{rule.name}`](#{rule.name})"
        table.append(f"| {link} | {rule.family} | {rule.severity} | {rule.elsewhere} |")
        pages.append(f"## {rule.name}\n\n{rule.manual.strip()}")
    return "\n\n".join([_INTRODUCTION.strip(), "\n".join(table), *pages]) + "\n"


if __name__ == "__main__":
    (REPOSITORY / "references/rules.md").write_text(reference(), encoding="utf-8")
