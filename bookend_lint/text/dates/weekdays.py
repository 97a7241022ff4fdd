"""The weekday that is written next to a date."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from bookend_lint.text.dates import Mention
from bookend_lint.text.words import fold, numbered_names, occurrences, search_before

ENGLISH = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_FULL = (
    "monday montag lundi lunes понедельник 星期一 周一 週一 礼拜一 月曜日 月曜",
    "tuesday dienstag mardi martes вторник 星期二 周二 週二 礼拜二 火曜日 火曜",
    "wednesday mittwoch mercredi miércoles miercoles среда среду 星期三 周三 週三 礼拜三 水曜日 水曜",
    "thursday donnerstag jeudi jueves четверг 星期四 周四 週四 礼拜四 木曜日 木曜",
    "friday freitag vendredi viernes пятница пятницу 星期五 周五 週五 礼拜五 金曜日 金曜",
    "saturday samstag sonnabend samedi sábado sabado суббота субботу 星期六 周六 週六 礼拜六 土曜日 土曜",
    "sunday sonntag dimanche domingo воскресенье 星期日 星期天 周日 週日 礼拜天 日曜日 日曜",
)
# These are ordinary words too, so they count only as they are spelt here.
_SHORT = ("Mon (月)", "Tue Tues (火)", "Wed (水)", "Thu Thur Thurs (木)", "Fri (金)", "Sat (土)", "Sun (日)")
WEEKDAY_NUMBERS = numbered_names(_FULL) | numbered_names(_SHORT)

# Every lower-cased name has one of these endings or stems.
_LATIN_ENDINGS = (
    *("day", "tag", "mittwoch", "sonnabend", "lundi", "mardi", "redi", "jeudi", "samedi", "dimanche"),
    *("lunes", "martes", "coles", "jueves", "viernes", "bado", "domingo"),
)
_OTHER_STEMS = ("понед", "вторн", "сред", "четв", "пятн", "субб", "воскр", *"期周週拜曜月火水木金土日")
_SHORT_STEMS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")

_UNSPACED_NAME = r"[星礼].[一二三四五六日天]|[周週][一二三四五六日]|.曜日?|[(（].[)）]"
_NAME = rf"(?P<name>{_UNSPACED_NAME}|[^\W\d_]{{3,11}})"
_NAME_TO_DATE = r",? (?:the |den |der |le |el )?| [-–—] |，| ?[(（]|"
_DATE_TO_NAME = r",? | [-–—|·] |，|"
_BEFORE = rf"{_NAME}\.?[*_]*(?:{_NAME_TO_DATE})[*_]*$"
_AFTER = rf"[*_]*(?:{_DATE_TO_NAME})[(（]??{_NAME}[)）]?"
# After a date, "Friday plans" is a topic, while "Friday evening" and "Friday 14:30" name the day.
_PUNCTUATION = r"[^\w\s'’/&-]|-\s|[^\x00-\u2fff]"
_TIME_OF_DAY = r"\d\d?:\d\d|(?:at|um|à|morning|afternoon|evening|night)\b"
_END_OF_PHRASE = rf"(?i)\.?\s*(?:$|{_PUNCTUATION}|{_TIME_OF_DAY})"
_EARLIER_WEEKDAY = r"(?i)(?:day|mon|tue|wed|thu|fri|sat|sun) ?(?:[-–/&]|to|and|or|through) ?$"
_REACH = 24  # characters between a date and the far end of its weekday


class Weekday(NamedTuple):
    start: int
    end: int
    number: int
    name: str


def possible_weekdays(text: str, folded: str) -> Iterator[int]:
    """An offset in each weekday's name, and in some other words. `folded` is the text in lower case."""
    for end in occurrences(_LATIN_ENDINGS, folded):
        if not "a" <= folded[end : end + 1] <= "z":  # "Montag", but not "staging"
            yield end - 1
    stems = () if text.isascii() else _OTHER_STEMS
    for end in chain(occurrences(stems, folded), occurrences(_SHORT_STEMS, text)):
        yield end - 1


def weekday_beside(line: str, mention: Mention, following: Mention | None = None) -> Weekday | None:
    """The weekday that a line gives to this date, and not to the `following` one or to a range of days."""
    around = line[max(0, mention.start - _REACH) : mention.end + _REACH]
    if next(possible_weekdays(around, fold(around)), None) is None:
        return None
    before = _weekday(search_before(_BEFORE, line, mention.start, _REACH))
    if not before:
        return _weekday_after(line, mention, following)
    ends_a_range = search_before(_EARLIER_WEEKDAY, line, before.start)
    return None if ends_a_range else before


def _weekday_after(line: str, mention: Mention, following: Mention | None) -> Weekday | None:
    match = re.compile(_AFTER).match(line, mention.end)
    weekday = _weekday(match)
    if not match or not weekday:
        return None
    if following and following.start - weekday.end <= 3:
        return None
    if match[0].endswith((")", "）")) or re.compile(_END_OF_PHRASE).match(line, match.end()):
        return weekday._replace(end=match.end())
    return None


def _weekday(match: re.Match[str] | None) -> Weekday | None:
    if not match:
        return None
    name = match["name"].replace("（", "(").replace("）", ")")
    number = WEEKDAY_NUMBERS.get(name, WEEKDAY_NUMBERS.get(name.lower()))
    if number is None:
        return None
    return Weekday(*match.span("name"), number, match["name"])
