"""A person's own files are the same in all their worktrees."""

import pytest

from tests.hosts.conftest import Assistant
from tests.support.sandbox import EVENTS, STATE, TODAY, Sandbox
from tests.team.conftest import INIT, current, worktree

pytestmark = pytest.mark.slow


@pytest.fixture
def side(team):
    return worktree(team, "side")


def test_own_files_are_at_home_and_a_fact_is_on_the_branch(team, side):
    side.ok("checkpoint", "measured", "--task", "Order the gutters")
    side.ok("remember", "The roof is slate.")
    team.ok("checkpoint", "--task", "Pay the roofer")
    assert STATE not in side.files()
    assert TODAY not in side.files()
    for ws in (team, side):
        assert all(task in ws.ok("brief") for task in ("gutters", "roofer"))
        assert ws.findings() == set()
    assert str(team.root) in side.ok("brief")
    assert (len(current(side, "slate")), len(current(team, "slate"))) == (1, 0)
    side.commit()
    team.git("worktree", "remove", side.root)
    assert "gutters" in team.ok("brief")
    assert team.findings() == set()


def test_what_one_worktree_does_is_no_loss_to_another_and_a_real_loss_shows_in_both(team, side):
    team.ok("checkpoint", "--thread", "Pond: digging")
    side.ok("wrap", "dug", "--close", "Pond")
    assert team.findings() == set()
    assistant = Assistant(side)
    assistant.start()
    team.ok("note", EVENTS[0])
    assert "overwritten" in assistant.runs(f"echo '- gone' > '{team.root / TODAY}'")
    assert "daily-overwritten" in team.errors()
    side.ok("restore")
    assert EVENTS[0] in team.read(TODAY)
    assert team.errors() == set()


def test_a_second_copy_is_refused_or_else_reported(team, side):
    assistant = Assistant(side)
    assert str(team.root / STATE) in assistant.asks_to_write("# State\n", STATE)
    assistant.start()
    assert f"This worktree has its own {TODAY}" in assistant.runs(f"echo '- typed' >> {TODAY}")
    assert f"This worktree has its own {TODAY}" in assistant.start()


def test_erasing_in_one_worktree_reaches_the_copies_of_all(team, side):
    team.ok("note", "the keeper has asthma")
    assert current(team, "asthma")
    assert current(side, "asthma")
    side.ok("forget", "--erase", "asthma")
    files = [file for ws in (team, side) for file in ws.root.rglob("*") if file.is_file()]
    assert not [file for file in files if b"asthma" in file.read_bytes()]


def test_the_worktrees_of_a_bare_repository_share_them_too(team):
    bare = Sandbox(team.root.parent / "bare.git")
    bare.git("clone", "-q", "--bare", team.root, ".")
    one, two = worktree(bare, "one"), worktree(bare, "two")
    one.ok(*INIT)
    one.ok("checkpoint", "--task", "Order the gutters")
    assert one.git("status", "--porcelain") == ""
    bare.git("worktree", "remove", one.root)
    assert "gutters" in two.ok("brief")


@pytest.mark.parametrize("subfolder", ["", "helper"])
def test_a_private_workspace_serves_a_worktree(repo, subfolder):
    repo.write("helper/pump.py", "")
    repo.commit()
    repo.ok(*INIT, "--private", subfolder or ".")
    side = Sandbox(worktree(repo, "side").root / subfolder)
    side.ok("remember", "The roof is slate.")
    assert "slate" in repo.read(f"{subfolder or '.'}/MEMORY.md")
    assert all(words in Assistant(side, words).start() for words in ("slate", f"are in {repo.root}"))
    side.ok(*INIT)
    assert {"AGENTS.md", ".claude/settings.json"} <= side.files().keys()
    assert "MEMORY.md" not in side.files()
    assert side.git("status", "--porcelain") == ""
    assert "slate" in side.ok("brief")


def test_a_branch_from_before_a_committed_workspace_does_not_write_to_another(repo):
    repo.write("pump.py", "")
    repo.commit()
    side = worktree(repo, "side")
    repo.ok(*INIT)
    assert "no workspace" in side.refused("note", "rain")
