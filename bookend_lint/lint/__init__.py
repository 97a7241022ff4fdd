"""The linter: its rules, running them, and deciding which findings count."""

from bookend_lint.lint.check import (
    REFUSALS,
    Checked,
    CheckRequest,
    Target,
    audit,
    check,
    clear_refusals,
    open_with_fallback,
    refusals,
    report_losses,
)
from bookend_lint.lint.engine import Options, accept_findings, check_written, report_on
from bookend_lint.lint.explain import explain
from bookend_lint.lint.findings import (
    Finding,
    Report,
    Skipped,
    describe,
    finding_lines,
    folded,
    report_data,
    summary,
)
from bookend_lint.lint.fix import preview_fixes
from bookend_lint.lint.recursive import audit_all, check_all, workspaces_left_out
from bookend_lint.lint.rules import all_rules, lost_text_rules
from bookend_lint.lint.rules.rule import Rule
from bookend_lint.lint.selection import rules_that_can_fail
