"""Reporting a file or a section that should be there."""

from collections.abc import Iterator, Sequence

from bookend_lint.core.errors import CannotJudgeError
from bookend_lint.history import Subject, View
from bookend_lint.lint.rules.rule import Fix, Problem
from bookend_lint.markdown import Block, Document, Edit, Role
from bookend_lint.text.placeholders import PLACEHOLDER
from bookend_lint.text.wording import series
from bookend_lint.text.words import is_misspelling, name_key


def missing_file(subject: Subject, path: str, hint: str, fix: Fix | None = None) -> Iterator[Problem]:
    """Report the file if it is not there. `hint` says how to create one that never existed."""
    if subject.source.has(path) or subject.workspace.layout.classify(path).role is Role.OTHER:
        return
    if subject.workspace.layout.is_own(path):
        return  # CI has none, and a person's first checkpoint makes it
    if subject.is_ignored(path):
        raise CannotJudgeError(f"git ignores {path}, so it is not here")
    if path in subject.source.unreadable:
        hint = subject.source.unreadable[path]
    elif subject.view is View.INDEX and (subject.workspace.root / path).exists():
        hint = f"It is on disk but not staged: run `git add {path}`."
    elif subject.repository and subject.view is not View.COMMIT and path in subject.changes:
        hint = f"Bring it back with `git checkout HEAD -- {path}`."
    yield Problem(0, "the file is missing", hint, path, fix=fix, key="")


def missing_sections(document: Document, wanted: Sequence[Sequence[str]]) -> Iterator[Problem]:
    """Report the sections that a file lacks. `wanted` has the names of each, in their usual order."""
    found = [document.section(names) for names in wanted]
    present = [section for section in found if section]
    level = present[0].heading.level if present else 2
    end = len(document.lines)
    closing_lines = document.closing_lines()

    missing, edits = [], []
    for position, names in enumerate(wanted):
        if found[position]:
            continue
        name = names[0]
        heading = f"{'#' * level} {name}"
        missing.append(f"`{heading}`")
        misspelt = _misspelt_heading(document, name)
        later = [section.heading.start for section in found[position:] if section]
        if misspelt:
            edits.append(Edit(misspelt.start, misspelt.end, [f"{'#' * misspelt.level} {name}"]))
        elif later:
            edits.append(Edit(later[0], later[0], [heading, "", PLACEHOLDER, ""]))
        else:
            edits.append(Edit(end, end, [*closing_lines, "", heading, "", PLACEHOLDER]))
            closing_lines = []

    if missing:
        noun = "section" if len(missing) == 1 else "sections"
        hint = "Add it, or run `bookend check --fix`. Your own names go under `sections` in the config."
        yield Problem(0, f"lacks the {noun} {series(missing)}", hint, fix=Fix(edits), key=series(missing))


def _misspelt_heading(document: Document, name: str) -> Block | None:
    """Find a heading that is a typo for this name. One with more than letters in it is left alone."""
    for heading in document.headings:
        if heading.text.replace(" ", "").isalpha() and is_misspelling(name_key(heading.text), name_key(name)):
            return heading
    return None
