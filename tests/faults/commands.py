"""One call of every command that works on a workspace, for trying a fault on all of them."""

import json

from tests.support.sandbox import MEMORY, STATE, TODAY

BACKLOG = "state/nightly-backlog.md"
READERS = {
    "check": ["check"],
    "audit": ["audit"],
    "brief": ["brief"],
    "recall": ["recall", "aphids"],
    "log": ["log"],
    "export": ["export"],
    "view": ["view", "--output", "../page.html"],
    "status": ["status"],
    "nightly list": ["nightly", "list"],
    "restore": ["restore"],
}
# Each with the file that it changes.
WRITERS = {
    "note": (["note", "the boiler was serviced"], TODAY),
    "checkpoint": (["checkpoint", "vents are greased", "--close", "Seed catalogue"], STATE),
    "wrap": (["wrap", "a quiet afternoon"], STATE),
    "remember": (["remember", "The well runs low in August."], MEMORY),
    "forget": (["forget", "metric units"], MEMORY),
    "correct": (["correct", "three greenhouses", "four greenhouses"], MEMORY),
    "nightly add": (["nightly", "add", "Chart the frost dates"], BACKLOG),
}
EVERY_COMMAND = READERS | {name: words for name, (words, _) in WRITERS.items()}


def hook_input(ws, event="SessionStart", **fields):
    return json.dumps({"hook_event_name": event, "session_id": "one", "cwd": str(ws.root), **fields})


def hook(ws, event="SessionStart", **fields):
    """What a hook says. It must exit 0, and must not have run into a bug."""
    said = ws.ok("hook", "claude", stdin=hook_input(ws, event, **fields))
    assert "internal error" not in said
    return said


def run_all(ws, **env):
    """The outcome of each command. `run` itself fails the test on internal error."""
    return {name: ws.run(*words, **env) for name, words in EVERY_COMMAND.items()}


def statuses(outcomes):
    return {name: done.returncode for name, done in outcomes.items() if done.returncode}
