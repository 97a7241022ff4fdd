"""Founding a team, joining one, and converting a workspace."""

import os
import shutil

import pytest
import yaml

from tests.support.sandbox import CONFIG, EVENTS, MEMORY, STATE, TODAY, YESTERDAY, note
from tests.support.template import ANSWERS, HOOK_CONFIG, PROTOCOL, WORKFLOW, copy, update
from tests.team.conftest import INIT, clone, worktree

pytestmark = pytest.mark.slow
pytest_plugins = "tests.support.template"


@pytest.fixture
def converted(ws):
    ws.ok(*INIT)
    ws.commit()
    ws.git("branch", "old")
    ws.ok(*INIT, "--team")
    return ws


def test_it_is_suggested_where_several_people_commit(repo):
    for author in ("mia", "ben"):
        assert "--team" not in repo.ok("init", "--dry-run")
        repo.author = author
        repo.write(f"{author}.py", "")
        repo.commit()
    assert "bookend init --team" in repo.ok("init", "--dry-run")


def test_joining_changes_no_tracked_file_even_if_the_founders_bookend_is_out_of_reach(team):
    team.write(ANSWERS, yaml.safe_dump({**yaml.safe_load(team.read(ANSWERS)), "_src_path": "/gone/bookend"}))
    team.commit()
    mia = clone(team, "mia")
    assert mia.findings() == mia.skipped() == set()
    mia.ok(*INIT)
    assert STATE in mia.files()
    assert mia.git("status", "--porcelain") == ""


def test_converting_loses_no_line_and_passes(ws):
    ws.ok(*INIT)
    ws.write("memory/archive/2030-01-05.md", note("2030-01-05", EVENTS[:6]))
    before, lines = ws.commit(), ws.files()
    next_steps = ws.report("--team", *INIT[1:], command="init")["next_steps"]
    for path, content in lines.items():
        if path != HOOK_CONFIG and path != ANSWERS:
            assert set(content.splitlines()) <= set(ws.files()[path].splitlines()), path
    assert "### A team" in ws.read(PROTOCOL)
    assert ws.findings() == set()
    assert ws.spawn("sh", "-c", next_steps[0]).returncode == 0
    assert ws.git("status", "--porcelain") == ""
    tracked = ws.git("ls-files", "memory", "state", MEMORY).split()
    assert tracked == [
        MEMORY,
        "memory/.gitattributes",
        "memory/.gitignore",
        "state/.gitignore",
        "state/ROUTINES.md",
    ]
    for other in (ws, clone(ws, "ci")):
        assert other.findings("--range", f"{before}..HEAD") == other.findings(command="audit") == set()
    assert "Nothing to add" in ws.ok(*INIT, "--team")


@pytest.mark.parametrize("first", [("brief",), INIT, ("note", "rain")], ids=lambda one: one[0])
def test_a_teammate_who_pulls_the_conversion_keeps_their_state_and_notes(converted, first):
    mia = clone(converted, "mia")
    before = {path: mia.read(path) for path in (STATE, YESTERDAY, TODAY)}
    converted.commit()
    mia.git("pull", "-q")
    assert STATE not in mia.files()
    mia.ok(*first)
    assert all(mia.read(path).startswith(text) for path, text in before.items())
    assert mia.findings() == set()
    newcomer = clone(converted, "ben")
    assert "Needs attention" not in newcomer.ok("brief")
    assert STATE not in newcomer.files()


@pytest.mark.parametrize("works_there", [False, True])
def test_a_visit_to_a_branch_from_before_costs_nothing(converted, works_there):
    converted.commit()
    converted.ok("checkpoint", "dug", "--task", "Line the pond", "--close", "Seed catalogue")
    before = converted.files()
    converted.git("switch", "-q", "old")
    if works_there:
        converted.ok("checkpoint", "an old fix")
        converted.commit()
    converted.git("switch", "-q", "main")
    assert "Line the pond" in converted.ok("brief")
    assert converted.files() == before
    assert converted.errors() == set()


def test_a_teammate_without_bookend_is_not_stopped_by_pre_commit(converted, tmp_path):
    converted.commit()
    mia = clone(converted, "mia")
    mia.append(MEMORY, "<<<<<<< ours\n=======\n>>>>>>> theirs\n")
    mia.git("add", "-A")
    run = (shutil.which("pre-commit", path=mia.environment()["PATH"]), "run")
    home = {"PRE_COMMIT_HOME": str(tmp_path / "cache")}
    assert mia.spawn(*run, **home, PATH=os.defpath).returncode == 0
    assert "conflict-marker" in mia.spawn(*run, **home).stdout


@pytest.mark.parametrize("preset", ["bookend", "marvin"])
def test_copier_alone_ignores_what_init_would(release, repo, preset):
    repo.write(".gitignore", "*.pyc\n")
    copy(release, repo, team=True, preset=preset)
    repo.ok("checkpoint", "began")
    repo.commit()
    assert "began" not in repo.git("log", "-p")
    steps = repo.report("--hook", "none", command="init")["steps"]
    assert not [step for step in steps if step["path"].endswith(".gitignore")]


def test_a_converted_workspace_can_be_updated(upstream, repo):
    copy(upstream, repo)
    repo.commit()
    repo.ok(*INIT, "--team")
    repo.commit()
    upstream.edit("template/.bookend/protocol.md.jinja", "in 30 seconds", "in 20 seconds")
    upstream.commit()
    update(repo)
    assert repo.git("diff", "--name-only").split() == [PROTOCOL, ANSWERS, WORKFLOW]
    assert repo.read(CONFIG).count("team: true") == 1


def test_it_is_refused_for_a_private_workspace_and_another_tools_layout(repo, folder):
    repo.ok(*INIT, "--private")
    assert "either private or a team's" in repo.refused(*INIT, "--team")
    assert "hermes layout" in folder.refused(*INIT, "--team", "--data", "preset=hermes")


def late_pull_request(converted):
    """Commit the conversion, and then work on the branch from before it, on the next day."""
    converted.commit()
    converted.ok("checkpoint", "saw the lawyer", "--task", "Sign the will")
    converted.git("switch", "-q", "old")
    assert converted.findings() == set()
    converted.now = "2031-04-10T10:00:00+02:00"
    assert "lawyer" not in converted.ok("restore") + converted.read(STATE)


def test_an_own_file_that_git_tracks_again_fails_the_hook_and_ci(converted):
    late_pull_request(converted)
    converted.write("memory/2031-04-10.md", note("2031-04-10", EVENTS[:1]))
    converted.git("add", "-f", "memory/2031-04-10.md")
    converted.commit()
    converted.git("switch", "-q", "main")
    converted.git("merge", "-q", "--no-edit", "old")
    assert converted.errors("--range", "HEAD~1..HEAD") == {"own-file-tracked"}
    converted.ok("note", "a private remark")
    converted.git("add", "-u")
    assert converted.errors("--staged") == {"own-file-tracked"}
    converted.ok(*INIT)
    assert converted.errors("--staged") == set()


def test_merging_a_late_pull_request_passes_the_hook_and_loses_no_own_text(converted):
    late_pull_request(converted)
    converted.edit(STATE, "each minute", "twice a minute")
    converted.commit()
    converted.git("switch", "-q", "main")
    assert converted.spawn("git", "merge", "old").returncode == 1
    converted.git("rm", "-q", "--cached", STATE)
    assert converted.findings("--staged") == set()
    converted.commit()
    converted.ok("restore")
    assert "Sign the will" in converted.read(STATE)
    assert "saw the lawyer" in converted.read(TODAY)
    assert EVENTS[0] in converted.read(YESTERDAY)


def test_a_note_that_its_owner_deletes_does_not_come_back_by_itself(converted):
    converted.commit()
    converted.ok("checkpoint", "tidied")
    converted.remove(YESTERDAY)
    assert converted.errors() == {"daily-deleted"}


def test_a_worktree_writes_nothing_while_the_main_one_is_on_a_branch_from_before(converted):
    converted.commit()
    side = worktree(converted, "side")
    converted.git("switch", "-q", "old")
    assert "a branch from before the team" in side.refused("checkpoint", "saw the lawyer")
    assert converted.git("status", "--porcelain") == ""
    assert "a branch from before the team" in side.ok("brief")
    side.ok("remember", "The roof is slate.")
    side.git("add", "-A")
    assert side.errors("--staged") == set()
