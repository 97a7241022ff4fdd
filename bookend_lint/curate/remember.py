"""Remembering: all that is asked for, or nothing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.curate.adding import (
    add_to_topic,
    can_be_replaced_in_place,
    keep,
    move_to_topic,
    open_memory,
    replace_in_place,
    topic_path,
)
from bookend_lint.curate.curated import Curated, memory_budget
from bookend_lint.facts import Fact, Kind, NewEntry, Resolver, budget, read_entries, with_fresh_review
from bookend_lint.history import Source
from bookend_lint.markdown import Document
from bookend_lint.search import FILES_FOR_A_WRITE, consult
from bookend_lint.text.likeness import repeats
from bookend_lint.text.placeholders import is_placeholder
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Editor, Workspace
from bookend_lint.writing import GivenText, find_fact, retire, write

_MOST_NAMED = 4


class _Request(NamedTuple):
    text: str
    section: str | None
    replaces: str | None
    topic: str | None  # its path
    move: str | None
    reviewed: bool


def remember(
    workspace: Workspace,
    text: str = "",
    *,
    section: str | None = None,
    replaces: str | None = None,
    topic: str | None = None,
    move: str | None = None,
    reviewed: bool = False,
    verbatim: bool = False,
) -> Curated:
    """Keep `text`, or `move` an entry to a `topic`, and mark the file as `reviewed` if that is asked for.

    A correction takes the place of the entry that it `replaces`, unless it is given a section or a topic.
    """
    if move is not None and (text or topic is None or replaces is not None):
        raise BookendError("--move takes the words of one entry and --topic NAME, and no other text.")
    if not (text or move or reviewed):
        raise BookendError("give the TEXT to remember, or --reviewed.")
    given = GivenText(workspace, verbatim=verbatim)
    entry = given.item(given.line(text)) if text else ""
    if text and is_placeholder(entry):
        raise BookendError(f'"{entry}" would be read as an empty place. Say what to remember.')
    path = None if topic is None else topic_path(workspace, topic)
    request = _Request(entry, section, replaces, path, move, reviewed)
    news = [NewEntry(Kind.DECISION, entry)] if entry else []
    curated, (remarks, related) = write(workspace, lambda editor: _carry_out(editor, request), given, news)
    if entry:
        with suppress(BookendError, OSError):  # the entry is safe by now, whatever is wrong with another file
            remarks += _if_replaced(workspace, curated.path, entry)
    return curated._replace(remarks=remarks, related=related)


def _carry_out(editor: Editor, request: _Request) -> Curated:
    workspace = editor.workspace
    paths = workspace.config.paths
    memory = editor.open(paths.memory)
    if request.reviewed and not memory.file.format.is_markdown:
        raise BookendError(f"{memory.path} holds only entries, so it cannot be marked as reviewed.")
    path, done, archive = request.topic or paths.memory, [], None
    if request.move and request.topic:
        fact = find_fact(workspace, request.move, paths.memory)
        move_to_topic(editor, request.topic, fact)
        done.append(f'took "{excerpt(fact.text)}" from {paths.memory}')
    elif request.text and request.replaces is not None:
        path, old_text = _replace(editor, request, request.replaces)
        archive = paths.archive
        done.append(f'replaced all of "{excerpt(old_text, 1_000)}", which is now in {archive}')
    elif request.text:
        path = _add(editor, request)
        done.append("added the entry")
    # A topic's pointer may go past a limit, or a full file could never be relieved.
    if request.text and not request.topic:
        refuse_if_overfull(editor)
    if request.reviewed:
        memory = open_memory(editor)
        editor.replace(memory, with_fresh_review(memory, workspace))
        done.append(f"marked as reviewed on {workspace.clock.today}")
    return Curated(path, "; ".join(done), memory_budget(editor, path), archive)


def _add(editor: Editor, request: _Request) -> str:
    """Returns the path of the file that took the entry."""
    if not request.topic:
        return keep(editor, request.text, request.section)
    add_to_topic(editor, request.topic, request.text, request.section)
    return request.topic


def _replace(editor: Editor, request: _Request, words: str) -> tuple[str, str]:
    """Returns the path that the new entry has, and the text of the old one."""
    old = find_fact(editor.workspace, words)
    if can_be_replaced_in_place(old) and not request.section and request.topic in (None, old.path):
        return old.path, replace_in_place(editor, old, request.text)
    old_text = retire(editor, old, successor=request.text)
    return _add(editor, request), old_text


def _if_replaced(workspace: Workspace, path: str, text: str) -> Iterator[str]:
    """Say so if the briefing will leave the new entry out, because an earlier one retired its words."""
    document = workspace.read(path)
    new = [fact for fact in read_entries(document, workspace) if document.lines[fact.row].endswith(text)]
    source = Source.on_disk(workspace)
    resolver = consult(source, lambda index: index.resolver, FILES_FOR_A_WRITE)
    for resolution in map(resolver.resolve, new):
        if resolution.by:
            yield (
                f"This does not count as current, since {resolution.by.place} replaced it with "
                f'"{excerpt(resolution.successor, 200)}". If it holds again, run `bookend note` with '
                "this text and `--replaces` with those words."
            )


def refuse_if_overfull(editor: Editor) -> None:
    """Refuse changes that take MEMORY.md or the preferences past a limit, or further past one."""
    config = editor.workspace.config
    for path in filter(None, (config.paths.memory, config.preset.preferences)):
        _refuse_growth(editor, editor.workspace.read(path))


def _refuse_growth(editor: Editor, before: Document) -> None:
    workspace = editor.workspace
    was = budget(before, workspace.config.limits)
    would = budget(editor.read(before.path), workspace.config.limits)
    if would.lines <= max(was.lines, would.max_lines) and would.chars <= max(was.chars, would.max_chars):
        return
    entries = [entry for entry in read_entries(before, workspace) if not entry.depth]
    lines = [f"{before.path} would have {would}, so nothing was written."]
    if not before.file.format.is_markdown:
        lines.append("Make room with `bookend forget WORDS`, or join two entries with --replaces.")
    else:
        lines.append(
            "Add --topic NAME to keep this in a topic file, or make room with "
            "`bookend remember --move WORDS --topic NAME`."
        )
    spent = list(_spent(entries, Resolver(entries, workspace.clock.today)))
    if spent:
        lines += ["These can go with `bookend forget WORDS`:", *spent[:_MOST_NAMED]]
    raise BookendError("\n".join(lines))


def _spent(entries: Sequence[Fact], resolver: Resolver) -> Iterator[str]:
    repeated = dict(repeats(entry.text for entry in entries))
    for position, entry in enumerate(entries):
        why = "a repeat" if position in repeated else resolver.resolve(entry).status
        if position in repeated or not resolver.is_current(entry):
            yield f"  line {entry.row + 1} ({why}): {excerpt(entry.text, 80)}"
