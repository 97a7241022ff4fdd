"""Topic files: memory that is read when it is needed. MEMORY.md keeps one pointer to each."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from bookend_lint.core.errors import BookendError
from bookend_lint.curate.adding import (
    DEFAULT_SECTION,
    add_to_memory,
    known_section,
    open_memory,
    refuse_duplicate,
    section_names,
)
from bookend_lint.facts.fact import Fact
from bookend_lint.facts.lists import Moved, add_item, remove_rows, skeleton, take
from bookend_lint.facts.reading.typed_topics import OUR_DESCRIPTION
from bookend_lint.markdown.blocks import Edit
from bookend_lint.markdown.roles import Role
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.config import Sections
from bookend_lint.workspace.editor import Editor
from bookend_lint.workspace.workspace import Workspace
from bookend_lint.writing.locating import rows_of_fact

_NAME_PART = r"\w[\w.+-]{0,79}"
_FILE_NAME = r"\w[\w.+/-]*\.md"
_NAME = rf"{_NAME_PART}(?:/{_NAME_PART}){{0,3}}"


def topic_path(workspace: Workspace, name: str) -> str:
    """The file of a topic. One that exists keeps its spelling, so "Acme" and "acme" are one topic."""
    memory = workspace.layout.classify(workspace.config.paths.memory)
    if not memory.format.is_markdown:
        raise BookendError(f"this layout has no topic files. Leave --topic out to use {memory.path}.")
    folder = workspace.layout.topics
    stem = "-".join(name.removeprefix(f"{folder}/").removesuffix(".md").split())
    path = workspace.layout.topic_path(f"{stem}.md")
    if not re.fullmatch(_NAME, stem) or workspace.layout.classify(path).role is not Role.TOPIC:
        raise BookendError(
            f'"{excerpt(name)}" cannot name a topic file. Use a few words, such as "suppliers".'
        )
    file = workspace.root / path
    for other in file.parent.glob("*.md"):
        if other.name.casefold() == file.name.casefold() and not file.exists():
            return path.removesuffix(file.name) + other.name
    return path


def keep(editor: Editor, text: str, section: str | None) -> str:
    """Add an entry to MEMORY.md or, where that is an index, to its section's topic file. Returns the path."""
    workspace = editor.workspace
    names = section_names(editor, section or DEFAULT_SECTION)
    if not workspace.config.preset.is_index or editor.read(workspace.config.paths.memory).section(names):
        return add_to_memory(editor, text, section)
    path = topic_path(workspace, names[0].lower())
    add_to_topic(editor, path, text, section)
    return path


def add_to_topic(editor: Editor, path: str, text: str, section: str | None) -> None:
    refuse_duplicate(editor, editor.read(path), text)
    names: Sequence[str] = ()
    if section:
        names = known_section(editor, section) or [section]
    _add(editor, path, Moved(text), names)
    _point_to(editor, path)


def move_to_topic(editor: Editor, path: str, fact: Fact) -> None:
    """Move an entry of MEMORY.md unchanged, under the heading that it had."""
    memory = open_memory(editor)
    rows = rows_of_fact(memory, fact, editor.workspace)
    if path.removeprefix(f"{editor.workspace.layout.topics}/") in fact.text:
        raise BookendError(f"{fact.place} is the pointer to {path}, and stays. Name another entry.")
    _add(editor, path, take(memory, rows), fact.context[-1:])
    editor.replace(memory, remove_rows(memory, [rows]))
    _point_to(editor, path)


def _add(editor: Editor, path: str, item: Moved, names: Sequence[str]) -> None:
    topic = editor.open(path)
    config = editor.workspace.config
    started = skeleton(topic, _title(path), ())
    if config.preset.is_index and not topic.text.strip():
        started = started.edited([Edit(0, 0, _front_matter(path, names, config.sections))])
    editor.replace(topic, add_item(started, names, item.text, item.below))


def _front_matter(path: str, names: Sequence[str], sections: Sections) -> list[str]:
    """What an auto memory says of each topic file."""
    is_feedback = names in (sections.preferences, sections.patterns, sections.anti_patterns)
    return [
        "---",
        f"name: {PurePosixPath(path).stem}",
        f"description: {_description(path)}",
        f"type: {'feedback' if is_feedback else 'project'}",
        "---",
        "",
    ]


def _point_to(editor: Editor, path: str) -> None:
    memory = open_memory(editor)
    if editor.workspace.config.preset.is_index:
        link = path.removeprefix(f"{editor.workspace.layout.topics}/")
        if link not in re.findall(_FILE_NAME, memory.text):
            editor.replace(memory, add_item(memory, (), f"[{_title(path)}]({link}) — {_description(path)}"))
    elif path not in memory.text:
        pointer = f"{_title(path)}: see `{path}`"
        editor.replace(memory, add_item(memory, section_names(editor, DEFAULT_SECTION), pointer))


def _description(path: str) -> str:
    return f"{OUR_DESCRIPTION} {_title(path).lower()}"


def _title(path: str) -> str:
    words = path.rpartition("/")[2].removesuffix(".md").replace("-", " ")
    return words[0].upper() + words[1:]
