"""Each way in which `copier update` or `copier recopy` could destroy memory, tried with real Copier."""

import pytest
from copier import VcsRef
from copier.errors import UserMessageError

from tests.support.sandbox import CONFIG, MEMORY, STATE, TODAY, Sandbox
from tests.support.template import ANSWERS, HOOK_CONFIG, PROTOCOL, WORKFLOW, copy, head, load, recopy, update

pytestmark = pytest.mark.slow
pytest_plugins = "tests.support.template"

NEW_RULE = "\nWater the plants.\n"
USERS = (
    *("AGENTS.md", "CLAUDE.md", MEMORY, STATE, "state/ROUTINES.md", "state/nightly-backlog.md", TODAY),
    *("memory/nightly-builds.md", "memory/.gitattributes", ".gitignore", ".claude/settings.json"),
)


def live_in(workspace):
    for path in USERS:
        seed = workspace.files().get(path, b"")
        workspace.write(path, seed + b"# written by hand\r\n")
    return workspace


def users_files(workspace):
    ours = (".bookend/", ".copier-answers", ".github/workflows/", HOOK_CONFIG)
    return {path: data for path, data in workspace.files().items() if not path.startswith(ours)}


def publish(upstream):
    """A new version of the template, with other seeds and a longer protocol."""
    upstream.append("template/.bookend/protocol.md.jinja", NEW_RULE)
    upstream.append("template/state/current.md.jinja", "\n## Weather\n")
    upstream.write("template/.claude/settings.json", "{}\n")
    return upstream.commit()


def pin(workspace):
    return load(workspace, HOOK_CONFIG)["repos"][0]["rev"]


@pytest.fixture
def lived_in(upstream, repo):
    live_in(copy(upstream, repo)).commit()
    return repo


def test_an_update_moves_the_pins_and_the_protocol_and_nothing_of_the_users(upstream, lived_in):
    lived_in.append(HOOK_CONFIG, "  - repo: meta\n    hooks: [{id: identity}]\n")
    lived_in.commit()
    before, commit = users_files(lived_in), publish(upstream)
    update(lived_in)
    assert users_files(lived_in) == before
    assert pin(lived_in) == load(lived_in, ANSWERS)["_commit"] == commit
    assert commit in lived_in.read(WORKFLOW)
    assert "identity" in lived_in.read(HOOK_CONFIG)
    assert lived_in.read(PROTOCOL).endswith(NEW_RULE)
    assert "warning protocol-outdated" in lived_in.findings()


def test_a_seed_that_the_template_drops_or_renames_stays_even_if_git_ignores_it(upstream, lived_in):
    lived_in.append(".gitignore", f"{MEMORY}\n")
    lived_in.git("rm", "-q", "--cached", MEMORY)
    lived_in.commit()
    before = users_files(lived_in)
    upstream.git("rm", "-q", "template/MEMORY.md", "template/CLAUDE.md", "template/memory/nightly-builds.md")
    upstream.git("mv", "template/state/current.md.jinja", "template/state/now.md.jinja")
    upstream.commit()
    update(lived_in)
    assert users_files(lived_in) == before


def test_changed_answers_reach_the_config_and_delete_nothing(lived_in):
    lived_in.append(CONFIG, "limits:\n  memory_lines: 150\n")
    lived_in.edit(CONFIG, "max_age: 24h", "max_age: 48h")
    lived_in.commit()
    before = users_files(lived_in)
    answers = {"overnight": False, "ci": False, "assistants": ["codex"], "preset": "marvin"}
    update(lived_in, timezone="Asia/Tokyo", checkpoint_interval="2h", **answers)
    assert users_files(lived_in) == before
    assert load(lived_in, CONFIG) == {
        "preset": "marvin",
        "timezone": "Asia/Tokyo",
        "checkpoint_interval": "2h",
        "max_age": "48h",
        "limits": {"memory_lines": 150},
    }
    assert WORKFLOW not in lived_in.files()
    assert HOOK_CONFIG in lived_in.files()


def test_an_update_does_not_bring_back_a_deleted_seed(upstream, lived_in):
    lived_in.git("rm", "-q", "state/ROUTINES.md", "CLAUDE.md")
    lived_in.commit()
    before = users_files(lived_in)
    publish(upstream)
    update(lived_in)
    assert users_files(lived_in) == before


def test_a_forced_recopy_overwrites_nothing_of_the_users(upstream, lived_in):
    lived_in.append(CONFIG, "hooks: false\n")
    lived_in.append(HOOK_CONFIG, "# more to come\n")
    before = users_files(lived_in) | {path: lived_in.files()[path] for path in (CONFIG, HOOK_CONFIG)}
    publish(upstream)
    recopy(lived_in, overnight=False)
    assert before.items() <= lived_in.files().items()
    assert lived_in.read(PROTOCOL).endswith(NEW_RULE)


def test_a_workspace_in_a_subfolder_is_as_safe(upstream, repo):
    inner = live_in(copy(upstream, Sandbox(repo.root / "assistant")))
    repo.commit()
    before = users_files(inner)
    upstream.remove("template/MEMORY.md")
    publish(upstream)
    update(inner)
    assert users_files(inner) == before
    assert inner.read(PROTOCOL).endswith(NEW_RULE)


def test_a_hook_config_that_was_there_first_is_never_touched(upstream, repo):
    repo.write(HOOK_CONFIG, "repos: []  # mine\n")
    copy(upstream, repo).commit()
    publish(upstream)
    update(repo)
    assert repo.read(HOOK_CONFIG) == "repos: []  # mine\n"


def test_a_url_can_be_given_later(upstream, lived_in):
    update(lived_in, repo_url="https://example.org/bookend")
    assert load(lived_in, HOOK_CONFIG)["repos"][0]["repo"] == "https://example.org/bookend"
    assert f'"git+https://example.org/bookend@{head(upstream)}"' in lived_in.read(WORKFLOW)


@pytest.mark.filterwarnings("ignore::copier.errors.DirtyLocalWarning")
def test_a_copy_from_a_checkout_with_uncommitted_changes_is_pinned_to_a_real_commit(upstream, repo):
    upstream.write("scratch.txt", "not committed")
    copy(upstream, repo).commit()
    assert pin(repo) == head(upstream)
    commit = publish(upstream)
    update(repo)
    assert pin(repo) == commit


def test_a_copy_by_relative_path_can_be_updated_from_anywhere(upstream, repo, monkeypatch):
    monkeypatch.chdir(upstream.root.parent)
    copy(upstream.root.name, repo).commit()
    monkeypatch.chdir(repo.root)
    commit = publish(upstream)
    update(repo)
    assert pin(repo) == commit


def test_an_update_follows_a_first_tag(upstream, lived_in):
    commit = publish(upstream)
    upstream.git("tag", "v1.0.0")
    update(lived_in)
    assert pin(lived_in) == commit


def test_one_untracked_note_stops_an_update_and_bookends_local_files_do_not(upstream, lived_in):
    commit = publish(upstream)
    lived_in.write("memory/2031-04-10.md", "# Memory: 2031-04-10\n")
    with pytest.raises(UserMessageError, match="dirty"):
        update(lived_in)
    lived_in.commit()
    lived_in.run("check")
    update(lived_in)
    assert pin(lived_in) == commit


def test_an_answer_can_change_while_the_version_stays(upstream, lived_in):
    before = pin(lived_in)
    publish(upstream)
    update(lived_in, max_age="2d", options={"vcs_ref": VcsRef.CURRENT})
    assert (load(lived_in, CONFIG)["max_age"], pin(lived_in)) == ("2d", before)


def test_a_workspace_that_is_ahead_of_the_last_tag_updates_from_head(upstream, repo):
    upstream.git("tag", "v1.0.0")
    publish(upstream)
    copy(upstream, repo, options={"vcs_ref": "HEAD"}).commit()
    with pytest.raises(UserMessageError, match="downgrading"):
        update(repo)
    commit = publish(upstream)
    update(repo, options={"vcs_ref": "HEAD"})
    assert pin(repo) == commit


def test_a_pin_that_was_moved_by_hand_is_a_conflict_and_not_a_silent_loss(upstream, lived_in):
    lived_in.edit(HOOK_CONFIG, pin(lived_in), "v9")
    lived_in.commit()
    publish(upstream)
    update(lived_in)
    assert lived_in.git("diff", "--name-only", "--diff-filter=U") == HOOK_CONFIG
    assert "v9" in lived_in.read(HOOK_CONFIG)
