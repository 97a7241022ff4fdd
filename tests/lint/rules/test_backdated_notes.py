"""daily-date tells a slip into another year from an entry that belongs to an earlier day."""

import pytest

from tests.support.sandbox import EVENTS, TODAY, note

OLD = "memory/2030-11-03.md"


def test_a_new_note_for_a_day_long_past_is_an_error(ws):
    ws.write(OLD, note("2030-11-03", ["bought the pump"]))
    assert ws.errors() == {"daily-date"}


def test_a_copy_of_an_entry_that_stays_where_it_is_explains_nothing(ws):
    ws.append(TODAY, "- 14:40 Event: rain\n")
    ws.write(OLD, note("2030-11-03", [EVENTS[2]]))
    assert ws.errors() == {"daily-date"}


def test_a_committed_entry_can_be_moved_to_its_day(ws):
    ws.edit(TODAY, f"- 08:01 Event: {EVENTS[3]}\n", "")
    ws.write(OLD, note("2030-11-03", [EVENTS[3]]))
    ws.git("add", "-A")
    assert ws.errors("--staged") == set()
    ws.commit()
    assert ws.errors("--rev", "HEAD") == set()


def test_what_only_this_machine_knows_explains_nothing_since_ci_would_fail(ws):
    ws.ok("note", "bought the pump in autumn")
    ws.git("checkout", TODAY)
    ws.write(OLD, note("2030-11-03", ["bought the pump in autumn"]))
    ws.git("add", "-A")
    assert "daily-date" in ws.errors("--staged")


@pytest.mark.parametrize(
    ("day", "found"),
    [
        ("2031-03-01", {"error daily-date"}),  # before every note
        ("2032-01-20", {"error daily-date"}),  # today, a year ago
        ("2031-06-01", {"warning daily-date"}),  # an old branch may have had it
        ("2031-08-01", set()),  # it may have waited to be committed
    ],
)
def test_only_a_date_that_cannot_be_true_is_an_error(ws, day, found):
    ws.write("memory/2031-07-01.md", note("2031-07-01", ["mowed"]))
    ws.commit("2031-07-01T10:00:00+02:00")
    ws.now = "2033-01-20T10:00:00+01:00"
    ws.write(f"memory/{day}.md", note(day, ["bought the pump"]))
    ws.git("add", "-A")
    assert ws.findings("--staged", "--select", "daily-date") == found


def test_doing_as_the_hint_says_shows_that_the_date_is_meant(ws):
    ws.write(OLD, note("2030-11-03", ["bought the pump"]))
    assert '"(noted 2031-04-09)"' in ws.report()["findings"][0]["hint"]
    ws.edit(OLD, "pump", "pump (noted 2031-04-09)")
    ws.commit()
    assert ws.errors("--rev", "HEAD") == set()
