"""`bookend init --private`, in a repository that others read."""

import pytest
from copier.errors import UserMessageError

from tests.support.sandbox import EVENTS, MEMORY, STATE, TODAY, Sandbox, note
from tests.support.template import HOOK_CONFIG, update

pytestmark = pytest.mark.slow


@pytest.fixture
def shared(repo):
    repo.write("memory/allocator.c", "int main;\n")
    repo.write(HOOK_CONFIG, "repos: []\n")
    repo.commit(GIT_AUTHOR_EMAIL="ann@example.org")
    repo.write("README.md", "# Allocator\n")
    repo.commit()
    repo.git("remote", "add", "origin", "https://example.org/allocator")
    return repo


def test_init_says_who_will_read_the_memory_and_offers_to_keep_it_private(shared):
    said = shared.ok("init", "--dry-run")
    assert all(part in said for part in ("remote origin", "2 authors", "--private"))


def test_a_clone_of_a_shared_memory_is_not_offered_privacy(shared):
    shared.ok("init", "--hook", "none")
    shared.commit()
    assert "--private" not in shared.ok("init", "--dry-run")


def test_a_repository_of_ones_own_gets_no_such_notice(repo):
    assert "--private" not in repo.ok("init", "--dry-run")


@pytest.mark.parametrize("tracked", [[], ["AGENTS.md"], ["CLAUDE.md"], ["AGENTS.md", "CLAUDE.md"]])
def test_git_sees_nothing_and_claude_still_gets_the_protocol(shared, tracked):
    for path in tracked:
        shared.write(path, "For the team.\n")
        shared.commit()
    shared.ok("init", "--private")
    shared.write(TODAY, note("2031-04-09", EVENTS[:1]))
    assert shared.git("status", "--porcelain") == ""
    assert shared.errors() == set()
    loaded = "".join(shared.read(path) for path in ("CLAUDE.md", "CLAUDE.local.md") if path in shared.files())
    loaded += shared.read("AGENTS.md") if "@AGENTS.md" in loaded else ""
    assert loaded.count("## Bookend Protocol") == 1
    assert loaded.count("For the team.") >= min(len(tracked), 1)


def test_all_that_counts_as_memory_is_hidden(shared):
    shared.ok("init", "--private")
    for path in ("state/people.md", "state/current (copy).md", "memory/people/ann.MD", "USER.md"):
        shared.write(path, "- Likes ferns.\n")
    assert shared.git("status", "--porcelain") == ""


def test_a_later_run_stays_private_and_the_projects_own_files_stay_visible(shared):
    shared.ok("init", "--private")
    before = shared.files(), shared.read(".git/info/exclude")
    shared.ok("init")
    assert (shared.files(), shared.read(".git/info/exclude")) == before
    shared.write("memory/arena.c", "int arena;\n")
    shared.git("add", "-A")
    shared.git("commit", "-m", "Add an arena")
    assert shared.git("show", "--name-only", "--format=") == "memory/arena.c"


def test_a_private_workspace_in_a_subfolder_is_hidden_too(shared):
    shared.ok("init", "my [own] notes", "--private")
    assert STATE in Sandbox(shared.root / "my [own] notes").files()
    assert shared.git("status", "--porcelain") == ""


def test_one_can_go_private_after_an_ordinary_run(shared):
    shared.ok("init", "--hook", "git")
    shared.ok("init", "--private")
    assert shared.git("status", "--porcelain") == f"M {HOOK_CONFIG}"


def test_memory_that_is_committed_already_is_named(shared):
    shared.write(MEMORY, "- Likes ferns.\n")
    shared.write(TODAY, note("2031-04-09", EVENTS[:1]))
    shared.commit()
    said = shared.ok("init", "--private")
    assert f"{MEMORY}: it is committed" in said
    assert f"{TODAY}: it is committed" in said


def test_copier_declines_to_update_files_that_git_cannot_bring_back(shared):
    shared.ok("init", "--private")
    with pytest.raises(UserMessageError, match="Cannot update"):
        update(shared)


def test_going_private_late_names_the_tracked_files_that_were_added_to(shared):
    shared.write("CLAUDE.md", "For the team.\n")
    shared.commit()
    shared.ok("init")
    assert "CLAUDE.md, which git tracks" in " ".join(shared.ok("init", "--private").split())
