"""`bookend init` in a new folder."""

import os
import pty
import re
import subprocess

import pytest

from bookend_lint import hosts
from tests.support.programs import bare_path
from tests.support.sandbox import CONFIG, STATE, Sandbox
from tests.support.template import ANSWERS, HOOK_CONFIG, WORKFLOW, load

pytestmark = pytest.mark.slow
HOOK = ".git/hooks/pre-commit"
QUESTIONS = ("called", "days", "assistants")


def test_a_new_workspace_has_git_a_hook_and_no_finding(folder):
    said = folder.ok("init", "new one", "--hook", "git")
    made = Sandbox(folder.root / "new one")
    assert os.access(made.root / HOOK, os.X_OK)
    assert "> Last updated: 2031-04-09 12:45 +00:00" in made.read(STATE)
    assert made.findings("--strict") == set()
    assert ".bookend/baseline.json" not in made.files()
    assert f"cd '{made.root}'" in said


def test_a_newcomer_reads_at_most_ten_lines_whatever_they_chose(folder, tmp_path):
    choices = [f"--host={name}" for name in hosts.names()]
    home = dict.fromkeys(("HOME", "APPDATA"), str(tmp_path))
    said = folder.ok("init", "new", *choices, PATH=bare_path(tmp_path / "bin"), **home)
    assert len(said.splitlines()) <= 10
    assert all(words in said for words in ("PATH", "Codex", "Gemini", "OpenClaw", "Desktop", "good morning"))
    assert "git " not in said


def test_a_first_commit_30_hours_later_goes_through(folder):
    folder.ok("init", "--hook", "git")
    folder.now = "2031-04-10T20:45:00+02:00"
    folder.git("add", "-A")
    folder.git("commit", "-m", "Start")
    assert folder.git("status", "--porcelain") == ""


def test_a_dry_run_prints_the_same_steps_and_takes_none(folder):
    assert "  create MEMORY.md" in folder.ok("init", "new", "--dry-run")
    planned = folder.report("new", "--dry-run", command="init")
    assert os.listdir(folder.root) == []
    assert planned["steps"] == folder.report("new", command="init")["steps"]


def test_answers_can_be_given_without_a_terminal(folder):
    answers = ["timezone=Asia/Tokyo", "assistants=gemini,codex", "ci=no", "workspace_name=a=b: {c}"]
    folder.ok("init", *(f"--data={answer}" for answer in answers))
    assert load(folder, CONFIG)["timezone"] == "Asia/Tokyo"
    assert load(folder, ANSWERS)["workspace_name"] == "a=b: {c}"
    assert folder.files().keys() & {"GEMINI.md", "CLAUDE.md", WORKFLOW} == {"GEMINI.md"}


def test_at_a_terminal_it_asks_three_questions_and_offers_the_systems_zone(folder):
    ours, theirs = pty.openpty()
    environment = folder.environment(TZ="Asia/Tokyo", TERM="xterm", PROMPT_TOOLKIT_NO_CPR="1")
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(["bookend", "init"], cwd=folder.root, env=environment, **streams) as process:
        os.close(theirs)
        screen = b""
        for question in QUESTIONS:
            while question.encode() not in screen:
                screen += os.read(ours, 4096)
            os.write(ours, b"\r")
        while b"good morning" not in screen:
            screen += os.read(ours, 4096)
    os.close(ours)
    assert process.returncode == 0
    assert load(folder, CONFIG)["timezone"] == "Asia/Tokyo"


@pytest.mark.parametrize(
    ("answer", "cure"),
    [
        ("timezon=UTC", "`timezone`"),
        ("timezone", "KEY=VALUE"),
        ("timezone=Tokyo time", "IANA"),
        ("ci=maybe", "true, yes"),
        ("assistants=claude,eliza", "copilot"),
        ("max_age=soon", "24h"),
    ],
)
def test_a_bad_answer_leaves_no_trace(folder, answer, cure):
    assert cure in folder.refused("init", "new", "--data", answer)
    assert os.listdir(folder.root) == []


def test_a_file_is_no_folder(folder):
    folder.write("notes", "text")
    assert "is a file" in folder.refused("init", "notes")


def test_a_later_run_can_add_an_assistant_but_not_change_another_answer(folder):
    folder.ok("init")
    assert "copier update" in folder.refused("init", "--data", "max_age=2d")
    folder.ok("init", "--data", "assistants=claude,gemini")
    assert folder.read("GEMINI.md") == "@AGENTS.md\n"
    assert load(folder, ANSWERS)["assistants"] == ["claude", "gemini"]


def test_run_from_inside_a_workspace_it_makes_no_second_one(folder):
    folder.ok("init")
    before = folder.files()
    folder.ok("init", "-C", "memory")
    assert folder.files() == before


def test_it_says_when_bookend_is_not_on_path(folder, tmp_path):
    without = bare_path(tmp_path / "bin")
    said = folder.ok("init", PATH=without)
    assert "not on PATH" in said
    cure, profile = re.search("`(echo .* >> (.*?))`", said).groups()
    new_terminal = f"{cure}; . {profile}; bookend --version"
    assert folder.spawn("/bin/sh", "-c", new_terminal, PATH=without, HOME=str(tmp_path)).returncode == 0
    assert "not on PATH" not in folder.ok("init")


def test_in_a_subfolder_the_entry_and_the_workflow_go_to_the_git_root(repo):
    repo.ok("init", "team/my assistant", "--hook", "git")
    workflow = ".github/workflows/bookend-team-my-assistant.yml"
    assert {path for path in repo.files() if not path.startswith("team/my assistant/")} == {
        HOOK_CONFIG,
        workflow,
    }
    assert load(repo, HOOK_CONFIG)["repos"][0]["hooks"][0]["args"] == ["./team/my assistant"]
    assert load(repo, workflow)["jobs"]["memory"]["env"]["WORKSPACE"] == "./team/my assistant"
    repo.remove(f"team/my assistant/{STATE}")
    repo.git("add", "-A")
    assert "state-missing" in repo.spawn("git", "commit", "-m", "Start").stderr


def test_a_folder_that_the_repository_ignores_gets_its_own(repo):
    repo.write(".gitignore", "*\n")
    repo.ok("init", "assistant")
    assert (repo.root / "assistant" / HOOK).exists()
    assert not (repo.root / HOOK).exists()


@pytest.mark.parametrize(
    ("host", "line", "cut"),
    [
        ("openclaw", "Shut the vents.", "20,000"),
        ("codex", "温室の換気口を閉める。", "32,768"),
        ("claude", "Shut.", ""),
    ],
)
def test_it_says_when_the_protocol_takes_the_instructions_past_a_hosts_cut_and_so_does_check(
    repo, host, line, cut
):
    repo.write("MEMORY.md", "- Likes tea.\n")
    repo.write("memory/2031-04-08.md", "- Kurt came by\n")
    repo.write("AGENTS.md", f"{line}\n" * {"openclaw": 1200, "codex": 950, "claude": 9000}[host])
    repo.commit()
    for said in (repo.ok("init", "--defaults", "--hook", "none", "--host", host), repo.ok("check")):
        assert (f"cuts it at {cut}" in said) == bool(cut)
