"""After a write: the facts that the new text may have outdated. Bookend names them; the assistant decides."""

import datetime
import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.facts import Fact, Kind, NewEntry, items, read_entries, read_link, with_line_dates
from bookend_lint.history import Source
from bookend_lint.markdown import Role
from bookend_lint.search import FILES_FOR_A_WRITE, Index, consult, related, speaks_of_change
from bookend_lint.text.likeness import SameMeaning, same_words
from bookend_lint.workspace import Workspace
from bookend_lint.writing.locating import matching

_MOST = 3
_MOST_ENTRIES_COMPARED = 20
_WORDS_QUOTED = 40


class Related(NamedTuple):
    """A current fact, and the command that would `retire` it."""

    path: str
    line: int
    date: datetime.date | None
    text: str
    retire: str


def find_related(
    workspace: Workspace, written: Sequence[NewEntry], but: Sequence[str]
) -> tuple[list[Related], bool]:
    """Return up to three facts, best first, and whether every file was searched.

    `but` has the text of anything else that the same call wrote.
    """
    news = [entry for entry in written if _may_outdate(entry)][:_MOST_ENTRIES_COMPARED]
    news.sort(key=lambda entry: entry.kind is not Kind.DECISION)
    own_words = {same_words(read_link(text).says) for text in (*but, *(entry.text for entry in written))}

    def nearest(index: Index) -> tuple[list[Fact], bool]:
        ranked: list[tuple[int, Fact]] = []
        for entry in news:
            only_if_change = entry.kind is not Kind.DECISION
            facts = related(index, read_link(entry.text).says, only_if_change=only_if_change, but=own_words)
            ranked += enumerate(facts)
        ranked.sort(key=lambda pair: pair[0])  # each entry's best comes before any entry's second
        return list(dict.fromkeys(fact for _, fact in ranked))[:_MOST], index.is_complete

    if not news:
        return [], True
    facts, is_complete = consult(Source.on_disk(workspace), nearest, FILES_FOR_A_WRITE)
    return [_described(workspace, fact) for fact in with_line_dates(workspace, facts)], is_complete


def related_lines(found: Sequence[Related]) -> list[str]:
    if not found:
        return []
    lines = ["Related, and still counted as current. If one no longer holds, run its command:"]
    for one in found:
        when = f" ({one.date})" if one.date else ""
        lines.append(f"- {one.path}:{one.line}{when}: {one.retire}")
    return lines


def copies_left(workspace: Workspace, text: str) -> list[str]:
    """A remark for each entry of MEMORY.md, the state or a topic file that still says what was retired."""
    retired: SameMeaning[None] = SameMeaning()
    retired.add(text, None)
    remarks = []
    with suppress(BookendError, OSError):  # it is retired by now, whatever is wrong with another file
        source = Source.on_disk(workspace)
        for file in source.other_than_notes():
            if file.role not in (Role.MEMORY, Role.STATE, Role.TOPIC) or file.day:
                continue
            for fact in read_entries(source.read_uncached(file.path), workspace):
                if retired.has(fact.says):
                    command = _forget_command(workspace, fact)
                    remarks.append(f"{fact.place} still has the old entry. Remove it: {command}")
    return remarks


def _forget_command(workspace: Workspace, fact: Fact) -> str:
    """The command that retires this fact and no other."""
    words = " ".join(fact.says.split()[:_WORDS_QUOTED])
    command = ["bookend", "forget"]
    memory = workspace.read(workspace.config.paths.memory)
    if fact.path != memory.path and matching(words, items(memory.blocks), lambda item: item.text):
        command += ["--in", fact.path]
    if words.startswith("-"):
        command.append("--")
    if "'" in words and not re.search(r'["$`\\!]', words):
        return f'{shlex.join(command)} "{words}"'  # easier to read than shlex's way with an apostrophe
    return shlex.join([*command, words])


def _may_outdate(entry: NewEntry) -> bool:
    """Whether it is worth opening the index for."""
    if entry.kind is Kind.QUESTION:
        return False
    return entry.kind is Kind.DECISION or speaks_of_change(read_link(entry.text).says)


def _described(workspace: Workspace, fact: Fact) -> Related:
    return Related(fact.path, fact.row + 1, fact.day, fact.says, _forget_command(workspace, fact))
