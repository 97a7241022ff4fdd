"""The day that a task or a thread is due, if all of the words that give it are understood.

Bookend stores that day as `(due 2031-04-11)`. This is the only part of the text that it ever changes.
"""

import re
from datetime import date, timedelta
from enum import Enum
from typing import NamedTuple

from bookend_lint.schedule.recurrence import RULE
from bookend_lint.text.dates import Mention, find_dates, real_date
from bookend_lint.text.dates.phrases import UNITS, Kind, Phrase, find_phrases
from bookend_lint.text.dates.relative import can_mean, readings
from bookend_lint.text.languages import any_of, any_word, pattern_of
from bookend_lint.text.words import QUOTATION, search_before

_STORED = r" ?\(due (?P<day>\d{4}-\d\d-\d\d)(?:, for day (?P<usual_day>29|30|31))?\)"
# A date without a year that fell this recently could be late already, or meant for next year.
_RECENTLY = timedelta(days=60)
_LIKELY_YEARS = range(-10, 50)  # from now; in "by 5 December 2000 flyers" it is no year

_CODE = r"`[^`]{1,500}`"
_LINK = r"\[\[[^\[\]]*\]\]|\[[^\[\]]*\]\([^)]{0,500}\)|\w://\S+|\d[\w-]{0,100}\.[a-z]{2,4}\b"
_NOT_PROSE = f"{_CODE}|{QUOTATION}|{_LINK}|{RULE}"
_DOTTED_DATE = rf"(?i){any_word('before_a_dotted_date')} (?P<date>(?P<day>\d\d?)\.(?P<month>\d\d?)\.)(?!\d)"

_TIME = r"\d\d?(?::\d\d(?: ?[ap]m)?| ?[ap]m)"
_TO_THE_DATE = rf"[^\w.;!?)]*(?:(?:{any_of('inside_a_deadline')}|{_TIME})\W+){{0,3}}$"
DEADLINE_WORD, LIMIT_WORD = f"(?:{any_word('deadline_before')}|📅)", any_word("limit_before")
_ON = f"(?:{any_word('on')}|[@⏳])"
_UNIT = rf"\b{pattern_of([unit for unit in UNITS if len(unit) > 1])}\b"
_JOINED_BEFORE = rf"(?i)(?:{any_word('joined_before')}|{_UNIT}|\d\.\d\d?\.?) ?$"
_JOINED_AFTER = rf"(?i) ?(?:{any_word('joined_after')}|{_UNIT}|(?!{_TIME})\d)"
_MORE_LENGTH = rf"(?i) (?:{any_word('and')}|{any_word('or')})"  # "in a day or two"
_SMALL_WORD = "|".join(map(any_of, ("joined_before", "limit_before", "on", "the")))
_BETWEEN_DATES = rf"(?i)\.?,? ?[-–/&(]? ?(?:(?:{_SMALL_WORD}) ){{0,2}}"
# Release 0.2 stored the day right after its phrase: "tomorrow at 9 (2031-04-10)".
_TIME_OF_DAY = rf"(?: {any_of('parts_of_a_day')})?(?: at (?:{_TIME}|\d\d?))?"
_STORED_BESIDE = rf"{_TIME_OF_DAY} \((?:\d{{4}}-\d\d-\d\d to )?\d{{4}}-\d\d-\d\d\)"
_NO_WORDS = r"[*_\[]{0,3}"
_BRACKETS = ("()", "（）", "[]")
_ENDS_THE_CLAUSE = r"\s*(?:$|[^\w\s]|\d)"


class Due(NamedTuple):
    """Unless it `is_fixed`, its words give another day when they are read on another day.

    `usual_day` is the 31 of a monthly task that a short month has moved to the 28th.
    """

    day: date
    is_fixed: bool = True
    usual_day: int = 0


class _Cue(Enum):
    DEADLINE = "deadline"  # "by 3 May"
    PLAN = "plan"  # "on 3 May", "tomorrow": only in a task without a deadline, and only a day to come


class _When(NamedTuple):
    """Dates that stand together, and so must be understood together: "Friday, 11 April", "3 or 4 May"."""

    start: int
    end: int
    parts: list[Mention | Phrase]


def read_due(text: str, written: date, *, is_task: bool, relative: bool = True) -> Due | None:
    """`written` is the day of the text. Where that is not certain, `relative` phrases should not count."""
    stored = _stored(text)
    day = real_date(*map(int, stored["day"].split("-"))) if stored else None
    if stored and day:
        return Due(day, usual_day=int(stored["usual_day"] or 0))
    prose = _prose(text)
    found: dict[_Cue | None, list[Due | None]] = {_Cue.DEADLINE: [], _Cue.PLAN: [], None: []}
    for when in _find(prose):
        cue, start = _cue(prose, when, is_task)
        is_whole = _is_whole(prose, start, when.end)
        found[cue].append(_read(prose, when, written, relative) if is_whole else None)
    dues = found[_Cue.DEADLINE] or [due for due in found[_Cue.PLAN] if not due or due.day >= written]
    return dues[0] if len({due and due.day for due in dues}) == 1 else None


def with_due_date(text: str, day: date | None, usual_day: int = 0) -> str:
    """The text with this day stored in it, in place of any other. With no day, it has none."""
    remark = f", for day {usual_day}" if day and usual_day > day.day else ""
    due = f" (due {day}{remark})" if day else ""
    stored = _stored(text)
    return text[: stored.start()] + due + text[stored.end() :] if stored else text.rstrip() + due


def mentioned_days(text: str, written: date) -> list[date]:
    """The plain dates in a text that were still to come when it was written. A postponed deadline is none."""
    days = {_day_of(mention, written) for mention in find_dates(_prose(text))}
    former = read_due(with_due_date(text, None), written, is_task=True) if _stored(text) else None
    return sorted(day for day in days if day and day > written and not (former and day == former.day))


def _stored(text: str) -> re.Match[str] | None:
    return next(reversed(list(re.finditer(_STORED, text))), None)


def _prose(text: str) -> str:
    """Blank out quotations, code, links and rules such as "(every Friday)". Every offset stays as it is."""
    return re.sub(_NOT_PROSE, lambda match: "…" * len(match[0]), text)


def _find(text: str) -> list[_When]:
    parts: list[Mention | Phrase] = [*find_dates(text), *find_phrases(text)]
    for match in re.finditer(_DOTTED_DATE, text):
        parts.append(Mention(*match.span("date"), None, int(match["month"]), int(match["day"])))
    found: list[_When] = []
    for part in sorted(parts, key=lambda part: part.start):
        gap = text[found[-1].end : part.start] if found else None  # empty where they overlap
        if gap is None or not re.fullmatch(_BETWEEN_DATES, gap):
            found.append(_When(part.start, part.end, []))
        beside = isinstance(part, Phrase) and re.compile(_STORED_BESIDE).match(text, part.end)
        found[-1].parts.append(part)
        found[-1] = found[-1]._replace(end=max(found[-1].end, beside.end() if beside else part.end))
    return found


def _cue(text: str, when: _When, is_task: bool) -> tuple[_Cue | None, int | None]:
    """What the date is for, and where the words start that an earlier one could still change."""

    def after(words: str) -> re.Match[str] | None:
        return search_before(f"(?i){words}{_TO_THE_DATE}", text, when.start)

    if after(DEADLINE_WORD) or re.compile(any_of("deadline_after")).match(text, when.end):
        return _Cue.DEADLINE, None
    if not is_task:
        return None, None  # "away until 3 May" is no deadline
    limit = after(LIMIT_WORD)
    if limit or re.compile(any_of("limit_after")).match(text, when.end):
        return _Cue.DEADLINE, limit.start() if limit else None
    on = after(_ON)
    if on or _is_a_day_by_itself(text, when):
        return _Cue.PLAN, on.start() if on else when.start
    return None, None


def _is_a_day_by_itself(text: str, when: _When) -> bool:
    """Whether it is a day with no word to say so, as "tomorrow" is and "Black Friday" is not."""
    first, following = when.parts[0], text[when.end : when.end + 1]
    is_a_weekday = isinstance(first, Phrase) and first.kind is Kind.WEEKDAY
    if re.fullmatch(_NO_WORDS, text[: when.start]):
        return following == ":" or not is_a_weekday
    if text[when.start - 1] + following in _BRACKETS:
        return True
    if isinstance(first, Mention):
        return False
    if len(when.parts) > 1:
        return True
    words = text[first.start : first.end]
    return " " in words if is_a_weekday else first.kind is not Kind.DAY_OF_MONTH and not words[0].isupper()


def _is_whole(text: str, start: int | None, end: int) -> bool:
    """Whether no word next to it makes it part of something else, as in "two weeks before 1 March"."""
    if start is not None and search_before(_JOINED_BEFORE, text, start):
        return False
    return not re.compile(_JOINED_AFTER).match(text, end)


def _read(text: str, when: _When, written: date, relative: bool) -> Due | None:
    mentions = [part for part in when.parts if isinstance(part, Mention)]
    phrases = [part for part in when.parts if isinstance(part, Phrase)]
    if len(phrases) > 1:
        return None
    if not mentions:
        return _read_phrase(text, phrases[0], written) if relative else None
    day = _day_of(mentions[-1], written)
    is_stored = phrases and re.fullmatch(_STORED_BESIDE, text[phrases[0].end : when.end])
    is_one_day = day and len(mentions) == 1 and all(can_mean(phrase, day, written) for phrase in phrases)
    return Due(day, is_fixed=bool(mentions[-1].year)) if day and (is_stored or is_one_day) else None


def _read_phrase(text: str, phrase: Phrase, written: date) -> Due | None:
    words, after = text[phrase.start : phrase.end], text[phrase.end :]
    is_a_short_weekday = phrase.kind is Kind.WEEKDAY and re.fullmatch("[A-Z][a-z]{2}", words)
    if is_a_short_weekday and not re.match(_ENDS_THE_CLAUSE, after):
        return None  # "by Sun Microsystems"
    if phrase.kind in (Kind.DAYS_AWAY, Kind.MONTHS_AWAY) and re.match(_MORE_LENGTH, after):
        return None
    days = {day for period in readings(phrase, written, future=True) for day in period}
    return Due(days.pop(), is_fixed=False) if len(days) == 1 else None


def _day_of(mention: Mention, written: date) -> date | None:
    day = mention.on_or_after(written - _RECENTLY)
    if not day or day.year - written.year not in _LIKELY_YEARS:
        return None
    return day if mention.year or day >= written else None
