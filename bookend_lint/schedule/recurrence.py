"""Tasks that come back: "(every Friday)", "(every 2 weeks)", "(daily)", "(every 15th)"."""

import re
from datetime import date, datetime, time
from typing import TYPE_CHECKING

from bookend_lint.schedule.due import due_date, with_due_date
from bookend_lint.text.dates import find_dates
from bookend_lint.text.dates.phrases import WEEKDAYS

if TYPE_CHECKING:
    from dateutil.rrule import rrule

LAST = -1
_SHORTEST_MONTH = 28
# The rule ends at the bracket, or where a remark or a time of day starts.
_RULE = (
    r"(?i)\((?P<rule>(?:every|each|daily|(?:bi)?weekly|fortnightly|monthly|quarterly|yearly|annually)\b[^();]*?)"
    r"(?:[);]|,? (?:at|due|next|from|starting)\b|, (?!\w+day\b))"
)
_SYNONYMS = {
    "daily": "day",
    "weekly": "week",
    "biweekly": "2 week",
    "fortnightly": "2 week",
    "fortnight": "2 week",
    "monthly": "month",
    "quarterly": "3 month",
    "quarter": "3 month",
    "yearly": "year",
    "annually": "year",
    "weekday": "monday tuesday wednesday thursday friday",
    "workday": "monday tuesday wednesday thursday friday",
    "weekend": "saturday",
    "morning": "day",
    "afternoon": "day",
    "evening": "day",
    "night": "day",
    "end": "last",
    "other": "2",
    "two": "2",
    "three": "3",
    "four": "4",
    "six": "6",
    "first": "1st",
    "second": "2nd",
    "third": "3rd",
    "fourth": "4th",
}
_FILLERS = ("every", "each", "on", "the", "of", "and", "a")
_UNITS = ("year", "month", "week", "day")


class _Rule:
    """What a rule says. `end` is its offset in the task, and `positions` holds the 15 of "15th", or LAST."""

    def __init__(self, end: int) -> None:
        self.end = end
        self.unit = ""
        self.interval = 1
        self.weekdays: list[int] = []
        self.positions: list[int] = []
        self.month: int | None = None


def first_occurrence(text: str, today: date) -> str:
    """Give a new recurring task its first date, which may be today.

    The text is returned as it is if it does not recur, has a date, or names no day, as in "(every month)".
    """
    rule = _read_rule(text)
    if rule is None or due_date(text, today):
        return text
    if not (rule.weekdays or rule.positions or rule.unit == "day"):
        return text
    rule.interval = 1  # "Every other Friday" starts on the first one.
    first = _occurrences(rule, today).after(_midnight(today), inc=True)
    return with_due_date(text, first.date(), today) if first else text


def next_occurrence(text: str, today: date) -> str | None:
    """Return the task that comes back when this one is ticked, or None if it does not recur.

    Its date is after both this one's and today. When a short month moves the 31st to the 28th, the rule gains
    the words "on the 31st", so that the month after goes back to it.
    """
    rule = _read_rule(text)
    if rule is None:
        return None
    due = due_date(text, today) or today
    following = _occurrences(rule, due).after(_midnight(max(due, today)))
    if following is None:
        return None
    if rule.unit in ("month", "year") and not (rule.positions or rule.weekdays) and following.day != due.day:
        suffix = "st" if due.day == 31 else "th"
        text = f"{text[: rule.end]} on the {due.day}{suffix}{text[rule.end :]}"
    return with_due_date(text, following.date(), today)


def _read_rule(text: str) -> _Rule | None:
    """Read the rule in a task. One unknown word, as in "(every customer)", means that it is not a rule."""
    for match in re.finditer(_RULE, text):
        rule, words = _Rule(match.end("rule")), match["rule"]
        for mention in find_dates(words)[:1]:
            rule.unit, rule.month, rule.positions = "year", mention.month, [mention.day]
            words = words[: mention.start] + words[mention.end :]
        if all(_add_word(rule, word) for word in _plain_words(words)) and _settle_unit(rule):
            return rule
    return None


def _plain_words(words: str) -> list[str]:
    plain: list[str] = []
    for word in re.findall(r"\w+", re.sub(r"(?:working|business) day", "weekday", words.lower())):
        singular = word.removesuffix("s")
        plain.extend(_SYNONYMS.get(singular, singular).split())
    return plain


def _add_word(rule: _Rule, word: str) -> bool:
    """Add what one word says to the rule. Return whether the word is known."""
    weekday = WEEKDAYS.get(word, WEEKDAYS.get(word.title()))
    if weekday is not None:
        rule.weekdays.append(weekday)
    elif word in _UNITS:
        rule.unit = min(word, rule.unit or word, key=_UNITS.index)  # "last day of the month" is monthly
    elif re.fullmatch(r"[1-9]\d{0,2}", word):
        rule.interval *= int(word)
    elif re.fullmatch(r"(?:[1-9]|[12]\d|3[01])(?:st|nd|rd|th)", word):
        rule.positions.append(int(word[:-2]))
    elif word == "last":
        rule.positions.append(LAST)
    else:
        return word in _FILLERS
    return True


def _settle_unit(rule: _Rule) -> bool:
    """Fill in the unit that the other words imply. Return whether the rule makes sense."""
    if rule.positions and rule.unit in ("day", "week") and not rule.weekdays:
        # "every second week"
        rule.interval, rule.positions = rule.positions[0], []
    if rule.unit in ("", "day") and rule.positions:
        rule.unit = "month"
    elif rule.unit in ("", "day") and rule.weekdays:
        rule.unit = "week"
    if rule.weekdays and rule.positions and max(rule.positions) > 4:
        return False
    return bool(rule.unit) and rule.interval > 0


def _occurrences(rule: _Rule, start: date) -> "rrule":
    from dateutil import rrule

    frequencies = {"day": rrule.DAILY, "week": rrule.WEEKLY, "month": rrule.MONTHLY, "year": rrule.YEARLY}
    days_of_month, chosen = None, None
    if rule.unit in ("month", "year") and rule.weekdays:
        chosen = rule.positions or [1]
    elif rule.unit in ("month", "year"):
        days_of_month = rule.positions or [start.day]
        if min(days_of_month) > _SHORTEST_MONTH:
            # A month that lacks the day would be skipped. Take the earlier of that day and the last.
            days_of_month, chosen = [*days_of_month, LAST], [1]
    return rrule.rrule(
        frequencies[rule.unit],  # type: ignore[arg-type]
        dtstart=_midnight(start),
        interval=rule.interval,
        wkst=rrule.MO,
        bymonth=(rule.month or start.month) if rule.unit == "year" else None,
        bymonthday=days_of_month,
        byweekday=rule.weekdays or None,
        bysetpos=chosen,
    )


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time())
