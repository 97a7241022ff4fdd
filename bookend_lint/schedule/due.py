"""When a task or a thread is due."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from enum import IntEnum
from typing import NamedTuple

from bookend_lint.schedule.phrases import (
    PLANNED_BEFORE,
    clause_before,
    is_next_to_a_date,
    is_past_tense,
    plain_phrases,
    says_was,
    time_of_day,
    without_quotes_and_rules,
)
from bookend_lint.text.dates import Mention, find_dates
from bookend_lint.text.dates.periods import first_on_or_after
from bookend_lint.text.dates.phrases import Phrase, find_phrases
from bookend_lint.text.dates.relative import readings
from bookend_lint.text.languages import any_of, any_word

# A date with no year that fell this recently is overdue, and not meant for next year.
RECENTLY = timedelta(days=60)

_FILLER = rf"[^\w.;!?)]*(?:(?:{any_of('on')}|{any_of('the')}|date|is|of|eod|cob|noon)\W+){{0,3}}$"
_PROMISED = r"\b(?:(?:promised|due|needed) (?:\w+ )?for|deadline \w+ to)\b"
_DEADLINE_BEFORE = f"(?i)(?:{any_word('deadline_before')}|{_PROMISED}|📅){_FILLER}"
_DEADLINE_AFTER = any_of("deadline_after")
# In a task these give a deadline. In a thread they may not: "away until 3 May".
_LIMIT_BEFORE = f"(?i){any_word('limit_before')}{_FILLER}"
_LIMIT_AFTER = any_of("limit_after")
_OBLIGATION = f"(?i){any_word('obligations')}"
_ON_BEFORE = f"(?i)(?:{any_word('on')}(?: the)?|[@⏳]) ?$"
_NAMING_BEFORE = f"(?i){any_word('naming')}(?: the)? $"
_WEEKDAY_TO_DATE = rf"\.?,? (?:{any_of('the')} )?"
_ENDS_THE_TASK = r"\s*(?:$|[.,;()]|(?:at )?\d\d?(?::\d\d| ?[ap]m))"
_RANGE_IN_BRACKETS = r"(?<=[(（])\d{4}-\d\d-\d\d to $"


class _Cue(IntEnum):
    """How plainly a date says when something is for. The plainest date in a text wins."""

    NONE = 0
    HINT = 1  # "Dentist 3 May"
    WHEN = 2  # "on 3 May"
    LIMIT = 3  # "before 3 May"
    DEADLINE = 4  # "due 3 May"


class _When(NamedTuple):
    """The words that give one day: a date, a relative phrase, or both, as in "Friday (2031-04-11)"."""

    start: int
    end: int
    mention: Mention | None
    phrase: Phrase | None


def due_date(text: str, written: date) -> date | None:
    """Return the day that a task is for, or None if no date in it plainly says so.

    `written` is the day when the task was written: "tomorrow" and a date with no year count from there.
    """
    when = _plainest(text, written, at_least=_Cue.HINT)
    return _day(text, when, written) if when else None


def deadline(text: str, written: date) -> date | None:
    """Return the deadline in a thread's status. Unlike in a task, it needs a word such as "due" or "by"."""
    when = _plainest(text, written, at_least=_Cue.DEADLINE)
    return _day(text, when, written) if when else None


def with_due_date(text: str, day: date, today: date) -> str:
    """Make a task due on `day`: replace its due date and that date's relative phrase, or add a date."""
    when = _plainest(text, today, at_least=_Cue.HINT)
    if when is None:
        return f"{text.rstrip()} (due {day})"
    before, after = text[: when.start], text[when.end :]
    if when.phrase:
        after = time_of_day(text, when.phrase) + after
    before = re.sub(r"(?i)\bthe $", "", before)
    replaced = f"{before}{day}{after}"
    if _plainest(replaced, today, at_least=_Cue.WHEN) and due_date(replaced, today) == day:
        return replaced
    # "Phone the notary 2031-04-25" would not say plainly what the date is for.
    return f"{before}(due {day}){after}"


def _plainest(text: str, written: date, at_least: _Cue) -> _When | None:
    visible = without_quotes_and_rules(text)
    best, best_rank = None, (_Cue.NONE, False)
    for when in _candidates(visible):
        cue = _cue(visible, when, written)
        rank = (cue, when.mention is not None)
        if cue >= at_least and rank > best_rank and _day(text, when, written):
            best, best_rank = when, rank
    return best


def _candidates(text: str) -> Iterator[_When]:
    phrases = find_phrases(text)
    if not phrases and not any(character.isdigit() for character in text):
        return
    # Both ends of "April 8-9" have the same start, and the later one is kept.
    mentions = {mention.start: mention for mention in find_dates(text)}
    for mention in mentions.values():
        if not re.match(r" to \d{4}-\d\d-\d\d[)）]", text[mention.end :]):
            yield _with_its_phrase(text, mention, phrases)
    for phrase in plain_phrases(text):
        if not is_next_to_a_date(text, phrase):
            yield _When(phrase.start, phrase.end, None, phrase)


def _with_its_phrase(text: str, mention: Mention, phrases: list[Phrase]) -> _When:
    """Extend a date over the phrase or weekday that says the same, and over the bracket between them."""
    start = mention.start
    range_start = re.search(_RANGE_IN_BRACKETS, text[:start])
    if range_start:
        start = range_start.start()
    for phrase in phrases:
        phrase_end = phrase.end + len(time_of_day(text, phrase))
        if phrase_end <= start:
            gap = text[phrase_end:start]
            if re.fullmatch(r" ?[(（]", gap) and text.startswith((")", "）"), mention.end):
                return _When(phrase.start, mention.end + 1, mention, phrase)
            if re.fullmatch(_WEEKDAY_TO_DATE, gap):
                return _When(phrase.start, mention.end, mention, phrase)
        elif text[mention.end : phrase.start] == " (" and text.startswith(")", phrase.end):
            return _When(start, phrase.end + 1, mention, phrase)
    return _When(start, mention.end, mention, None)


def _cue(text: str, when: _When, written: date) -> _Cue:
    before, after = text[: when.start], text[when.end :]
    clause = clause_before(text, when.start)
    if re.search(_DEADLINE_BEFORE, before) or re.match(_DEADLINE_AFTER, after):
        is_report = says_was(clause) and clause.lower().endswith("by ")  # "we had 40 orders by 2 April"
        if not is_report or re.search(r"(?i)\b(?:due|to)\b", clause):
            return _Cue.DEADLINE
    if re.search(_LIMIT_BEFORE, before) or re.match(_LIMIT_AFTER, after):
        return _Cue.DEADLINE if re.search(_OBLIGATION, clause) else _Cue.LIMIT
    if re.search(_NAMING_BEFORE, before) or re.match(r"['’]s\b|[的の]", after):
        return _Cue.NONE
    if when.phrase and when.phrase.shift < 0:
        return _Cue.NONE
    if not before.strip("*_[ "):
        return _Cue.WHEN
    if before.endswith(("(", "（", "[")) and re.match(r"[)）\],]| (?:at )?\d", after):
        return _Cue.WHEN
    is_planned = re.search(PLANNED_BEFORE, before)
    if is_past_tense(clause) and not is_planned and not (when.phrase and when.phrase.shift > 0):
        return _Cue.NONE
    if when.phrase or re.search(_ON_BEFORE, before) or after.startswith("に"):
        return _Cue.WHEN
    # With nothing else to go by, a day that was still to come is what the task is for.
    nearest = when.mention.resolve(written) if when.mention else None
    if nearest and nearest > written and re.match(_ENDS_THE_TASK, after):
        return _Cue.HINT
    return _Cue.NONE


def _day(text: str, when: _When, written: date) -> date | None:
    """Work out the day. Of two possible ones it is the later, so that nothing is called overdue early."""
    if when.mention:
        return first_on_or_after(when.mention, written - RECENTLY)
    periods = readings(text, when.phrase, written, future=True) if when.phrase else []
    return periods[-1].last if periods else None
