"""Several agents in one repository: one run, one report."""

import json
import shlex

import pytest

from tests.support.sandbox import CONFIG, EVENTS, MEMORY, TODAY, bullets, credential, note

pytestmark = pytest.mark.slow

GROWER, SELLER = "agents/grower", "agents/the seller"


@pytest.fixture
def team(repo):
    for seed, agent in enumerate((GROWER, SELLER)):
        repo.write(f"{agent}/{MEMORY}", "# Memory\n\n" + bullets(2, seed=seed + 10))
        repo.write(f"{agent}/{TODAY}", "# 2031-04-09\n\n" + bullets(8, seed=seed))
    repo.commit()
    return repo


def paths(repo, *arguments, **options):
    return [finding["path"] for finding in repo.report("--recursive", *arguments, **options)["findings"]]


def members(repo, *arguments, **options):
    return [member["path"] for member in repo.report("--recursive", *arguments, **options)["workspaces"]]


def overwrite(repo, agent):
    repo.write(f"{agent}/{TODAY}", note("2031-04-09", EVENTS[:1]))


def test_paths_and_hints_work_from_the_starting_folder(team):
    overwrite(team, SELLER)
    assert team.run("check", "--recursive").returncode == 1
    assert paths(team, "agents") == [f"the seller/{TODAY}"]
    [finding] = team.report("--recursive")["findings"]
    assert finding["path"] == f"{SELLER}/{TODAY}"
    _, command, *_ = finding["hint"].split("`")
    team.ok(*shlex.split(command)[1:])
    assert paths(team) == []


def test_a_forge_gets_paths_from_the_top(team):
    overwrite(team, GROWER)
    annotations = team.run("check", "--recursive", "agents", "--format", "github").stdout
    assert f"file={GROWER}/{TODAY}," in annotations
    [run] = json.loads(team.run("check", "--recursive", "agents", "--format", "sarif").stdout)["runs"]
    assert f'"uri": "{GROWER}/{TODAY}"' in json.dumps(run["results"])


def test_the_index_and_a_range_are_checked_in_each(team):
    overwrite(team, GROWER)
    assert paths(team, "--staged") == []
    team.git("add", "-A")
    assert paths(team, "--staged") == [f"{GROWER}/{TODAY}"]
    team.commit()
    team.write(f"agents/new/{CONFIG}", "preset: bookend\n")
    assert paths(team, "--range", "HEAD~..HEAD") == [f"{GROWER}/{TODAY}"]


def test_pre_commit_refuses_a_credential_of_any_agent(team):
    hook = {"id": "b", "name": "b", "language": "system", "entry": "bookend check --pre-commit"}
    hook |= {"args": ["--recursive"], "pass_filenames": False, "always_run": True}
    team.write(".pre-commit-config.yaml", json.dumps({"repos": [{"repo": "local", "hooks": [hook]}]}))
    team.commit()
    home = {"PRE_COMMIT_HOME": str(team.root / ".git/pre-commit")}
    assert team.spawn("pre-commit", "install", **home).returncode == 0
    team.append(f"{SELLER}/{MEMORY}", f"- {credential()}\n")
    done = team.spawn("git", "commit", "-am", "Save", **home)
    assert done.returncode == 1
    assert f"{SELLER}/{MEMORY}:5: error secret" in done.stderr


def test_a_workspace_that_was_removed_is_left_out(team):
    team.git("rm", "-rq", GROWER)
    assert members(team) == [SELLER]


def test_a_workspace_that_moved_has_lost_nothing(team):
    team.git("mv", GROWER, "agents/retired")
    team.commit()
    assert paths(team, command="audit") == []


def test_samples_excluded_folders_and_a_workspaces_own_folders_are_passed_over(team):
    team.write(CONFIG, "exclude: [drafts/]\n")
    for folder in ("node_modules/kit", "skills/kit/assets", "drafts/one", f"{GROWER}/memory/beds"):
        team.write(f"{folder}/{MEMORY}", "- A fact.\n")
    team.write("reports/Daily/2031-04-09.md", "- A report.\n")
    team.commit()
    assert members(team) == members(team, command="audit") == [".", GROWER, SELLER]


@pytest.mark.parametrize("command", ["check", "audit"])
def test_a_plain_run_names_what_it_leaves_out(team, command):
    named = f"{GROWER}/ and {SELLER}/. Add --recursive"
    assert named in team.refused(command)
    team.write(MEMORY, "- A fact.\n")
    done = team.run(command, "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["findings"]) == (0, [])
    assert named in done.stderr
    assert team.run(command, GROWER).stderr == ""


def test_inside_a_workspace_that_one_is_checked(team):
    assert members(team, f"{GROWER}/memory") == [".."]


def test_a_broken_config_is_named_and_does_not_stop_a_backup(team):
    team.write(f"{GROWER}/{CONFIG}", "presett: x\n")
    assert f"{GROWER}/: " in team.refused("check", "--recursive")
    assert "Going on" in team.ok("check", "--recursive", "--unattended")


def test_fixes_are_made_in_each(team):
    team.append(f"{GROWER}/{MEMORY}", "- Likes tea.\U000e0068\n")
    assert "`bookend check --recursive --fix`" in team.run("check", "--recursive").stdout
    assert f"{GROWER}/: Fixed {MEMORY}" in team.ok("check", "--recursive", "--fix")


def test_no_workspace_at_all_is_an_error(repo):
    assert "no workspace" in repo.refused("check", "--recursive")
    repo.ok("check", "--recursive", "--unattended")
