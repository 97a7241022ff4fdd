"""Nothing that is meant as memory goes unread.

On Linux, `memory.md` is not `MEMORY.md` and `Memory/` is not `memory/`. No briefing shows the second file,
and on a Mac or Windows the two collide. The rule also reports a setting of another tool that Bookend cannot
follow, such as Obsidian's format for the names of notes.

Bad:

    --- memory.md
    - Orders compost in bulk.

Good:

    --- memory/compost.md
    - Orders compost in bulk.
"""

import posixpath
from collections.abc import Iterator

from bookend_lint.core.scope import matches
from bookend_lint.history import Subject, files_in
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.markdown import Role
from bookend_lint.workspace import Severity


@subject_rule(Severity.WARNING)
def check(subject: Subject) -> Iterator[Problem]:
    config, layout = subject.config, subject.workspace.layout
    for path, reason in config.preset.not_understood.items():
        hint = "Change that, or give Bookend's notes a folder of their own with `paths.notes`."
        yield Problem(0, f"{reason}, so it may miss notes and writes none", hint, path, key="")

    for place in dict.fromkeys([config.paths.memory, config.paths.state, *layout.folders]):
        for twin in _in_other_cases(subject, place):
            for path in files_in(subject, twin) if place in layout.folders else [twin]:
                meant = place + path.removeprefix(twin)
                # Any other file in such a folder may be the project's own.
                is_memory = meant in layout.named or layout.classify(meant).role is Role.NOTE
                if is_memory and path not in layout.checked and not matches(path, config.exclude):
                    message = f"is not read, since its name differs in case from {meant}"
                    yield Problem(0, message, f"Move its text to {meant}, and delete it.", path, key="")


def _in_other_cases(subject: Subject, place: str) -> list[str]:
    beside = files_in(subject, posixpath.dirname(place))
    if place not in beside and not subject.commit and subject.workspace.place(place).exists():
        return []  # this file system ignores case
    twins = [path for path in beside if path != place and path.lower() == place.lower()]
    if twins and subject.workspace.place(place).is_symlink():
        return []
    return [twin for twin in twins if not subject.workspace.place(twin).is_symlink()]
