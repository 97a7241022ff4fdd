"""The rules that judge what the state says, whatever its stamp does."""

import pytest

from tests.support.sandbox import STATE

IN_JULY = "2031-07-20T10:00:00+02:00"


@pytest.fixture
def ws(ws):
    ws.ok("wrap", "--close", "Seed catalogue", "--close", "Greenhouse sensors", "--done", "spare probes")
    ws.commit()
    return ws


def found(ws, *arguments):
    return {finding["rule"] for finding in ws.report("--select", "state", *arguments)["findings"]}


@pytest.mark.parametrize(
    ("added", "rules"),
    [
        ("--task=File the return by 20 April", {"state-overdue", "state-neglected"}),
        ("--thread=Tax: file the return by Friday", {"state-overdue", "state-neglected"}),
        ("--task=File the return by 2031-07-05", {"state-overdue", "state-neglected"}),
        ("--task=File the return by 2031-07-06", {"state-neglected"}),
        ("--task=Ask about the 2031-04-20 invoice", {"state-neglected"}),
        ("--thread=Pond [LOW]: wait for the digger", {"state-neglected"}),
        ("--task=File the return by 2031-12-01", set()),
        ("--task=Test the alarm (every Friday)", set()),
    ],
)
def test_a_fresh_checkpoint_hides_nothing_here_or_in_ci(ws, added, rules):
    ws.ok("checkpoint", added)
    ws.commit()
    ws.now = IN_JULY
    ws.ok("checkpoint", "did something else")
    assert found(ws) == rules
    ws.commit()
    assert found(ws, "--rev", "HEAD") == rules
    assert ws.errors() == set()


def test_an_idle_workspace_is_overdue_by_the_clock_and_has_neglected_nothing(ws):
    ws.ok("checkpoint", "--task", "File the return by 20 April")
    ws.commit()
    ws.now = IN_JULY
    assert found(ws) == {"state-overdue"}
    assert found(ws, "--rev", "HEAD") == set()


def test_a_new_detail_or_a_tick_is_a_change(ws):
    ws.ok("checkpoint", "--thread", "Pond: digging", "--task", "File the return by 20 April")
    ws.commit()
    ws.now = IN_JULY
    ws.ok("checkpoint", "--done", "return")
    ws.edit(STATE, "digging\n", "digging\n  - the liner has come\n")
    assert found(ws) == set()


def ignore_the_state(ws):
    ws.write(".gitignore", f"/{STATE}\n")
    ws.git("rm", "-q", "--cached", STATE)
    ws.commit()


@pytest.mark.parametrize("line_end", ["  \n", "\r\n"])
@pytest.mark.parametrize("is_ignored", [False, True])
def test_an_editor_that_changes_the_ends_of_lines_makes_nothing_new(ws, is_ignored, line_end):
    if is_ignored:
        ignore_the_state(ws)
    ws.ok("checkpoint", "the digger came", "--thread", "Pond: digging")
    ws.commit()
    ws.now = IN_JULY
    ws.write(STATE, ws.read(STATE).replace("\n", line_end))
    ws.ok("checkpoint", "did something else")
    assert found(ws) == {"state-neglected"}
    ws.commit()
    assert found(ws) == {"state-neglected"}
    assert is_ignored or found(ws, "--rev", "HEAD") == {"state-neglected"}


@pytest.mark.parametrize("is_ignored", [False, True])
def test_work_on_two_days_with_only_the_stamp_moved_is_behind(ws, is_ignored):
    if is_ignored:
        ignore_the_state(ws)
    for day, findings in (("15", set()), ("25", {"warning checkpoint-behind"})):
        ws.now = f"2031-04-{day}T10:00:00+02:00"
        ws.ok("checkpoint")
        ws.write("pump.py", day)
        ws.commit()
        assert ws.findings() == findings
    assert "its newest entry is from 2031-04-09" in ws.ok("brief")
    ws.ok("checkpoint", "tuned the pump")
    assert ws.findings() == set()
