"""What the briefing takes from MEMORY.md, the project's and the personal one, and the topic files' names."""

import re
from collections import defaultdict
from collections.abc import Sequence

from bookend_lint.briefing.fitting import Item, Part, Rank, plain_items
from bookend_lint.briefing.items import grouped_items, in_turns
from bookend_lint.facts import Fact, Kind, names_only_a_kind, nest, read_entries
from bookend_lint.history import Source
from bookend_lint.markdown import Role
from bookend_lint.search import consult
from bookend_lint.text.languages import any_word
from bookend_lint.text.words import name_key
from bookend_lint.workspace import Sections, Workspace
from bookend_lint.writing import CODE_FOLDER

# How a free-form file heads them. The word must end the name, or "Rules Engine" would hold rules.
_ENDS_THE_NAME = r"(?=\W*$|\s*[(&/,:：—–-]|\s+(?:to|not|do|about|for|from|and|learned|learnt|made|i|we)\b)"
_MISTAKES = "(?i)" + any_word("mistakes", then=_ENDS_THE_NAME)
_PREFERENCES = "(?i)" + any_word("preferences", then=_ENDS_THE_NAME)

_TITLE = "Personal memory (true in every project; copy none of it into this one)"
_SHARE = 1_500


def memory_parts(source: Source, current: Sequence[Fact]) -> list[Part]:
    """`current` are the entries of MEMORY.md that still hold."""
    config = source.workspace.config
    sections, path = config.sections, config.paths.memory
    mistakes, preferences, decisions, rest = [], [], [], []
    for fact in nest(current):
        if _is_under(fact, sections.anti_patterns, _MISTAKES):
            mistakes.append(fact)
        elif _is_under(fact, sections.preferences, _PREFERENCES):
            preferences.append(fact)
        elif fact.kind is Kind.DECISION:
            decisions.append(fact)
        else:
            rest.append(fact)
    return [
        # The newest correction is the last one, and the one that must not be dropped.
        Part("Mistakes not to repeat", _items(mistakes, sections, last_first=True), path, Rank.RULES, 1_500),
        Part("Preferences", _items(preferences, sections), path, Rank.RULES, 1_200),
        Part("Key decisions", _items(decisions, sections, last_first=True), path, Rank.LONG_TERM, 800),
        Part("Long-term memory", _items(rest, sections), path, Rank.LONG_TERM, 2_000),
    ]


def topics_part(source: Source) -> Part:
    """Dated files, which are mostly reports, are only counted."""
    folder = source.workspace.layout.topics
    snippets = source.workspace.layout.topic_path(f"{CODE_FOLDER}/")
    undated, dated = [], 0
    for file in source.other_than_notes():
        if file.role is not Role.TOPIC or file.path in source.workspace.config.preset.also_loaded:
            continue
        if not file.day:
            undated.append(file.path)
        elif not file.path.startswith(snippets):
            dated += 1
    by_folder = defaultdict(list)
    for path in sorted(undated, key=lambda path: (path.count("/"), path)):
        by_folder[path.rpartition("/")[0]].append(path)
    lines = []
    for paths in by_folder.values():
        lines += [_listed(paths[start : start + 8]) for start in range(0, len(paths), 8)]
    if dated:
        lines.append(f"and {dated:,} with a date in the name")
    return Part("Topic files, to read when needed", plain_items(lines), f"{folder or '.'}/", Rank.TOPICS)


def _listed(paths: Sequence[str]) -> str:
    """Files of one folder, which only the first one spells out."""
    return ", ".join([paths[0], *(path.rpartition("/")[2] for path in paths[1:])])


def _is_under(fact: Fact, names: Sequence[str], or_like: str) -> bool:
    keys = set(map(name_key, names))
    return any(name_key(heading) in keys or re.search(or_like, heading) for heading in fact.context)


def _items(listed: Sequence[Fact], sections: Sections, *, last_first: bool = False) -> list[Item]:
    """The sections take turns, so that a long one does not hide those after it."""

    def group_of(fact: Fact) -> str:
        return " > ".join([name for name in fact.context if not names_only_a_kind(name, sections)][-3:])

    by_section = defaultdict(list)
    for fact, items in zip(listed, grouped_items(listed, group_of), strict=True):
        by_section[fact.context[:1]].append(items)
    if last_first:
        return list(in_turns(queue[::-1] for queue in by_section.values()))
    return list(in_turns(by_section.values()))


def personal_parts(personal: Workspace) -> list[Part]:
    """One part, in which the sections take turns."""
    path = personal.config.paths.memory
    entries = read_entries(personal.read(path), personal)
    listed = nest(consult(Source.on_disk(personal), lambda index: index.resolver.current(entries)))
    by_section = defaultdict(list)
    for fact, items in zip(listed, grouped_items(listed, _headings), strict=True):
        # Without its fact an item leaves no mark in the project's record of the session.
        by_section[fact.context[:1]].append([item._replace(fact=None) for item in items])
    items = list(in_turns(by_section.values()))
    return [Part(_TITLE, items, str(personal.root / path), Rank.LONG_TERM, _SHARE)]


def _headings(fact: Fact) -> str:
    return " > ".join(fact.context[-3:])
