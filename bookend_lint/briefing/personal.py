"""What the briefing takes from the personal workspace: all of its MEMORY.md that still holds."""

from collections import defaultdict

from bookend_lint.briefing.families import families, grouped_items, in_turns
from bookend_lint.briefing.fitting import Part
from bookend_lint.briefing.ranks import Rank
from bookend_lint.facts.fact import Fact
from bookend_lint.facts.reading import read_entries
from bookend_lint.history.source import Source
from bookend_lint.search.index import consult
from bookend_lint.workspace.workspace import Workspace

_TITLE = "Personal memory (true in every project; copy none of it into this one)"
_SHARE = 1_500


def personal_parts(personal: Workspace) -> list[Part]:
    """One part, in which the sections take turns."""
    path = personal.config.paths.memory
    entries = read_entries(personal.read(path), personal)
    listed = families(consult(Source.on_disk(personal), lambda index: index.resolver.current(entries)))
    by_section = defaultdict(list)
    for family, items in zip(listed, grouped_items(listed, _headings), strict=True):
        # Without its fact an item leaves no mark in the project's record of the session.
        by_section[family[0].context[:1]].append([item._replace(fact=None) for item in items])
    items = list(in_turns(by_section.values()))
    return [Part(_TITLE, items, str(personal.root / path), Rank.LONG_TERM, _SHARE)]


def _headings(fact: Fact) -> str:
    return " > ".join(fact.context[-3:])
