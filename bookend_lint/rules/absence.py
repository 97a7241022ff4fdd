"""Reporting a file or a section that should be there."""

from collections.abc import Iterator, Sequence

from bookend_lint.core.errors import CannotJudgeError
from bookend_lint.rules.rule import Fix, Problem
from bookend_lint.text.wording import series
from bookend_lint.text.words import is_misspelling, name_key
from bookend_lint.workspace.document import Document, Edit
from bookend_lint.workspace.entries import PLACEHOLDER
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.subject import Subject, View


def missing_file(subject: Subject, path: str, cure: str) -> Iterator[Problem]:
    if subject.source.has(path) or subject.workspace.layout.classify(path).role is Role.OTHER:
        return
    if subject.is_ignored(path):
        raise CannotJudgeError(f"git ignores {path}, so it is not here")
    if path in subject.source.unreadable:
        cure = subject.source.unreadable[path]
    elif subject.view is View.INDEX and (subject.workspace.root / path).exists():
        cure = f"It is on disk but not staged: run `git add {path}`."
    elif subject.repository and subject.view is not View.COMMIT and path in subject.changes:
        cure = f"Bring it back with `git checkout HEAD -- {path}`."
    yield Problem(0, "the file is missing", cure, path, key="")


def missing_sections(document: Document, wanted: Sequence[Sequence[str]]) -> Iterator[Problem]:
    """`wanted` holds each section's names, in the order that the sections usually have."""
    found = [document.section(names) for names in wanted]
    level = next((section.heading.level for section in found if section), 2)
    end = len(document.lines)
    headings, edits = [], []
    for position, (name, *_) in enumerate(wanted):
        if found[position]:
            continue
        headings.append(f"{'#' * level} {name}")
        misspelt = (
            block for block in document.headings if is_misspelling(name_key(block.text), name_key(name))
        )
        if slip := next((block for block in misspelt if block.text.replace(" ", "").isalpha()), None):
            edits.append(Edit(slip.start, slip.end, [f"{'#' * slip.level} {name}"]))
        elif following := next(filter(None, found[position:]), None):
            edits.append(
                Edit(following.heading.start, following.heading.start, [headings[-1], "", PLACEHOLDER, ""])
            )
        else:
            first_at_end = not edits or edits[-1].start < end
            closing = document.closing_lines() if first_at_end else []
            edits.append(Edit(end, end, [*closing, "", headings[-1], "", PLACEHOLDER]))
    if headings:
        listed = series(f"`{heading}`" for heading in headings)
        yield Problem(
            0,
            f"lacks the section{'s' * (len(headings) > 1)} {listed}",
            "Add it, or run `bookend check --fix`. Your own names go under `sections` in the config.",
            fix=Fix(edits),
            key=listed,
        )
