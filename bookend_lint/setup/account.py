"""What `bookend init` says that it has done."""

import textwrap
from collections import Counter
from typing import NamedTuple

from bookend_lint import __version__, lint
from bookend_lint.core.reply import Data
from bookend_lint.setup.steps import Action
from bookend_lint.text.wording import count
from bookend_lint.workspace import BASELINE, Severity

TOO_LONG = "instructions-size"  # never accepted as an old fault, since adding the protocol may cause it
_FINDINGS_SHOWN = 10
_WIDTH = 100


class Done(NamedTuple):
    """A step that was taken, or in a dry run would be. `path` starts at the workspace, or is absolute."""

    action: Action
    path: str
    detail: str


class FirstCheck(NamedTuple):
    """What the first check found, and how many of its findings went into a new baseline."""

    report: lint.Report
    accepted: int

    def lines(self) -> list[str]:
        """The gravest findings. Every credential is shown, since the baseline is about to hide it."""
        ranked = sorted(
            self.report.findings, key=lambda one: (one.rule != "secret", one.rule != TOO_LONG, one.severity)
        )
        credentials = sum(one.rule == "secret" and one.severity == Severity.ERROR for one in ranked)
        shown = max(_FINDINGS_SHOWN, credentials)
        lines = ["First check:", *map(lint.describe, ranked[:shown])]
        others = Counter(finding.rule for finding in ranked[shown:]).most_common()
        if others:
            lines.append("Also: " + ", ".join(f"{rule} ({number:,})" for rule, number in others))
        lines.append(lint.summary(self.report))
        if self.accepted:
            findings = count(self.accepted, "finding")
            lines.append(f"Accepted {findings} in {BASELINE}, so that only new faults block a commit.")
        return lines


class SetUp(NamedTuple):
    root: str
    preset: str
    dry_run: bool
    steps: list[Done]
    first_check: FirstCheck | None
    notices: list[str]
    next_steps: list[str]
    is_new: bool
    is_upgrade: bool

    def lines(self) -> list[str]:
        lines = []
        for action, path, detail in self._steps_shown():
            lines.append(f"  {action:<7}{path}: {detail}" if detail else f"  {action:<7}{path}")
        if all(step.action == Action.LEAVE for step in self.steps):
            lines.append("  Nothing to add.")
        if self.first_check and self.first_check.report.findings:
            lines += ["", *self.first_check.lines()]
        for notice in self.notices:
            lines += ["", *_wrap(notice)]
        if not self.next_steps:
            return [self._heading(), *lines]
        opening = [self._heading(), *lines, "", "Next:"] if lines else [f"{self._heading()} Next:"]
        return opening + [f"  {step}" for step in self.next_steps]

    def _heading(self) -> str:
        if self.dry_run:
            return f"Would set up {self.root}, with the {self.preset} preset:"
        if self.is_upgrade:
            return f"Upgraded {self.root} to Bookend {__version__}."
        return f"Bookend is set up in {self.root}."

    def _steps_shown(self) -> list[Done]:
        """A newcomer is told only of the files that were there before."""
        if self.is_new and not self.is_upgrade and not self.dry_run:
            return [step for step in self.steps if step.action not in (Action.CREATE, Action.RUN)]
        return self.steps

    def data(self) -> Data:
        data = {key: value for key, value in self._asdict().items() if key not in ("is_new", "is_upgrade")}
        if self.first_check:
            report, accepted = self.first_check
            data["first_check"] = {**lint.report_data(report), "accepted": accepted}
        return data


def _wrap(paragraph: str) -> list[str]:
    """Wrap a paragraph, but never inside a `command` that someone may want to copy."""
    parts = paragraph.split("`")
    for inside in range(1, len(parts), 2):
        parts[inside] = parts[inside].replace(" ", "\0")
    lines = textwrap.wrap("`".join(parts), _WIDTH, break_long_words=False, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]
