"""What the briefing takes from files that only other tools' layouts have."""

import re
from collections.abc import Sequence
from datetime import timedelta

from bookend_lint.briefing.fitting import Item, Part, Rank
from bookend_lint.briefing.items import as_items, grouped_items, in_turns, wording
from bookend_lint.facts import Fact, nest, read_entries
from bookend_lint.facts import typed_topics as typed
from bookend_lint.history import Source
from bookend_lint.search import Index
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Workspace

_FEW_TOPICS = 8
_AMONG_MANY = 130  # characters of a description
_DETAILS = 3  # the rule, why it holds, and how to apply it
_ABOUT_THE_FILE = re.compile(r"This (?:file|document) (?:tracks|provides|records|documents|stores) |_[^_]+_$")
_PLANNED = timedelta(days=7)


class BriefedTopics:
    """An auto memory's feedback, as rules, and its projects, as work. Other layouts have neither."""

    def __init__(self, source: Source, index: Index) -> None:
        self._folder = f"{source.workspace.layout.topics or '.'}/"
        self._topics = []
        if source.workspace.config.preset.is_index:
            for topic in typed.typed_topics(source):
                if topic.type in (typed.RULES, typed.ABOUT_THE_USER, typed.WORK):
                    self._topics.append(_as_it_holds(topic, index))

    def without_their_index_lines(self, in_memory: Sequence[Fact]) -> list[Fact]:
        paths = {topic.path for topic in self._topics}
        kept = []
        for fact in in_memory:
            listed = typed.read_index_line(fact)
            if listed is None or listed.path not in paths:
                kept.append(fact)
        return kept

    def parts(self) -> list[Part]:
        return [
            Part("Rules from feedback", self._items(typed.RULES), self._folder, Rank.RULES, 4_000),
            Part("About the user", self._items(typed.ABOUT_THE_USER), self._folder, Rank.RULES, 800),
            Part("Work", self._items(typed.WORK), self._folder, Rank.STATE, 2_000),
        ]

    def _items(self, wanted_type: str) -> list[Item]:
        """Each file's description. Its first entries follow only if the files are few."""
        topics = [topic for topic in self._topics if topic.type == wanted_type and topic.entries]
        first_lines, details = [], []
        for position, topic in enumerate(topics):
            entries = [[Item(wording(fact), (position, fact.row), fact=fact)] for fact in topic.entries]
            if topic.description is None:
                first_lines += entries[0]
                details.append(entries[1:])
                continue
            if len(topics) > _FEW_TOPICS:
                first_lines.append(Item(excerpt(topic.description.text, _AMONG_MANY), (position, 0)))
            else:
                first_lines.append(Item(topic.description.text, (position, 0)))
                details.append([[item._replace(depth=1)] for (item,) in entries[:_DETAILS]])
        return [*first_lines, *in_turns(details)]


def _as_it_holds(topic: typed.TypedTopic, index: Index) -> typed.TypedTopic:
    """A description often repeats the first entry, and then it is retired with it."""
    if topic.description and index.resolver.retirement(topic.description.quote):
        topic = topic._replace(description=None)
    return topic._replace(entries=index.resolver.current(topic.entries))


def without_preface(entries: Sequence[Fact], workspace: Workspace) -> list[Fact]:
    """A file's entries, without the sentence under the title with which a tool explains the file itself."""
    if workspace.config.preset.adopted and entries and not entries[0].context:
        return list(entries[1:] if _ABOUT_THE_FILE.match(entries[0].text) else entries)
    return list(entries)


def also_loaded_parts(source: Source, index: Index) -> list[Part]:
    """The files that the layout's host reads at every start, besides the state and MEMORY.md."""
    preset = source.workspace.config.preset
    parts = []
    for path in filter(source.has, preset.also_loaded):
        entries = read_entries(source.read_uncached(path), source.workspace)
        current = index.resolver.current(without_preface(entries, source.workspace))
        items = []
        for entry_items in grouped_items(nest(current), lambda fact: " > ".join(fact.context[-2:])):
            items += entry_items
        rank = Rank.RULES if path == preset.preferences else Rank.LONG_TERM
        parts.append(Part(f"From {path}", items, path, rank, 1_400))
    return parts


def plans_part(source: Source) -> Part:
    """What has been written into the notes of the coming week."""
    workspace = source.workspace
    today = workspace.clock.today
    items = []
    if workspace.config.preset.plans_ahead:
        coming = [(day, note) for day, note in source.notes(today + _PLANNED) if day > today]
        for day, note in reversed(coming):
            for fact in nest(read_entries(source.read_uncached(note.path), workspace)):
                items += as_items(fact, (day.toordinal(),), group=str(day))
    return Part("Planned", items, f"{workspace.layout.notes}/", Rank.TASKS, 600)
