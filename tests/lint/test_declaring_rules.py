"""How rules are found, and how a preset changes their severity."""

import shutil

import pytest

from bookend_lint.lint.rules import all_rules, lost_text_rules
from bookend_lint.losses.policy import REPORTING_RULES
from bookend_lint.workspace.config import Severity
from bookend_lint.workspace.presets import openclaw
from tests.support.sandbox import CONFIG, MEMORY, REPOSITORY

RULE = '''"""The state is never right."""
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.workspace.config import Severity

@subject_rule(Severity.WARNING)
def check(subject):
    yield Problem(0, "is wrong", "Try again.", "state/current.md")
'''


def test_a_rule_follows_only_rules_that_exist():
    assert {name for rule in all_rules().values() for name in rule.follows} <= all_rules().keys()


def test_a_family_may_have_two_words(ws, tmp_path):
    package = shutil.copytree(REPOSITORY / "bookend_lint", tmp_path / "copy/bookend_lint")
    (package / "lint/rules/auto_memory").mkdir()
    (package / "lint/rules/auto_memory/never_right.py").write_text(RULE)
    arguments = ("-m", "bookend_lint", "check", "--select", "auto-memory")
    assert (
        "warning never-right: is wrong"
        in ws.spawn("python", *arguments, PYTHONPATH=str(package.parent)).stdout
    )


@pytest.mark.parametrize(
    ("by_preset", "config", "found"),
    [
        ({}, "", set()),
        ({"memory-rationale": Severity.ERROR}, "", {"error memory-rationale"}),
        ({"memory": Severity.WARNING}, "", {"warning memory-rationale"}),
        ({"memory": Severity.WARNING, "memory-rationale": Severity.OFF}, "", set()),
        ({"memory-rationale": Severity.ERROR}, "severity: {memory: warning}", {"warning memory-rationale"}),
    ],
)
def test_a_preset_overrides_a_default_and_the_config_overrides_both(
    ws, monkeypatch, by_preset, config, found
):
    monkeypatch.setattr(openclaw, "PRESET", openclaw.PRESET._replace(severity=by_preset))
    ws.write(CONFIG, f"preset: openclaw\n{config}\n")
    ws.append(MEMORY, "- Water at dawn.\n")
    assert ws.findings() == found


def test_restore_knows_which_rules_report_what_it_restores():
    assert list(REPORTING_RULES) == lost_text_rules()
