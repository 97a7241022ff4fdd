"""A memory file's errors, right after it was written, while the assistant can still fix them."""

from bookend_lint.core.reply import Line
from bookend_lint.history import working_tree
from bookend_lint.hooks.context import HookContext
from bookend_lint.hosts.base.host import Event
from bookend_lint.lint import Finding, Options, finding_lines, lost_text_rules, report_on, rules_that_can_fail
from bookend_lint.report.output import as_text

_SHOWN = 5


def lint_errors(event: Event, context: HookContext, paths: list[str]) -> str:
    """Describe the errors in these files. Lost text is left to `alarms.py`, which says it only once."""
    options = Options(
        select=rules_that_can_fail(context.workspace.config), ignore=lost_text_rules(), only=paths
    )
    with working_tree(context.workspace) as subject:
        errors = report_on(subject, options).errors
    if not errors:
        return ""
    lines: list[Line] = ["Bookend: fix these errors in the memory now."]
    for finding in errors[:_SHOWN]:
        if event.shared:
            lines.append(_without_message(finding))
        else:
            lines += finding_lines(finding)
    if len(errors) > _SHOWN:
        lines.append(f"`bookend check` shows {len(errors) - _SHOWN:,} more.")
    return as_text(lines)


def _without_message(finding: Finding) -> str:
    """A message may quote a private file."""
    return f"{finding.path}:{finding.line}: {finding.rule}. See `bookend explain {finding.rule}`."
