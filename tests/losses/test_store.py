"""The versions outlive `git clean`, worktrees and renames, work in a sandbox, and give up what is erased."""

import errno
import os
import shutil
from contextlib import contextmanager, nullcontext
from unittest import mock

import pytest

from bookend_lint.core.errors import BookendError
from bookend_lint.workspace import open_workspace
from tests.support.sandbox import MEMORY, TODAY, Sandbox

pytestmark = pytest.mark.slow

LOCAL, SAFE = ".bookend/local/versions", ".git/bookend/workspace/main"
ENTRY, OTHER = "the boiler was serviced by Hollis", "two crates of vermiculite arrived"


@contextmanager
def read_only_git():
    """As in Codex's sandbox. Permission bits would not stop a test that runs as root."""

    def guarded(call):
        def refuse_or_call(path, *rest, **named):
            if "/.git/" in str(path):
                raise OSError(errno.EROFS, "Read-only file system")
            return call(path, *rest, **named)

        return refuse_or_call

    with mock.patch.multiple(os, makedirs=guarded(os.makedirs), unlink=guarded(os.unlink)):
        yield


def add_worktree(ws, name="side"):
    ws.git("worktree", "add", "-q", "-b", name, ws.root.parent / name)
    return Sandbox(ws.root.parent / name)


def files_holding(top, text):
    return [file for file in top.rglob("*") if file.is_file() and text.encode() in file.read_bytes()]


def test_the_versions_follow_the_files_that_were_written_before_an_edit_failed(ws):
    workspace = open_workspace(ws.root)
    paths = ["memory/boiler.md", "memory/house.md"]
    for path in paths:
        workspace.edit(lambda editor, path=path: editor.append(path, [f"- {ENTRY}"]))

    def reword_both(editor):
        for path in paths:
            before = editor.open(path)
            editor.replace(before, before.with_text(f"- {OTHER}\n"))
        (ws.root / paths[1]).unlink()
        (ws.root / paths[1]).mkdir()

    with pytest.raises(BookendError):
        workspace.edit(reword_both)
    assert [workspace.versions().latest(path).text for path in paths] == [f"- {OTHER}\n", f"- {ENTRY}\n"]


def test_an_entry_outlives_git_clean(ws):
    ws.now = "2031-04-10T09:00:00+02:00"
    ws.ok("note", ENTRY)
    ws.git("clean", "-fdxq")
    ws.ok("restore")
    assert ENTRY in ws.read("memory/2031-04-10.md")


def test_a_workspace_that_git_clean_took_whole_can_be_restored(repo):
    repo.write(MEMORY, "# Memory\n")
    repo.ok("note", ENTRY)
    repo.git("clean", "-fdxq")
    repo.ok("restore")
    assert ENTRY in repo.read(TODAY)


def test_two_workspaces_in_one_repository_have_a_store_each(ws):
    inner = Sandbox(ws.root / "second agent")
    inner.write(MEMORY, "# Memory\n")
    inner.ok("note", ENTRY)
    assert ws.errors() == set()
    inner.remove(TODAY)
    inner.ok("restore")
    assert ENTRY in inner.read(TODAY)


def test_a_live_worktrees_entries_are_not_missed_in_another(ws):
    side = add_worktree(ws)
    side.ok("note", ENTRY)
    ws.ok("note", OTHER)
    assert (ws.errors(), side.errors()) == (set(), set())


@pytest.mark.parametrize("how", ["git", "by hand"])
@pytest.mark.parametrize("writes_first", [False, True])
def test_the_main_worktree_inherits_from_one_that_is_gone(ws, how, writes_first):
    side, third = add_worktree(ws), add_worktree(ws, "third")
    side.ok("note", ENTRY)
    if how == "git":
        ws.git("worktree", "remove", "--force", side.root)
    else:
        shutil.rmtree(side.root)
    if writes_first:
        ws.ok("note", OTHER)
        assert files_holding(ws.root / SAFE, ENTRY)
    assert (ws.errors(), third.errors()) == ({"daily-overwritten"}, set())
    ws.ok("restore")
    assert ws.read(TODAY).count(ENTRY) == 1
    assert ws.errors() == set()


def test_what_a_removed_worktree_committed_is_not_lost(ws):
    side = add_worktree(ws)
    side.ok("note", ENTRY)
    side.commit()
    ws.git("worktree", "remove", "--force", side.root)
    assert ws.errors() == set()


def test_a_locked_worktree_on_a_missing_disk_is_not_gone(ws):
    side = add_worktree(ws)
    side.ok("note", ENTRY)
    ws.git("worktree", "lock", side.root)
    shutil.rmtree(side.root)
    assert ws.errors() == set()


def test_in_a_sandbox_the_versions_are_local_and_later_move_over(ws):
    ws.ok("note", ENTRY)
    with read_only_git():
        ws.ok("note", OTHER)
        assert files_holding(ws.root / LOCAL, OTHER)
        ws.git("checkout", TODAY)
        preview = ws.ok("restore", "--dry-run")
        assert ENTRY in preview
        assert OTHER in preview
    ws.ok("note", "outside the sandbox again")
    assert list((ws.root / LOCAL).iterdir()) == []
    assert [len(files_holding(ws.root / SAFE, text)) for text in (ENTRY, OTHER)] == [1, 1]


def test_what_is_forgotten_in_a_sandbox_is_not_reported_as_lost(ws):
    ws.ok("remember", ENTRY)
    with read_only_git():
        ws.ok("forget", "boiler")
        ws.git("clean", "-fq", "memory")
        assert f"a/{MEMORY}" not in ws.ok("restore", "--dry-run")
    ws.ok("note", OTHER)
    assert f"a/{MEMORY}" not in ws.ok("restore", "--dry-run")


def test_erasing_reaches_every_worktree_and_any_cache(ws):
    live, gone = add_worktree(ws), add_worktree(ws, "gone")
    for sandbox in (ws, live, gone):
        sandbox.ok("note", ENTRY)
        sandbox.ok("note", OTHER)
        sandbox.ok("recall", "boiler")
        sandbox.write(".bookend/local/future/embeddings.bin", ENTRY)
    ws.write(".bookend/local/undone/night/settings.json", "{}")
    with read_only_git():
        live.ok("note", f"{ENTRY} once more")
    ws.write(f"{SAFE}/versions/00000099-0badc0de-recent.txt", f'{{"format": 1\n- {ENTRY} and then a cra')
    ws.git("worktree", "remove", "--force", gone.root)

    assert "could not be written" not in ws.ok("forget", "--erase", "--all", "Hollis")
    assert sorted(files_holding(ws.root.parent, "Hollis")) == [live.root / TODAY]
    assert all(files_holding(ws.root / SAFE / f"../{name}", OTHER) for name in ("main", "worktree-side"))
    assert ws.read(".bookend/local/undone/night/settings.json") == "{}"


def test_erasing_in_a_sandbox_names_what_it_could_not_clean_and_hides_it(ws):
    ws.ok("note", ENTRY)
    ws.git("checkout", TODAY)
    with read_only_git():
        assert f"{ws.root / SAFE} could not be written" in ws.ok("forget", "--erase", "Hollis")
        assert ws.errors() == set()
    ws.ok("note", OTHER)
    assert files_holding(ws.root, "Hollis") == []


def test_the_versions_are_in_reach_without_git_on_path(ws):
    ws.ok("note", ENTRY)
    ws.remove(TODAY)
    ws.ok("restore", PATH="")
    assert ENTRY in ws.read(TODAY)


def test_erasing_says_so_if_git_cannot_lead_it_to_a_worktrees_copies(ws):
    side = add_worktree(ws)
    side.ok("note", ENTRY)
    assert "erase again" in side.run("forget", "--erase", ENTRY, PATH="").stderr
    side.ok("forget", "--erase", ENTRY)
    assert files_holding(ws.root, ENTRY) == []


@pytest.mark.parametrize("git_is_read_only", [False, True])
def test_the_versions_follow_a_workspace_that_is_renamed_but_not_a_copy(repo, git_is_read_only):
    one = Sandbox(repo.root / "one")
    one.write(MEMORY, "# Memory\n")
    one.ok("note", ENTRY)
    one.ok("note", OTHER)
    copy = Sandbox(shutil.copytree(one.root, repo.root / "copy"))
    copy.remove(TODAY)
    assert "Restored" not in copy.ok("restore")
    two = Sandbox(one.root.rename(repo.root / "two"))
    two.write(TODAY, "# Summary\n")
    with read_only_git() if git_is_read_only else nullcontext():
        two.ok("restore")
    assert ENTRY in two.read(TODAY)
    two.ok("status")
    repo.git("clean", "-fdxq", "two")
    two.root.mkdir()
    two.ok("restore")
    assert OTHER in two.read(TODAY)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_their_owner_may_read_them(ws):
    ws.ok("note", ENTRY)
    assert {file.stat().st_mode & 0o777 for file in files_holding(ws.root / ".git", ENTRY)} == {0o600}
