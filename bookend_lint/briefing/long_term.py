"""What the briefing takes from the curated files: MEMORY.md, the personal one, and the topic files."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from bookend_lint.briefing.parts import Item, Part, Rank, as_items, plain_items, trail
from bookend_lint.briefing.said import Said, without_filler
from bookend_lint.facts import (
    Fact,
    Form,
    Kind,
    Lasts,
    is_mistake,
    is_preference,
    is_rule,
    is_worded_as_a_rule,
    names_only_a_kind,
    nest,
    read_facts,
)
from bookend_lint.facts import typed_topics as typed
from bookend_lint.history import Source
from bookend_lint.hosts.base.host import MAX_CONTEXT_BYTES
from bookend_lint.markdown import Document
from bookend_lint.search import FOR_A_BRIEFING, Index, consult
from bookend_lint.text.wording import printable
from bookend_lint.workspace import Sections, Workspace

_ABOUT_THE_FILE = re.compile(r"This (?:file|document) (?:tracks|provides|records|documents|stores) |_[^_]+_$")
_PERSONAL = "Personal memory (true in every project; copy none of it into this one)"
_TOGETHER = 1_200  # bytes; a section that is no longer stays or goes whole
_MOST_OF_REPORTS = 500  # entries, which is more than the pages hold


def statements(document: Document, workspace: Workspace) -> list[Fact]:
    """A file's entries and code."""
    facts = [fact for fact in read_facts(document, workspace) if fact.form in (Form.ENTRY, Form.CODE)]
    return list(without_filler(_without_preface(facts, workspace), document, workspace.config.preset))


def _without_preface(facts: list[Fact], workspace: Workspace) -> list[Fact]:
    """Another tool may explain a file in a sentence under its title."""
    if workspace.config.preset.adopted and facts and not facts[0].context:
        return facts[1:] if _ABOUT_THE_FILE.match(facts[0].text) else facts
    return facts


def memory_parts(workspace: Workspace, entries: Sequence[Fact]) -> tuple[list[Part], list[Part]]:
    """The parts of MEMORY.md that hold rules, and the others."""
    sections, path = workspace.config.sections, workspace.config.paths.memory
    mistakes, preferences, decisions, rest = [], [], [], []
    for fact in entries:
        if is_mistake(fact, sections):
            mistakes.append(fact)
        elif is_preference(fact, sections):
            preferences.append(fact)
        elif fact.kind is Kind.DECISION:
            decisions.append(fact)
        else:
            rest.append(fact)

    def part(title: str, listed: Sequence[Fact], share: int) -> Part:
        items = curated_items(listed, sections, is_implied=lambda name: names_only_a_kind(name, sections))
        return Part(title, items, path, share)

    return (
        [part("Mistakes not to repeat", mistakes, 800), part("Preferences", preferences, 800)],
        [part("Key decisions", decisions, 300), part("Long-term memory", rest, 300)],
    )


def also_loaded_parts(source: Source, index: Index, said: Said) -> list[Part]:
    """The files that the layout's host reads at every start, besides the state and MEMORY.md."""
    workspace = source.workspace
    parts = []
    for path in filter(source.has, workspace.config.preset.also_loaded):
        entries = nest(index.resolver.current(statements(source.read_uncached(path), workspace)))
        rank = Rank.RULE if path == workspace.config.preset.preferences else Rank.CURATED
        items = curated_items(said.only_new(entries), workspace.config.sections, rank=rank)
        parts.append(Part(f"From {path}", items, path, 800))
    return parts


def personal_parts(personal: Workspace) -> list[Part]:
    paths = (personal.config.paths.memory, personal.layout.overflow)
    facts = [fact for path in paths for fact in statements(personal.read(path), personal)]
    current = consult(Source.on_disk(personal), lambda index: index.resolver.current(facts), FOR_A_BRIEFING)
    items = []
    for item in curated_items(nest(current), personal.config.sections):
        # Without its facts an item leaves no mark in the project's record of the session.
        items.append(item._replace(lines=tuple(line._replace(fact=None) for line in item.lines)))
    return [Part(_PERSONAL, items, "personal memory", 800)]


def topic_parts(source: Source, index: Index, said: Said) -> list[Part]:
    """The entries of each topic file under its name. Files with a date in the name are mostly reports."""
    workspace = source.workspace
    by_path = defaultdict(list)
    for fact in index.resolver.current(index.lasting(Lasts.TOPIC)):
        by_path[workspace.layout.classify(fact.path).part_of or fact.path].append(fact)
    ranks = dict.fromkeys(_feedback_files(source), Rank.NOTED_RULE)
    ranks[workspace.layout.overflow] = Rank.CURATED
    names = list(by_path)
    for fact in index.resolver.current(index.lasting(Lasts.REPORT, _MOST_OF_REPORTS)):
        by_path[fact.path].append(fact)
        ranks[fact.path] = Rank.REPORT
    parts = []
    for path, facts in by_path.items():
        rank = ranks.get(path, Rank.LASTING)
        entries = _without_preface(sorted(facts, key=lambda fact: (fact.path, fact.row)), workspace)
        items = curated_items(said.only_new(nest(entries)), workspace.config.sections, rank=rank)
        parts.append(Part(f"From {printable(path)}", items, "topic files"))
    if sum(_size(part.items) for part in parts) > MAX_CONTEXT_BYTES:  # some file may then get no room at all
        parts.append(Part("Topic files", plain_items(names), "", 700, is_filler=True))
    return parts


def _feedback_files(source: Source) -> set[str]:
    """The files in which an auto memory keeps rules, and what it knows of the user."""
    if not source.workspace.config.preset.is_index:
        return set()
    return {one.path for one in typed.typed_topics(source) if one.type in (typed.RULES, typed.ABOUT_THE_USER)}


def curated_items(
    entries: Sequence[Fact],
    sections: Sections,
    *,
    lead_of: Callable[[Fact], str] = lambda fact: "",
    is_implied: Callable[[str], bool] = lambda heading: False,
    rank: Rank = Rank.CURATED,
) -> list[Item]:
    """The items of one file, each under its headings. Only a rule parts from its neighbours."""
    rules, others = [], []
    for position, entry in enumerate(entries):
        group = trail([heading for heading in entry.context if not is_implied(heading)], entry.parent)
        for item in as_items(entry, position, group=group, lead=lead_of(entry), rank=rank):
            if rank is not Rank.REPORT and any(is_rule(fact, sections) for fact in item.facts):
                rules.append(item._replace(rank=Rank.RULE))
            else:
                others.append(item)
    rules.sort(key=lambda item: (not any(map(is_worded_as_a_rule, item.facts)), item.size))
    return [*rules, *_with_neighbours(others)]


def _with_neighbours(items: Sequence[Item], level: int = 0) -> list[Item]:
    """Join each short section into one item, since half a list misleads. The shorter come first.

    That order decides among items of the same day, so that their position in the file does not.
    """
    if items and _size(items) <= _TOGETHER:
        return [Item(tuple(line for item in items for line in item.lines), items[0].rank)]
    if all(len(item.facts[0].context) <= level for item in items):
        return sorted(items, key=lambda item: item.size)
    sections = [list(same) for _, same in groupby(items, lambda item: item.facts[0].context[: level + 1])]
    return [item for section in sorted(sections, key=_size) for item in _with_neighbours(section, level + 1)]


def _size(items: Iterable[Item]) -> int:
    return sum(item.size for item in items)
