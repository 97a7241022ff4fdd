"""Finding relative dates in running text: "tomorrow", "next Friday", "in two weeks".

Date libraries can search a text too, but they take "may", "so" and "2" for dates. So phrases are found here,
by their exact words, and `relative.py` works out which days they mean.
"""

import re
from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import pairwise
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
    COUNTED = "counted"  # "in two weeks", "3 days ago"


def _kind_and_shift(meaning: str) -> tuple[Kind, int]:
    unit, _, shift = meaning.rpartition(" ")
    return Kind(unit), int(shift)


_FIXED_PHRASES = {words: _kind_and_shift(meaning) for words, meaning in meanings("relative").items()}
WEEKDAYS = {name: number for name, number in WEEKDAY_NUMBERS.items() if not name.startswith("(")}
WEEKDAYS |= numbered("declined_weekdays")
_DIRECTION_BEFORE = {-1: any_of("last_before"), 1: any_of("next_before"), 0: any_of("this_before")}
_DIRECTION_AFTER = {-1: any_of("last_after"), 1: any_of("next_after")}

_COUNT = r"(?<![\d,.~–-])(?:\d{1,3}|[^\W\d_]{1,12})"
_UNSPACED_COUNT = r"(?<![\d月年十百一二三四五六七八九])(?:\d{1,3}|[一二两三四五六七八九十]) ?"
# Next to these, a counted phrase is only part of a length: "half a week ago", "in 2 weeks and 3 days".
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_SMALL_LENGTH = rf"(?:\d+|an?|one|two|three|four|five|six) {any_of('units')}"
_MORE_LENGTH_BEFORE = rf"\b(?:half|{_TENS}|{_SMALL_LENGTH}(?: and)?) $"
_MORE_LENGTH_AFTER = rf" (?:and a half|(?:{any_of('and')} )?{_SMALL_LENGTH}\b)"

# A word that is joined to these is part of a longer word, a path, an address or a tag.
_JOINED_BEFORE = r"(?:[^\W\u3040-\uffff]|[/\\#@=]|\w[-.])$"
_JOINED_AFTER = r"[^\W\u3040-\uffff]|[/\\@=]|[-.]\w"
# Chinese has no spaces, so "说明日期" holds "明日", and "看一下周报" holds "下周".
_UNSPACED_JOINED_BEFORE = r"[说説证証聪文表发如至目之以当提最然一加马线每毎上下\d二三四五六七八九十]$"
_UNSPACED_JOINED_AFTER = (
    r"[气期志头报边围香\d]|(?<=一)[次定起些样]|(?<=[月年])[一二三四五六七八九十]+[日号月]"
)

_MORNING_BEFORE = r"\b(?:guten|am|heute|gestern|jeden|den|der|\w+tag|mittwoch|la|esta|cada|una|buena) $"
_LOOKS_FRENCH = r"(?i)\b(?:j|qu|s|c|d)['’]|\b(?:nous|avons|ai|fait|été|soir|matin|depuis|le|les|et|est)\b"
_DAY_OF_MONTH = r"(?i)\bthe ([12]?\d|3[01])(?:st|nd|rd|th)(?=\s*(?:$|[.,;:!?()]|at \d))"
_WEEKDAY_AND_WEEK_GAPS = (" ", " of ", ", ", " on ", " am ", "の", "")
# Side by side, these make one date that neither gives: "Friday in two weeks", "next month on the 5th".
_HALVES_OF_A_DATE = ({Kind.WEEKDAY, Kind.COUNTED}, {Kind.MONTH, Kind.DAY_OF_MONTH})
_GAPS_BETWEEN_HALVES = (" ", " on ", " am ")


class Phrase(NamedTuple):
    """A relative date, and where it is.

    `shift` counts days, weeks, months or years from now. For a weekday or a counted phrase it is only the
    direction: -1, 1, or 0 if the words do not say. `number` is a weekday (Monday is 0) or a day of the month.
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
    if "the " in folded:
        for match in re.finditer(_DAY_OF_MONTH, text):
            candidates.append(Phrase(match.start(), match.end(), Kind.DAY_OF_MONTH, number=int(match[1])))
    return _without_halves(folded, _without_overlaps(candidates))


def _without_overlaps(candidates: list[Phrase]) -> list[Phrase]:
    kept = []
    taken: set[int] = set()
    for phrase in sorted(candidates, key=lambda phrase: phrase.end - phrase.start, reverse=True):
        offsets = range(phrase.start, phrase.end)
        if taken.isdisjoint(offsets):
            taken.update(offsets)
            kept.append(phrase)
    return sorted(kept, key=lambda phrase: phrase.start)


def _without_halves(folded: str, phrases: list[Phrase]) -> list[Phrase]:
    """Leave out each pair that makes one date. No date is better than a wrong one."""
    halves = set()
    for left, right in pairwise(phrases):
        gap = folded[left.end : right.start]
        if {left.kind, right.kind} in _HALVES_OF_A_DATE and gap in _GAPS_BETWEEN_HALVES:
            halves.update([left, right])
    return [phrase for phrase in phrases if phrase not in halves]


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
    for words, (kind, shift) in _FIXED_PHRASES.items():
        if words not in folded:
            continue
        if words == "hier" and folded != words and not re.search(_LOOKS_FRENCH, text):
            continue  # In German it means "here".
        for start, end in _places(words, folded):
            if words in ("morgen", "mañana") and search_before(_MORNING_BEFORE, folded, start):
                continue  # Both also mean "morning".
            yield Phrase(start, end, kind, shift)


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
    for week, (kind, shift) in _FIXED_PHRASES.items():
        if kind == Kind.WEEK and week.endswith(name[:-1]):
            for start, end in _places(week + name[-1], text):
                yield Phrase(start, end, Kind.WEEKDAY_OF_WEEK, shift, number)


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
        units = language.get("units", [])
        for shift, name in {1: "counted_ahead", -1: "counted_back"}.items():
            for form in language.get(name, []):
                for match in _matches_of(form, units, folded):
                    if _is_whole_length(folded, match):
                        yield Phrase(match.start(), match.end(), Kind.COUNTED, shift)


def _matches_of(form: str, units: list[str], folded: str) -> Iterable[re.Match[str]]:
    """Find a form such as "in COUNT UNIT". Most texts lack its words, and are spared compiling it."""
    if not all(word in folded for word in re.sub("COUNT|UNIT|'", " ", form).split()):
        return ()
    if "UNIT" in form and not any(unit in folded for unit in units):
        return ()
    pattern = pattern_of([form]).replace("UNIT", pattern_of(units))
    if is_unspaced(form[-1]):
        return re.finditer(pattern.replace("COUNT", _UNSPACED_COUNT), folded)
    return re.finditer(rf"\b{pattern.replace('COUNT', _COUNT)}\b", folded)


def _is_whole_length(folded: str, counted: re.Match[str]) -> bool:
    if re.compile(_MORE_LENGTH_AFTER).match(folded, counted.end()):
        return False
    starts_with_its_count = counted[0].endswith(("ago", "from now"))
    return not (starts_with_its_count and search_before(_MORE_LENGTH_BEFORE, folded, counted.start()))
