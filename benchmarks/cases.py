"""What the speed benchmark times in each workspace."""

import json
import random
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from workspaces import OLD_DECISION, TODAY, sentence

BARE, RUMDL_WARM, RUMDL_COLD = "python -c pass", "rumdl, warm", "rumdl --no-cache"
RUMDL_EDITED = "rumdl, warm, one note changed"
BUILD_INDEX = "recall, building its index"


class Case(NamedTuple):
    """`prepare` is not timed. `prints` must be in the output, or the work being timed was not done."""

    command: list[str]
    prepare: Callable[[], object] = lambda: None
    stdin: str = ""
    prints: str = ""


def cases(folder: Path, draw: random.Random) -> dict[str, Case]:
    """One round's cases, in the order in which they run."""

    def git(*arguments: str | Path) -> None:
        subprocess.run(["git", *arguments], cwd=folder, check=True)

    def change() -> None:
        with (folder / TODAY).open("a") as note:
            note.write(f"- 18:09 Event: {sentence(draw)}\n")

    def stage() -> None:
        change()
        git("add", TODAY)

    def drop_index() -> None:
        (folder / ".bookend/local/recall.sqlite").unlink(missing_ok=True)

    clone = folder.with_name("clone")

    def make_clone() -> None:
        shutil.rmtree(clone, ignore_errors=True)
        git("clone", "-q", ".", clone)

    def hook(session: str, name: str, **fields: object) -> Case:
        event = {"session_id": session, "cwd": str(folder), "hook_event_name": name, **fields}
        return Case(["bookend", "hook", "claude"], stdin=json.dumps(event))

    after_shell = hook("one", "PostToolUse", tool_name="Bash", tool_input={"command": "ls"})
    # A fact is brought up once in a session, so each round has its own.
    prompt = hook(str(draw.random()), "UserPromptSubmit", prompt="Should we use Redis for caching?")
    rumdl = ["rumdl", "check", "--disable", "MD013", "."]
    return {
        BARE: Case(["python", "-c", "pass"]),
        RUMDL_EDITED: Case(rumdl, change),
        RUMDL_WARM: Case(rumdl),
        "check, warm": Case(["bookend", "check"]),
        RUMDL_COLD: Case([*rumdl, "--no-cache"]),
        "check --no-cache": Case(["bookend", "check", "--no-cache"]),
        "check --staged": Case(["bookend", "check", "--staged"], stage),
        "audit": Case(["bookend", "audit"]),
        "restore --dry-run": Case(["bookend", "restore", "--dry-run"]),
        BUILD_INDEX: Case(["bookend", "recall", "pump"], drop_index),
        "brief": Case(["bookend", "brief"]),
        "note": Case(["bookend", "note", sentence(draw)]),
        "first note after a clone": Case(["bookend", "-C", str(clone), "note", sentence(draw)], make_clone),
        "first brief after a clone": Case(["bookend", "-C", str(clone), "brief"], make_clone),
        "checkpoint": Case(["bookend", "checkpoint", sentence(draw)]),
        "recall": Case(["bookend", "recall", "when was the gateway valve replaced?"]),
        "log": Case(["bookend", "log"]),
        "hook, a prompt with recall": prompt._replace(prints=OLD_DECISION),
        "hook, after a shell changed a note": after_shell._replace(prepare=change),
        "hook, nothing to say": after_shell,
    }
