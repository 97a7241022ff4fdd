"""What is saved of git's history gives the answers that git would, without reading old commits again."""

import random
import shutil
from datetime import date, datetime, timedelta

import pytest

from bookend_lint.facts.ages import line_dates
from bookend_lint.history import working_tree
from bookend_lint.workspace.locate import open_workspace
from tests.support.sandbox import MEMORY, STATE, TODAY


def answers(ws):
    with working_tree(open_workspace(ws.root)) as subject:
        return (
            {commit.id for commit in subject.commits_changing([MEMORY])},
            {commit.id for commit in subject.commits_anywhere([MEMORY])},
            line_dates(subject, MEMORY),
        )


def from_git(ws, *start):
    return set(ws.git("log", "--format=%H", "--full-history", *start, "--", MEMORY).split())


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_answers_follow_commits_branches_resets_and_pruning(ws, tmp_path, seed):
    draw = random.Random(seed)
    for step in range(14):
        ws.now = (datetime.fromisoformat(ws.now) + timedelta(days=1)).isoformat()
        action = draw.choice(["memory", "memory", "work", "amend", "branch", "back", "prune"])
        if action in ("memory", "amend"):
            ws.append(MEMORY, f"- Bench {step} is level.\n")
        if action in ("memory", "work"):
            ws.write("pump.py", f"RATE = {step}\n")
            ws.commit()
        elif action == "amend":
            ws.git("commit", "-qa", "--amend", "--no-edit", "--reset-author")
        elif action == "branch":
            ws.git("switch", "-qc", f"try-{step}", ws.git("rev-list", "-2", "HEAD").split()[-1])
        elif action == "back":
            ws.git("reset", "-q", "--hard", ws.git("rev-list", "-2", "HEAD").split()[-1])
        else:
            ws.git("commit", "-q", "--amend", "-m", f"Reworded {step}")
            ws.git("reflog", "expire", "--expire=all", "--all")
            ws.git("prune")

        here, anywhere, dates = answers(ws)
        assert (here, anywhere) == (from_git(ws), from_git(ws, "--all"))
        saved = shutil.move(ws.root / ".bookend/local", tmp_path / "saved")
        assert dates == answers(ws)[2]
        shutil.rmtree(ws.root / ".bookend/local")
        shutil.move(saved, ws.root / ".bookend/local")


def test_a_line_keeps_its_day_and_an_uncommitted_one_has_none(ws):
    ws.write(MEMORY, "- Old.\n")
    ws.commit("2031-04-10T10:00:00+02:00")
    answers(ws)
    ws.write(MEMORY, "- New.\n- Old.\n")
    ws.commit("2031-04-20T10:00:00+02:00")
    ws.write(MEMORY, "- Not committed.\r\n- New.\r\n- Old.\r\n")
    assert answers(ws)[2] == {1: date(2031, 4, 20), 2: date(2031, 4, 10)}


def test_other_peoples_commits_are_read_once(ws):
    """One of them is taken out of git's store, so that any walk through it fails."""
    others = []
    for number in range(20):
        ws.write("pump.py", f"RATE = {number}\n")
        others.append(ws.commit(f"2031-04-09T14:36:{number:02}+02:00"))
    before = answers(ws)
    (ws.root / ".git/objects" / others[1][:2] / others[1][2:]).unlink()
    ws.write("pump.py", "RATE = 0\n")
    ws.commit()
    assert answers(ws) == before

    ws.append(STATE, "- The pump is loud.\n")
    ws.append(TODAY, "- 14:44 Event: oiled the pump\n")
    newest = ws.commit()
    with working_tree(open_workspace(ws.root)) as subject:
        assert subject.last_commit_changing([STATE]).id == newest
