"""`bin/bookend`, on a machine that has only Python and git."""

import json
import os
import runpy
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from bookend_lint import hosts
from tests.support.programs import bare_path
from tests.support.sandbox import REPOSITORY, STATE, Sandbox
from tests.support.template import snapshot

pytestmark = pytest.mark.slow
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


@pytest.mark.parametrize("host", [name for name in hosts.names() if hosts.load(name).hooks])
def test_the_python_of_macos_says_that_it_is_not_set_up(ws, tmp_path, host):
    found = [*Path.home().glob(".pyenv/versions/3.9.*/bin/python3"), shutil.which("python3.9")]
    if not found[0]:
        pytest.skip("Python 3.9 is not installed")
    start, *_ = hosts.load(host).hooks.events
    launcher = REPOSITORY / "bin/bookend"
    done = ws.spawn(found[0], launcher, "hook", host, start, XDG_CACHE_HOME=str(tmp_path / "cache"))
    assert "--version" in str(json.loads(done.stdout))


def test_it_starts_from_a_clone_by_a_git_that_prefers_crlf(folder, tmp_path):
    source = snapshot(tmp_path / "source", "bin", "pyproject.toml", ".gitattributes")
    folder.git("clone", "--config", "core.autocrlf=true", source.root, ".")
    assert "not set up" in folder.spawn(folder.root / "bin/bookend", "hook", **machine(tmp_path)).stderr


def test_it_reads_the_same_dependencies_as_pip():
    listed = runpy.run_path(str(REPOSITORY / "bin/bookend"))["dependencies"]()
    declared = [line for line in metadata.requires("bookend-lint") if "extra ==" not in line]
    assert set(map(Requirement, listed)) == set(map(Requirement, declared))


def test_only_the_mcp_command_needs_the_sdk():
    needed_for = runpy.run_path(str(REPOSITORY / "bin/bookend"))["needed_for"]

    def needs_sdk(*arguments):
        return "mcp" in {Requirement(line).name for line in needed_for(list(arguments))}

    assert needs_sdk("mcp")
    assert needs_sdk("-C", "notes", "mcp")
    assert not needs_sdk("check", "--staged")
    assert not needs_sdk("-C", "mcp", "recall", "mcp")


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
