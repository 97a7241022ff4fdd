"""A memory file's errors, right after it was written, while the assistant can still mend them."""

from bookend_lint.engine.judge import Options, check
from bookend_lint.engine.results import Finding
from bookend_lint.engine.selection import LOSS_RULES
from bookend_lint.hosts.policy.event import Event
from bookend_lint.hosts.policy.setting import Setting
from bookend_lint.report.text import describe
from bookend_lint.text.wording import printable
from bookend_lint.workspace.locate import open_workspace
from bookend_lint.workspace.subject import working_tree

_SHOWN = 5


def lint_errors(event: Event, setting: Setting, paths: list[str]) -> str:
    """Lost text is left to the snapshots, which say it once."""
    with working_tree(open_workspace(setting.root)) as subject:
        errors = check(subject, Options(ignore=LOSS_RULES, only=paths)).errors
    if not errors:
        return ""
    lines = list(map(_without_quotes if event.shared else describe, errors[:_SHOWN]))
    if len(errors) > _SHOWN:
        lines.append(f"`bookend check` shows {len(errors) - _SHOWN:,} more.")
    return "\n".join(["Bookend: mend these errors in the memory now.", *lines])


def _without_quotes(finding: Finding) -> str:
    """A message may quote a private file."""
    return f"{printable(finding.path)}:{finding.line}: {finding.rule}. See `bookend explain {finding.rule}`."
