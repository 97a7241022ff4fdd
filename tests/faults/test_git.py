"""Git that is missing, broken, shallow, in mid-merge or oddly set up."""

import shlex
import shutil

import pytest

from tests.faults.commands import hook, run_all, statuses
from tests.support.sandbox import EVENTS, STATE, TODAY, Sandbox, bullets, note

pytestmark = pytest.mark.slow
OVERWRITTEN = note("2031-04-09", ["swept the yard before the delivery"])


def stored(ws, name):
    """The file in which git keeps an object, made writable."""
    name = ws.git("rev-parse", name)
    file = ws.root / ".git/objects" / name[:2] / name[2:]
    file.chmod(0o644)
    return file


BREAKAGE = {
    "HEAD is noise": lambda ws: ws.write(".git/HEAD", "noise"),
    "the index is noise": lambda ws: ws.write(".git/index", "noise"),
    "the config is noise": lambda ws: ws.write(".git/config", "[noise"),
    "the objects are gone": lambda ws: shutil.rmtree(ws.root / ".git/objects"),
    "the last commit is gone": lambda ws: stored(ws, "HEAD").unlink(),
    "an earlier commit is empty": lambda ws: stored(ws, "HEAD~").write_bytes(b""),
    "the state's blob is gone": lambda ws: stored(ws, f"HEAD:{STATE}").unlink(),
}


def test_without_git_everything_works_but_history(ws, tmp_path):
    nowhere = str(tmp_path / "no programs")
    assert "git is not on PATH" in ws.ok("check", PATH=nowhere)
    assert "git is not on PATH" in ws.refused("check", "--staged", PATH=nowhere)
    assert statuses(run_all(ws, PATH=nowhere)) == {}


def test_gits_own_cure_for_an_unsafe_directory_is_passed_on(ws):
    foreign = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}
    cure = f"`git config --global --add safe.directory {shlex.quote(str(ws.root))}`"
    assert cure in ws.ok("check", **foreign)
    assert cure in ws.refused("check", "--staged", **foreign)
    assert cure in ws.refused("init", **foreign)


def test_a_git_that_is_too_old_is_named_as_the_cause(ws, folder):
    folder.write(
        "git", '#!/bin/sh\ncase "$*" in *--version) echo git version 2.25.1 ;; *) exit 129 ;; esac\n'
    )
    (folder.root / "git").chmod(0o755)
    cure = "git version 2.25 is too old: install 2.30 or later"
    assert cure in ws.ok("check", PATH=str(folder.root))
    assert cure in ws.ok("status", PATH=str(folder.root))
    assert cure in ws.refused("init", "new", PATH=str(folder.root))


@pytest.mark.parametrize("breakage", BREAKAGE)
def test_a_broken_repository_skips_what_needs_it_and_stops_nothing_else(ws, breakage):
    BREAKAGE[breakage](ws)
    assert ws.errors() == set()
    assert ws.skipped() | ws.skipped(command="audit")
    assert "Greenhouse sensors" in hook(ws)
    assert statuses(run_all(ws)) == {}


def test_half_a_blob_is_not_taken_for_the_whole(ws):
    ws.append(TODAY, bullets(3000))
    ws.commit()
    blob = stored(ws, f"HEAD:{TODAY}")
    blob.write_bytes(blob.read_bytes()[:40_000])
    ws.write(TODAY, OVERWRITTEN)
    assert "git fsck" in ws.ok("restore")
    assert ws.read(TODAY) == OVERWRITTEN


def test_a_shallow_clone_says_what_it_cannot_see(ws, tmp_path):
    ws.git("clone", "-q", "--depth=1", ws.root.as_uri(), tmp_path / "shallow")
    clone = Sandbox(tmp_path / "shallow")
    assert "daily-overwritten" in clone.skipped(command="audit")
    assert "shallow clone" in clone.ok("restore")
    assert statuses(run_all(clone)) == {}


def test_in_mid_merge_the_conflict_is_reported_and_both_sides_stay(ws):
    for branch, start in (("theirs", "HEAD"), ("ours", "main")):
        ws.git("switch", "-q", "-c", branch, start)
        ws.append(TODAY, f"- 09:00 Event: written on the branch {branch}\n")
        ws.edit(STATE, "sticks in frost", f"is {branch} to mend")
        ws.commit()
    assert ws.spawn("git", "merge", "theirs").returncode == 1
    assert ws.errors() == ws.errors("--staged") == {"conflict-marker"}
    assert statuses(run_all(ws)) == {"check": 1, "checkpoint": 2, "wrap": 2}
    for branch in ("theirs", "ours"):
        assert f"on the branch {branch}" in ws.read(TODAY)
        assert f"is {branch} to mend" in ws.read(STATE)


SETTINGS = """
    color.ui=always core.quotePath=true core.abbrev=4 core.autocrlf=true core.pager=false
    diff.noprefix=true diff.relative=true diff.renames=copies diff.external=false diff.mnemonicPrefix=true
    format.pretty=oneline i18n.logOutputEncoding=UTF-16 log.date=relative log.decorate=full log.follow=true
    log.showRoot=false log.showSignature=true log.abbrevCommit=true log.diffMerges=combined
    status.branch=true status.short=true status.showStash=true status.showUntrackedFiles=no
"""


def test_unusual_settings_change_no_verdict(ws):
    ws.write("memory/été 2031.md", "<<<<<<< ours\n")
    ws.write(TODAY, OVERWRITTEN)
    ws.commit()
    ws.edit(STATE, "14:30", "19:30")
    ws.git("add", STATE)
    calls = (["check"], ["check", "--staged"], ["check", "--range", "HEAD~..HEAD"], ["audit"])
    usual = [ws.run(*words).stdout for words in calls]
    for setting in SETTINGS.split():
        ws.git("config", *setting.split("="))
    assert [ws.run(*words).stdout for words in calls] == usual
    ws.ok("restore")
    assert all(event in ws.read(TODAY) for event in EVENTS[2:])
