"""Retiring a fact: it goes to the archive, where `recall` still finds it."""

from bookend_lint.curate.curated import Curated, memory_budget
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Editor, Workspace
from bookend_lint.writing import copies_left, find_fact, retire, write


def forget(workspace: Workspace, words: str, *, path: str | None = None) -> Curated:
    """Retire the fact that these words mean, in the file at `path` if one is given. A note's line stays."""
    archive = workspace.config.paths.archive

    def change(editor: Editor) -> tuple[Curated, str]:
        fact = find_fact(workspace, words, path)
        text = excerpt(retire(editor, fact), 1_000)
        done = f'moved "{text}" to {archive}'
        if fact.is_logged:
            done = f'marked "{text}" as forgotten in {archive}; the line itself stays'
        return Curated(fact.path, done, memory_budget(editor, fact.path), archive), fact.says

    (curated, said), advice = write(workspace, change)
    return curated._replace(remarks=advice.remarks + copies_left(workspace, said))
