"""Writing the fixes that the rules offer, or only showing them."""

import os
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bookend_lint.history import Subject, working_tree
from bookend_lint.lint.engine import Options, run_and_filter, without_accepted
from bookend_lint.lint.rules import all_rules
from bookend_lint.lint.rules.rule import Fix
from bookend_lint.markdown import Document, Edit, diff
from bookend_lint.workspace import Editor, Workspace

_MAX_ROUNDS = 50


class FixedFile(NamedTuple):
    """A file before and after its fixes, and the `path` that it then has."""

    before: Document
    after: Document
    path: str

    @property
    def is_renamed(self) -> bool:
        return self.path != self.before.path


def _plan(workspace: Workspace, options: Options) -> list[FixedFile]:
    """Return the files that have fixes, without writing anything."""
    without_fixes = [rule.name for rule in all_rules().values() if rule.transient or rule.check_suppression]
    options = options._replace(use_cache=False, ignore=[*options.ignore, *without_fixes])
    planned: dict[str, FixedFile] = {}

    with working_tree(workspace) as subject:
        # One fix can uncover another, so the rules run again on the files that changed.
        for _ in range(_MAX_ROUNDS):
            check_again = []
            for path, fixes in _fixes_by_path(subject, options).items():
                if _plan_for_file(subject, path, fixes, planned):
                    check_again.append(path)
            if not check_again:
                break
            options = options._replace(only=check_again)
    return [file for file in planned.values() if file.is_renamed or file.after.data != file.before.data]


def _fixes_by_path(subject: Subject, options: Options) -> dict[str, list[Fix]]:
    findings = run_and_filter(subject, options).findings
    fixes = defaultdict(list)
    for _, problem, _ in without_accepted(subject, findings, options):
        if problem.fix and problem.path not in subject.source.unreadable:
            fixes[problem.path].append(problem.fix)
    return fixes


def _plan_for_file(subject: Subject, path: str, fixes: Sequence[Fix], planned: dict[str, FixedFile]) -> bool:
    """Add one round of a file's fixes to the plan. Returns whether they changed its text."""
    document = subject.source.read_uncached(path)
    file = planned.get(path, FixedFile(document, document, path))
    for fix in fixes:
        if fix.rename and _is_free(subject, fix.rename, planned):
            file = file._replace(path=fix.rename)

    edited = document.edited(_compatible_edits(fixes))
    planned[path] = file._replace(after=edited)
    if edited.data == document.data:
        return False
    subject.source.overlay(edited)
    return True


def _is_free(subject: Subject, path: str, planned: dict[str, FixedFile]) -> bool:
    if subject.source.has(path) or os.path.lexists(subject.workspace.place(path)):
        return False
    return all(file.path != path for file in planned.values())


def _compatible_edits(fixes: Sequence[Fix]) -> list[Edit]:
    """Return the edits of the fixes that stay clear of each other. The rest wait for the next round."""
    edits: list[Edit] = []
    touched: set[int] = set()
    for fix in fixes:
        # An insertion replaces no row, but still claims its place.
        rows = {row for edit in fix.edits for row in (edit.start, *range(edit.start, edit.end))}
        if rows.isdisjoint(touched):
            edits += fix.edits
            touched |= rows
    return edits


def preview_fixes(workspace: Workspace, options: Options) -> list[str]:
    """Return the diff of what `apply_fixes` would change."""
    return [line for file in _plan(workspace, options) for line in diff(file.before, file.after, file.path)]


def apply_fixes(workspace: Workspace, options: Options) -> list[str]:
    """Write every fix, and return the files' paths. Writes nothing if one of them has a merge conflict."""

    def change(editor: Editor) -> list[str]:
        files = _plan(editor.workspace, options)
        for file in files:
            editor.replace(file.before, file.after)
            if file.is_renamed:
                editor.rename(file.before.path, file.path)
        return [file.path for file in files]

    return workspace.edit(change, set_up=False)
