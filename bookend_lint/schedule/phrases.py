"""Which relative dates in a task or a thread are plainly dates, and writing the ISO date next to them.

A wrong date is worse than none, so whatever could be a name, a habit or the past is left alone.
"""

import re
from datetime import date

from bookend_lint.text.dates import find_dates
from bookend_lint.text.dates.phrases import Kind, Phrase, find_phrases
from bookend_lint.text.dates.relative import Period, readings
from bookend_lint.text.languages import any_of, any_word
from bookend_lint.text.words import QUOTATION, word_set

_CLOCK_TIME = r"\d\d?(?::\d\d)?(?: ?[ap]m)?"
_TIME_OF_DAY = rf"(?i:(?: {any_of('parts_of_a_day')})?(?: at {_CLOCK_TIME}\b)?)"

_CODE = r"(`{1,3}).{1,500}?\1"
_LINK = r"\[\[[^\[\]]*\]\]|\[[^\[\]]*\]\([^)]{0,500}\)|\w://\S+"
_QUOTED = f"{_CODE}|{QUOTATION}|{_LINK}"
_RULE = r"(?i:\((?:every|each|daily|weekly|monthly|yearly)\b[^(),;]*)"

_CLAUSE_BREAK = r"[.;:!?(]\s|[;(，。；]|, | [-–—] "
_REPEATS = f"(?i){any_word('repeats')}"
# "the next week", "our Friday", "two days after tomorrow"
_NOT_FROM_TODAY_BEFORE = (
    r"(?i)\b(?:the|an?|our|my|his|their|that|any|following|previous|first|second|third|fourth"
    r"|(?:day|week|month)s? (?:from|after|before)|a week(?: on)?|(?:two|three|\d) weeks) $"
)
# "Friday's report", "the end of the week after", "in a day or two"
_NOT_FROM_TODAY_AFTER = (
    r"(?i)['’]s\b| (?:of|or (?:two|so)|week|after next|before last|ago|(?:the )?\d+(?:st|nd|rd|th))\b|[的の]"
)
_LISTED_BEFORE = r"(?i)(?:day|\b(?:mon|tue|wed|thu|fri|sat|sun))(?:,| to| and| or| through| [-–&]) $"
_LISTED_AFTER = r"(?i)(?:,| to| and| or| through| [-–&]) (?:\w+day|mon|tue|wed|thu|fri|sat|sun)\b"
_AHEAD_BEFORE = f"(?i){any_word('ahead')}:? ?$"
_AHEAD_AFTER = f"{any_of('deadline_after')}|{any_of('limit_after')}"
_MONTHS_OR_YEARS = f"(?i){any_word('months_or_years')}"
_THIS = f"(?i){any_of('this_before')} "
_PHRASE_TO_DATE = rf"(?i)[\s,:(（*_–—-]*(?:(?:{any_of('on')}|{any_of('the')}) )?"
_QUANTITY = r"(?:^|[ ~$€£])\d[\d,.]*(?:%|[kKM]?\+?(?: \w+s)) $|[$€£%]"
PLANNED_BEFORE = r"(?i)\b(?:for|to) $"
_PREPOSITION_BEFORE = r"(?i)\b(?:on|for|to) $"
# What may follow a weekday that is a date. In "Friday standup" it is a name.
_ENDS_THE_DATE = (
    r"(?i)\s*(?:$|[^\w\s]|\d|[\u3040-\uffff]|(?:at|to|about|and|or|but|with|if|for|in|so|re|when|because"
    r"|morning|afternoon|evening|night)\b)"
)

_PAST_VERBS = word_set(
    "was were had did wasn't weren't didn't been since from met sent went came spoke told saw said got gave "
    "took made wrote paid bought sold left found heard rang ran began broke built fell held kept lost won "
    "brought chose drove flew forgot spent thought done seen gone written taken given spoken"
)
_NOT_PAST_VERBS = word_set("bed embed hundred red shed shred wed scheduled planned expected booked")
_DETERMINERS = word_set("the a an our my your his their this these those all")


def with_dates(text: str, today: date) -> str:
    """Write the ISO date next to each relative date: "tomorrow" becomes "tomorrow (2031-04-10)".

    It only inserts, and a second call changes nothing. A phrase that can mean two days gets no date.
    """
    days_given = [mention.resolve(today) for mention in find_dates(text)]
    for phrase in reversed(plain_phrases(text)):
        if is_next_to_a_date(text, phrase) or _may_be_past(text, phrase):
            continue
        periods = readings(text, phrase, today, future=True)
        if len(periods) != 1 or periods[0].last in days_given:
            continue
        end = phrase.end + len(time_of_day(text, phrase))
        text = f"{text[:end]} ({_iso(periods[0])}){text[end:]}"
    return text


def plain_phrases(text: str) -> list[Phrase]:
    """Find the relative dates that are used as dates: not quoted, and not part of a name or a habit."""
    visible = without_quotes_and_rules(text)
    return [phrase for phrase in find_phrases(visible) if _is_plain(visible, phrase)]


def without_quotes_and_rules(text: str) -> str:
    """Blank out quotations, code, links and rules such as "(every Friday)". Every offset stays as it is."""
    return re.sub(f"{_QUOTED}|{_RULE}", lambda match: "…" * len(match[0]), text)


def time_of_day(text: str, phrase: Phrase) -> str:
    """Return the " morning" or " at 9:30" that follows a phrase, or an empty string."""
    match = re.compile(_TIME_OF_DAY).match(text, phrase.end)
    return match[0] if match else ""


def clause_before(text: str, offset: int) -> str:
    return re.split(_CLAUSE_BREAK, text[:offset])[-1]


def is_past_tense(clause: str) -> bool:
    """Whether an English clause seems to tell of the past. "The signed contract" does not."""
    previous = ""
    for word in re.findall(r"[\w']+", clause.lower()):
        is_regular_past = word.endswith("ed") and not word.endswith("eed") and word not in _NOT_PAST_VERBS
        if (word in _PAST_VERBS or is_regular_past) and previous not in _DETERMINERS:
            return True
        previous = word
    return False


def _is_plain(text: str, phrase: Phrase) -> bool:
    words, before, after = text[phrase.start : phrase.end], text[: phrase.start], text[phrase.end :]
    clause = clause_before(text, phrase.start)
    if phrase.kind == Kind.YEAR:
        return False
    if phrase.kind != Kind.DAY and re.search(_REPEATS, clause):
        return False
    if words.lower().startswith("end of"):
        before = before.removesuffix("the ")
    if re.search(_NOT_FROM_TODAY_BEFORE, before) or re.match(_NOT_FROM_TODAY_AFTER, after):
        return False
    if phrase.kind == Kind.DAY_OF_MONTH:
        return bool(re.search(_AHEAD_BEFORE, before)) and not says_was(clause)
    if phrase.kind == Kind.WEEKDAY and phrase.shift == 0:
        return _is_plain_weekday(words, clause, before, after)
    if phrase.kind == Kind.COUNTED and phrase.shift < 0:
        return not re.search(_MONTHS_OR_YEARS, words)  # "two years ago" does not mean to the day
    if phrase.kind == Kind.COUNTED:
        # "built it in two weeks" and "40 orders in a week" say how long, not when.
        is_length = is_past_tense(clause) or re.search(_QUANTITY, clause)
        return not is_length or bool(re.search(r"(?i)\b(?:to|will|due)\b", clause))
    # "USA Today", "the Tomorrow project"
    is_name = words.istitle() and clause.strip("*_ ") and phrase.kind == Kind.DAY
    return not is_name


def _is_plain_weekday(words: str, clause: str, before: str, after: str) -> bool:
    """Whether a weekday with no "next" or "last" is a day to come."""
    if re.search(_LISTED_BEFORE, before) or re.match(_LISTED_AFTER, after) or says_was(clause):
        return False
    if re.search(_AHEAD_BEFORE, before) or re.match(_AHEAD_AFTER, after):
        return not (len(words) == 3 and re.match(r" [A-Z][a-z]", after))  # "by Sun Microsystems"
    if len(words) == 3 and words.isascii():
        return False
    if not words.lower().endswith("day"):
        return True
    if not re.match(_ENDS_THE_DATE, after):
        return False
    if re.search(PLANNED_BEFORE, before):
        return True  # "moved to Friday" looks ahead, whatever its tense
    if is_past_tense(clause) or (not clause and is_past_tense(after)):
        return False
    if re.search(_PREPOSITION_BEFORE, before) or re.match(_THIS, words):
        return True
    return not re.search(r"\b(?:[A-Z]\w*|of|black|good|cyber|easter) $", before)  # "Black Friday"


def says_was(clause: str) -> bool:
    """Whether a clause is about the past even though it has a word such as "by" or "due"."""
    return bool(re.search(r"(?i)\b(?:was|were|had|since)\b", clause))


def _may_be_past(text: str, phrase: Phrase) -> bool:
    """Whether this is a bare weekday in a language whose tenses are not read here."""
    if phrase.kind != Kind.WEEKDAY or phrase.shift != 0:
        return False
    if re.search(_AHEAD_BEFORE, text[: phrase.start]) or re.match(_AHEAD_AFTER, text[phrase.end :]):
        return False
    if text[phrase.start : phrase.end].lower().endswith("day"):
        # "On Monday we met them"
        opens_the_clause = clause_before(text, phrase.start).lower() == "on "
        return opens_the_clause and is_past_tense(text[phrase.end :])
    return True


def is_next_to_a_date(text: str, phrase: Phrase) -> bool:
    """Whether a phrase already has its date, as in "Friday (2031-04-11)" or "Friday, 11 April"."""
    end = phrase.end + len(time_of_day(text, phrase))
    for mention in find_dates(text):
        gap = text[end : mention.start] if mention.start >= end else text[mention.end : phrase.start]
        if re.fullmatch(_PHRASE_TO_DATE, gap):
            return True
    return False


def _iso(period: Period) -> str:
    if period.first == period.last:
        return period.first.isoformat()
    return f"{period.first} to {period.last}"
