"""`copier copy`, with real Copier."""

import itertools
import os
import runpy
import subprocess

import copier
import pytest
import yaml
from copier.errors import ForbiddenPathError
from markdown_it import MarkdownIt

from tests.support.programs import require
from tests.support.sandbox import CONFIG, MEMORY, REPOSITORY, STATE, Sandbox, credential
from tests.support.template import ANSWERS, HOOK_CONFIG, PROTOCOL, WORKFLOW, copy, head, load

pytestmark = pytest.mark.slow
pytest_plugins = "tests.support.template"

EVERY_ASSISTANT = ["claude", "codex", "gemini", "openclaw", "cursor", "windsurf", "copilot"]


def source_in_workflow(workspace):
    return load(workspace, WORKFLOW)["jobs"]["memory"]["env"]["BOOKEND_SOURCE"]


def test_the_defaults_give_the_documented_files_and_no_note(release, folder):
    files = set(copy(release, folder).files())
    assert files >= {
        *("AGENTS.md", "CLAUDE.md", MEMORY, STATE, "state/ROUTINES.md", "state/nightly-backlog.md"),
        *("memory/.gitattributes", CONFIG, PROTOCOL, ANSWERS, HOOK_CONFIG, WORKFLOW),
    }
    assert {name for name in files if name.startswith("memory/") and name.endswith(".md")} == {
        "memory/nightly-builds.md"
    }
    assert "GEMINI.md" not in files


@pytest.mark.parametrize("has_notes", [False, True])
def test_it_asks_only_what_a_newcomer_knows_and_the_layout_of_notes_that_exist(
    release, folder, monkeypatch, has_notes
):
    asked = []

    def take_the_default(questions, answers):
        asked.extend(question["name"] for question in questions if question["when"](answers))
        return answers

    if has_notes:
        folder.write("sessions/2031-04-08.md", "# Tuesday\n")
    monkeypatch.setattr("copier._main.unsafe_prompt", take_the_default)
    copier.run_copy(str(release.root), folder.root, quiet=True)
    assert set(asked) - {"preset"} == {"workspace_name", "timezone", "assistants"}
    assert ("preset" in asked) == has_notes
    assert load(folder, ANSWERS).items() >= {"max_age": "24h", "ci": True, "auto_memory": True}.items()


def test_the_marked_block_is_exactly_the_protocol(release, folder):
    protocol = copy(release, folder).read(PROTOCOL)
    assert f"\n<!-- bookend:start -->\n{protocol}<!-- bookend:end -->\n" in folder.read("AGENTS.md")
    assert protocol.startswith("## Bookend Protocol\n")
    assert len(protocol) < 4_500


def test_the_snippet_in_the_manual_is_the_templates():
    script = runpy.run_path(str(REPOSITORY / "scripts/render_snippet.py"))
    assert script["SNIPPET"].read_text(encoding="utf-8") == script["snippet"]()


@pytest.mark.parametrize(
    ("preset", "overnight", "ci"),
    list(itertools.product(["bookend", "openclaw", "marvin"], [True, False], [True, False])),
)
def test_every_combination_passes_a_strict_check(release, folder, preset, overnight, ci):
    more = {"assistants": EVERY_ASSISTANT, "checkpoint_interval": "1h", "max_age": "3d"} if ci else {}
    files = copy(release, folder, preset=preset, overnight=overnight, ci=ci, **more).files()
    assert folder.findings("--strict") == set()
    assert (WORKFLOW in files) == ci
    assert ("state/nightly-backlog.md" in files) == overnight
    assert ("overnight" in folder.read(PROTOCOL).lower()) == overnight
    assert ("`sessions/`" in folder.read(PROTOCOL)) == (preset == "marvin")
    assert ("Every hour," if ci else "Every 30 minutes,") in folder.read(PROTOCOL)


@pytest.mark.parametrize(
    ("machine", "answer"),
    [("Asia/Tokyo", "America/Los_Angeles"), ("America/Los_Angeles", "Asia/Tokyo"), ("Asia/Tokyo", "")],
)
def test_the_first_stamp_is_right_in_any_zone(release, folder, machine, answer):
    made = folder.spawn(
        "copier", "copy", "--defaults", "-d", f"timezone={answer}", release.root, ".", TZ=machine
    )
    assert made.returncode == 0, made.stderr
    assert folder.findings("--strict", BOOKEND_NOW="") == set()


def test_an_answer_stays_text(release, folder):
    name = """Ann's "lab": {{ 7 * 7 }} {% raw %} <!-- *x* [a](b) #1 \\"""
    place = '/srv/a: b/{{ c }} "d" ${{ github.token }}'
    copy(release, folder, workspace_name=name, repo_url=place)
    title = MarkdownIt().parse(folder.read("AGENTS.md"))[1]
    assert [(part.type, part.content) for part in title.children] == [("text", f"Instructions for {name}")]
    assert load(folder, ANSWERS)["workspace_name"] == name
    assert load(folder, HOOK_CONFIG)["repos"][0]["repo"] == place
    assert "{" not in source_in_workflow(folder)
    assert folder.findings("--strict") == set()


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("workspace_name", "two\nlines"),
        ("timezone", "Berlin time"),
        ("checkpoint_interval", "30"),
        ("max_age", "0h"),
        ("repo_url", "somewhere/relative"),
        ("repo_url", "https://example.org/${{ secrets.KEY }}"),
        ("repo_url", "https://ann:word@example.org/bookend"),
    ],
)
def test_a_bad_answer_is_refused_before_anything_is_written(release, folder, question, answer):
    with pytest.raises(ValueError, match=question):
        copy(release, folder, **{question: answer})
    assert folder.files() == {}


@pytest.mark.parametrize(
    ("source", "for_git", "for_pip"),
    [
        ("gh:ann/bookend", "https://github.com/ann/bookend", None),
        ("git+https://example.org/bookend", "https://example.org/bookend", None),
        (
            "git@example.org:ann/bookend.git",
            "git@example.org:ann/bookend.git",
            "ssh://git@example.org/ann/bookend.git",
        ),
        (f"git+https://ann:{credential()}@example.org/b", "https://example.org/b", None),
        (f"git+https://{credential()}@example.org/b", "https://example.org/b", None),
    ],
    ids=["shorthand", "https", "scp", "password", "token"],
)
def test_the_source_is_spelt_for_git_and_for_pip(release, folder, capsys, source, for_git, for_pip):
    copy(release, folder, _src_path=source)
    assert load(folder, HOOK_CONFIG)["repos"] == [
        {"repo": for_git, "rev": head(release), "hooks": [{"id": "bookend"}]}
    ]
    assert source_in_workflow(folder) == f"git+{for_pip or for_git}@{head(release)}"
    message = capsys.readouterr().err
    assert "cannot reach" not in message
    assert credential() not in message + str(folder.files())


def test_the_message_gives_the_remaining_steps_and_warns_of_a_local_path(release, folder, capsys):
    copy(release, folder)
    message = capsys.readouterr().err
    for part in (f"pip install {source_in_workflow(folder)}", "bookend init", "git commit", "cannot reach"):
        assert part in message


def test_a_template_with_no_history_uses_the_installed_command(upstream, folder):
    os.rename(upstream.root / ".git", upstream.root / "no history")
    copy(upstream, folder)
    assert load(folder, HOOK_CONFIG)["repos"][0]["repo"] == "local"
    assert "_commit" not in load(folder, ANSWERS)


def test_a_copy_over_a_project_overwrites_nothing_of_the_users(release, tmp_path):
    project = Sandbox(tmp_path / "a [project]")
    for path in ("AGENTS.md", MEMORY, STATE, "memory/.gitattributes", CONFIG, HOOK_CONFIG):
        project.write(path, "# mine\n")
    (project.root / "CLAUDE.md").symlink_to("AGENTS.md")
    before = project.files()
    copy(release, project, options={"overwrite": True})
    assert before.items() <= project.files().items()
    assert (project.root / "CLAUDE.md").is_symlink()


def test_a_copy_writes_nothing_through_a_link_that_leads_out(release, folder, repo):
    (folder.root / "state").symlink_to(repo.root)
    with pytest.raises(ForbiddenPathError):
        copy(release, folder)
    assert repo.files() == {}


def test_another_templates_answers_are_not_overwritten(release, folder):
    folder.write(ANSWERS, "_src_path: gh:ann/library\nproject: seeds\n")
    before = folder.files()
    with pytest.raises(ValueError, match="belongs to another template"):
        copy(release, folder)
    copy(release, folder, options={"answers_file": ".copier-answers.bookend.yml"})
    assert before.items() < folder.files().items()


def test_actionlint_accepts_the_rendered_workflow_and_our_own(release, folder):
    actionlint = require("actionlint")
    copy(release, folder, repo_url="https://example.org/bookend")
    workflows = [folder.root / WORKFLOW, *REPOSITORY.glob(".github/workflows/*.yml")]
    done = subprocess.run([actionlint, *workflows], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_both_lists_of_the_users_files_are_the_same():
    settings = yaml.safe_load((REPOSITORY / "copier.yml").read_bytes())
    assert settings["_exclude"][0].splitlines()[1:-1] == settings["_skip_if_exists"]
