"""The weekday that stands beside a date."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from bookend_lint.text.dates import Mention
from bookend_lint.text.words import fold, occurrences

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
_NUMBERS = {
    name: day for table in (_FULL, _SHORT) for day, names in enumerate(table) for name in names.split()
}

# One of these is in every lower-cased name.
_LATIN_STEMS = (
    *("day", "tag", "mittwoch", "sonnabend", "lundi", "mardi", "redi", "jeudi", "samedi", "dimanche"),
    *("lunes", "martes", "coles", "jueves", "viernes", "bado", "domingo"),
)
_OTHER_STEMS = ("понед", "вторн", "сред", "четв", "пятн", "субб", "воскр", *"期周週拜曜月火水木金土日")
_SHORT_STEMS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")

_NAME = r"(?P<name>[星礼].[一二三四五六日天]|[周週][一二三四五六日]|.曜日?|[(（].[)）]|[^\W\d_]{3,11})"
_BEFORE = rf"{_NAME}\.?[*_]*(?:,? (?:the |den |der |le |el )?| [-–—] |，| ?[(（]|)[*_]*$"
_AFTER = rf"[*_]*(?:,? | [-–—|·] |，|)[(（]??{_NAME}[)）]?"
# After a date, "Friday plans" is a topic, while "Friday evening" and "Friday 14:30" name the day.
_CLOSES = (
    r"(?i)\.?\s*(?:$|[^\w\s'’/&-]|-\s|\d\d?:\d\d|[^\x00-\u2fff]"
    r"|(?:at|um|à|morning|afternoon|evening|night)\b)"
)
_LISTED = r"(?i)(?:day|mon|tue|wed|thu|fri|sat|sun) ?(?:[-–/&]|to|and|or|through) ?$"


class Weekday(NamedTuple):
    start: int
    end: int
    number: int
    name: str


def possible_weekdays(text: str, folded: str) -> Iterator[int]:
    """An offset in each weekday's name, and in some other words. `folded` is the text in lower case."""
    stems = _LATIN_STEMS if text.isascii() else _LATIN_STEMS + _OTHER_STEMS
    return (end - 1 for end in chain(occurrences(stems, folded), occurrences(_SHORT_STEMS, text)))


def weekday_beside(line: str, mention: Mention, following: Mention | None = None) -> Weekday | None:
    """The weekday that a line gives to this date, and not to the `following` one or to a range of days."""
    window = max(0, mention.start - 24)
    around = line[window : mention.end + 24]
    if next(possible_weekdays(around, fold(around)), None) is None:
        return None
    if before := _weekday(re.compile(_BEFORE).search(line, window, mention.start)):
        listed = re.search(_LISTED, line[max(0, before.start - 16) : before.start])
        return None if listed else before
    match = re.compile(_AFTER).match(line, mention.end)
    after = _weekday(match)
    if not (match and after) or (following and following.start - after.end <= 3):
        return None
    closed = line[match.end() - 1] in ")）" or re.compile(_CLOSES).match(line, match.end())
    return after._replace(end=match.end()) if closed else None


def _weekday(match: re.Match[str] | None) -> Weekday | None:
    if not match:
        return None
    name = match["name"].replace("（", "(").replace("）", ")")
    number = _NUMBERS.get(name, _NUMBERS.get(name.lower()))
    return None if number is None else Weekday(*match.span("name"), number, match["name"])
