"""After a write: the facts that the new text may have outdated. Bookend names them; the assistant decides."""

import datetime
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from bookend_lint import facts, search
from bookend_lint.facts import Fact, Kind, NewEntry
from bookend_lint.history import Source
from bookend_lint.search import Index
from bookend_lint.text.likeness import same_words
from bookend_lint.text.nearness import closest
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Workspace
from bookend_lint.writing.locating import listed

_MOST_ENTRIES_COMPARED = 20
_JUST_NOW = datetime.timedelta(hours=1)
_INCOMPLETE = "Related entries may be incomplete: the older notes are not indexed yet."


class Related(NamedTuple):
    """A current fact, and the command that would `retire` it."""

    id: str
    path: str
    line: int
    date: datetime.date | None
    text: str
    retire: str


def find_related(
    workspace: Workspace, news: Sequence[NewEntry], stated: Sequence[Fact]
) -> tuple[list[Related], str]:
    """The facts, best first, and a sentence if some may be missing. `stated` is all that was written."""
    news = [entry for entry in news if _may_outdate(entry)][:_MOST_ENTRIES_COMPARED]
    if not news:
        return [], ""
    if search.why_no_search():
        return [], search.why_no_search()
    news.sort(key=lambda entry: entry.kind is not Kind.DECISION)
    subjects = {fact.says: fact.subject for fact in stated}
    just_written = {fact.key.words for fact in stated} | _written_just_now(workspace)

    def is_new(fact: Fact) -> bool:
        return fact.key.words in just_written or facts.age_of(fact, workspace.clock) < _JUST_NOW

    def nearest(index: Index) -> tuple[list[Fact], bool]:
        found = []
        for entry in news:
            text = facts.read_link(entry.text).says
            found.append(search.related(index, text, subjects.get(text, ()), but=is_new))
        in_turns = filter(None, chain.from_iterable(zip_longest(*found)))  # each entry's best comes first
        return list(dict.fromkeys(in_turns))[: search.MOST_RELATED], not index.unread

    best, is_complete = search.consult(Source.on_disk(workspace), nearest, search.FOR_A_WRITE)
    return list(map(_described, facts.with_origins(workspace, best))), "" if is_complete else _INCOMPLETE


def related_lines(found: Sequence[Related]) -> list[str]:
    if not found:
        return []
    command = found[0].retire.replace(found[0].id, "ID")
    lines = [f"Related, and still current. Only if one no longer holds, run `{command}`:"]
    for one in found:
        when = f" ({one.date})" if one.date else ""
        lines.append(f"- [{one.id}] {one.path}:{one.line}{when}: {excerpt(one.text, 300)}")
    return lines


def near_twins(workspace: Workspace, stated: Sequence[Fact], but: Sequence[Related]) -> Iterator[str]:
    """A remark for each new entry of a curated file that is nearly the same as another there."""
    paths = {fact.path for fact in stated}
    for new in stated:
        is_a_pointer = any(path in new.text for path in paths - {new.path})  # those are all alike
        if is_a_pointer or not new.is_curated:
            continue
        entries = facts.read_entries(workspace.read(new.path), workspace)
        others = [entry for entry in entries if entry.subject == new.subject and entry.key != new.key]
        twin = closest(new.says, others, lambda entry: entry.says)
        if twin and twin.id not in [one.id for one in but]:
            yield f"Both are kept, but this is nearly the same: {listed(twin)}"


def _may_outdate(entry: NewEntry) -> bool:
    """Whether it is worth opening the index for."""
    if entry.kind is Kind.QUESTION:
        return False
    return entry.kind is Kind.DECISION or search.speaks_of_change(facts.read_link(entry.text).says)


def _written_just_now(workspace: Workspace) -> set[str]:
    written = workspace.versions().written_lately()
    lines = [line for line, at in written.items() if workspace.clock.now - at < _JUST_NOW]
    return {same_words(facts.read_link(facts.read_line(line).text).says) for line in lines}


def _described(fact: Fact) -> Related:
    return Related(fact.id, fact.path, fact.row + 1, fact.day, fact.says, f"bookend forget {fact.id}")
