"""What has gone wrong since the last briefing: lint errors, lost text and refused commits."""

from contextlib import suppress

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.engine.audit import audit
from bookend_lint.engine.judge import Options, check
from bookend_lint.engine.selection import LOSS_RULES, rules_that_can_fail
from bookend_lint.routines.briefing.fitting import Part
from bookend_lint.routines.recent import recent_notes
from bookend_lint.text.wording import count
from bookend_lint.workspace.refusals import clear_refusals, refusals
from bookend_lint.workspace.subject import Subject, working_tree
from bookend_lint.workspace.workspace import Workspace

_BRIEFED = "briefed-at-commit"
_HASH_BYTES = 100
_COMMITS, _FILES = 100, 30  # a briefing must be quick; `audit` and `check` see the rest


def _since_last_briefing(subject: Subject) -> list[str]:
    """The `git log` arguments for the commits that no briefing has covered, if there are any."""
    last = subject.workspace.read_local(_BRIEFED, _HASH_BYTES).decode(errors="replace").strip()
    if not subject.repository or subject.tip in (None, last):
        return []
    return [f"-{_COMMITS}", "--ignore-missing", "HEAD", *([f"^{last}"] if last.isalnum() else [])]


def mark_briefed(workspace: Workspace) -> None:
    if workspace.keeps_local_files:
        with suppress(BookendError, OSError), working_tree(workspace) as subject:
            clear_refusals(workspace)
            files.replace(workspace.local(_BRIEFED, create=True), (subject.tip or "").encode(), durable=False)


def faults_part(subject: Subject) -> Part:
    subject.history = _since_last_briefing(subject)
    rules = rules_that_can_fail(subject.config)
    report = check(subject, Options(rules, LOSS_RULES, only=_files_in_play(subject), use_cache=False))
    found = [
        f"{one.path}:{one.line} {one.rule}: {one.message}. {one.hint}"
        for one in (*audit(subject).findings, *report.errors)
    ]
    refused = refusals(subject.workspace)
    told = (
        [f"The hook refused {count(len(refused), 'commit')}, the last at {refused[-1]}."] if refused else []
    )
    return Part("Needs attention", [*told, *subject.source.unreadable.values(), *found], 1, "`bookend check`")


def _files_in_play(subject: Subject) -> set[str]:
    layout, changed = subject.workspace.layout, list[str]()
    with suppress(BookendError):
        changed += subject.changes
        commits = subject.git.log(*subject.history, paths=layout.memory_roots) if subject.history else ()
        changed += (change.path for commit in commits for change in commit.changes)
    notes = (note.path for note in recent_notes(subject.source, 2))
    return {*layout.named, *notes, *[path for path in changed if path in subject.source.versions][:_FILES]}
