"""Neither a journey nor the change of the clocks refuses a commit."""

import pytest

from tests.support.sandbox import CONFIG, STAMP, STATE, bullets

pytestmark = pytest.mark.slow

BERLIN = "Europe/Berlin"


def move_to(ws, zone, old=BERLIN):
    ws.edit(CONFIG, old, zone)


def errors_from_hook_to_ci(ws):
    ws.write("pump.py", ws.now)
    ws.git("add", "-A")
    found = ws.errors() | ws.errors("--staged")
    ws.commit()
    return found | ws.errors("--rev", "HEAD") | ws.errors()


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Pacific/Pago_Pago"])
def test_flying_west_does_not_put_the_stamp_in_the_future(ws, zone):
    move_to(ws, zone)
    assert errors_from_hook_to_ci(ws) == set()
    ws.now = "2031-04-09T15:00:00+02:00"
    assert errors_from_hook_to_ci(ws) == set()


def test_nor_does_it_for_a_checkpoint_that_is_committed_after_the_config(ws):
    ws.ok("checkpoint", "packed")
    move_to(ws, "America/Los_Angeles")
    ws.git("commit", "-m", "Move", CONFIG)
    assert errors_from_hook_to_ci(ws) == set()


def test_a_stamp_that_is_in_the_future_in_both_zones_still_fails(ws):
    move_to(ws, "America/Los_Angeles")
    ws.edit(STATE, STAMP, "> Last updated: 2031-04-09 17:00")
    assert ws.errors() == {"checkpoint-future"}


def test_flying_east_does_not_age_the_stamp(ws):
    move_to(ws, "Asia/Tokyo")
    ws.now = "2031-04-10T14:00:00+02:00"
    assert errors_from_hook_to_ci(ws) == set()
    ws.now = "2031-04-10T15:00:00+02:00"
    assert errors_from_hook_to_ci(ws) == {"checkpoint-stale"}


def test_nor_does_it_with_no_zone_in_the_config(ws):
    ws.write(CONFIG, "preset: bookend\n")
    ws.now = "2031-04-19T14:30:00-07:00"
    ws.edit(STATE, STAMP, "> Last updated: 2031-04-19 14:30")
    ws.commit()
    ws.now = "2031-04-20T23:00:00+02:00"
    assert errors_from_hook_to_ci(ws) == set()


def test_a_checkpoint_keeps_its_day_after_a_flight_west(ws):
    ws.now = "2031-04-10T07:00:00+02:00"
    ws.ok("checkpoint", "packed")
    ws.commit()
    ws.now = "2031-04-11T09:00:00-07:00"
    move_to(ws, "America/Los_Angeles")
    ws.ok("note", "landed")
    assert "checkpoint-behind" not in errors_from_hook_to_ci(ws)


def test_crossing_the_date_line_does_not_misdate_a_note(ws):
    move_to(ws, "Pacific/Kiritimati")
    ws.now = "2031-04-11T00:30:00+14:00"
    ws.ok("checkpoint", "packed")
    ws.commit()
    move_to(ws, "Pacific/Pago_Pago", old="Pacific/Kiritimati")
    assert errors_from_hook_to_ci(ws) == set()


@pytest.mark.parametrize(
    ("stamp", "now"),
    [
        ("2031-10-26 02:55", "2031-10-26T02:05:00+01:00"),
        ("2031-10-26 02:30", "2031-10-27T02:25:00+01:00"),
        ("2032-03-27 12:00", "2032-03-28T12:45:00+02:00"),
    ],
    ids=["the first 02:55", "the second 02:30", "a day of 23 hours"],
)
def test_the_change_of_the_clocks(ws, stamp, now):
    ws.edit(STATE, STAMP, f"> Last updated: {stamp}")
    ws.append(STATE, bullets(1))
    ws.now = now
    assert errors_from_hook_to_ci(ws) == set()
