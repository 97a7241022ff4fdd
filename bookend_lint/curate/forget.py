"""Retiring a fact: it goes to the archive, where `recall` still finds it."""

from collections.abc import Iterator
from contextlib import suppress

from bookend_lint.core.errors import BookendError
from bookend_lint.curate.curated import Curated, memory_budget
from bookend_lint.facts import Fact, read_facts, summarised
from bookend_lint.history import Source
from bookend_lint.markdown import Role
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Editor, Workspace
from bookend_lint.writing import find_fact, listed, retire, write


def forget(workspace: Workspace, name: str, *, path: str | None = None) -> Curated:
    """Retire the fact with this id or these words, in the file at `path` if given. A note's line stays."""

    def change(editor: Editor) -> tuple[Curated, Fact]:
        found = find_fact(workspace, name, path)
        fact = found.fact
        text, archive = retire(editor, found.copies)
        text = excerpt(text, 1_000)
        done = f'moved "{text}" to {archive}'
        if fact.is_logged:
            done = f'marked "{text}" as forgotten in {archive}; the line itself stays'
        return Curated(fact.path, done, memory_budget(editor, fact.path), archive, found.remarks()), fact

    (curated, fact), advice = write(workspace, change)
    remarks = [*curated.remarks, *advice.remarks]
    with suppress(BookendError, OSError):  # it is retired by now, whatever is wrong with another file
        remarks += _what_stays(Source.on_disk(workspace), fact)
    return curated._replace(remarks=remarks)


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
