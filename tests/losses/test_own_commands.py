"""What a command takes out of a file is not a loss: for hooks, for `audit` or for `restore --all`."""

import json

import pytest

from tests.hosts.conftest import Assistant
from tests.support.sandbox import MEMORY, STATE

COMMANDS = [
    "forget 'Likes tea'",
    "forget --erase 'Likes tea'",
    "remember 'Prefers coffee' --replaces 'Likes tea'",
    "remember --move 'Likes tea' --topic drinks",
    "correct 'Likes tea' 'Prefers black coffee'",
    "correct 'Order spare probes' 'Borrow a meter'",
    "correct 'Seed catalogue' 'Price list'",
    "checkpoint --close 'Seed catalogue' --drop 'spare probes'",
    "wrap --done 'spare probes' --close Seed --close Greenhouse",
]


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_raises_no_loss(ws, command):
    ws.ok("remember", "--section", "preferences", "Likes tea")
    ws.commit()
    assistant = Assistant(ws)
    assistant.start()
    assert "restore" not in assistant.runs(f"bookend {command}")
    ws.commit()
    assert ws.findings(command="audit") == set()
    assert json.loads(ws.ok("restore", "--all", MEMORY, STATE, "--format", "json"))["restored"] == []
