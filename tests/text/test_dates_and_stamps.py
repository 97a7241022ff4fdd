from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from bookend_lint.core.clock import Clock
from bookend_lint.text.dates import find_dates, possible_weekdays, weekday_beside
from bookend_lint.text.dates.stamps import read_moment, read_stamp, write_stamp

DAY, BERLIN = date(2031, 4, 9), ZoneInfo("Europe/Berlin")
CLOCK = Clock(datetime(2031, 4, 9, 14, 45, tzinfo=BERLIN), BERLIN)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2031-04-09",
            "2031/4/9",
            "2031.04.09",
            "09.04.2031",
            "9.4.2031",
            "April 9, 2031",
            "Apr. 9th",
            "9 April 2031",
        ),
        *(
            "the 9th of April",
            "09-Apr-2031",
            "9. April 2031",
            "9 avril 2031",
            "9 de abril de 2031",
            "9 апреля 2031 г.",
        ),
        *("2031年4月9日", "4月9日", "room 12 April 9, 2031"),
    ],
)
def test_a_date_is_read(text):
    assert [mention.readings(DAY) for mention in find_dates(f"on {text} we sowed")] == [[DAY]]


@pytest.mark.parametrize(
    "text", ["step 2 may fail", "April 2031", "version 1.2031.4.9", "10:30 March on", "12031-04-09"]
)
def test_what_is_no_date(text):
    assert find_dates(text) == []


def test_a_date_with_no_year_is_the_nearest():
    assert find_dates("January 2")[0].resolve(date(2031, 12, 30)) == date(2032, 1, 2)


@pytest.mark.parametrize(
    ("line", "moment"),
    [
        ("Last updated: 2031-04-09 (after lunch)", "2031-04-09T23:59+02:00"),
        ("Last updated: 2031-04-09T14:30:10.5Z", "2031-04-09T14:30+00:00"),
        ("> Last updated: 2031-04-09 14:30 +05:30", "2031-04-09T14:30+05:30"),
        ("Last updated: 2031-04-09 14:30 GMT+8", "2031-04-09T14:30+08:00"),
        ("Last updated: 2031-04-09 14:30 (Asia/Tokyo)", "2031-04-09T14:30+09:00"),
        ("Last updated: 2031-04-09 14:30 - 3 threads", "2031-04-09T14:30+02:00"),
        ("**Last Updated:** 2031-04-09 2:30 PM PT", "2031-04-09T14:30-07:00"),
        ("**Last Updated**: Wednesday, April 9, 2031 at 12:05 a.m.", "2031-04-09T00:05+02:00"),
        ("Last updated: 2031-04-09 (Wed) 14:30", "2031-04-09T14:30+02:00"),
        ("Last updated: 14:30, 9 April 2031", "2031-04-09T14:30+02:00"),
        ("Last updated on April 9, 2031, 2pm", "2031-04-09T14:00+02:00"),
        ("Last updated: 13/04/2031", "2031-04-13T23:59+02:00"),
        ("_Last reviewed: 2031-04-09 all fine_", "2031-04-09T23:59+02:00"),
        ("## Updated: Apr 9, 2031 | after the storm", "2031-04-09T23:59+02:00"),
        ("Zuletzt aktualisiert: 09.04.2031, 14.30 Uhr", "2031-04-09T14:30+02:00"),
        ("Dernière mise à jour : 9 avril 2031 à 14h30", "2031-04-09T14:30+02:00"),
        ("**最后更新**: 2031年4月9日 下午2:30", "2031-04-09T14:30+02:00"),
        ("*最終更新: 2031-04-09*", "2031-04-09T23:59+02:00"),
    ],
)
def test_a_stamp_is_read(line, moment):
    assert read_stamp(line, 0, DAY).moment(CLOCK).isoformat(timespec="minutes") == moment


@pytest.mark.parametrize(
    ("value", "fault"),
    [
        ("Not yet configured", "no date"),
        ("2031-02-30", "day"),
        ("2031-04-09 25:00", "time"),
        ("03/04/2031", "ambiguous"),
    ],
)
def test_an_unreadable_stamp_says_why(value, fault):
    assert fault in read_stamp(f"Last updated: {value}", 0, DAY).fault


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("> Last updated: Wednesday, April 9, 2031 at 2:30 PM PT", "> Last updated: NEW"),
        ("**Last updated:**", "**Last updated:** NEW"),
        ("_Last updated: YYYY-MM-DD HH:MM_", "_Last updated: NEW_"),
        ("Last updated: Not yet configured", "Last updated: NEW"),
        ("Last updated: 03/04/2031 by Anna", "Last updated: NEW by Anna"),
        ("Last updated: 14:30 on 9 April 2031", "Last updated: NEW"),
        ("Last updated: 2031-04-09 14:30 -3 degrees outside", "Last updated: NEW -3 degrees outside"),
        ("Last updated: 2031-04-09 14:30 +02 (home)", "Last updated: NEW (home)"),
        ("## Updated: Apr 9, 2031 | after the storm", "## Updated: NEW | after the storm"),
        ("Updated: the pump list", None),
        ("Last updated: by Anna", None),
        ("Last updated: the rota for 2031-05-01", None),
        ("Last updated: 14:30 after the call about April 2", None),
        ("Updated 2031-04-02: switched the supplier", None),
        ("As of 2031-04-02, the pump is broken", None),
        ("Reviewed: April 2-4", None),
        ("Stand: Halle 4", None),
    ],
)
def test_only_a_date_time_or_zone_is_ever_replaced(line, after):
    assert read_stamp(line, 0, DAY).replaced(line, "NEW") == after


@pytest.mark.parametrize(
    ("title", "after"),
    [
        ("# Current State (2031-04-09)", "# Current State (NEW)"),
        ("# Launch plan for 2031-06-01", None),
        ("# Status of the April 2 outage", None),
    ],
)
def test_a_date_in_a_title_is_replaced_only_if_it_dates_the_state(title, after):
    assert read_moment(title, 0, DAY).replaced(title, "NEW") == after


def test_a_stamp_has_an_offset_where_it_would_otherwise_be_unclear():
    assert write_stamp(CLOCK) == "2031-04-09 14:45"
    assert write_stamp(Clock(CLOCK.now)) == "2031-04-09 14:45 +02:00"
    assert (
        write_stamp(Clock(datetime(2031, 10, 26, 2, 30, fold=1, tzinfo=BERLIN), BERLIN))
        == "2031-10-26 02:30 +01:00"
    )


def weekdays(line):
    mentions = find_dates(line)
    found = [weekday_beside(line, *pair) for pair in zip(mentions, [*mentions[1:], None], strict=True)]
    assert not any(found) or list(possible_weekdays(line, line.lower()))
    return [weekday and weekday.number for weekday in found]


@pytest.mark.parametrize(
    "line",
    [
        *(
            "Tuesday, April 9",
            "Tue 9 Apr",
            "2031-04-09 (Tuesday)",
            "2031-04-09 - Tuesday",
            "**Tuesday** (2031-04-09)",
        ),
        *(
            "Dienstag, den 9. April",
            "mardi 9 avril",
            "el martes 9 de abril",
            "вторник, 9 апреля",
            "2031-04-09 Tuesday evening",
        ),
        *(
            "2031年4月9日 星期二",
            "4月9日（周二）开会",
            "2031年4月9日（火）",
            "4月9日火曜日に",
            "2031-04-09 周二",
        ),
    ],
)
def test_a_weekday_beside_a_date(line):
    assert weekdays(line) == [1]


@pytest.mark.parametrize(
    ("line", "numbers"),
    [
        ("2031-04-09: Friday is off", [None]),
        ("2031-04-09 Friday plans", [None]),
        ("Mon-Fri, April 7", [None]),
        ("we sat 9 April out", [None]),
        ("April 8, Wednesday April 9", [None, 2]),
    ],
)
def test_a_weekday_that_is_about_something_else(line, numbers):
    assert weekdays(line) == numbers
