"""`bin/bookend`, on a machine that has only Python and git."""

import os
import runpy
import shutil
import subprocess
import sys
from importlib import metadata

from packaging.requirements import Requirement

from tests.support.programs import bare_path
from tests.support.sandbox import REPOSITORY, STATE, Sandbox

pytest_plugins = "tests.support.template"


def machine(root):
    path = bare_path(root / "bin")
    (root / "bin/python3").symlink_to(os.path.realpath(sys.executable))
    return {"PATH": path, "XDG_CACHE_HOME": str(root / "cache")}


def test_a_hook_installs_nothing_and_exits_0(release, folder, tmp_path):
    done = folder.spawn(release.root / "bin/bookend", "hook", "claude", stdin="{}", **machine(tmp_path))
    assert (done.returncode, done.stdout) == (0, "")
    assert "not set up" in done.stderr
    assert not (tmp_path / "cache").exists()


def test_it_reads_the_same_dependencies_as_pip():
    listed = runpy.run_path(str(REPOSITORY / "bin/bookend"))["dependencies"]()
    declared = [line for line in metadata.requires("bookend-lint") if "extra ==" not in line]
    assert set(map(Requirement, listed)) == set(map(Requirement, declared))


def test_from_a_failed_first_use_to_a_commit_after_the_checkout_has_moved(release, folder, tmp_path):
    """One test, because it builds a real environment."""
    env = machine(tmp_path)
    checkout = shutil.copytree(release.root, tmp_path / "version 1")
    link = tmp_path / "a link"
    link.symlink_to(checkout / "bin/bookend")

    failed = folder.spawn(link, "--version", PIP_NO_INDEX="1", **env)
    assert failed.returncode == 2
    assert "run this again" in failed.stderr

    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    racers = [
        subprocess.Popen([link, "--version"], env=folder.environment(**env), **streams) for _ in range(2)
    ]
    said = "".join(racer.communicate()[0] for racer in racers)
    assert [racer.returncode for racer in racers] == [0, 0], said
    assert said.count("first use") == 1

    folder.write("yaml.py", "raise SystemExit('the current folder was imported')\n")
    made = folder.spawn(link, "init", **env)
    assert made.returncode == 0, made.stderr
    assert "not on PATH" in made.stdout
    assert Sandbox(checkout).git("status", "--porcelain") == ""

    moved = checkout.rename(tmp_path / "version 2")
    assert folder.spawn(moved / "bin/bookend", "check", **env).returncode == 0
    folder.git("add", "-A")
    folder.git("commit", "-m", "Start", **env)
    folder.remove(STATE)
    assert "state-missing" in folder.spawn("git", "commit", "-am", "Drop", **env).stderr

    (moved / "bookend_lint/cli.py").write_text("raise SystemExit(2)\n")
    assert folder.spawn(moved / "bin/bookend", "hook", "claude", stdin="{}", **env).returncode == 0
