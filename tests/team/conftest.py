import shutil

import pytest

from tests.support.sandbox import Sandbox

INIT = ("init", "--hook", "none")


def clone(origin, name):
    """A teammate's clone, in which `init` has not run."""
    other = Sandbox(origin.root.parent / name)
    other.now, other.author = origin.now, name
    other.git("clone", "-q", origin.root, ".")
    return other


def worktree(ws, name):
    """A linked worktree of the same person, on a new branch."""
    linked = Sandbox(ws.root.parent / name)
    linked.now, linked.author = ws.now, ws.author
    ws.git("worktree", "add", "-q", "-b", name, linked.root)
    return linked


def current(ws, words):
    found = ws.report(words, command="recall")["results"]
    return [result for result in found if result["status"] == "current"]


@pytest.fixture(scope="session")
def founded(tmp_path_factory):
    ws = Sandbox(tmp_path_factory.mktemp("founded")).start_git()
    ws.write("pump.py", "speed = 3\n")
    ws.ok(*INIT, "--team", "--data", "timezone=Europe/Berlin")
    ws.commit()
    return ws.root


@pytest.fixture
def team(founded, tmp_path):
    """A team's workspace, committed and with no fact yet."""
    return Sandbox(shutil.copytree(founded, tmp_path / "the nursery"))
