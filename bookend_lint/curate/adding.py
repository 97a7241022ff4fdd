"""Adding an entry to MEMORY.md, or to a topic file to which MEMORY.md then points."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

from bookend_lint import facts
from bookend_lint.core.errors import BookendError, nearest
from bookend_lint.curate.curated import rewrite, rows_of_fact
from bookend_lint.facts import Fact, Moved
from bookend_lint.history import Source
from bookend_lint.markdown import Document, Edit, MemoryFile, Role
from bookend_lint.search import consult
from bookend_lint.text.wording import excerpt
from bookend_lint.text.words import name_key
from bookend_lint.workspace import Editor, Sections, Workspace
from bookend_lint.writing import GivenText

DEFAULT_SECTION = "context"

_NAME_PART = r"\w[\w.+-]{0,79}"
_FILE_NAME = r"\w[\w.+/-]*\.md"
_NAME = rf"{_NAME_PART}(?:/{_NAME_PART}){{0,3}}"


class AlreadyThereError(BookendError):
    """A file has that fact already."""

    def __init__(self, same: Fact) -> None:
        super().__init__(
            f'{same.place} says that already: "{excerpt(same.text, 100)}". '
            f"To reword it, add --replaces {same.id}."
        )


def keep(editor: Editor, given: GivenText, text: str, section: str | None, topic: str | None = None) -> str:
    """Add an entry to the file at `topic`, or else to MEMORY.md. Returns the path of the file that took it.

    It goes elsewhere if MEMORY.md is only an index, if it is full, or if the layout keeps preferences apart.
    """
    workspace, config = editor.workspace, editor.workspace.config
    if topic:
        return _add_to_topic(editor, given, topic, text, section)
    names = _section_names(editor, section or DEFAULT_SECTION)
    if config.team:
        return _share(editor, given, config.paths.memory, Moved(text), names)
    if config.preset.is_index and not editor.read(config.paths.memory).section(names):
        return _add_to_topic(editor, given, topic_path(workspace, names[0].lower()), text, section)
    if config.preset.preferences and names == config.sections.preferences:
        memory = editor.open(config.preset.preferences)
    else:
        memory = open_memory(editor)
    longer = facts.add_item(memory, names, text)
    overflows = not has_hard_limit(workspace) and is_overfull(workspace, memory, longer)
    if overflows and find_duplicate(workspace, memory, longer) is None:
        path = _add_to_topic(editor, given, workspace.layout.overflow, text, section or DEFAULT_SECTION)
        given.remark(f"{memory.path} is full, so {path} has it. The briefing gives both.")
        return path
    _add_once(editor, given, memory, longer)
    return memory.path


def _add_to_topic(editor: Editor, given: GivenText, path: str, text: str, section: str | None) -> str:
    names = (known_section(editor, section) or [section]) if section else ()
    if editor.workspace.config.team:
        return _share(editor, given, path, Moved(text), names)
    _add_once(editor, given, editor.open(path), _with_item(editor, path, Moved(text), names))
    _point_to(editor, path)
    return path


def move_to_topic(editor: Editor, given: GivenText, path: str, fact: Fact) -> str:
    """Move an entry of MEMORY.md unchanged, under the heading that it had. Returns its new path."""
    memory = editor.open(fact.path)
    rows = rows_of_fact(memory, fact, editor.workspace)
    if path.removeprefix(f"{editor.workspace.layout.topics}/") in fact.text:
        raise BookendError(f"{fact.place} is the pointer to {path}, and stays. Name another entry.")
    item, names = facts.take(memory, rows), fact.context[-1:]
    if editor.workspace.config.team:
        path = _share(editor, given, path, item, names)
        rewrite(editor, memory, facts.remove_rows(memory, [rows]))
        return path
    editor.replace(editor.open(path), _with_item(editor, path, item, names))
    editor.replace(memory, facts.remove_rows(memory, [rows]))
    _point_to(editor, path)
    return path


def open_memory(editor: Editor) -> Document:
    """MEMORY.md, with its title and sections if it was blank."""
    config = editor.workspace.config
    memory = editor.open(config.paths.memory)
    sections = () if config.preset.adopted else config.sections.of_memory.values()
    editor.replace(memory, facts.skeleton(memory, "Long-Term Memory", sections))
    return editor.read(memory.path)


def has_hard_limit(workspace: Workspace) -> bool:
    """Whether the layout's own host reads no fact that MEMORY.md does not hold or list."""
    memory = workspace.layout.classify(workspace.config.paths.memory)
    return workspace.config.preset.is_index or not memory.format.is_markdown


def is_overfull(workspace: Workspace, before: Document, after: Document) -> bool:
    """Whether a change takes a file past a limit, or further past one."""
    was, would = facts.budget(before, workspace.config.limits), facts.budget(after, workspace.config.limits)
    return would.lines > max(was.lines, would.max_lines) or would.chars > max(was.chars, would.max_chars)


def refuse_if_overfull(editor: Editor) -> None:
    """Refuse changes that take a file past the hard limit of its host, or further past it."""
    workspace = editor.workspace
    if not has_hard_limit(workspace):
        return
    for path in filter(None, (workspace.config.paths.memory, workspace.config.preset.preferences)):
        after = editor.read(path)
        if is_overfull(workspace, workspace.read(path), after):
            raise BookendError(
                f"{path} would have {facts.budget(after, workspace.config.limits)}, so nothing was written.\n"
                "Make room with `bookend forget WORDS`, or join two entries with --replaces."
            )


def known_section(editor: Editor, given: str) -> Sequence[str] | None:
    """The headings of the one of the five sections that has this key or heading."""
    for key, names in editor.workspace.config.sections.of_memory.items():
        if name_key(given) in map(name_key, (key, key.removesuffix("s"), *names)):
            return names
    return None


def _section_names(editor: Editor, given: str) -> Sequence[str]:
    """The headings of one of the five sections, or any other heading that MEMORY.md has."""
    config = editor.workspace.config
    names = known_section(editor, given)
    if names:
        return names
    if editor.read(config.paths.memory).section([given]):
        return [given]
    guess = nearest(given.lower(), config.sections.of_memory)
    raise BookendError(f"{config.paths.memory} has no section `{given}`. Did you mean `{guess}`?")


def find_duplicate(workspace: Workspace, before: Document, after: Document) -> Fact | None:
    """The entry of a file that is the same fact as one that a change adds."""
    entries = facts.read_entries(before, workspace)
    added = Counter(entry.key for entry in facts.read_entries(after, workspace))
    added -= Counter(entry.key for entry in entries)
    return next((entry for entry in entries if entry.key in added), None)


def _add_once(editor: Editor, given: GivenText, before: Document, after: Document) -> None:
    same = find_duplicate(editor.workspace, before, after)
    if same is None:
        editor.replace(before, after)
    else:
        _refuse_unless_retired(editor, given, same)


def _refuse_unless_retired(editor: Editor, given: GivenText, same: Fact) -> None:
    """A fact that is still in its file needs no second line. If it was retired, it now holds again."""
    if not consult(Source.on_disk(editor.workspace), lambda index: index.resolver.retirement(same.quote)):
        raise AlreadyThereError(same)
    given.repeats.append(same)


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


def alone(item: Moved, names: Sequence[str]) -> Document:
    """What an entry file holds: one item, under the heading of its section."""
    return facts.add_item(Document(MemoryFile("", Role.TOPIC), b""), names, *item)


def _share(editor: Editor, given: GivenText, whole: str, item: Moved, names: Sequence[str]) -> str:
    """Give a team's new fact an entry file, unless the `whole` or one of its parts has it."""
    workspace = editor.workspace
    new = Document(workspace.layout.classify(whole), alone(item, names).data)
    keys = {entry.key for entry in facts.read_entries(new, workspace) if not entry.depth}
    for part in map(editor.read, Source.on_disk(workspace).with_parts(whole)):
        for same in facts.read_entries(part, workspace):
            if same.key in keys:
                _refuse_unless_retired(editor, given, same)
                return same.path
    return editor.add_entry_file(whole, new.lines)


def _with_item(editor: Editor, path: str, item: Moved, names: Sequence[str]) -> Document:
    topic = editor.open(path)
    config = editor.workspace.config
    started = facts.skeleton(topic, _title(path), ())
    if config.preset.is_index and not topic.text.strip():
        started = started.edited([Edit(0, 0, _front_matter(path, names, config.sections))])
    return facts.add_item(started, names, item.text, item.below)


def _front_matter(path: str, names: Sequence[str], sections: Sections) -> list[str]:
    """What an auto memory says of each topic file."""
    is_feedback = names in (sections.preferences, sections.patterns, sections.anti_patterns)
    name, kind = PurePosixPath(path).stem, "feedback" if is_feedback else "project"
    return ["---", f"name: {name}", f"description: {_description(path)}", f"type: {kind}", "---", ""]


def _point_to(editor: Editor, path: str) -> None:
    memory = open_memory(editor)
    if editor.workspace.config.preset.is_index:
        link = path.removeprefix(f"{editor.workspace.layout.topics}/")
        if link not in re.findall(_FILE_NAME, memory.text):
            pointer = f"[{_title(path)}]({link}) — {_description(path)}"
            editor.replace(memory, facts.add_item(memory, (), pointer))
    elif path not in memory.text:
        pointer = f"{_title(path)}: see `{path}`"
        longer = facts.add_item(memory, _section_names(editor, DEFAULT_SECTION), pointer)
        if not is_overfull(editor.workspace, memory, longer):  # the briefing needs no pointer
            editor.replace(memory, longer)


def _description(path: str) -> str:
    return f"{facts.OUR_DESCRIPTION} {_title(path).lower()}"


def _title(path: str) -> str:
    words = path.rpartition("/")[2].removesuffix(".md").replace("-", " ")
    return words[0].upper() + words[1:]
