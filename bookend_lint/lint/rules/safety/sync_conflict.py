"""No sync tool has left a conflict copy of a memory file.

When two machines change one file, Syncthing, Dropbox, Nextcloud, OneDrive or iCloud keeps one version under
another name, which no briefing reads. A name such as `Plan 2.md` may be a person's, so it counts only for a
daily note, a file that the config names, or one that shares over half of its lines with `Plan.md`.

Bad:

    --- MEMORY.sync-conflict-20310409-101500-K7QM2XA.md
    - Orders compost in bulk.

Good:

    --- memory/conflict-with-the-wholesaler.md
    - Orders compost in bulk.
"""

import posixpath
from collections.abc import Iterator

from bookend_lint.core.errors import BookendError
from bookend_lint.core.scope import matches
from bookend_lint.history import Subject, files_in
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.text.wording import count
from bookend_lint.workspace import Copy, Severity, read_copy_name


@subject_rule(Severity.WARNING)
def check(subject: Subject) -> Iterator[Problem]:
    layout = subject.workspace.layout
    versions: dict[str, str] = {}
    for folder in {posixpath.dirname(path) for path in layout.named}:
        versions |= files_in(subject, folder)
    versions |= subject.source.versions

    for path, version in versions.items():
        copy = None if layout.usual_note.fullmatch(path) else read_copy_name(path)
        if copy and copy.original in layout.checked and not matches(path, subject.config.exclude):
            yield from _report(subject, path, version, copy)


def _report(subject: Subject, path: str, version: str, copy: Copy) -> Iterator[Problem]:
    lines = _lines(subject, path, version)
    only_in_copy = lines - _lines(subject, copy.original, subject.source.versions.get(copy.original))
    is_much_alike = 2 * len(only_in_copy) < len(lines)
    if not (subject.workspace.layout.is_sync_copy(path) or is_much_alike):
        return

    message = f"is a sync tool's conflict copy of {copy.original}"
    hint = "Compare the two, and then delete the copy."
    if only_in_copy:
        message += f", which lacks {count(len(only_in_copy), 'line')} of it"
        hint = f"Move what you want to keep to {copy.original}, and then delete the copy."
    yield Problem(0, message, hint, path, key="")


def _lines(subject: Subject, path: str, version: str | None) -> set[str]:
    """Return a file's lines that are not blank, or none if it cannot be read."""
    try:
        return {line.strip() for line in subject.source.read(path, version).lines if line.strip()}
    except (BookendError, OSError):
        return set()
