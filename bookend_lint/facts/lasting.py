"""Which facts outlast their day, and which of them are rules.

What counts as a rule is a guess. It only adds a fact to a briefing, or puts it first.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from bookend_lint.core.enums import TextEnum
from bookend_lint.facts.entries import Kind
from bookend_lint.facts.fact import Fact, Form
from bookend_lint.facts.links import Verb
from bookend_lint.facts.notes import is_a_session_dump
from bookend_lint.markdown import Document, MemoryFile, Role
from bookend_lint.text.languages import any_word
from bookend_lint.text.transcripts import is_turn
from bookend_lint.text.words import name_key
from bookend_lint.workspace import Sections

# How a free-form file heads them. The word must end the name, or "Rules Engine" would hold rules.
_ENDS_THE_NAME = r"(?=\W*$|\s*[(&/,:：—–-]|\s+(?:to|not|do|about|for|from|and|learned|learnt|made|i|we)\b)"
_MISTAKES = "(?i)" + any_word("mistakes", then=_ENDS_THE_NAME)
_PREFERENCES = "(?i)" + any_word("preferences", then=_ENDS_THE_NAME)
# "Don't deploy" gives an order, and "I don't think so" does not.
_WARNS = rf"(?:^|[.!:;—–] |[。！：；，])\W*{any_word('mistakes')}"
_BINDS = f"{any_word('binding')}|{_WARNS}"
_MORE_THAN_AN_EVENT = r"\n(?![\r\n]|\Z|# |- \d\d:\d\d (?:event|checkpoint|wrap): )"
_LONGEST_RULE = 400  # characters; a longer entry with such a word in it is mostly a story


class Lasts(TextEnum):
    """Why a fact outlasts its day. The state and MEMORY.md are always read whole, so theirs have no mark."""

    RULE = "rule"  # in a note
    CONCLUSION = "conclusion"  # a note's other decisions and lessons
    MEMORY = "memory"  # in an entry file that is a part of MEMORY.md
    TOPIC = "topic"
    REPORT = "report"  # in a topic file with a date in its name


def has_only_events(note: Document) -> bool:
    """A quick look, without parsing. It only decides which notes are read first."""
    has_a_link = any(f"({verb}:" in note.folded for verb in Verb)
    return not has_a_link and not re.search(_MORE_THAN_AN_EVENT, f"\n{note.folded}")


def why_each_lasts(document: Document, facts: Sequence[Fact], sections: Sections) -> list[str]:
    """One of `Lasts` for each fact, or nothing. What is nested in an entry lasts with it."""
    if document.file.role is Role.NOTE and is_a_session_dump(document):
        return [""] * len(facts)
    reasons = []
    of_the_outermost = ""
    for fact in facts:
        own = _why_it_lasts(fact, document.file, sections)
        if not fact.depth:
            of_the_outermost = own
        reasons.append(of_the_outermost or own)
    return reasons


def _why_it_lasts(fact: Fact, file: MemoryFile, sections: Sections) -> str:
    if fact.role is Role.TOPIC and fact.form in (Form.ENTRY, Form.CODE):
        return Lasts.REPORT if file.day else Lasts.TOPIC
    if fact.role is Role.MEMORY and file.part_of and fact.form in (Form.ENTRY, Form.CODE):
        return Lasts.MEMORY
    if fact.role is not Role.NOTE or fact.form is not Form.ENTRY:
        return ""
    is_conclusion = fact.kind in (Kind.DECISION, Kind.LESSON)
    is_a_rule = is_rule(fact, sections) and (is_conclusion or fact.is_a_claim)
    if not (is_a_rule or is_conclusion) or is_turn(fact.text):
        return ""
    return Lasts.RULE if is_a_rule else Lasts.CONCLUSION


def is_rule(fact: Fact, sections: Sections) -> bool:
    """Whether it is worded as one, or is listed among rules. A note's lessons are not all rules."""
    is_listed = is_preference(fact, sections) or (not fact.is_logged and is_mistake(fact, sections))
    return is_listed or is_worded_as_a_rule(fact)


def is_worded_as_a_rule(fact: Fact) -> bool:
    return len(fact.text) <= _LONGEST_RULE and bool(re.search(_BINDS, fact.says.lower()))


def is_mistake(fact: Fact, sections: Sections) -> bool:
    return _has_heading(_headings(fact), sections.anti_patterns, _MISTAKES)


def is_preference(fact: Fact, sections: Sections) -> bool:
    return _has_heading(_headings(fact), sections.preferences, _PREFERENCES)


def _headings(fact: Fact) -> tuple[str, ...]:
    """A topic file's name is a heading too. A command writes into a note under whatever heading is last."""
    if fact.role is Role.TOPIC:
        return (*fact.subject[:1], *fact.context)
    return () if fact.is_timed_entry else fact.context


@lru_cache(maxsize=256)
def _has_heading(headings: tuple[str, ...], names: tuple[str, ...], or_like: str) -> bool:
    keys = set(map(name_key, names))
    return any(name_key(heading) in keys or re.search(or_like, heading) for heading in headings)
