"""The merge driver that `bookend init` registers, run by real git."""

import shutil

import pytest

from bookend_lint.setup.wiring import diagnose
from bookend_lint.workspace import open_workspace
from tests.support.programs import bare_path
from tests.support.sandbox import MEMORY, STATE, TODAY, Sandbox

pytestmark = pytest.mark.slow
PRIVATE_MATTER = "- 14:41 Event: the keeper has a hospital appointment\n"


@pytest.fixture(scope="module")
def registered(tmp_path_factory):
    """A repository with a workspace in a subfolder whose name needs quoting."""
    top = Sandbox(tmp_path_factory.mktemp("registered")).start_git()
    workspace = Sandbox(top.root / "100% [my] notes").furnish()
    workspace.ok("init", "--hook", "none")
    workspace.commit()
    return workspace.root


@pytest.fixture
def ws(registered, tmp_path):
    return Sandbox(shutil.copytree(registered.parent, tmp_path / "a repository") / registered.name)


def work(ws, name, time):
    ws.now = f"2031-04-09T{time}:00+02:00"
    ws.ok(
        "checkpoint", f"worked on the {name}", "--thread", f"The {name}: begun", "--task", f"Clean the {name}"
    )
    ws.ok("remember", "--section", "context", f"The {name} was built in spring.")


def diverge(ws, on_laptop, on_main):
    ws.git("switch", "-qc", "laptop")
    on_laptop()
    ws.commit()
    ws.git("switch", "-q", "main")
    on_main()
    ws.commit()


def both_work(ws):
    diverge(ws, lambda: work(ws, "shed", "15:40"), lambda: work(ws, "pond", "15:10"))


def driver_status(ws):
    return next(found for found in diagnose(open_workspace(ws.root)) if found.name == "merge driver")


@pytest.mark.parametrize("join", ["merge", "rebase", "stash"])
def test_two_checkpoints_join_without_a_hand(ws, join):
    if join == "stash":
        work(ws, "shed", "15:40")
        ws.git("stash")
        work(ws, "pond", "15:10")
        ws.commit()
        ws.git("stash", "pop")
    else:
        both_work(ws)
        ws.git(join, "laptop")
    ws.now = "2031-04-09T16:00:00+02:00"
    for path in (STATE, MEMORY, TODAY):
        assert ("shed" in ws.read(path), "pond" in ws.read(path)) == (True, True)
    assert "Last updated: 2031-04-09 15:40" in ws.read(STATE)
    assert ws.errors() == set()


def test_one_thread_changed_twice_is_the_only_conflict(ws):
    def update(status):
        return lambda: ws.ok("checkpoint", status, "--update", f"Seed catalogue: {status}")

    diverge(ws, update("printed"), update("postponed"))
    assert ws.spawn("git", "merge", "laptop").returncode == 1
    assert ws.git("diff", "--name-only", "--relative", "--diff-filter=U") == STATE
    assert ws.read(STATE).count("<<<<<<<") == 1


@pytest.mark.parametrize("join", ["merge", "rebase"])
@pytest.mark.parametrize("erasing_side", ["laptop", "main"])
def test_a_copy_of_erased_text_does_not_come_back(ws, join, erasing_side):
    def erase():
        ws.append(TODAY, f"{PRIVATE_MATTER}- 14:42 Event: hail\n")
        ws.commit()
        ws.ok("forget", "--erase", "hospital appointment")

    def copy():
        ws.append(TODAY, f"{PRIVATE_MATTER}- 14:43 Event: thunder\n")

    diverge(ws, *((erase, copy) if erasing_side == "laptop" else (copy, erase)))
    ws.git(join, "laptop")
    assert [word in ws.read(TODAY) for word in ("hospital", "hail", "thunder")] == [False, True, True]
    assert ws.errors() == set()


def test_a_broken_bookend_leaves_an_ordinary_conflict(ws, folder, tmp_path, monkeypatch):
    folder.write("bookend", "#!/bin/sh\necho ImportError; exit 1\n")
    (folder.root / "bookend").chmod(0o755)
    ws.ok("init", "--hook", "none", BOOKEND_LAUNCHER=str(folder.root / "bookend"))
    both_work(ws)
    path = bare_path(tmp_path / "bin")
    assert ws.spawn("git", "merge", "laptop", PATH=path).returncode == 1
    assert all(part in ws.read(STATE) for part in ("<<<<<<<", "shed", "pond"))
    monkeypatch.setenv("PATH", path)
    assert "broken" in driver_status(ws).detail


def test_a_clone_conflicts_until_init_has_run(ws, folder):
    both_work(ws)
    folder.git("clone", "-q", ws.root.parent, ".")
    clone = Sandbox(folder.root / ws.root.name)
    assert clone.spawn("git", "merge", "origin/laptop").returncode == 1
    assert "<<<<<<<" not in clone.read(TODAY)
    assert "bookend init" in driver_status(clone).detail
    clone.git("merge", "--abort")
    clone.now = ws.now
    clone.ok("init", "--hook", "none")
    assert (driver_status(clone).installed, clone.git("status", "--porcelain")) == (True, "")
    clone.git("merge", "origin/laptop")


def test_a_merge_rule_of_the_users_own_stays(repo):
    repo.write(".gitattributes", "MEMORY.md merge=union\n")
    repo.ok("init", "--hook", "none")
    assert repo.git("check-attr", "merge", MEMORY, STATE).split()[2::3] == ["union", "bookend"]


def test_a_rule_for_one_topic_file_leaves_the_notes_to_the_driver(repo):
    repo.write(".gitattributes", "memory/report.md merge=ours\n")
    repo.write("memory/report.md", "- Made anew each night.\n")
    repo.commit()
    repo.ok("init", "--hook", "none")
    rules = repo.git("check-attr", "merge", "memory/report.md", TODAY, "memory/2031/04/2031-04-09.md")
    assert rules.split()[2::3] == ["ours", "bookend", "bookend"]


def test_a_clone_that_lacks_some_of_the_files_lines_is_told(ws):
    attributes = Sandbox(ws.root.parent / ".git/info")
    attributes.write("attributes", "".join(attributes.read("attributes").splitlines(keepends=True)[:-1]))
    assert "bookend init" in driver_status(ws).detail


def save(ws, time, *command):
    ws.now = f"2031-04-09T{time}:00+02:00"
    ws.ok(*command)
    ws.commit()


@pytest.mark.parametrize("join", ["merge", "rebase"])
@pytest.mark.parametrize("in_one_commit", [False, True])
@pytest.mark.parametrize("other_side_at", ["15:00", "18:00"])
def test_a_task_that_was_finished_and_added_again_stays(ws, join, in_one_commit, other_side_at):
    ws.git("branch", "laptop")
    save(ws, other_side_at, "wrap", "--done", "spare probes")
    ws.git("switch", "-q", "laptop")
    ws.ok("wrap", "--done", "spare probes")
    if not in_one_commit:
        ws.commit()
    save(ws, "17:00", "checkpoint", "--task", "Order spare probes")
    ws.git(join, "main")
    assert ws.read(STATE).count("[ ] Order spare probes") == 1


@pytest.mark.parametrize("join", ["merge", "rebase"])
@pytest.mark.parametrize("ended_on", ["main", "two"])
def test_a_squash_revives_nothing_that_either_side_has_ended(ws, join, ended_on):
    ws.git("switch", "-qc", "one")
    work(ws, "shed", "15:00")
    ws.ok("checkpoint", "--thread", "Roof: measuring")
    ws.commit()
    ws.git("switch", "-qc", "two")
    save(ws, "15:30", "checkpoint", "--thread", "Pond: digging")
    ending = ("wrap", "--close", "The shed", "--done", "Clean the shed", "--update", "Roof: tiling")
    for branch in ("two", "main"):
        ws.git("switch", "-q", branch)
        if branch == "main":
            ws.now = "2031-04-09T17:00:00+02:00"
            ws.git("merge", "-q", "--squash", "one")
            ws.commit()
        if branch == ended_on:
            ws.ok("forget", "built in spring")
            save(ws, "16:00" if branch == "two" else "18:00", *ending)
    ws.git("switch", "-q", "two")
    ws.git(join, "main")
    threads_and_tasks = [line for line in ws.read(STATE).splitlines() if "**" in line or "[ ]" in line]
    assert not [line for line in threads_and_tasks if "shed" in line or "measuring" in line]
    assert "tiling" in ws.read(STATE)
    assert "digging" in ws.read(STATE)
    # Git asks no driver about a file that one side has put back as it was, so there the linter tells.
    assert ("spring" in ws.read(MEMORY)) == ("warning memory-outdated" in ws.findings())
    assert ws.findings(command="audit") == set()


def test_a_task_that_one_side_adds_after_the_other_finished_its_like_stays(ws):
    ws.git("branch", "laptop")
    save(ws, "15:00", "checkpoint", "--task", "Water the ferns")
    save(ws, "16:00", "wrap", "--done", "ferns")
    ws.git("switch", "-q", "laptop")
    save(ws, "17:00", "checkpoint", "--task", "Water the ferns")
    ws.git("merge", "main")
    assert "[ ] Water the ferns" in ws.read(STATE)


@pytest.mark.parametrize("added_on_main", [[], ["The pond is lined."]])
def test_both_may_forget_one_fact_and_add_others(ws, added_on_main):
    def forget_and_add(facts):
        ws.ok("forget", "three greenhouses")
        for fact in facts:
            ws.ok("remember", fact)

    diverge(ws, lambda: forget_and_add(["The shed is red."]), lambda: forget_and_add(added_on_main))
    ws.git("merge", "laptop")
    assert all(fact in ws.read(MEMORY) for fact in ("The shed is red.", *added_on_main))


@pytest.mark.parametrize("join", [("merge", "--no-edit"), ("merge", "--squash"), ("cherry-pick",)], ids=str)
def test_the_briefing_names_a_branch_with_newer_memory_until_its_text_is_here(ws, join):
    ws.git("branch", "code")
    both_work(ws)
    ws.git("switch", "-q", "code")
    ws.write("pump.py", "- not memory\n")
    ws.commit()
    ws.git("switch", "-q", "main")
    assert "newer memory on the local branch laptop," in ws.ok("brief")
    assert ws.report(command="status")["newer_branches"] == ["laptop"]
    ws.git(*join, "laptop")
    ws.git("commit", "-q", "--allow-empty", "-m", "Join")
    save(ws, "16:00", "wrap", "--close", "The shed")
    assert "newer memory" not in ws.ok("brief")
