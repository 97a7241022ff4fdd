"""daily-date tells a slip into another year from an entry that belongs to an earlier day."""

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


def test_so_can_one_that_was_only_just_noted(ws):
    ws.ok("note", "bought the pump in autumn")
    ws.git("checkout", TODAY)
    ws.write(OLD, note("2030-11-03", ["bought the pump in autumn"]))
    ws.git("add", "-A")
    assert "daily-date" not in ws.errors("--staged")


def test_doing_as_the_hint_says_shows_that_the_date_is_meant(ws):
    ws.write(OLD, note("2030-11-03", ["bought the pump"]))
    assert '"(noted 2031-04-09)"' in ws.report()["findings"][0]["hint"]
    ws.edit(OLD, "pump", "pump (noted 2031-04-09)")
    ws.commit()
    assert ws.errors("--rev", "HEAD") == set()
