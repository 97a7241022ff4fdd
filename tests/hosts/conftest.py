import json
from datetime import datetime, timedelta

import pytest

from tests.support.sandbox import TODAY


class Assistant:
    """One session of Claude Code in a workspace, as its hooks see it. Each method gives what it is told."""

    def __init__(self, ws, session="first"):
        self.ws, self.session, self.calls = ws, session, 0

    def reply(self, host, event, env=None, **fields):
        payload = {"session_id": self.session, "cwd": str(self.ws.root), "hook_event_name": event, **fields}
        said = self.ws.ok("hook", host, stdin=json.dumps(payload), **(env or {}))
        return json.loads(said) if said else {}

    def hears(self, event, **fields):
        reply = self.reply("claude", event, **fields)
        details = reply.get("hookSpecificOutput", {})
        return (
            reply.get("reason")
            or details.get("additionalContext")
            or details.get("permissionDecisionReason", "")
        )

    def start(self, source="startup", **fields):
        return self.hears("SessionStart", source=source, **fields)

    def prompt(self, text="go on", **fields):
        return self.hears("UserPromptSubmit", prompt=text, **fields)

    def stop(self):
        return self.hears("Stop", stop_hook_active=False)

    def wait(self, minutes):
        self.ws.now = (datetime.fromisoformat(self.ws.now) + timedelta(minutes=minutes)).isoformat()

    def asks(self, tool, **given):
        return self.hears("PreToolUse", tool_name=tool, tool_input=given)

    def asks_to_write(self, content, path=TODAY):
        return self.asks("Write", file_path=str(self.ws.root / path), content=content)

    def used(self, tool, given, **fields):
        self.calls += 1
        call = {"tool_use_id": f"call{self.calls}", **fields}
        return self.hears("PostToolUse", tool_name=tool, tool_input=given, **call)

    def writes(self, path="pump.py", content="speed = 3\n", **fields):
        self.ws.write(path, content)
        return self.used("Write", {"file_path": str(self.ws.root / path), "content": content}, **fields)

    def runs(self, command):
        said = self.asks("Bash", command=command)
        assert said == "" or "needs the user's approval" in said
        done = self.ws.spawn("sh", "-c", command)
        assert done.returncode == 0, done.stderr
        return self.used("Bash", {"command": command})


@pytest.fixture
def assistant(ws):
    return Assistant(ws)
