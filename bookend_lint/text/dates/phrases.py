"""Finding relative dates in running text: "tomorrow", "next Friday", "in two weeks".

Date libraries can search a text too, but they take "may", "so" and "2" for dates. So phrases are found here,
by the exact words that the languages list, and `relative.py` works out which days they mean.
"""

import re
from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import chain
from typing import NamedTuple

from bookend_lint.text.dates import WEEKDAY_NUMBERS
from bookend_lint.text.languages import all_languages, any_of, meanings, numbered, pattern_of
from bookend_lint.text.words import fold, is_unspaced, occurrences, search_before


class Kind(Enum):
    """The first seven are the units of a language's `relative` listing."""

    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"
    END_OF_WEEK = "end of week"
    END_OF_MONTH = "end of month"
    END_OF_YEAR = "end of year"
    WEEKDAY = "weekday"  # "Friday", "next Friday"
    WEEKDAY_OF_WEEK = "weekday of week"  # "Friday of next week"
    DAY_OF_MONTH = "day of month"  # "the 15th"
    MONTHS_AWAY = "months away"  # "in two months", "a year ago"
    DAYS_AWAY = "days away"  # "in two weeks", "3 days ago"


_FIXED_PHRASES = meanings("relative")
WEEKDAYS = {name: number for name, number in WEEKDAY_NUMBERS.items() if not name.startswith("(")}
WEEKDAYS |= numbered("declined_weekdays")
_DIRECTION_BEFORE = {-1: any_of("last_before"), 1: any_of("next_before"), 0: any_of("this_before")}
_DIRECTION_AFTER = {-1: any_of("last_after"), 1: any_of("next_after")}

_SPACED_LETTER = r"(?=[\0-\u303f])\w"
# A word that is joined to these is part of a longer word, a path, an address or a tag.
_JOINED_BEFORE = rf"(?:{_SPACED_LETTER}|[/\\#@=]|\w[-.])$"
_JOINED_AFTER = rf"{_SPACED_LETTER}|[/\\@=]|[-.]\w"
# Chinese has no spaces, so "说明日期" holds "明日", and "看一下周报" holds "下周".
_UNSPACED_JOINED_BEFORE = r"[说説证証聪文表发如至目之以当提最然一加马线每毎上下\d二三四五六七八九十]$"
_UNSPACED_JOINED_AFTER = (
    r"[气期志头报边围香\d]|(?<=一)[次定起些样]|(?<=[月年])[一二三四五六七八九十]+[日号月]"
)

_MORNING_BEFORE = r"\b(?:guten|am|heute|gestern|jeden|den|der|\w+tag|mittwoch|la|esta|cada|una|buena) $"
_LOOKS_FRENCH = r"(?i)\b(?:j|qu|s|c|d)['’]|\b(?:nous|avons|ai|fait|été|soir|matin|depuis|le|les|et|est)\b"
_ENDS_THE_DATE = rf"(?=\s*(?:$|[.,;:!?()]|{any_of('at')} \d))"  # unlike in "the 3rd floor"
_DAY_OF_MONTH = rf"\b{any_of('the')} ([12]?\d|3[01]){any_of('ordinal_endings')}{_ENDS_THE_DATE}"
COUNTS = numbered("counts", start=1)
UNITS = meanings("units")
_COUNT = rf"(?<![\d,.~–月年十百-])(?P<count>\d{{1,3}}|{pattern_of(list(COUNTS))})"
_LENGTHS = {
    "day": (Kind.DAYS_AWAY, 1),
    "week": (Kind.DAYS_AWAY, 7),
    "fortnight": (Kind.DAYS_AWAY, 14),
    "month": (Kind.MONTHS_AWAY, 1),
    "year": (Kind.MONTHS_AWAY, 12),
}
_WEEKDAY_AND_WEEK_GAPS = (" ", " of ", ", ", " on ", " am ", "の", "")


class Phrase(NamedTuple):
    """A relative date, and where it is.

    `shift` counts days, weeks, months or years from now. For a weekday it is only the direction: -1, 1, or 0
    if the words do not say. `number` is a weekday (Monday is 0) or a day of the month.
    """

    start: int
    end: int
    kind: Kind
    shift: int = 0
    number: int = 0


def find_phrases(text: str) -> list[Phrase]:
    """Find the relative dates in a text, from the left. Of two that overlap, the longer is kept."""
    folded = fold(text)
    fixed = list(fixed_phrases(text, folded))
    weekdays = list(_weekdays(text, folded))
    candidates = [*fixed, *weekdays, *_weekdays_of_weeks(text, weekdays, fixed), *_counted(folded)]
    for match in re.finditer(_DAY_OF_MONTH, folded):
        candidates.append(Phrase(*match.span(), Kind.DAY_OF_MONTH, number=int(match[1])))
    return _without_overlaps(candidates)


def _without_overlaps(candidates: list[Phrase]) -> list[Phrase]:
    kept = []
    taken: set[int] = set()
    for phrase in sorted(candidates, key=lambda phrase: phrase.end - phrase.start, reverse=True):
        offsets = range(phrase.start, phrase.end)
        if taken.isdisjoint(offsets):
            taken.update(offsets)
            kept.append(phrase)
    return sorted(kept, key=lambda phrase: phrase.start)


def _places(words: str, text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each place where these words are not part of something longer."""
    joined_before, joined_after = _JOINED_BEFORE, _JOINED_AFTER
    if is_unspaced(words):
        joined_before, joined_after = _UNSPACED_JOINED_BEFORE, _UNSPACED_JOINED_AFTER
    for end in occurrences([words], text):
        start = end - len(words)
        if search_before(joined_before, text, start, reach=2):
            continue
        if not re.compile(joined_after).match(text, end):
            yield start, end


def fixed_phrases(text: str, folded: str) -> Iterator[Phrase]:
    """Yield the phrases such as "tomorrow" and "next week", which may overlap. `folded` is in lower case."""
    for words, meaning in _FIXED_PHRASES.items():
        if words not in folded:
            continue
        if words == "hier" and folded != words and not re.search(_LOOKS_FRENCH, text):
            continue  # In German it means "here".
        unit, _, shift = meaning.rpartition(" ")
        for start, end in _places(words, folded):
            if words in ("morgen", "mañana") and search_before(_MORNING_BEFORE, folded, start):
                continue  # Both also mean "morning".
            yield Phrase(start, end, Kind(unit), int(shift))


def _weekdays(text: str, folded: str) -> Iterator[Phrase]:
    for name, number in WEEKDAYS.items():
        # A short name such as "Sat" is capitalised in the table, and counts only as it is spelt there.
        searched = text if name.istitle() else folded
        if name not in searched:
            continue
        if name.startswith(("周", "週", "星期")):
            yield from _chinese_weekdays_of_weeks(text, name, number)
        for start, end in _places(name, searched):
            yield _with_direction(folded, Phrase(start, end, Kind.WEEKDAY, number=number))


def _with_direction(folded: str, weekday: Phrase) -> Phrase:
    """Extend a weekday over the "last", "this" or "next" that belongs to it."""
    for shift, pattern in _DIRECTION_BEFORE.items():
        match = search_before(rf"\b{pattern} $", folded, weekday.start)
        if match:
            return weekday._replace(start=match.start(), shift=shift)
    for shift, pattern in _DIRECTION_AFTER.items():
        match = re.compile(rf" {pattern}\b").match(folded, weekday.end)
        if match:
            return weekday._replace(end=match.end(), shift=shift)
    return weekday


def _chinese_weekdays_of_weeks(text: str, name: str, number: int) -> Iterator[Phrase]:
    """In "下周五", next week's Friday, the week and the weekday share a character."""
    for week, meaning in _FIXED_PHRASES.items():
        unit, _, shift = meaning.rpartition(" ")
        if unit == "week" and week.endswith(name[:-1]):
            for start, end in _places(week + name[-1], text):
                yield Phrase(start, end, Kind.WEEKDAY_OF_WEEK, int(shift), number)


def _weekdays_of_weeks(text: str, weekdays: list[Phrase], fixed: list[Phrase]) -> Iterator[Phrase]:
    """Join a weekday and a week that are next to each other: "Friday next week", "next week on Friday"."""
    weeks = [phrase for phrase in fixed if phrase.kind == Kind.WEEK]
    for weekday, week in _neighbours(text, weekdays, weeks):
        yield Phrase(weekday.start, week.end, Kind.WEEKDAY_OF_WEEK, week.shift, weekday.number)
    for week, weekday in _neighbours(text, weeks, weekdays):
        yield Phrase(week.start, weekday.end, Kind.WEEKDAY_OF_WEEK, week.shift, weekday.number)


def _neighbours(text: str, lefts: list[Phrase], rights: list[Phrase]) -> Iterator[tuple[Phrase, Phrase]]:
    """Yield each of `lefts` with the one of `rights` that follows it directly."""
    by_start = {right.start: right for right in sorted(rights, key=lambda right: right.end)}
    for left in lefts:
        for gap in _WEEKDAY_AND_WEEK_GAPS:
            right = by_start.get(left.end + len(gap))
            if right and text.startswith(gap, left.end):
                yield left, right


def _counted(folded: str) -> Iterator[Phrase]:
    for language in all_languages().values():
        units = list(chain.from_iterable(language.get("units", {}).values()))
        for direction, name in {1: "counted_ahead", -1: "counted_back"}.items():
            for form in language.get(name, []):
                for match in _matches_of(form, units, folded):
                    count = match.groupdict().get("count", "1")
                    kind, length = _LENGTHS[UNITS[match["unit"]]]
                    shift = direction * length * (COUNTS.get(count) or int(count))
                    yield Phrase(*match.span(), kind, shift)


def _matches_of(form: str, units: list[str], folded: str) -> Iterable[re.Match[str]]:
    """Find a form such as "in COUNT UNIT". Most texts lack its words, and are spared compiling it."""
    has_its_words = all(word in folded for word in re.sub("COUNT|UNIT|'", " ", form).split())
    if not has_its_words or not any(unit in folded for unit in units):
        return ()
    pattern = pattern_of([form]).replace("UNIT", f" ?(?P<unit>{pattern_of(units)})").replace("COUNT", _COUNT)
    return re.finditer(pattern if is_unspaced(form[-1]) else rf"\b{pattern}\b", folded)
