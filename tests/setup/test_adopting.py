"""`bookend init` in a project that has files of its own."""

import sys

import pytest

from tests.support.sandbox import CONFIG, EVENTS, MEMORY, STATE, TODAY, YESTERDAY, Sandbox, note
from tests.support.template import (
    ANSWERS,
    HOOK_CONFIG,
    PROTOCOL,
    TEMPLATE_FILES,
    WORKFLOW,
    copy,
    load,
    snapshot,
    update,
)

pytestmark = pytest.mark.slow
pytest_plugins = "tests.support.template"

THEIR_HOOKS = "# Keep it quick.\nrepos:\n- repo: meta  # built in\n  hooks:\n  - id: identity\n"
CONFLICT = "<<<<<<< ours\n- one\n=======\n- two\n>>>>>>> theirs\n"
NEW_PRESET = """\
from bookend_lint.workspace.config import Paths, Preset

paths = Paths(notes="diary", memory="FACTS.md")
PRESET = Preset("diary", lambda root: False, paths=paths, traces=(".diary",))
"""


@pytest.fixture
def from_upstream(upstream, monkeypatch):
    """Make `init` take its template from `upstream`, as if Bookend ran from that checkout."""
    monkeypatch.setattr("bookend_lint.setup.origin._PACKAGE", upstream.root / "bookend_lint")
    return upstream


def adopt(project, *arguments):
    """Run init twice. The first run may only add lines, and the second may change nothing."""
    before = project.files()
    said = project.ok("init", *arguments)
    after = project.files()
    for path, data in before.items():
        rest = iter(after[path].splitlines())
        assert all(line in rest for line in data.splitlines()), path
    again = project.ok("init", *arguments)
    assert project.files() == after
    assert not any(line.startswith(("  create", "  merge", "  run")) for line in again.splitlines())
    return said


def left_alone(said):
    return [line.split()[1].rstrip(":") for line in said.splitlines() if line.startswith("  leave")]


def test_nothing_is_added_to_a_file_that_has_a_merge_conflict(repo):
    paths = ["AGENTS.md", "CLAUDE.md", "memory/.gitattributes"]
    for path in paths:
        repo.write(path, CONFLICT)
    assert left_alone(repo.ok("init", "--hook", "git")) == paths
    assert [repo.read(path) for path in paths] == [CONFLICT] * 3


def test_a_new_preset_is_one_new_file(repo, tmp_path):
    fork = snapshot(tmp_path / "fork", *TEMPLATE_FILES, "bookend_lint")
    fork.write("bookend_lint/workspace/presets/diary.py", NEW_PRESET)
    repo.write(".diary", "")
    done = repo.spawn(sys.executable, "-m", "bookend_lint", "init", PYTHONPATH=str(fork.root))
    assert done.returncode == 0, done.stderr
    assert repo.files().keys() >= {"FACTS.md", "diary/.gitattributes"}
    assert MEMORY not in repo.files()
    assert "`FACTS.md`" in repo.read("AGENTS.md")
    repo.commit()
    update(repo, max_age="2d")
    assert load(repo, CONFIG)["preset"] == "diary"


def test_a_code_project_keeps_every_line_and_gains_what_is_missing(repo):
    repo.write("AGENTS.md", "# Rules\r\n\r\nUse tabs. <!-- really -->")
    repo.write("CLAUDE.md", "Be brief.\n\n```sh\nmake\n")
    repo.write(".gitignore", "build/\n")
    repo.write("memory/.gitattributes", "*.png -diff\n")
    repo.write(HOOK_CONFIG, THEIR_HOOKS)
    repo.write(ANSWERS, "_src_path: gh:ann/library\n")
    repo.commit()
    assert left_alone(adopt(repo)) == []
    assert repo.read(PROTOCOL).replace("\n", "\r\n") in repo.read("AGENTS.md")
    assert repo.read("CLAUDE.md").endswith("make\n```\n\n@AGENTS.md\n")
    assert "merge=union" in repo.read("memory/.gitattributes")
    assert [entry["hooks"][0]["id"] for entry in load(repo, HOOK_CONFIG)["repos"]] == ["bookend", "identity"]
    assert repo.read(ANSWERS) == "_src_path: gh:ann/library\n"
    assert load(repo, ".copier-answers.bookend.yml")["preset"] == "bookend"
    assert repo.findings("--strict") == set()


@pytest.mark.parametrize(("link", "target"), [("CLAUDE.md", "AGENTS.md"), ("AGENTS.md", "CLAUDE.md")])
def test_a_link_between_instruction_files_stays_a_link(repo, link, target):
    repo.write(target, "Be brief.\n")
    (repo.root / link).symlink_to(target)
    adopt(repo)
    assert (repo.root / link).is_symlink()
    assert repo.read(link).count("## Bookend Protocol") == 1
    assert "@AGENTS.md" not in repo.read(link)


def test_a_utf16_file_becomes_one_that_the_assistant_can_read(repo):
    repo.write("AGENTS.md", "Sé breve.\r\n".encode("utf-16"))
    repo.ok("init")
    assert repo.read("AGENTS.md").startswith("Sé breve.\r\n\r\n<!-- bookend:start -->\r\n")


def test_what_cannot_be_merged_is_left_alone_and_named(repo, tmp_path):
    outside = Sandbox(tmp_path / "outside")
    outside.write("CLAUDE.md", "For every project.\n")
    (repo.root / "CLAUDE.md").symlink_to(outside.root / "CLAUDE.md")
    (repo.root / "state").symlink_to(outside.root)
    repo.write("AGENTS.md", "<!-- bookend:start -->\nMine.\n")
    repo.write(HOOK_CONFIG, "repos: [{repo: meta, hooks: [{id: identity}]}]\n")
    repo.write(WORKFLOW, "name: Shelves\n")
    before = repo.files()
    assert set(left_alone(adopt(repo))) >= {"AGENTS.md", "CLAUDE.md", STATE, HOOK_CONFIG, WORKFLOW}
    assert before.items() <= repo.files().items()
    assert outside.files() == {"CLAUDE.md": b"For every project.\n"}
    assert "check --staged" in repo.read(".git/hooks/pre-commit")


def test_json_in_the_template_is_merged_into_the_settings_that_exist(from_upstream, repo):
    from_upstream.write("template/.tool/settings.json", '{"allow": ["bookend"], "theme": "light"}')
    repo.write(".tool/settings.json", '{"theme": "dark", "allow": ["make"]}')
    repo.ok("init")
    assert load(repo, ".tool/settings.json") == {"theme": "dark", "allow": ["make", "bookend"]}


@pytest.mark.parametrize(("notes", "preset"), [("memory", "openclaw"), ("sessions", "marvin")])
def test_another_layout_is_kept(repo, notes, preset):
    repo.write(f"{notes}/2031-04-08.md", "# Tuesday\n\nPruned the vines.\n")
    repo.write(HOOK_CONFIG, THEIR_HOOKS)
    repo.commit()
    said = adopt(repo)
    assert load(repo, CONFIG)["preset"] == preset
    assert f"`{notes}/` has a note for each day" in repo.read("AGENTS.md")
    assert "merge=union" in repo.read(f"{notes}/.gitattributes")
    assert repo.read(HOOK_CONFIG) == THEIR_HOOKS
    assert WORKFLOW not in repo.files()
    assert "--unattended" in said
    assert "bookend init --hook git" in said


def test_long_term_memory_kept_among_the_notes_is_not_hidden_by_a_new_file(repo):
    repo.write("memory/MEMORY.md", "- Likes ferns.\n")
    repo.write(YESTERDAY, note("2031-04-08", EVENTS))
    adopt(repo)
    assert MEMORY not in repo.files()
    assert "`memory/MEMORY.md` holds" in repo.read("AGENTS.md")


def test_a_config_that_was_there_first_decides(repo):
    config = "preset: bookend\ncheckpoint_interval: 45m\npaths: {state: docs/now.md, notes: log}\n"
    repo.write(CONFIG, config)
    adopt(repo)
    assert repo.read(CONFIG) == config
    assert repo.files().keys() & {STATE, "docs/now.md", "log/.gitattributes"} == {
        "docs/now.md",
        "log/.gitattributes",
    }
    assert all(part in repo.read("AGENTS.md") for part in ("`docs/now.md`", "`log/`", "Every 45 minutes"))
    assert repo.findings("--strict") == set()


def test_it_warns_that_copier_would_remove_a_config_that_git_ignores(repo):
    repo.write(".gitignore", ".*/\n")
    assert f"git add -f {CONFIG} .bookend/protocol.md " in adopt(repo)
    repo.git("add", "-f", CONFIG)
    assert "Git ignores" not in repo.ok("init")


def test_old_findings_are_accepted_once_and_only_new_ones_block(repo):
    repo.write(YESTERDAY, note("2031-04-08", EVENTS) + CONFLICT)
    repo.commit()
    assert "conflict-marker" in adopt(repo)
    repo.edit(YESTERDAY, "\n\n", "\n\nA new first line.\n\n")
    assert repo.errors() == set()
    repo.write(TODAY, note("2031-04-09", EVENTS[:1]) + CONFLICT)
    repo.ok("init")
    assert repo.errors() == {"conflict-marker"}


def test_init_finishes_what_a_plain_copy_began(release, repo):
    repo.write("AGENTS.md", "Be brief.\n")
    repo.write(HOOK_CONFIG, THEIR_HOOKS)
    assert copy(release, repo).errors() == {"protocol-missing"}
    adopt(repo)
    assert repo.findings("--strict") == set()
    assert load(repo, HOOK_CONFIG)["repos"][0]["repo"] == str(release.root)


@pytest.mark.parametrize("place", [".", "assistant"])
def test_after_an_update_init_moves_the_block_and_the_pins(from_upstream, repo, place):
    repo.write(HOOK_CONFIG, THEIR_HOOKS)
    repo.ok("init", place, "--hook", "git")
    old = load(repo, HOOK_CONFIG)["repos"][0]["rev"]
    repo.commit()
    from_upstream.append("template/.bookend/protocol.md.jinja", "\nWater the plants.\n")
    new = from_upstream.commit()
    workspace = Sandbox(repo.root / place)
    before = repo.files()
    update(workspace)
    assert not repo.git("diff", "--name-only", "--diff-filter=U")
    repo.ok("init", place)
    assert repo.files().keys() == before.keys()
    assert workspace.read("AGENTS.md").endswith("Water the plants.\n<!-- bookend:end -->\n")
    assert repo.read(HOOK_CONFIG) == before[HOOK_CONFIG].decode().replace(old, new)
    assert not [path for path, data in repo.files().items() if old.encode() in data]
