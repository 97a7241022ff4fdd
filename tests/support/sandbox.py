"""A throw-away workspace in a real git repository, and the `bookend` command to drive it."""

import io
import json
import os
import random
import string
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

from bookend_lint import cli

REPOSITORY = Path(__file__).resolve().parents[2]
NOW = "2031-04-09T14:45:00+02:00"  # a Wednesday
STATE, MEMORY, CONFIG = "state/current.md", "MEMORY.md", ".bookend/config.yml"
TODAY, YESTERDAY = "memory/2031-04-09.md", "memory/2031-04-08.md"
STAMP = "> Last updated: 2031-04-09 14:30"

STATE_TEXT = f"""\
# Current State

{STAMP}

## Active Threads

- **Seed catalogue** [LOW]: photos are being taken
- **Greenhouse sensors** [HIGH]: blocked on the gateway firmware

## Recent Context

- Humidity is now sampled each minute.

## Pending Tasks

- [ ] Order spare probes

## Notes

- The north vent sticks in frost.
"""
MEMORY_TEXT = """\
# Long-Term Memory

## Preferences

- Wants metric units and a table for any comparison.

## Project Context

- The nursery has three greenhouses and one pump house.

## Patterns That Work

- Calibrate a probe against the wet bulb before trusting it.

## Anti-Patterns (Avoid)

- Never flash the gateway while irrigation runs.

## Key Decisions

- SQLite for readings, because the pump house is often offline.
"""
AGENTS_TEXT = (
    "# Instructions\n\n## Bookend Protocol\n\nRead the state first, checkpoint often, wrap at night.\n"
)
EVENTS = [
    "replaced the cracked hose beside bench four",
    "the wholesaler delivers compost on odd weeks only",
    "moved tomato seedlings under the new lamps",
    "found aphids on two trays of peppers",
    "backup battery lasted eleven hours in the trial",
    "relabelled every valve in the pump house",
    "rain gauge reads high when its funnel is dirty",
    "sent the spring price list to both markets",
]


def note(day, events):
    """A daily note with one timed entry for each event."""
    return f"# Memory: {day}\n\n" + "".join(f"- 08:{n:02} Event: {event}\n" for n, event in enumerate(events))


def bullets(count, seed=0, words=6):
    """List items that have nothing in common."""
    draw = random.Random(seed)
    return "".join(
        "- " + " ".join("".join(draw.choices(string.ascii_lowercase, k=6)) for _ in range(words)) + "\n"
        for _ in range(count)
    )


def credential(prefix="ghp_", length=36):
    """An invented value in the shape of a vendor's credential."""
    return prefix + "".join(random.Random(length).choices(string.ascii_letters + string.digits, k=length))


class Sandbox:
    """A folder, its clock (`now`) and the person at the keyboard (`author`)."""

    def __init__(self, root):
        self.root, self.now, self.author = root, NOW, "keeper"
        root.mkdir(parents=True, exist_ok=True)

    def start_git(self):
        self.git("init", "-q", "-b", "main")
        return self

    def furnish(self):
        """Fill the folder with a clean workspace, and commit its two days."""
        self.write(CONFIG, "preset: bookend\ntimezone: Europe/Berlin\n")
        self.write("AGENTS.md", AGENTS_TEXT)
        self.write(MEMORY, MEMORY_TEXT)
        self.write(STATE, STATE_TEXT.replace("04-09", "04-08").replace("each minute", "hourly"))
        self.write(YESTERDAY, note("2031-04-08", EVENTS[:2]))
        self.commit("2031-04-08T14:35:00+02:00")
        self.write(STATE, STATE_TEXT)
        self.write(TODAY, note("2031-04-09", EVENTS[2:]))
        self.commit("2031-04-09T14:35:00+02:00")
        return self

    # Files

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)

    def append(self, path, text):
        self.write(path, self.read(path) + text)

    def edit(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new))

    def remove(self, path):
        (self.root / path).unlink()

    def files(self):
        """Every file's bytes, but for git's own and Bookend's local ones."""
        found = {p.relative_to(self.root).as_posix(): p for p in self.root.rglob("*") if p.is_file()}
        return {
            name: p.read_bytes()
            for name, p in found.items()
            if not name.startswith(".git/") and ".bookend/local/" not in name
        }

    # Processes

    def environment(self, **extra):
        """This machine's environment, without its git settings, with `bookend` on PATH. None unsets."""
        env = {key: value for key, value in os.environ.items() if not key.startswith(("GIT_", "BOOKEND_"))}
        for role in ("AUTHOR", "COMMITTER"):
            env[f"GIT_{role}_NAME"] = self.author
            env[f"GIT_{role}_EMAIL"] = f"{self.author}@example.org"
            env[f"GIT_{role}_DATE"] = self.now
        env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}"
        env.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1", BOOKEND_NOW=self.now, TZ="UTC")
        env["BOOKEND_PERSONAL"] = ""  # or the tests would read and write the developer's own memory
        return {key: value for key, value in (env | extra).items() if value is not None}

    def spawn(self, *command, stdin="", **env):
        """Run any program in the folder."""
        return subprocess.run(
            [str(part) for part in command],
            cwd=self.root,
            env=self.environment(**env),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )

    def git(self, *arguments, **env):
        done = self.spawn("git", *arguments, **env)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def commit(self, when=None, **env):
        """Commit everything, past any hook, and return the commit's hash."""
        dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), when or self.now)
        self.git("add", "-A")
        self.git("commit", "-q", "--no-verify", "-m", "Save", **(dates | env))
        return self.git("rev-parse", "HEAD")

    def run(self, *arguments, stdin="", **env):
        """Run `bookend` in this process, which is quick. `spawn("bookend", ...)` starts a real one."""
        out, err, before = io.StringIO(), io.StringIO(), Path.cwd()
        with (
            mock.patch.dict(os.environ, self.environment(**env), clear=True),
            mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8")),
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            os.chdir(self.root)
            try:
                status = cli.main([str(argument) for argument in arguments])
            finally:
                os.chdir(before)
        assert status != 3, err.getvalue()
        return subprocess.CompletedProcess(arguments, status, out.getvalue(), err.getvalue())

    def ok(self, *arguments, **options):
        done = self.run(*arguments, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def refused(self, *arguments, **options):
        """The message of a command that must exit 2 and change nothing."""
        before = self.files()
        done = self.run(*arguments, **options)
        assert done.returncode == 2, done.stdout + done.stderr
        assert self.files() == before
        return done.stderr

    # Verdicts

    def report(self, *arguments, command="check", **env):
        done = self.run(command, "--format", "json", *arguments, **env)
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)

    def findings(self, *arguments, **options):
        """What `check` finds, as a set of "severity rule"."""
        return {f"{f['severity']} {f['rule']}" for f in self.report(*arguments, **options)["findings"]}

    def errors(self, *arguments, **options):
        return {f["rule"] for f in self.report(*arguments, **options)["findings"] if f["severity"] == "error"}

    def skipped(self, *arguments, **options):
        return {skip["rule"] for skip in self.report(*arguments, **options)["skipped"]}
