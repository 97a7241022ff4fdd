"""Each host is answered in exactly its own JSON."""

from unittest.mock import ANY

import pytest

from bookend_lint import hosts
from tests.support.sandbox import EVENTS, MEMORY, TODAY, credential

PRIVATE = "agent:main:main"


def context(event):
    return {"hookSpecificOutput": {"hookEventName": event, "additionalContext": ANY}}


DENY = {
    "hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": ANY,
    }
}
BLOCK = {"decision": "block", "reason": ANY}


def claude_write(path):
    return {"tool_name": "Write", "tool_input": {"file_path": path, "content": "x"}}


def codex_write(path):
    return {
        "tool_name": "apply_patch",
        "tool_input": {"command": f"*** Begin Patch\n*** Add File: {path}\n+x"},
    }


def gemini_write(path):
    return {"tool_name": "write_file", "tool_input": {"file_path": path, "content": "x"}}


def cursor_write(path):
    return {"tool_name": "Write", "tool_input": {"path": path, "contents": "x"}}


def openclaw_write(path):
    return {"params": {"path": path, "content": "x"}}


CLAUDE = {
    "SessionStart": context("SessionStart"),
    "PreToolUse": DENY,
    "PostToolUse": context("PostToolUse"),
    "Stop": BLOCK,
}
# The replies to a start, a refused write, a late write and the end of a turn.
DIALECTS = {
    "claude": (claude_write, CLAUDE),
    "codex": (codex_write, CLAUDE),
    "gemini": (
        gemini_write,
        {
            "SessionStart": context("SessionStart"),
            "BeforeTool": {"decision": "deny", "reason": ANY},
            "AfterTool": context("AfterTool"),
            "AfterAgent": BLOCK,
        },
    ),
    "cursor": (
        cursor_write,
        {
            "sessionStart": {"additional_context": ANY},
            "preToolUse": {"permission": "deny", "agent_message": ANY},
            "postToolUse": {"additional_context": ANY},
            "stop": {"followup_message": ANY},
        },
    ),
    "openclaw": (
        openclaw_write,
        {
            event: {"text": ANY}
            for event in ("session_start", "before_tool_call", "after_tool_call", "before_agent_finalize")
        },
    ),
}


@pytest.mark.parametrize("host", [name for name in hosts.names() if hosts.load(name).EVENTS])
def test_a_whole_session(assistant, host):
    write, replies = DIALECTS[host]
    start, before, after, end = replies
    assert assistant.reply(host, start) == replies[start]
    assert assistant.reply(host, before, **write(TODAY)) == replies[before]
    assert assistant.reply(host, before, **write("pump.py")) == {}
    assert assistant.reply(host, after, **write("pump.py")) == {}
    assistant.wait(30)
    assert assistant.reply(host, after, **write("pump.py")) == replies[after]
    assert [assistant.reply(host, end), assistant.reply(host, end)] == [replies[end], {}]


def test_the_event_may_be_named_on_the_command_line(ws):
    assert "Greenhouse sensors" in ws.ok("hook", "cursor", "sessionStart", stdin="{}")
    assert "HOST" in ws.ok("hook", "--help")


def test_codex_running_the_plugin_and_its_own_hooks_is_briefed_once(assistant):
    assert assistant.start()
    assert assistant.reply("codex", "SessionStart", source="startup") == {}


def test_cursor_running_claude_codes_hooks_hears_nothing_from_them(assistant):
    assert assistant.start(cursor_version="3.20") == ""


def test_cursor_names_its_folder_in_a_list_and_is_let_go_when_interrupted(ws, folder, assistant):
    here = {"cwd": None, "workspace_roots": [str(ws.root)]}
    assistant.reply("cursor", "postToolUse", **cursor_write("pump.py"), **here)
    assistant.wait(30)
    assert assistant.reply("cursor", "stop", status="aborted", **here) == {}
    assert assistant.reply("cursor", "stop", status="completed", **here)


def test_a_write_whose_text_is_under_an_unknown_name_is_not_taken_for_an_empty_one(assistant):
    assert assistant.asks("Write", path=TODAY, file_text="as another host spells it") == ""


@pytest.mark.parametrize(
    ("session", "is_private"),
    [
        ({"sessionKey": PRIVATE}, True),
        ({"sessionKey": PRIVATE, "groupsInMain": True}, False),
        ({"sessionKey": "agent:main:discord:group:42"}, False),
        ({"sessionKey": "agent:main:telegram:direct:7"}, False),
        ({"sessionKey": "agent:main:main:thread"}, False),
        ({"sessionKey": "global"}, False),
        ({}, False),
    ],
)
def test_openclaw_shares_no_memory_unless_the_session_is_known_to_be_private(
    ws, assistant, session, is_private
):
    ws.edit(MEMORY, "metric units", "canary yellow")
    ws.append(TODAY, f"- 15:00 Event: the token is {credential()}\n")
    briefing = assistant.reply("openclaw", "session_start", **session)["text"]
    refusal = assistant.reply("openclaw", "before_tool_call", **session, **openclaw_write(TODAY))["text"]
    errors = assistant.reply("openclaw", "after_tool_call", **session, **openclaw_write(TODAY))["text"]
    assert "Greenhouse sensors" in briefing
    assert ["canary" in briefing, EVENTS[2] in refusal, "error secret:" in errors] == [is_private] * 3


def test_an_openclaw_subagent_gets_no_briefing_and_a_heartbeat_closes_no_day(ws, assistant):
    before = ws.files()
    assistant.wait(12 * 60)
    assert assistant.reply("openclaw", "session_start", sessionKey="agent:main:subagent:1") == {}
    assert assistant.reply("openclaw", "session_start", sessionKey=PRIVATE, trigger="heartbeat")
    assert ws.files() == before
