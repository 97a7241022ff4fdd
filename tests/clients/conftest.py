"""A machine with Python, git and one assistant's client. Bookend is there only as its launcher."""

import json
import os
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tests.clients.model import Model
from tests.support.sandbox import NOW, TODAY, Sandbox
from tests.support.template import release  # noqa: F401

CLIENTS = Path(os.environ.get("BOOKEND_CLIENTS") or pytest.exit("Run these tests with scripts/test-hosts."))
BRIEFING, REFUSAL = "# Briefing for", "Bookend refused this write"
REMINDER, LAST_CALL, ALARM = "At the next pause", "Before you stop", "was overwritten, and text is gone"
OVERWRITE = f"echo '- 15:00 Event: summary of the afternoon' > {TODAY}"


class Machine:
    def __init__(self, folder, cache, model=None):
        self.home, self.programs, self.model = folder / "home", folder / "bin", model
        for made in (self.home, self.programs, folder / "tmp"):
            made.mkdir()
        (self.programs / "python3").symlink_to(os.path.realpath(sys.executable))
        self.ws = Sandbox(folder / "my memory")
        node = next(CLIENTS.glob("node/node_modules/node-*/bin"), self.programs)
        self.env = {
            "HOME": str(self.home),
            "TMPDIR": str(folder / "tmp"),
            "PATH": f"{self.programs}:{node}:/usr/bin:/bin",
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
            "XDG_CACHE_HOME": str(cache),
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": str(CLIENTS / "wheels"),
            "BOOKEND_NOW": NOW,
        }

    def run(self, *command, script=()):
        """Run a program in the workspace, and give each request that the model received meanwhile."""
        if self.model:
            self.model.script, self.model.heard = list(script), []
        self.done = subprocess.run(
            list(map(str, command)),
            cwd=self.ws.root,
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert self.done.returncode == 0, self.done.stdout + self.done.stderr
        return self.model and self.model.heard

    def configure(self, path, content):
        Sandbox(self.home).write(path, content if isinstance(content, str) else json.dumps(content))

    def wire(self, launcher, host):
        self.ws.start_git().furnish()
        self.run(launcher, "init", "--host", host, "--hook", "none")
        self.ws.commit()

    def wait(self, minutes):
        later = datetime.fromisoformat(self.env["BOOKEND_NOW"]) + timedelta(minutes=minutes)
        self.env["BOOKEND_NOW"] = self.ws.now = later.isoformat()

    def put_on_path(self, program):
        (self.programs / program.name).symlink_to(program)


@pytest.fixture(scope="session")
def launcher(release):  # noqa: F811
    return release.root / "bin/bookend"


@pytest.fixture(scope="session")
def cache(launcher, tmp_path_factory):
    """The user's cache, once the launcher has been used."""
    folder = tmp_path_factory.mktemp("cache")
    Machine(tmp_path_factory.mktemp("first-use"), folder).run(launcher, "--version")
    return folder


@pytest.fixture
def machine(tmp_path, cache):
    with Model() as model:
        yield Machine(tmp_path, cache, model)
        model.shutdown()
