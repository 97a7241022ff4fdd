"""When a task is due, the dates that are written into it, and tasks that come back."""

import re
import subprocess
import sys
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bookend_lint.schedule.due import deadline, due_date, with_due_date
from bookend_lint.schedule.phrases import with_dates
from bookend_lint.schedule.recurrence import first_occurrence, next_occurrence

WEDNESDAY = date(2031, 4, 9)

DUE = {
    "Renew the lease by 1 December": "2031-12-01",
    "Remind the office on 3 May to order toner": "2031-05-03",
    "Send the signed lease on 3 May": "2031-05-03",
    "Pay the rent, due: 2031-04-02": "2031-04-02",
    "2031-04-20: sow beans": "2031-04-20",
    "Sow beans (20 April)": "2031-04-20",
    "Sow beans 📅 2031-04-01 ➕ 2031-03-01": "2031-04-01",
    "Sow beans on Friday (2031-04-04)": "2031-04-04",
    "Sow beans by Friday, 18 April": "2031-04-18",
    "Sow beans by April 20-22": "2031-04-22",
    "Sow beans next week (2031-04-14 to 2031-04-20)": "2031-04-20",
    "Pay the bill of 3 March by 30 April": "2031-04-30",
    "Ask on 12 April for the report due 30 April": "2031-04-30",
    "Dentist 3 May 10:00": "2031-05-03",
    "File it by 3 March": "2031-03-03",
    "File it by 3 February": "2032-02-03",
    "Celebrate on 29 February": "2032-02-29",
    "File it by 04/05/2031": "2031-05-04",
    "Steuer bis zum 30. April abgeben": "2031-04-30",
    "Am Freitag den Notar anrufen": "2031-04-11",
    "Payer avant le 3 mai": "2031-05-03",
    "Сдать отчёт до 3 мая": "2031-05-03",
    "5月3日前提交报告": "2031-05-03",
    "報告書を5月3日までに出す": "2031-05-03",
    "Phone the notary tomorrow": "2031-04-10",
    "Phone the notary by Friday": "2031-04-11",
    "Phone the notary next Friday": "2031-04-18",
    "Phone the notary in two weeks": "2031-04-23",
    "Pay the rent by the 15th": "2031-04-15",
}


@pytest.mark.parametrize(("task", "day"), DUE.items())
def test_a_date_that_says_when_a_task_is_for_is_its_due_date(task, day):
    assert str(due_date(task, WEDNESDAY)) == day


@pytest.mark.parametrize(
    "task",
    [
        "File the 2031-04-01 bill",
        "Order what was listed by the office 2031-04-01",
        "Pay the invoice of 3 March",
        "Answer the letter sent on 3 March",
        "Act on what they said yesterday (2031-04-08)",
        "Type up the notes from today (2031-04-09)",
        "Sow beans (added 2031-04-01)",
        "Sow beans (2031-04-01 meeting)",
        "Read `report due 2031-04-01.txt`",
        "Plan the sale for Black Friday",
        "Water the beans (every Friday)",
        "File it by 2031-02-30",
    ],
)
def test_a_date_that_only_names_something_is_not(task):
    assert due_date(task, WEDNESDAY) is None


@pytest.mark.parametrize(
    ("status", "day"),
    [
        ("draft due 2031-04-20", "2031-04-20"),
        ("was due on 1 April", "2031-04-01"),
        ("called them on 2 April, answer promised for Friday", "2031-04-11"),
        ("they reply by tomorrow (2031-04-02)", "2031-04-02"),
        ("due in two weeks (2031-04-23)", "2031-04-23"),
        ("must sign before 3 May", "2031-05-03"),
        ("called them on 2 April", "None"),
        ("2031-04-02: sent the draft", "None"),
        ("sent the draft (2031-04-02)", "None"),
        ("we had 40 orders by 2 April", "None"),
        ("six days to the deadline. Tomorrow we meet", "None"),
        ("closed until 3 May", "None"),
        ("reviewed by the board (2031-04-02)", "None"),
    ],
)
def test_a_thread_needs_a_real_deadline(status, day):
    assert str(deadline(status, WEDNESDAY)) == day


@pytest.mark.parametrize(
    "dated",
    [
        "Phone the notary tomorrow (2031-04-10)",
        "Tomorrow morning (2031-04-10): phone, and write by Friday (2031-04-11).",
        "Meet on Monday at 9:30 (2031-04-14) about the lease",
        "Meet next Tuesday (2031-04-15)",
        "Meet on Friday next week (2031-04-18)",
        "moved to Monday (2031-04-14)",
        "met them last Friday (2031-04-04), and wrote yesterday (2031-04-08)",
        "Check again in two weeks (2031-04-23)",
        "Check again in two weeks' time (2031-04-23)",
        "Pay half in two weeks (2031-04-23)",
        "Renew in 180 days (2031-10-06)",
        "sent 3 days ago (2031-04-06)",
        "Pay by the end of the month (2031-04-30)",
        "Sow next week (2031-04-14 to 2031-04-20)",
        "Sow the day after tomorrow (2031-04-11)",
        "Notar morgen (2031-04-10) anrufen, bis Freitag (2031-04-11) zahlen",
        "Appeler demain (2031-04-10), payer mardi prochain (2031-04-15)",
        "Llamar pasado mañana (2031-04-11), pagar en dos semanas (2031-04-23)",
        "Позвонить завтра (2031-04-10), сдать до пятницы (2031-04-11)",
        "明天 (2031-04-10)打电话，下周五 (2031-04-18)交报告，两周后 (2031-04-23)复查",
        "明後日 (2031-04-11)電話、来週の金曜日 (2031-04-18)に提出",
    ],
)
def test_a_relative_date_gets_its_iso_date_once(dated):
    undated = re.sub(r" \(2031[^)]*\)", "", dated)
    assert with_dates(undated, WEDNESDAY) == dated
    assert with_dates(dated, date(2031, 4, 22)) == dated


@pytest.mark.parametrize(
    "text",
    [
        "Plan for Black Friday",
        "Read Friday's report and today's mail",
        "Move the Friday standup",
        "Cancel USA Today and monday.com",
        'Reply "see you tomorrow" and run `at tomorrow`',
        "Open notes/tomorrow.md and [[Friday]]",
        "Water the beans (every Friday)",
        "Water the beans every other Friday",
        "Open Monday to Friday",
        "Meet on the last Friday of the month",
        "met them on Monday",
        "On Monday we met them",
        "was due Monday",
        "waiting since Monday",
        "built it in two weeks",
        "slow in recent weeks",
        "40 orders in a week",
        "planted two years ago",
        "Meet on Friday 18th",
        "Ready in a day or two",
        "Meet a week from tomorrow",
        "Meet two weeks tomorrow",
        "Meet on Friday in two weeks",
        "Meet in two weeks on Friday",
        "Meet in 2 weeks and 3 days",
        "Meet next month on the 5th",
        "sent twenty two days ago",
        "sent half a week ago",
        "Montag morgen anrufen",
        "Meet on Friday 18 April",
        "Meet next Friday",
        "Meet on Wednesday",
        "Sag guten Morgen, hier und am Morgen",
        "am Montag getroffen",
        "Regar por la mañana",
        "看一下周报，说明日期，每周五开会",
    ],
)
def test_what_is_not_plainly_a_day_to_come_is_left_alone(text):
    assert with_dates(text, WEDNESDAY) == text


WORDS = ["by", "on", "next", "Friday", "tomorrow", "week", "(", ")", "'", "met", "3 May", "明天", ",", "at 9"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join))
def test_dating_only_inserts_and_is_idempotent(text):
    dated = with_dates(text, WEDNESDAY)
    assert re.sub(r" \(2031[^)]*\)", "", dated) == text
    assert with_dates(dated, WEDNESDAY) == dated


@pytest.mark.parametrize(
    ("task", "postponed"),
    [
        ("File the return by 2031-04-11, in person", "File the return by 2031-06-25, in person"),
        ("File it by Friday (2031-04-11) in person", "File it by 2031-06-25 in person"),
        ("File it on Friday, 11 April", "File it on 2031-06-25"),
        ("File it on Friday at 9:30 (2031-04-11)", "File it on 2031-06-25 at 9:30"),
        ("File it by the end of the month (2031-04-30)", "File it by 2031-06-25"),
        ("File it tomorrow (2031-04-10)", "File it (due 2031-06-25)"),
        ("File the 2031-04-01 bill", "File the 2031-04-01 bill (due 2031-06-25)"),
    ],
)
def test_postponing_changes_only_the_date(task, postponed):
    assert with_due_date(task, date(2031, 6, 25), WEDNESDAY) == postponed


@pytest.mark.parametrize("task", DUE)
def test_any_postponed_task_is_due_on_its_new_day(task):
    day = date(2031, 6, 25)
    assert due_date(with_due_date(task, day, WEDNESDAY), day) == day


@pytest.mark.parametrize(
    ("rule", "days"),
    [
        ("every Friday", "2031-04-11 2031-04-18 2031-04-25"),
        ("every Wednesday at 9", "2031-04-09 2031-04-16"),
        ("every other Monday", "2031-04-14 2031-04-28"),
        ("every Monday, Thursday and Sat", "2031-04-10 2031-04-12 2031-04-14"),
        ("every weekday", "2031-04-09 2031-04-10 2031-04-11 2031-04-14"),
        ("daily", "2031-04-09 2031-04-10"),
        ("every 15th", "2031-04-15 2031-05-15"),
        ("every month on the 31st", "2031-04-30 2031-05-31 2031-06-30"),
        ("every last day of the month", "2031-04-30 2031-05-31"),
        ("every first Monday", "2031-05-05 2031-06-02"),
        ("every last working day of the month", "2031-04-30 2031-05-30"),
        ("every year on 3 May", "2031-05-03 2032-05-03"),
    ],
)
def test_a_rule_that_names_a_day_starts_on_it_and_comes_back(rule, days):
    task = first_occurrence(f"Water the beans ({rule})", WEDNESDAY)
    for day in days.split():
        assert task == f"Water the beans ({rule}) (due {day})"
        task = next_occurrence(task, date.fromisoformat(day))


@pytest.mark.parametrize(
    ("rule", "days"),
    [
        ("every 2 weeks", "2031-04-09 2031-04-23"),
        ("quarterly", "2031-04-09 2031-07-09"),
        ("every month", "2031-01-31 2031-02-28 2031-03-31 2031-04-30 2031-05-31"),
        ("every month", "2031-01-30 2031-02-28 2031-03-30"),
        ("every month", "2031-01-28 2031-02-28 2031-03-28"),
        ("every year", "2032-02-29 2033-02-28 2034-02-28 2035-02-28 2036-02-29"),
    ],
)
def test_other_rules_count_from_the_due_date_and_do_not_drift(rule, days):
    assert first_occurrence(f"Pay ({rule})", WEDNESDAY) == f"Pay ({rule})"
    task = f"Pay by {days[:10]} ({rule})"
    for day in map(date.fromisoformat, days.split()):
        assert due_date(task, day) == day
        task = next_occurrence(task, day)


def test_the_next_date_is_after_both_the_due_date_and_today():
    task = "Pay by 2031-04-11 (every 2 weeks)"
    assert next_occurrence(task, date(2031, 4, 1)) == "Pay by 2031-04-25 (every 2 weeks)"
    assert next_occurrence(task, date(2031, 5, 1)) == "Pay by 2031-05-09 (every 2 weeks)"
    assert next_occurrence("Pay (monthly)", WEDNESDAY) == "Pay (monthly) (due 2031-05-09)"


@pytest.mark.parametrize(
    "task", ["Pay", "Mail (every customer)", "Read (daily report)", "Pay (every 0 days)"]
)
def test_other_brackets_do_not_recur(task):
    assert next_occurrence(task, WEDNESDAY) is None


def test_reading_due_dates_imports_no_date_library():
    program = (
        "import sys, datetime; from bookend_lint.schedule.due import due_date\n"
        "for task in ('Pay in two weeks (2031-04-23) (every month)', 'Pay by Friday'):\n"
        "    assert due_date(task, datetime.date(2031, 4, 9))\n"
        "print({'dateparser', 'dateutil'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
