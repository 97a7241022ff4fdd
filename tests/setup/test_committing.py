"""Where `init` starts the repository in an empty folder, the evening wrap commits."""

import pytest

from tests.support.sandbox import CONFIG, MEMORY, TODAY, credential

pytestmark = pytest.mark.slow
NOBODY = {f"GIT_{role}_{part}": None for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")}


def test_the_first_wrap_commits_the_set_up_and_no_other_file(folder, tmp_path):
    folder.ok("init", "--hook", "git")
    folder.ok(
        "init", "--host", "codex", "--host", "claude-desktop", HOME=str(tmp_path), APPDATA=str(tmp_path)
    )
    folder.write("contract.txt", "Signed.\n")
    folder.write(".claude/settings.local.json", "{}")
    assert folder.report("roof measured", command="wrap")["commit"] == folder.git("rev-parse", "HEAD")
    assert folder.git("status", "--short").split() == [
        "??",
        ".claude/settings.local.json",
        "??",
        "contract.txt",
    ]

    folder.append("AGENTS.md", "Be brief.\n")
    folder.ok("remember", "Likes tea.")
    folder.ok("wrap", "tea made")
    assert MEMORY in folder.git("show", "--name-only")
    assert "AGENTS.md" not in folder.git("show", "--name-only")


def test_settings_that_were_given_a_key_since_stay_out_of_the_first_commit(folder):
    folder.ok("init", "--hook", "git")
    folder.edit(".claude/settings.json", '"hooks": {', f'"env": {{"KEY": "{credential()}"}}, "hooks": {{')
    assert "Committed" in folder.ok("wrap", "roof measured")
    assert folder.git("status", "--short") == "?? .claude/settings.json"


def test_someone_whom_git_does_not_know_gets_commits_and_is_no_team_later(folder):
    folder.write(".DS_Store", "")
    folder.ok("init", "--hook", "git")
    folder.git("config", "user.useConfigOnly", "true")
    assert "Committed" in folder.ok("wrap", "roof measured", **NOBODY)
    assert folder.git("log", "--format=%an") == "Bookend"
    folder.ok("wrap", "gutters ordered")
    assert folder.git("log", "-1", "--format=%an") == "keeper"
    assert "--team" not in folder.ok("init")


def test_a_first_commit_that_the_hook_refuses_is_made_by_the_next_wrap(folder):
    folder.ok("init", "--hook", "git")
    folder.write(TODAY, f"# Memory: 2031-04-09\n\n- 08:00 Event: deployed with {credential()}\n")
    assert "not committed" in folder.ok("wrap", "deployed")
    folder.edit(TODAY, credential(), "the key in the safe")
    assert "Committed" in folder.ok("wrap", "key moved")
    assert folder.git("status", "--short") == ""


def test_an_erasure_before_the_first_wrap_does_not_keep_the_set_up_out_of_it(folder):
    folder.ok("init", "--hook", "none")
    folder.ok("remember", "The spare key is under the mat.")
    folder.ok("forget", "--erase", "spare key")
    folder.ok("wrap", "roof measured")
    assert folder.git("status", "--short") == ""


@pytest.mark.parametrize("flag", ["--data=commit=false", "--team", "--private"])
def test_it_is_off_if_asked_and_for_a_team_or_a_private_workspace(folder, flag):
    folder.ok("init", "--hook", "none", flag)
    assert folder.report("roof measured", command="wrap")["commit_remark"] is None


def test_it_is_off_among_other_files_and_in_a_repository_that_exists(folder, repo):
    folder.write("main.py", "")
    for place in (folder, repo):
        place.ok("init", "--hook", "none")
        assert place.report("roof measured", command="wrap")["commit_remark"] is None


def test_turned_off_in_the_config_it_stays_off(folder):
    folder.ok("init", "--hook", "none")
    folder.edit(CONFIG, "commit: true", "commit: false")
    folder.ok("init", "--hook", "none")
    assert folder.report("roof measured", command="wrap")["commit_remark"] is None


@pytest.mark.parametrize("hooks_elsewhere", [False, True])
def test_the_wrap_commits_no_credential_where_no_hook_would_stop_it(folder, tmp_path, hooks_elsewhere):
    folder.ok("init", "--hook", "git" if hooks_elsewhere else "none")
    if hooks_elsewhere:
        folder.git("config", "core.hooksPath", str(tmp_path / "no-hooks"))
    folder.write(TODAY, f"# Memory: 2031-04-09\n\n- 08:00 Event: deployed with {credential()}\n")
    assert f"not committed: {TODAY}:3 holds a GitHub token" in folder.ok("wrap", "deployed")
    assert folder.git("rev-list", "--all") == ""
    folder.ok("check", "--write-baseline")
    assert "Committed" in folder.ok("wrap", "the token is only a sample")
