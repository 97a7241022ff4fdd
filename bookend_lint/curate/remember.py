"""Remembering: all that is asked for, or nothing."""

from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.curate.adding import (
    AlreadyThereError,
    add_to_topic,
    can_be_replaced_in_place,
    find_duplicate,
    has_hard_limit,
    is_overfull,
    keep,
    move_to_topic,
    open_memory,
    topic_path,
)
from bookend_lint.curate.curated import Curated, memory_budget
from bookend_lint.facts import Kind, NewEntry, budget, with_fresh_review
from bookend_lint.markdown import Role
from bookend_lint.text.placeholders import is_placeholder
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Editor, Workspace
from bookend_lint.writing import GivenText, find_fact, retire, write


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
    entry = given.lasting_item(given.line(text)) if text else ""
    if text and is_placeholder(entry):
        raise BookendError(f'"{entry}" would be read as an empty place. Say what to remember.')
    path = None if topic is None else topic_path(workspace, topic)
    request = _Request(entry, section, replaces, path, move, reviewed)
    news = [NewEntry(Kind.DECISION, entry)] if entry else []
    curated, (remarks, related) = write(
        workspace, lambda editor: _carry_out(editor, given, request), given, news
    )
    return curated._replace(remarks=remarks, related=related)


def _carry_out(editor: Editor, given: GivenText, request: _Request) -> Curated:
    workspace = editor.workspace
    paths = workspace.config.paths
    memory = editor.open(paths.memory)
    if request.reviewed and not memory.file.format.is_markdown:
        raise BookendError(f"{memory.path} holds only entries, so it cannot be marked as reviewed.")
    path, done, archive = request.topic or paths.memory, [], None
    if request.move and request.topic:
        fact = find_fact(workspace, request.move, paths.memory, only_current=True).fact
        path = move_to_topic(editor, given, request.topic, fact)
        done.append(f'took "{excerpt(fact.text)}" from {paths.memory}')
    elif request.text and request.replaces is not None:
        path, old_text, archive = _replace(editor, given, request, request.replaces)
        done.append(f'replaced all of "{excerpt(old_text, 1_000)}", which is now in {archive}')
    elif request.text:
        path = _add(editor, given, request)
        done.append("has the entry already" if given.repeats else "added the entry")
    # An index's line for a topic may go past a limit, or a full file could never be relieved.
    if request.text and not request.topic:
        refuse_if_overfull(editor)
    if request.reviewed:
        memory = open_memory(editor)
        editor.replace(memory, with_fresh_review(memory, workspace))
        done.append(f"marked as reviewed on {workspace.clock.today}")
    return Curated(path, "; ".join(done), memory_budget(editor, path), archive)


def _add(editor: Editor, given: GivenText, request: _Request) -> str:
    """Returns the path of the file that took the entry."""
    if not request.topic:
        return keep(editor, given, request.text, request.section)
    return add_to_topic(editor, given, request.topic, request.text, request.section)


def _replace(editor: Editor, given: GivenText, request: _Request, name: str) -> tuple[str, str, str]:
    """Returns the path that the new entry has, and the text and the path of the old one."""
    found = find_fact(editor.workspace, name)
    old = found.fact
    for remark in found.remarks():
        given.remark(remark)
    before = editor.read(old.path)
    stays = not request.section and request.topic in (None, old.path, before.file.part_of)
    in_place = can_be_replaced_in_place(old) and stays
    if in_place and old.role is Role.MEMORY and not has_hard_limit(editor.workspace):
        reworded = before.with_text(before.text.replace(old.text, request.text, 1))
        in_place = not is_overfull(editor.workspace, before, reworded)
    old_text, archive = retire(editor, found.copies, request.text, in_place=in_place)
    if not in_place:
        return _add(editor, given, request), old_text, archive
    same = find_duplicate(editor.workspace, before, editor.read(old.path))
    if same:
        raise AlreadyThereError(same)
    return old.path, old_text, archive


def refuse_if_overfull(editor: Editor) -> None:
    """Refuse changes that take a file past the hard limit of its host, or further past it."""
    workspace = editor.workspace
    if not has_hard_limit(workspace):
        return
    for path in filter(None, (workspace.config.paths.memory, workspace.config.preset.preferences)):
        after = editor.read(path)
        if is_overfull(workspace, workspace.read(path), after):
            raise BookendError(
                f"{path} would have {budget(after, workspace.config.limits)}, so nothing was written.\n"
                "Make room with `bookend forget WORDS`, or join two entries with --replaces."
            )
