"""Adding an entry to MEMORY.md, or putting one in the place of another."""

from collections.abc import Sequence

from bookend_lint.core.errors import BookendError, nearest
from bookend_lint.facts.archive import archive
from bookend_lint.facts.entries import read_line, read_text
from bookend_lint.facts.fact import Fact
from bookend_lint.facts.lists import add_item, skeleton, take
from bookend_lint.facts.reading import read_entries
from bookend_lint.markdown.blocks import Edit
from bookend_lint.markdown.document import Document
from bookend_lint.markdown.roles import Role
from bookend_lint.text.likeness import repeats
from bookend_lint.text.wording import excerpt
from bookend_lint.text.words import name_key
from bookend_lint.workspace.editor import Editor
from bookend_lint.writing.locating import rows_of_fact

DEFAULT_SECTION = "context"


class AlreadyThereError(BookendError):
    """A file has an entry that means the same."""


def open_memory(editor: Editor) -> Document:
    """MEMORY.md, with its title and sections if it was blank."""
    config = editor.workspace.config
    memory = editor.open(config.paths.memory)
    sections = () if config.preset.adopted else config.sections.of_memory.values()
    editor.replace(memory, skeleton(memory, "Long-Term Memory", sections))
    return editor.read(memory.path)


def add_to_memory(editor: Editor, text: str, section: str | None) -> str:
    """Returns the path of the file that took it, since a layout may keep preferences apart."""
    config = editor.workspace.config
    names = section_names(editor, section or DEFAULT_SECTION)
    if config.preset.preferences and names == config.sections.preferences:
        memory = editor.open(config.preset.preferences)
    else:
        memory = open_memory(editor)
    refuse_duplicate(editor, memory, text)
    editor.replace(memory, add_item(memory, names, text))
    return memory.path


def can_be_replaced_in_place(fact: Fact) -> bool:
    return fact.role in (Role.MEMORY, Role.TOPIC, Role.PERSONA) and not fact.text.startswith("|")


def replace_in_place(editor: Editor, old: Fact, text: str) -> str:
    """Give an entry's place to new text, and move it to the archive. Returns its text."""
    document = editor.open(old.path)
    refuse_duplicate(editor, document, text, but=old)
    rows = rows_of_fact(document, old, editor.workspace)
    moved = take(document, rows)
    archive(editor, moved, successor=text)
    line = read_line(document.lines[rows.start]).marker + text
    editor.replace(document, document.edited([Edit(rows.start, rows.stop, [line])]))
    return " ".join([moved.text, *moved.below])


def known_section(editor: Editor, given: str) -> Sequence[str] | None:
    """The headings of the one of the five sections that has this key or heading."""
    for key, names in editor.workspace.config.sections.of_memory.items():
        if name_key(given) in map(name_key, (key, key.removesuffix("s"), *names)):
            return names
    return None


def section_names(editor: Editor, given: str) -> Sequence[str]:
    """The headings of one of the five sections, or any other heading that MEMORY.md has."""
    config = editor.workspace.config
    names = known_section(editor, given)
    if names:
        return names
    if editor.read(config.paths.memory).section([given]):
        return [given]
    guess = nearest(given.lower(), config.sections.of_memory)
    raise BookendError(f"{config.paths.memory} has no section `{given}`. Did you mean `{guess}`?")


def refuse_duplicate(editor: Editor, document: Document, text: str, but: Fact | None = None) -> None:
    others = []
    for entry in read_entries(document, editor.workspace):
        if not entry.depth and (but is None or entry.row != but.row):
            others.append(entry)
    same = dict(repeats([*(entry.text for entry in others), read_text(text).text])).get(len(others))
    if same is not None:
        raise AlreadyThereError(
            f'{others[same].place} says that already: "{excerpt(others[same].text, 100)}". '
            "To reword it, give its words to --replaces."
        )
