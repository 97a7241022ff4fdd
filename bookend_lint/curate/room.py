"""Keeping MEMORY.md within its limits, and saying how to make room without forgetting anything."""

from collections.abc import Iterator, Sequence

from bookend_lint.core.errors import BookendError
from bookend_lint.facts.budget import budget
from bookend_lint.facts.fact import Fact
from bookend_lint.facts.reading import read_entries
from bookend_lint.facts.status import Resolver
from bookend_lint.markdown.document import Document
from bookend_lint.markdown.roles import Format
from bookend_lint.text.likeness import repeats
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.editor import Editor

_MOST_NAMED = 4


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
    if before.file.format is Format.SEPARATED:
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
