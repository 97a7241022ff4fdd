"""The facts of a file: for showing and storing, or for editing it."""

import re

from bookend_lint.facts.fact import Fact, Form, nest
from bookend_lint.facts.reading.logs import is_log, with_log_days
from bookend_lint.facts.reading.note_template import without_template
from bookend_lint.facts.reading.reader import Reader
from bookend_lint.markdown import Document, Edit, Role, conflicts
from bookend_lint.text.credentials import mask
from bookend_lint.text.encoding import without_hidden
from bookend_lint.workspace import Workspace

_CONFLICT_MARKER = r"(?:<{7}|\|{7}|={7}|>{7})(?: |$)"
# What OpenClaw's nightly dreaming copies out of old notes. A copy is neither news nor a fact.
_DREAM_FILE = r"(?:DREAMS|dreams)\.md|memory/\.?dream(?:s|ing)/.*"
_DREAM_MARKER = r"\s*<!-- openclaw:dreaming:\w+:(?P<edge>start|end) -->"


def read_facts(document: Document, workspace: Workspace) -> list[Fact]:
    """Everything that a file says, in its order and without credentials."""
    if re.fullmatch(_DREAM_FILE, document.path):
        return []
    dreamt = dreamt_rows(document)
    return [fact for fact in read_unmasked(masked(document), workspace) if fact.row not in dreamt]


def masked(document: Document) -> Document:
    """The file without credentials or hidden characters. Every line stays in its row."""
    # Masked as a whole, since a private key spans lines.
    data = mask(without_hidden(document.text)).encode(errors="replace")
    return document if data == document.data else Document(document.file, data)


def read_unmasked(document: Document, workspace: Workspace) -> list[Fact]:
    """Everything that a file says, for finding words that are to be changed. Never store the result."""
    document, preset = without_conflict_markers(document), workspace.config.preset
    facts = Reader(document, workspace).read()
    if is_log(document.file, preset):
        return with_log_days(facts, of_decisions=document.path == preset.decision_log)
    if document.file.role is Role.NOTE and preset.template is not None:
        return without_template(facts, document, preset.template)
    return facts


def read_entries(document: Document, workspace: Workspace) -> list[Fact]:
    """The facts that state something: no headings, code or front matter."""
    return [fact for fact in read_facts(document, workspace) if fact.form is Form.ENTRY]


def read_tree(document: Document, workspace: Workspace) -> list[Fact]:
    """The outermost entries with what is nested in them, unmasked, for whoever edits the file."""
    return nest(fact for fact in read_unmasked(document, workspace) if fact.form is Form.ENTRY)


def without_conflict_markers(document: Document) -> Document:
    """The file with a blank line for each marker, so that both sides of a conflict read as entries."""
    edits = []
    for start, end in conflicts(document):
        for row in range(start, len(document.lines) if end is None else end + 1):
            if re.match(_CONFLICT_MARKER, document.lines[row]):
                edits.append(Edit(row, row + 1, [""]))
    return document.edited(edits) if edits else document


def dreamt_rows(document: Document) -> set[int]:
    """OpenClaw's marked blocks. One that is never closed is left out, as it is not certain where it ends."""
    if "openclaw:dreaming:" not in document.text:
        return set()
    dreamt: set[int] = set()
    start = None
    for row, line in enumerate(document.lines):
        marker = re.match(_DREAM_MARKER, line)
        if marker and marker["edge"] == "start":
            start = row
        elif marker and start is not None:
            dreamt.update(range(start, row + 1))
            start = None
    return dreamt
