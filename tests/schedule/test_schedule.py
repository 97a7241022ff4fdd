"""The grammar of due dates and of tasks that come back. What it does not understand gets no date."""

from datetime import date

import pytest

from bookend_lint.schedule import dated, mentioned_days, next_occurrence, outlook, read_due, why_undated

WEDNESDAY = date(2031, 4, 9)


def due(text, *, is_task=True, **how):
    found = read_due(text, WEDNESDAY, is_task=is_task, **how)
    return str(found.day) if found else None


DUE = {
    "Renew the lease by 1 December": "2031-12-01",
    "Remind the office on 3 May to order toner": "2031-05-03",
    "Pay the rent, due: 2031-04-02": "2031-04-02",
    "Pay invoice 41 by 5pm on Friday": "2031-04-11",
    "2031-04-20: sow beans": "2031-04-20",
    "Friday: sow beans": "2031-04-11",
    "Tomorrow morning: sow beans": "2031-04-10",
    "Sow beans (20 April)": "2031-04-20",
    "Sow beans 📅 2031-04-01 ➕ 2031-03-01": "2031-04-01",
    "Sow beans by Friday, 18 April": "2031-04-18",
    "Renew by 2031-04-20 or lose it": "2031-04-20",
    "Sow beans by Fri": "2031-04-11",
    "Sow beans by 2031-04-11 (due 2031-05-01)": "2031-05-01",
    "Pay the bill of 3 March by 30 April": "2031-04-30",
    "Ask on 12 April for the report due 30 April": "2031-04-30",
    "File it by 3 February": "2032-02-03",
    "File it by 30/04/2031": "2031-04-30",
    "Celebrate on 29 February": "2032-02-29",
    "Phone the notary tomorrow about the lease": "2031-04-10",
    "Phone the notary on Monday at 9:30": "2031-04-14",
    "Phone the notary this Friday": "2031-04-11",
    "Phone the notary next Tuesday": "2031-04-15",
    "Phone the notary on Friday next week": "2031-04-18",
    "Phone the notary in two weeks' time": "2031-04-23",
    "Renew in 180 days": "2031-10-06",
    "Renew in a year": "2032-04-09",
    "Pay the rent by the 15th": "2031-04-15",
    "Pay by the end of the month": "2031-04-30",
    "Sow the day after tomorrow": "2031-04-11",
    "Steuer bis zum 30. April abgeben": "2031-04-30",
    "Rechnung schicken bis 12.11.": "2031-11-12",
    "Am Freitag den Notar anrufen": "2031-04-11",
    "Notar in drei Tagen anrufen": "2031-04-12",
    "Payer avant le 3 mai": "2031-05-03",
    "Payer mardi prochain": "2031-04-15",
    "Pagar en dos semanas": "2031-04-23",
    "Сдать отчёт до 3 мая": "2031-05-03",
    "Сдать до пятницы": "2031-04-11",
    "Позвонить через неделю": "2031-04-16",
    "5月3日前提交报告": "2031-05-03",
    "下周五交报告": "2031-04-18",
    "两周后复查": "2031-04-23",
    "報告書を5月3日までに出す": "2031-05-03",
    "3日後に電話": "2031-04-12",
}
NOT_UNDERSTOOD = [
    "File the 2031-04-01 bill",
    "Pay the invoice of 3 May",
    "Answer the letter sent on 3 March",
    "Answer the letter sent on 2031-01-03",
    "Act on what they said yesterday",
    "Type up the notes from today",
    "Book the hotel for 3 May to 7 May",
    "Book the hotel on 3 May or 4 May",
    "Cancel the gym two weeks before 1 March",
    "Cancel the gym the day before Friday",
    "Sow not before 3 May",
    "Sow by April 20-22",
    "Sow next week",
    "Sow by next month",
    "Sow by Easter",
    "Sow in a few days",
    "Was due 2031-04-01, now due 2031-05-01",
    "Pay the tax by 03/04/2032",
    "File it by 3 March",
    "File it by 2031-02-30",
    "File it by Monday, 18 April",
    "Plan the sale for Black Friday",
    "Move the Friday standup",
    "Read Friday's report and today's mail",
    "Cancel USA Today",
    "Read the paper by Sun Microsystems",
    "Water the beans every Friday",
    "Open on Monday to Friday",
    "Meet on the last Friday of the month",
    "Meet on Friday 18th",
    "Meet in a day or two",
    "Meet a week from tomorrow",
    "Meet two weeks tomorrow",
    "Meet on Friday in two weeks",
    "Meet in two weeks on Friday",
    "Meet in 2 weeks and 3 days",
    "Meet in two weeks and a half",
    "Meet next month on the 5th",
    "Meet next Friday",
    "Meet on Wednesday",
    "Upgrade by 3.11.",
    "Send by 5 December 2000 flyers",
    "Send it on the Monday before 24 December",
    "Pagar en dos semanas y media",
    "Montag bis Freitag gießen",
    "Urlaub vom 20.11. bis 27.11. eintragen",
    "Kündigen zwei Wochen vor dem 1. Mai",
    "Cancelar dos semanas antes del 1 de mayo",
]


@pytest.mark.parametrize(("task", "day"), DUE.items())
def test_a_task_is_dated_once_and_keeps_that_day(task, day):
    stored = dated(task, WEDNESDAY, is_task=True)
    assert stored in (task, f"{task} (due {day})")
    assert why_undated(stored, WEDNESDAY, is_task=True) == ""
    assert due(stored, relative=False) == day
    assert dated(stored, date(2031, 4, 22), is_task=True) == stored


@pytest.mark.parametrize("task", NOT_UNDERSTOOD)
def test_what_is_not_understood_whole_gets_no_date_and_the_writer_is_told(task):
    assert dated(task, WEDNESDAY, is_task=True) == task
    assert due(task) is None
    assert "--postpone" in why_undated(task, WEDNESDAY, is_task=True)


@pytest.mark.parametrize(
    "task",
    [
        'Reply "see you tomorrow" and run `at tomorrow`',
        "Read `report due 2031-04-01.txt`",
        "Open notes/tomorrow.md and [[Friday]]",
        "Sag guten Morgen, hier und am Morgen",
        "Regar por la mañana",
        "看一下周报，说明日期，每周五开会",
    ],
)
def test_quotations_names_and_other_meanings_are_no_dates(task):
    assert due(task) is None


def test_a_task_that_says_nothing_of_time_draws_no_remark():
    assert why_undated("Buy 12 gutters that may fit", WEDNESDAY, is_task=True) == ""


@pytest.mark.parametrize(
    ("task", "day"),
    [
        ("Phone the notary tomorrow (2031-04-10) about the lease", "2031-04-10"),
        ("Buy cake for Friday (2031-04-11)", "2031-04-11"),
        ("Meet on Monday at 9:30 (2031-04-14)", "2031-04-14"),
        ("Sow next week (2031-04-14 to 2031-04-20)", "2031-04-20"),
        ("Pay by the end of the month (2031-03-31)", "2031-03-31"),
        ("Act on what they said yesterday (2031-04-08)", None),
        ("Type up the notes from today (2031-04-09)", None),
    ],
)
def test_the_dates_that_release_0_2_stored_are_read(task, day):
    assert due(task, relative=False) == day


def test_a_relative_date_counts_only_from_a_day_that_is_certain():
    assert due("Phone by Friday", relative=False) is None


@pytest.mark.parametrize(
    ("status", "day"),
    [
        ("draft due 2031-04-20", "2031-04-20"),
        ("called them on 2 April, answer promised for Friday", "2031-04-11"),
        ("fällig bis 2031-04-20", "2031-04-20"),
        ("vence el 20 de abril", "2031-04-20"),
        ("called them on 20 April", None),
        ("2031-04-20: send the draft", None),
        ("we had 40 orders by 2 April", None),
        ("six days to the deadline. Tomorrow we meet", None),
        ("closed until 3 May", None),
        ("reviewed by the board (2031-04-02)", None),
    ],
)
def test_a_thread_needs_a_word_for_a_deadline(status, day):
    assert due(status, is_task=False) == day


def test_a_mention_is_a_plain_date_that_was_still_to_come():
    text = "asked on 2031-04-09 for 3 May to 7 May, or 03/06/2031; see `2031-05-20`"
    assert mentioned_days(text, WEDNESDAY) == [date(2031, 5, 3), date(2031, 5, 7)]
    assert mentioned_days("Pay by 2031-04-11 (due 2031-04-20)", WEDNESDAY) == [date(2031, 4, 20)]


@pytest.mark.parametrize(
    ("rule", "days"),
    [
        ("every Friday", "2031-04-11 2031-04-18 2031-04-25"),
        ("every Friday 9:30", "2031-04-11 2031-04-18"),
        ("every Wednesday at 9", "2031-04-09 2031-04-16"),
        ("every day 8:30", "2031-04-09 2031-04-10"),
        ("every other Monday", "2031-04-14 2031-04-28"),
        ("every second week on Friday", "2031-04-11 2031-04-25"),
        ("every Mon, Wed, Fri", "2031-04-09 2031-04-11 2031-04-14"),
        ("every Monday, Thursday and Sat", "2031-04-10 2031-04-12 2031-04-14"),
        ("every Fri-Mon", "2031-04-11 2031-04-12 2031-04-13 2031-04-14 2031-04-18"),
        ("every weekday", "2031-04-09 2031-04-10 2031-04-11 2031-04-14"),
        ("every Friday from 2032-01-01", "2032-01-02 2032-01-09"),
        ("every 2 weeks from 1 May", "2031-05-01 2031-05-15"),
        ("daily", "2031-04-09 2031-04-10"),
        ("every 15th", "2031-04-15 2031-05-15"),
        ("every month on the 15", "2031-04-15 2031-05-15"),
        ("every month on the 1st and 15th", "2031-04-15 2031-05-01 2031-05-15"),
        ("every month on the 31st", "2031-04-30 2031-05-31 2031-06-30"),
        ("every last day of the month", "2031-04-30 2031-05-31"),
        ("every first Monday", "2031-05-05 2031-06-02"),
        ("every second Friday of the month", "2031-04-11 2031-05-09"),
        ("every last working day of the month", "2031-04-30 2031-05-30"),
        ("every year on 3 May", "2031-05-03 2032-05-03"),
        ("jeden Freitag um 9:30", "2031-04-11 2031-04-18"),
        ("todos los lunes", "2031-04-14 2031-04-21"),
    ],
)
def test_a_rule_that_names_a_day_starts_on_it_and_comes_back(rule, days):
    task = dated(f"Water the beans ({rule})", WEDNESDAY, is_task=True)
    for day in days.split():
        assert task.startswith(f"Water the beans ({rule}) (due {day}")
        task = next_occurrence(task, WEDNESDAY, date.fromisoformat(day))


@pytest.mark.parametrize(
    ("rule", "days"),
    [
        ("every 2 weeks", "2031-04-09 2031-04-23"),
        ("alle zwei Wochen", "2031-04-09 2031-04-23"),
        ("quarterly", "2031-04-09 2031-07-09"),
        ("every third month", "2031-04-09 2031-07-09"),
        ("every month", "2031-01-31 2031-02-28 2031-03-31 2031-04-30 2031-05-31"),
        ("every month", "2031-01-30 2031-02-28 2031-03-30"),
        ("every month", "2031-01-28 2031-02-28 2031-03-28"),
        ("every year", "2032-02-29 2033-02-28 2034-02-28 2035-02-28 2036-02-29"),
    ],
)
def test_other_rules_count_from_the_due_date_and_do_not_drift(rule, days):
    assert dated(f"Pay ({rule})", WEDNESDAY, is_task=True) == f"Pay ({rule})"
    task = words = f"Pay by {days[:10]} ({rule})"
    for day in days.split():
        assert (due(task), task[: len(words)]) == (day, words)
        task = next_occurrence(task, WEDNESDAY, date.fromisoformat(day))


def test_the_next_date_is_after_both_the_due_date_and_today():
    task = "Pay (every 2 weeks) (due 2031-04-11)"
    assert due(next_occurrence(task, WEDNESDAY, date(2031, 4, 1))) == "2031-04-25"
    assert due(next_occurrence(task, WEDNESDAY, date(2031, 5, 1))) == "2031-05-09"
    assert next_occurrence("Pay (monthly)", WEDNESDAY, WEDNESDAY) == "Pay (monthly) (due 2031-05-09)"


@pytest.mark.parametrize(
    "rule",
    [
        "every customer",
        "daily report",
        "every 0 days",
        "every day 8",
        "every second Friday",
        "every year end",
        "every Friday until 1 June",
        "every Friday except holidays",
        "every year on 30 February",
        "every 32nd",
    ],
)
def test_a_rule_that_is_not_understood_whole_does_not_recur_and_the_writer_is_told(rule):
    task = f"Pay ({rule})"
    assert dated(task, WEDNESDAY, is_task=True) == task
    assert next_occurrence(task, WEDNESDAY, WEDNESDAY) is None
    assert "will not come back" in why_undated(task, WEDNESDAY, is_task=True)


@pytest.mark.parametrize(
    ("task", "day", "missed"),
    [
        ("Send (every Friday) (due 2031-04-11)", "2031-04-11", 0),
        ("Send (every Friday) (due 2031-03-28)", "2031-04-11", 2),
        ("Send (every Wednesday) (due 2031-04-02)", "2031-04-09", 1),
        ("Send (every month) (due 2031-01-31)", "2031-04-30", 3),
        ("Send (every Friday)", "2031-04-11", 0),
        ("Send (due 2031-03-28)", "2031-03-28", 0),
    ],
)
def test_a_missed_task_that_recurs_is_due_on_its_next_day(task, day, missed):
    assert outlook(task, date(2031, 1, 1), WEDNESDAY, relative=False) == (date.fromisoformat(day), missed)
