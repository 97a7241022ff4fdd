"""Taking a fact out of force, wherever it is."""

from bookend_lint.facts.archive import archive
from bookend_lint.facts.fact import Fact
from bookend_lint.facts.lists import Moved, remove_rows, take
from bookend_lint.facts.stamping import with_fresh_stamp
from bookend_lint.markdown.document import Document
from bookend_lint.markdown.roles import Role
from bookend_lint.workspace.editor import Editor
from bookend_lint.writing.locating import rows_of_fact


def retire(editor: Editor, fact: Fact, successor: str = "") -> str:
    """Record a fact in the archive and, unless it is in a log, remove it from its file. Returns its text."""
    if fact.is_logged:
        archive(editor, Moved(fact.says), successor)
        return fact.says
    document = editor.open(fact.path)
    rows = rows_of_fact(document, fact, editor.workspace)
    moved = take(document, rows)
    archive(editor, moved, successor)
    rewrite(editor, document, remove_rows(document, [rows]))
    return " ".join([moved.text, *moved.below])


def rewrite(editor: Editor, before: Document, after: Document) -> None:
    """Replace a file of any kind. A change to the state moves its stamp."""
    if after.file.role is Role.STATE and after.data != before.data:
        after = with_fresh_stamp(after, editor.workspace)
    editor.replace(before, after)
