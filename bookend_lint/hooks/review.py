"""A memory file's errors, right after it was written, while the assistant can still fix them."""

from bookend_lint.core.reply import Line
from bookend_lint.history import working_tree
from bookend_lint.hooks.hook import Hook
from bookend_lint.lint import Options, finding_lines, lost_text_rules, report_on, rules_that_can_fail
from bookend_lint.report.output import as_text

_SHOWN = 5


def lint_errors(hook: Hook) -> str:
    """Describe the errors in the named files. Lost text is left to `alarms.py`, which says it only once."""
    can_fail = rules_that_can_fail(hook.workspace.config)
    options = Options(select=can_fail, ignore=lost_text_rules(), only=hook.named)
    with working_tree(hook.workspace) as subject:
        errors = report_on(subject, options).errors
    if not errors:
        return ""
    lines: list[Line] = ["Bookend: fix these errors in the memory now."]
    for finding in errors[:_SHOWN]:
        if hook.event.shared:  # a message may quote a private file
            place, rule = f"{finding.path}:{finding.line}", finding.rule
            lines.append(f"{place}: {rule}. See `bookend explain {rule}`.")
        else:
            lines += finding_lines(finding)
    if len(errors) > _SHOWN:
        lines.append(f"`bookend check` shows {len(errors) - _SHOWN:,} more.")
    return as_text(lines)
