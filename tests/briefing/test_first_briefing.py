"""After a clone or an upgrade, the briefing and a prompt do not wait until years of notes are indexed."""

import re
import shutil
import sys
from datetime import date, timedelta

import pytest

from bookend_lint.core import versions
from bookend_lint.history import Source
from bookend_lint.search import Patience, bearing_on, consult
from bookend_lint.workspace import open_workspace
from tests.support.sandbox import REPOSITORY

LAST_DAY = date(2031, 3, 31)
VAN = "Deliveries go by van on Mondays"


def note(ws, days_back, *entries):
    day = LAST_DAY - timedelta(days_back)
    ws.write(f"memory/{day}.md", f"# Memory: {day}\n\n" + "".join(f"- 09:00 {entry}\n" for entry in entries))


def unread(briefing):
    found = re.search(r"Not read yet: ([\d,]+) older file", briefing)
    return int(found[1].replace(",", "")) if found else 0


@pytest.fixture(autouse=True)
def settled_files(monkeypatch):
    """A file that was saved a moment ago is read once more when its times can be trusted."""
    monkeypatch.setattr(versions, "_CLOCK_TICK_NS", 0)


@pytest.fixture
def cloned(ws):
    for days_back in range(700):
        note(ws, days_back, "Event: weeded")
    return ws


def test_it_has_what_lasts_however_old_and_keeps_its_progress(cloned):
    note(cloned, 690, f"Decision: {VAN}")
    cloned.write("memory/holm.md", "# Holm\n\n- Holm pays at 30 days\n")
    first, second, third = (cloned.ok("brief") for _ in range(3))
    assert VAN in first
    assert "Holm pays at 30 days" in first
    assert unread(first) > unread(second) > unread(third) == 0


def test_it_shows_nothing_that_a_newer_note_has_retired(cloned):
    note(cloned, 690, f"Decision: {VAN}")
    note(cloned, 600, f"Event: a courier took over (replaces: {VAN})")
    briefing = cloned.ok("brief")
    assert unread(briefing)
    assert VAN not in briefing


def test_where_every_note_has_a_decision_the_newest_come_first(ws):
    for days_back in range(400):
        note(ws, days_back, f"Decision: plant bed {days_back} with leeks")
    briefing = ws.ok("brief")
    assert unread(briefing)
    assert "plant bed 0 with" in briefing
    ws.ok("recall", "leeks")
    assert not unread(ws.ok("brief"))


def test_a_fact_that_is_remembered_again_holds_although_an_unread_note_had_retired_it(cloned):
    note(cloned, 690, f"Event: a courier took over (replaces: {VAN} (in: MEMORY.md))")
    for days_back in range(30):
        note(cloned, days_back, f"Decision: plant bed {days_back}")
    assert "It is current again" in cloned.ok("remember", VAN)
    assert "memory (replaced)" not in cloned.ok("recall", VAN)


def test_a_folder_that_keeps_no_index_is_read_whole(cloned):
    shutil.rmtree(cloned.root / ".bookend")
    assert not unread(cloned.ok("brief"))


def test_a_prompt_gets_only_facts_that_no_unread_note_can_retire(ws):
    def offered(prompt):
        def ask(index):
            return [fact.says for fact in bearing_on(index, prompt, LAST_DAY, lambda fact: False)]

        return consult(Source.on_disk(open_workspace(ws.root)), ask, Patience(20, 10, 0))

    note(ws, 200, f"Decision: {VAN}")
    assert offered("deliveries by van") == [VAN]
    for days_back in range(100):
        note(ws, days_back, f"Decision: plant bed {days_back}")
    note(ws, 0, "Decision: Holm services the boiler")
    note(ws, 99, f"Decision: A courier comes (replaces: {VAN})")
    assert offered("deliveries by van") == []
    assert offered("who services the boiler") == ["Holm services the boiler"]


def test_another_install_of_the_same_code_uses_the_same_index(cloned, tmp_path):
    cloned.ok("recall", "weeded")
    shutil.copytree(REPOSITORY / "bookend_lint", tmp_path / "other/bookend_lint")

    def brief():
        script = f"""
import sys
sys.path.insert(0, {str(tmp_path / "other")!r})
from bookend_lint.core import versions
versions._CLOCK_TICK_NS = 0
import bookend_lint.__main__
"""
        return cloned.spawn(sys.executable, "-c", script, "brief").stdout

    briefing = brief()
    assert "# Briefing" in briefing
    assert not unread(briefing)
    with (tmp_path / "other/bookend_lint/facts/fact.py").open("a") as source:
        source.write("# a later release\n")
    assert unread(brief())
