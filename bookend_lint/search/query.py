"""Any text, read as a question: the words to look for, and the days that it names."""

from datetime import date
from itertools import pairwise
from typing import NamedTuple

from bookend_lint.text.dates import find_dates
from bookend_lint.text.dates.periods import find_periods
from bookend_lint.text.dates.relative import Period
from bookend_lint.text.keywords import keyword_runs
from bookend_lint.text.words import blanked, word_set, words

MAX_WORDS = 48
_MAX_PERIODS = 4
_MAX_CHARS = 2_000
# "What happened yesterday?" asks for the day, not for the word "happened".
_ANY_ACTIVITY = word_set("""
    happen happened happening go going went get got work worked working talk talked discuss discussed
    say said note notes noted events everything anything all show tell list summary summarise summarize
""")


class Query(NamedTuple):
    """`pairs` are words that stand together, and `dates` the words of each date as it was written."""

    text: str
    words: list[str]
    pairs: list[tuple[str, str]]
    dates: list[list[str]]
    periods: list[Period]


def read_query(text: str, today: date) -> Query:
    text = text[:_MAX_CHARS].strip()
    periods, dates = [], []
    rest = text
    for start, end, period in find_periods(text, today)[:_MAX_PERIODS]:
        periods.append(period)
        if find_dates(text[start:end]):
            dates.append(words(text[start:end]))
        rest = blanked(rest, start, end)

    runs = keyword_runs(rest)
    if not runs and not periods:
        runs = [words(text)]  # stop words count if there are no others
    wanted: list[str] = []
    pairs: list[tuple[str, str]] = []
    for run in runs:
        wanted += run
        pairs += pairwise(run)
    if periods and _ANY_ACTIVITY.issuperset(wanted):
        wanted, pairs = [], []
    wanted = list(dict.fromkeys(wanted))[:MAX_WORDS]
    pairs = list(dict.fromkeys(pairs))[:MAX_WORDS]
    return Query(text, wanted, pairs, dates, periods)
