"""What the briefing takes from MEMORY.md, the notes and the overnight log."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import groupby, takewhile

from bookend_lint.routines.briefing.fitting import Part
from bookend_lint.routines.checkpoint.draft import RETIRED
from bookend_lint.routines.lists import whole_text
from bookend_lint.routines.recent import Dated, recent_entries, standing
from bookend_lint.text.dates import leading_date
from bookend_lint.text.likeness import repeats
from bookend_lint.text.wording import count
from bookend_lint.text.words import name_key
from bookend_lint.workspace.backlog import backlog_items
from bookend_lint.workspace.blocks import HEADING, Block
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.entries import (
    DECISION,
    EVENT,
    LESSON,
    QUESTION,
    expiry,
    is_statement,
    kind_by_section,
)
from bookend_lint.workspace.source import Source

NOTE_DAYS, LATEST_ENTRIES, OVERNIGHT_LINES = 3, 8, 4
# How a free-form MEMORY.md heads what we call anti-patterns and preferences.
_MISTAKES = r"(?i)mistake|avoid|never|pitfall|gotcha|lesson|fehler|erreur|errores|ошибк|урок|教训|失敗"
_PREFERENCES = r"(?i)pr[eé]f[eé]r|\brules?\b|vorlieb|regel|предпочт|правил|偏好|规则|好み"


def memory_parts(source: Source) -> list[Part]:
    config, today = source.workspace.config, source.workspace.clock.today
    memory = source.glance(config.paths.memory)
    # The newest correction is the last one, and the one that must not be dropped.
    mistakes = _under(memory, config.sections.anti_patterns, _MISTAKES, today)[::-1]
    preferences = _under(memory, config.sections.preferences, _PREFERENCES, today)
    is_free_form = not any(map(memory.section, config.sections.of_memory.values()))
    shown = {*mistakes, *preferences}
    rest = [
        text for text in _texts(memory, memory.blocks if is_free_form else (), today) if text not in shown
    ][:20]
    return [
        Part("Mistakes not to repeat", mistakes, 2, memory.path),
        Part("Preferences", preferences, 6, memory.path),
        Part("From long-term memory", rest, 13, memory.path),
    ]


def note_parts(source: Source) -> list[Part]:
    dated, folder = recent_entries(source, NOTE_DAYS), f"{source.workspace.layout.notes}/"
    current = standing(source, dated, (DECISION, QUESTION, LESSON))

    def newest_first(kind: str) -> list[str]:
        chosen = [one for one in reversed(current) if one.entry.kind == kind and not one.entry.block.depth]
        again = dict(repeats(one.text for one in chosen))
        return [f"({one.day}) {one.text}" for position, one in enumerate(chosen) if position not in again]

    return [
        Part("Decisions, newest first", newest_first(DECISION), 5, folder),
        Part("Open questions", newest_first(QUESTION), 7, folder),
        Part("Lessons", newest_first(LESSON), 10, folder),
        Part("Last events", _last_events(source, dated), 12, folder),
    ]


def overnight_part(source: Source) -> Part:
    paths, today = source.workspace.config.paths, source.workspace.clock.today
    builds = source.glance(paths.builds)
    runs = [(day, heading) for heading in builds.headings if (day := leading_date(heading.text, today))]
    waiting = count(sum(item.done is False for item in backlog_items(source.glance(paths.backlog))), "item")
    if not runs:
        return Part(
            "Overnight",
            [] if waiting.startswith("0") else [f"Has never run; the backlog has {waiting}."],
            8,
            paths.builds,
        )
    day, heading = max(runs)
    if (today - day).days > 1:
        return Part("Overnight", [f"Has not run since {day}; the backlog has {waiting}."], 8, paths.builds)
    told = _texts(builds, _blocks_under(builds, heading), today)[:OVERNIGHT_LINES]
    return Part("Overnight", [heading.text, *told], 8, paths.builds)


def _last_events(source: Source, dated: Sequence[Dated]) -> list[str]:
    """Newest first. A free-form note has a section for each, told by its heading and first line."""
    workspace, told = source.workspace, dict[object, str]()
    usual = kind_by_section(workspace.config.sections)
    for path, in_note in groupby(dated, key=lambda one: one.path):
        if not workspace.layout.classify(path).date_only:
            continue  # a host's dump of a session has old requests in it, which could be taken for new ones
        note = source.glance(path)
        for one in in_note:
            entry = one.entry
            if entry.kind != EVENT or entry.block.depth or entry.text.startswith(("|", RETIRED)):
                continue
            above = note.heading_over(entry.block.start)
            if entry.time or not above or above.level == 1 or name_key(above.text) in usual:
                told[path, entry.block] = f"({one.day}) {one.text}"
            else:
                told.setdefault((path, above), f"({one.day}) {above.text}: {one.text}")
    return list(told.values())[::-1][:LATEST_ENTRIES]


def _under(memory: Document, names: Sequence[str], or_like: str, today: date) -> list[str]:
    if section := memory.section(names):
        return _texts(memory, section.blocks, today)
    alike = [heading for heading in memory.headings[1:] if re.search(or_like, heading.text)]
    return [text for heading in alike[:10] for text in _texts(memory, _blocks_under(memory, heading), today)]


def _blocks_under(document: Document, heading: Block) -> list[Block]:
    later = document.blocks[document.blocks.index(heading) + 1 :]
    return list(takewhile(lambda block: block.kind != HEADING or block.level > heading.level, later))


def _texts(document: Document, blocks: Sequence[Block], today: date) -> list[str]:
    texts = (whole_text(document, block) for block in filter(is_statement, blocks))
    return [text for text in texts if (expiry(text, today) or today) >= today]
