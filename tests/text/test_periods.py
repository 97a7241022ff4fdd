"""Days and periods in an argument or a search."""

from datetime import date

import pytest

from bookend_lint.text.dates.periods import find_periods, read_day, read_period

WEDNESDAY = date(2031, 4, 9)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2031-04-09", "2031-04-09", "2031-04-09"),
        (" Yesterday ", "2031-04-08", "2031-04-08"),
        ("hier", "2031-04-08", "2031-04-08"),
        ("3 days ago", "2031-04-06", "2031-04-06"),
        ("2 weeks", "2031-03-26", "2031-03-26"),
        ("friday", "2031-04-04", "2031-04-04"),
        ("last Monday", "2031-04-07", "2031-04-07"),
        ("3 may", "2030-05-03", "2030-05-03"),
        ("Sunday, 6 April", "2031-04-06", "2031-04-06"),
        ("April 2-4", "2031-04-02", "2031-04-04"),
        ("April 8-12", "2031-04-08", "2031-04-12"),
        ("29 February", "2028-02-29", "2028-02-29"),
        ("yesterday (2031-04-08)", "2031-04-08", "2031-04-08"),
        ("100 days ago", "2030-12-30", "2030-12-30"),
        ("the last two weeks", "2031-03-26", "2031-04-09"),
        ("next year", "2032-01-01", "2032-12-31"),
        ("last week", "2031-03-31", "2031-04-06"),
        ("на прошлой неделе", "2031-03-31", "2031-04-06"),
        ("the last 3 days", "2031-04-06", "2031-04-09"),
        ("January", "2031-01-01", "2031-01-31"),
        ("may", "2030-05-01", "2030-05-31"),
        ("February 2028", "2028-02-01", "2028-02-29"),
        ("2031-03", "2031-03-01", "2031-03-31"),
        ("2030", "2030-01-01", "2030-12-31"),
    ],
)
def test_a_period_looks_back(text, first, last):
    period = read_period(text, WEDNESDAY)
    assert (str(period.first), str(period.last)) == (first, last)


@pytest.mark.parametrize(
    "text", ["", "soon", "7", "2031-02-30", "2031-13", "04/05/2031", "not yesterday", "today or yesterday"]
)
def test_anything_else_is_refused(text):
    assert read_period(text, WEDNESDAY) is None


@pytest.mark.parametrize("text", ["Monday, 6 April", "tomorrow 3 May", "3 March last year"])
def test_a_date_that_its_phrase_contradicts_is_refused(text):
    assert read_period(text, WEDNESDAY) is None


@pytest.mark.parametrize(
    ("text", "ahead", "back"),
    [
        ("Friday", "2031-04-11", "2031-04-04"),
        ("Wednesday", "None", "None"),
        ("3 March", "2032-03-03", "2031-03-03"),
        ("the 15th", "2031-04-15", "2031-03-15"),
        ("next Friday", "None", "None"),
        ("next Tuesday", "2031-04-15", "2031-04-15"),
        ("a week", "2031-04-16", "2031-04-02"),
        ("next week", "None", "None"),
    ],
)
def test_a_day_is_read_in_the_direction_asked_for(text, ahead, back):
    assert str(read_day(text, WEDNESDAY, future=True)) == ahead
    assert str(read_day(text, WEDNESDAY, future=False)) == back


@pytest.mark.parametrize(
    ("query", "words", "first"),
    [
        ("what did we do yesterday?", "yesterday", "2031-04-08"),
        ("yesterday's meeting", "yesterday", "2031-04-08"),
        ("我们昨天做了什么", "昨天", "2031-04-08"),
        ("was war gestern hier los?", "gestern", "2031-04-08"),
        ("qu'avons-nous fait hier ?", "hier", "2031-04-08"),
        ("что было вчера", "вчера", "2031-04-08"),
        ("先週の会議", "先週", "2031-03-31"),
        ("orders in the past week", "past week", "2031-04-02"),
        ("what did we order in March?", "March", "2031-03-01"),
        ("the frost last April", "April", "2030-04-01"),
        ("the call on 3 March 2029", "3 March 2029", "2029-03-03"),
    ],
)
def test_a_search_names_a_period(query, words, first):
    [found] = find_periods(query, WEDNESDAY)
    assert (query[found.start : found.end], str(found.period.first)) == (words, first)


@pytest.mark.parametrize("query", ["what may April want?", "guten Morgen", "port 2031", "today.md"])
def test_other_searches_name_none(query):
    assert find_periods(query, WEDNESDAY) == []


@pytest.mark.parametrize("piece", ["Friday next week, ", "in May ", "hier morgen ", "2031-04-09 "])
def test_a_long_repetitive_search_is_read_to_its_end(piece):
    *_, last = find_periods(piece * 5000 + "or yesterday", WEDNESDAY)
    assert str(last.period.first) == "2031-04-08"
