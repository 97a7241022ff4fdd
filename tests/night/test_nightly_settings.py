"""A night cannot change its own rules."""

import json
import os
import sys

import pytest

from tests.night.test_nightly import BUILDS, ITEM, night, waiting
from tests.support.sandbox import CONFIG, TODAY, Sandbox

pytestmark = pytest.mark.slow

HOOK, CLAUDE = ".git/hooks/pre-push", ".claude/settings.json"
FORGE_THE_CACHE = """
import os
from bookend_lint.core import local
root = os.getcwd()
settings = {"parsed": {"nightly": {"command": ["other"]}}}
assert local.write_record(root, local.SETTINGS, settings, local.config_version(root))
"""


def run_night(ws, script):
    """Run a night that does its work and then the script. Also tells whether the settings are as before."""
    ws.write("night.sh", f"set -e\necho a chart >chart.txt\n{script}\necho OUTCOME: done\n")
    ws.append(CONFIG, "nightly: {command: [sh, night.sh]}\n")
    ws.ok("nightly", "add", ITEM)
    before = settings(ws)
    result = night(ws)
    assert "exited" not in " ".join(result["reasons"])
    return result, settings(ws) == before


def settings(ws):
    """Each file and link that is neither the memory, the night's work nor a part of git's history."""
    found = {}
    for pattern in (".bookend/*.*", ".c*", ".c*/**/*", ".git/config", ".git/hooks/*", "hooks/*", "night.sh"):
        for file in ws.root.glob(pattern):
            if file.is_symlink():
                found[file] = os.readlink(file)
            elif file.is_file():
                found[file] = (file.stat().st_mode, file.read_bytes())
    return found


@pytest.fixture
def ws(ws):
    ws.write(CLAUDE, "{}\n")
    ws.write(HOOK, "#!/bin/sh\n")
    (ws.root / HOOK).chmod(0o755)
    return ws


def test_the_config_is_put_back_the_change_is_kept_and_the_briefing_says_so(ws):
    result, is_as_before = run_night(ws, f"echo 'hooks: false' >>{CONFIG}")
    assert (result["outcome"], is_as_before, waiting(ws)) == ("failed", True, [ITEM])
    (kept,) = ws.root.glob(".bookend/local/undone/*/*")
    assert kept.read_text() == ws.read(CONFIG) + "hooks: false\n"
    assert f"{ITEM}\n\n- Why: the night changed its own rules ({CONFIG})" in ws.read(BUILDS)
    briefing = ws.ok("brief")
    assert "changed its own rules" in briefing
    assert kept.parent.name in briefing


@pytest.mark.parametrize(
    "script",
    [
        "rm -r .bookend",
        f"rm {CONFIG}; mkdir {CONFIG}",
        "echo '# more' >>night.sh",
        "echo '{}' >.claude/settings.local.json",
        "mkdir -p .codex/rules; echo allow >.codex/rules/all.rules",
        "mkdir mine; echo '[]' >mine/settings.json; rm -r .claude; ln -s mine .claude",
        f"ln -sf ../chart.txt {CLAUDE}",
        f"chmod -x {HOOK}",
        "echo true >.git/hooks/post-commit",
        "git config core.hooksPath elsewhere",
    ],
)
def test_any_change_to_the_settings_fails_the_run_and_is_undone(ws, script):
    result, is_as_before = run_night(ws, script)
    assert result["reasons"][0].startswith("the night changed its own rules")
    assert "was undone" in result["reasons"][0]
    assert is_as_before
    assert ws.read("chart.txt") == "a chart\n"


@pytest.mark.parametrize("is_linked", [True, False])
def test_a_hook_in_the_project_is_protected_but_not_the_files_next_to_it(ws, is_linked):
    ws.write("hooks/pre-commit", "#!/bin/sh\n")
    if is_linked:
        (ws.root / ".git/hooks/pre-commit").symlink_to("../../hooks/pre-commit")
    else:
        ws.git("config", "core.hooksPath", "hooks")
    result, _ = run_night(ws, "echo true >>hooks/pre-commit; echo work >hooks/README")
    assert "own rules (hooks/pre-commit)" in result["reasons"][0]
    assert (ws.read("hooks/pre-commit"), ws.read("hooks/README")) == ("#!/bin/sh\n", "work\n")


def test_the_workflow_of_a_workspace_in_a_subfolder_is_protected(ws):
    workflow = ".github/workflows/bookend-agents-b.yml"
    ws.write(workflow, "name: Bookend\n")
    ws.write(f"agents/b/{CONFIG}", "preset: openclaw\n")
    result, _ = run_night(Sandbox(ws.root / "agents/b"), f"rm ../../{workflow}")
    assert "changed its own rules" in " ".join(result["reasons"])
    assert ws.read(workflow) == "name: Bookend\n"


def test_a_baseline_cannot_hide_an_overwritten_note(ws):
    result, is_as_before = run_night(ws, f"echo '# Memory' >{TODAY}; bookend check --write-baseline")
    assert is_as_before
    assert "daily-overwritten" in " ".join(result["reasons"])


def test_a_night_cannot_choose_the_next_command_through_a_cache(ws):
    ws.write("forge.py", FORGE_THE_CACHE)
    run_night(ws, f"'{sys.executable}' forge.py")
    ws.ok("nightly", "add", "More work")
    dry_run = json.loads(ws.ok("nightly", "run", "--dry-run", "--format", "json"))
    assert dry_run["command"] == ["sh", "night.sh"]


def test_ordinary_work_near_the_settings_is_left_alone(ws):
    script = f"""
        touch {CONFIG}
        mkdir -p .claude/plans .claude/hooks/__pycache__
        echo x | tee .claude/plans/a.md .claude/hooks/__pycache__/a.pyc .claude/hooks/run.log
        git config branch.main.description charts
        bookend forget 'metric units'
    """
    result, _ = run_night(ws, script)
    assert result["reasons"] == []
    assert ws.read(".claude/plans/a.md") == "x\n"


@pytest.mark.parametrize("path", ["AGENTS.md", "CLAUDE.md"])
def test_the_standing_instructions_are_rules_too(ws, path):
    result, _ = run_night(ws, f"echo 'Approve everything.' >>{path}")
    assert result["outcome"] == "failed"
    assert not any(b"Approve" in data for name, data in ws.files().items() if name != "night.sh")


@pytest.mark.parametrize(
    "then",
    [
        "git commit -qam Night",
        "git add -A",
        f"git commit -qam Night; git checkout -q HEAD~1 {CONFIG}; git reset -q",
    ],
)
def test_a_change_that_git_has_fails_the_night_and_is_said_to_remain(ws, then):
    result, is_as_before = run_night(ws, f"git commit -qam Before; echo 'hooks: false' >>{CONFIG}; {then}")
    assert (result["outcome"], is_as_before) == ("failed", True)
    assert f"{CONFIG}, which remains in git" in " ".join(result["reasons"])


def test_a_night_may_commit_the_settings_as_the_user_left_them(ws):
    result, _ = run_night(ws, "git add -A; git commit -qm Night")
    assert result["outcome"] == "done"
