"""Adding our lines to a text file of the user's. Each merge gives back the same file when run again."""

import os
import re
from collections.abc import Sequence

from bookend_lint.core.errors import BookendError
from bookend_lint.workspace import protocol
from bookend_lint.workspace.document import Document, Edit

_PIN = re.compile(r'( *BOOKEND_SOURCE: ")(.*?)(@[0-9a-f]{40,})?(".*)')


def add_protocol(text: Sequence[str], agents: Document) -> Document:
    edit = protocol.install(_as_text(agents), text)
    return agents.edited([edit]) if edit else agents


def add_import(instructions: Document) -> Document:
    """Make a host's own instruction file, such as CLAUDE.md, pull in AGENTS.md."""
    imported = re.compile(r"(?<!\S)@(?:\./)?AGENTS\.md\b")
    if protocol.find(instructions) or any(imported.search(line) for _, line in instructions.prose()):
        return instructions
    return add_at_end(instructions, [*instructions.closing_lines(), "", "@AGENTS.md"])


def add_attributes(ours: Sequence[str], attributes: Document) -> Document:
    """Add our merge rule, unless the user has chosen one."""
    if any(re.match(r"[^#]*\s[-!]?(merge|binary)\b", line) for line in attributes.lines):
        return attributes
    return add_at_end(attributes, ours)


def move_workflow_pin(ours: Sequence[str], workflow: Document) -> Document:
    """Pin the workflow to our commit. Its URL stays, unless that is one that no runner could reach."""
    wanted = next(filter(None, map(_PIN.fullmatch, ours)))
    for row, line in enumerate(workflow.lines):
        if found := _PIN.fullmatch(line):
            if not found[2] or found[2].startswith("git+file:"):
                line = f"{found[1]}{wanted[2]}{wanted[3] or ''}{found[4]}" if wanted[2] else line
            elif found[3] and wanted[3]:
                line = f"{found[1]}{found[2]}{wanted[3]}{found[4]}"
            return workflow.edited([Edit(row, row + 1, [line])])
    if "bookend check" in workflow.text:
        return workflow
    raise BookendError("it is not Bookend's workflow. Rename it, and run `bookend init` again.")


def add_at_end(document: Document, lines: Sequence[str]) -> Document:
    end = len(_as_text(document).lines)
    return document.edited([Edit(end, end, lines)])


def with_text(document: Document, text: str) -> Document:
    """The same file, in its own encoding, holding this text."""
    return Document(document.file, document.encoding.mark + document.encoding.encode(text))


def _as_text(document: Document) -> Document:
    if "\0" in document.text:
        name = os.path.basename(document.path)
        raise BookendError(f"{name} is not readable text. Save it as UTF-8, and run `bookend init` again.")
    return document
