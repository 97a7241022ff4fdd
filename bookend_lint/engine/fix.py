"""Working out fixes until none is left, and writing them."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bookend_lint.core import files
from bookend_lint.engine.judge import Options, judge
from bookend_lint.engine.selection import LOSS_RULES
from bookend_lint.rules.rule import Fix
from bookend_lint.workspace.config import PROTOCOL
from bookend_lint.workspace.document import Document, Edit
from bookend_lint.workspace.subject import Subject
from bookend_lint.workspace.workspace import Workspace

_MAX_ROUNDS = 50


class Mended(NamedTuple):
    """A file before and after its fixes, and the `path` that it then has."""

    before: Document
    after: Document
    path: str


def plan_fixes(
    subject: Subject, options: Options, stock_protocol: Callable[[Workspace], Document]
) -> list[Mended]:
    """Writes nothing. One fix can uncover another, so the rules run again on what has changed."""
    source, mended = subject.source, dict[str, Mended]()
    options = options._replace(use_cache=False, ignore=[*options.ignore, *LOSS_RULES, "checkpoint"])
    taken: set[str] = set()
    if not source.has(PROTOCOL) and _lacks_protocol(subject, options):
        source.pretend(stock_protocol(subject.workspace))
    for _ in range(_MAX_ROUNDS):
        fixes: dict[str, list[Fix]] = {}
        for _, problem in judge(subject, options).raised:
            if problem.fix and problem.path not in source.unreadable:
                fixes.setdefault(problem.path, []).append(problem.fix)
        changed = []
        for path, its_fixes in fixes.items():
            document = source.glance(path)
            so_far = mended.get(path, Mended(document, document, path))
            names = (fix.rename for fix in its_fixes if fix.rename and fix.rename not in taken)
            name = next(
                (name for name in names if not os.path.lexists(subject.workspace.root / name)), so_far.path
            )
            taken.add(name)
            mended[path] = Mended(so_far.before, document.edited(_compatible(its_fixes)), name)
            if mended[path].after.data != document.data:
                source.pretend(mended[path].after)
                changed.append(path)
        if not changed:
            break
        options = options._replace(only=changed)
    return [
        one for one in mended.values() if one.after.data != one.before.data or one.path != one.before.path
    ]


def apply_fixes(workspace: Workspace, mended: Iterable[Mended]) -> None:
    for before, after, path in mended:
        workspace.save(before, after)
        if path != before.path:
            files.rename(workspace.root / before.path, workspace.root / path)


def _lacks_protocol(subject: Subject, options: Options) -> bool:
    found = judge(subject, options._replace(only=[subject.config.paths.agents])).raised
    return any(rule == "protocol-missing" and problem.fix for rule, problem in found)


def _compatible(fixes: Sequence[Fix]) -> list[Edit]:
    """The edits of the fixes that stay clear of each other. The rest wait for the next round."""
    edits: list[Edit] = []
    touched: set[int] = set()
    for fix in fixes:
        rows = {row for edit in fix.edits for row in range(edit.start, max(edit.end, edit.start + 1))}
        if not rows & touched:
            edits += fix.edits
            touched |= rows
    return edits
