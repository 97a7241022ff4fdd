"""Retiring a fact: it goes to the archive, where `recall` still finds it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from bookend_lint.core.errors import BookendError
from bookend_lint.curate.curated import Curated, memory_budget, rewrite, rows_of_fact
from bookend_lint.facts import Fact, archive, read_facts, remove_rows, retired, summarised, take
from bookend_lint.history import Source
from bookend_lint.markdown import Edit, Role, marker_in
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Editor, Workspace
from bookend_lint.writing import find_fact, listed, write


def forget(workspace: Workspace, name: str, *, path: str | None = None) -> Curated:
    """Retire the fact with this id or these words, in the file at `path` if given. A note's line stays."""

    def change(editor: Editor) -> tuple[Curated, Fact]:
        found = find_fact(workspace, name, path)
        fact = found.fact
        text, archived_in = retire(editor, found.copies)
        text = excerpt(text, 1_000)
        done = f'moved "{text}" to {archived_in}'
        if fact.is_logged:
            done = f'marked "{text}" as forgotten in {archived_in}; the line itself stays'
        return Curated(fact.path, done, memory_budget(editor, fact.path), archived_in, found.remarks()), fact

    (curated, fact), advice = write(workspace, change)
    remarks = [*curated.remarks, *advice.remarks]
    with suppress(BookendError, OSError):  # it is retired by now, whatever is wrong with another file
        remarks += _what_stays(Source.on_disk(workspace), fact)
    return curated._replace(remarks=remarks)


def retire(
    editor: Editor, copies: Sequence[Fact], successor: str = "", *, in_place: bool = False
) -> tuple[str, str]:
    """Move a fact's copies to the archive, and return its text and its path there. A note's lines stay.

    With `in_place`, the successor takes the line of the first.
    """
    first = copies[0]
    text, path = first.says, editor.workspace.config.paths.archive
    standing = [fact for fact in copies if not fact.is_logged]
    if not standing:
        path = archive(editor, [retired(first, successor)])
    for fact in sorted(standing, key=lambda fact: -fact.row):  # so that the rows above stay where they are
        document = editor.open(fact.path)
        rows = rows_of_fact(document, fact, editor.workspace)
        moved = take(document, rows)
        archived_in = archive(editor, [retired(fact, successor, moved)])
        if in_place and fact == first:
            line = marker_in(document.lines[rows.start]) + successor
            rewrite(editor, document, document.edited([Edit(rows.start, rows.stop, [line])]))
        else:
            rewrite(editor, document, remove_rows(document, [rows]))
        if fact == first:
            text, path = " ".join([moved.text, *moved.below]), archived_in
    return text, path


def _what_stays(source: Source, fact: Fact) -> Iterator[str]:
    """Forgetting a pointer does not forget its topic, and forgetting a topic's entry leaves its summaries."""
    workspace = source.workspace
    for file in source.other_than_notes():
        is_pointed_to = file.path in fact.text or summarised(fact, workspace) == file.path
        if file.role is Role.TOPIC and is_pointed_to:
            yield f"{file.path} stays, and what it says is still current."
    if workspace.config.preset.is_index:
        for path in (fact.path, workspace.config.paths.memory):
            for other in read_facts(workspace.read(path), workspace):
                if summarised(other, workspace) == fact.path:
                    yield f"This still sums that file up. Change it with `bookend correct`: {listed(other)}"
