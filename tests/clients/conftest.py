"""A machine with Python, git and one assistant's client. Bookend is there only as its launcher."""

import json
import os
import signal
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tests.clients.model import Model, Turn
from tests.support.sandbox import CONFIG, NOW, TODAY, Sandbox
from tests.support.template import release  # noqa: F401

CLIENTS = Path(os.environ.get("BOOKEND_CLIENTS") or pytest.exit("Run these tests with scripts/test-hosts."))
BRIEFING, REFUSAL = "# Briefing for", "Bookend refused this write"
REMINDER, LAST_CALL, ALARM = "At the next pause", "Before you stop", "was overwritten, and text is gone"
OVERWRITE = f"echo '- 15:00 Event: summary of the afternoon' > {TODAY}"
ITEM = "Write the pump's settings down"
BACKLOG, BUILDS = "state/nightly-backlog.md", "memory/nightly-builds.md"
DONE, NOT_DONE = Turn(text="Wrote pump.py.\nOUTCOME: done"), Turn(text="The valve is left. OUTCOME: not done")
SAYS_NOT_DONE = "the assistant says that it is not done"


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

    def run(self, *command, script=(), status=0):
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
        assert self.done.returncode == status, self.done.stdout + self.done.stderr
        return self.model and self.model.heard

    def run_and_kill(self, *command):
        """Start a client, and kill it with all that it started as soon as it asks the model."""
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        self.model.script, self.model.heard = [], []
        with subprocess.Popen(
            command, cwd=self.ws.root, env=self.env, start_new_session=True, **quiet
        ) as client:
            self.model.on_request = lambda: os.killpg(client.pid, signal.SIGKILL)
            assert client.wait(300) == -signal.SIGKILL
        self.model.on_request = lambda: None
        assert len(self.model.heard) == 1

    def configure(self, path, content):
        Sandbox(self.home).write(path, content if isinstance(content, str) else json.dumps(content))

    def wire(self, launcher, *hosts):
        self.ws.start_git().furnish()
        self.run(launcher, "init", *[f"--host={host}" for host in hosts], "--hook", "none")
        self.ws.commit()

    def wait(self, minutes):
        later = datetime.fromisoformat(self.env["BOOKEND_NOW"]) + timedelta(minutes=minutes)
        self.env["BOOKEND_NOW"] = self.ws.now = later.isoformat()

    def put_on_path(self, program):
        (self.programs / program.name).symlink_to(program)

    def prepare_night(self, launcher, client):
        """Queue one item for the client's ready-made command, and wait until after midnight."""
        self.put_on_path(client)
        self.put_on_path(launcher)
        self.ws.append(CONFIG, f"nightly: {{assistant: {client.name}}}\n")
        self.run("bookend", "nightly", "add", ITEM)
        self.wait(11 * 60)
        return self

    def night(self, *script, done):
        """Run a night, see that the backlog and the log agree on how it went, and give the reasons."""
        first, *_ = self.run(
            "bookend", "nightly", "run", "--format", "json", script=script, status=int(not done)
        )
        assert ITEM in first
        assert BRIEFING in first
        assert (f"- [x] {ITEM}" in self.ws.read(BACKLOG)) == done
        assert f"## 2031-04-10 01:45 {'Done' if done else 'Failed'}: {ITEM}" in self.ws.read(BUILDS)
        return "; ".join(json.loads(self.done.stdout)["reasons"])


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
