"""Remembering: all that is asked for, or nothing."""

from bookend_lint.core.errors import BookendError
from bookend_lint.curate import adding
from bookend_lint.curate.curated import Curated, memory_budget
from bookend_lint.curate.forget import retire
from bookend_lint.facts import Kind, NewEntry, with_fresh_review
from bookend_lint.markdown import Role
from bookend_lint.text.placeholders import is_placeholder
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Editor, Workspace
from bookend_lint.writing import GivenText, find_fact, write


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
    topic = None if topic is None else adding.topic_path(workspace, topic)

    def change(editor: Editor) -> Curated:
        memory = editor.open(workspace.config.paths.memory)
        if reviewed and not memory.file.format.is_markdown:
            raise BookendError(f"{memory.path} holds only entries, so it cannot be marked as reviewed.")
        path, done, archive = topic or memory.path, [], None
        if move and topic:
            fact = find_fact(editor.workspace, move, memory.path, only_current=True).fact
            path = adding.move_to_topic(editor, given, topic, fact)
            done.append(f'took "{excerpt(fact.text)}" from {memory.path}')
        elif entry and replaces is not None:
            path, old_text, archive = _replace(editor, given, replaces, entry, section, topic)
            done.append(f'replaced all of "{excerpt(old_text, 1_000)}", which is now in {archive}')
        elif entry:
            path = adding.keep(editor, given, entry, section, topic)
            done.append("has the entry already" if given.repeats else "added the entry")
        # An index's line for a topic may go past a limit, or a full file could never be relieved.
        if entry and not topic:
            adding.refuse_if_overfull(editor)
        if reviewed:
            memory = adding.open_memory(editor)
            editor.replace(memory, with_fresh_review(memory, editor.workspace))
            done.append(f"marked as reviewed on {editor.workspace.clock.today}")
        return Curated(path, "; ".join(done), memory_budget(editor, path), archive)

    curated, advice = write(workspace, change, given, [NewEntry(Kind.DECISION, entry)] if entry else [])
    return curated._replace(remarks=advice.remarks, related=advice.related)


def _replace(
    editor: Editor, given: GivenText, name: str, text: str, section: str | None, topic: str | None
) -> tuple[str, str, str]:
    """Returns the path that the new entry has, and the text and the path of the old one."""
    workspace = editor.workspace
    found = find_fact(workspace, name)
    old = found.fact
    for remark in found.remarks():
        given.remark(remark)
    before = editor.read(old.path)
    is_an_item = old.role in (Role.MEMORY, Role.TOPIC, Role.PERSONA) and not old.is_table_row
    in_place = is_an_item and not section and topic in (None, old.path, before.file.part_of)
    if in_place and old.role is Role.MEMORY and not adding.has_hard_limit(workspace):
        reworded = before.with_text(before.text.replace(old.text, text, 1))
        in_place = not adding.is_overfull(workspace, before, reworded)
    old_text, archive = retire(editor, found.copies, text, in_place=in_place)
    if not in_place:
        return adding.keep(editor, given, text, section, topic), old_text, archive
    same = adding.find_duplicate(workspace, before, editor.read(old.path))
    if same:
        raise adding.AlreadyThereError(same)
    return old.path, old_text, archive
