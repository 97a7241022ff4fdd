"""Each host is answered in exactly its own JSON."""

import json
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


def copilot_write(path):
    return {"tool_name": "Write", "tool_input": {"path": path, "file_text": "x"}}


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
    "copilot": (
        copilot_write,
        {
            "SessionStart": {"additionalContext": ANY},
            "PreToolUse": {"permissionDecision": "deny", "permissionDecisionReason": ANY},
            "PostToolUse": {"additionalContext": ANY},
            "Stop": BLOCK,
        },
    ),
    "cursor": (
        cursor_write,
        {
            "sessionStart": {"additional_context": ANY},
            "preToolUse": {"permission": "deny", "agent_message": ANY, "user_message": ANY},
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


@pytest.mark.parametrize("host", [name for name in hosts.names() if hosts.load(name).hooks])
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


def test_cursor_is_asked_for_a_checkpoint_after_plain_talk(assistant):
    asked = []
    for turn in range(1, 8):
        assistant.reply("cursor", "beforeSubmitPrompt", prompt=f"and what of bench {turn}?")
        if assistant.reply("cursor", "stop", status="completed"):
            asked.append(turn)
        assistant.wait(60)
    assert asked == [6]


def test_cursor_finds_the_workspace_among_all_the_folders_of_its_window(ws, folder, assistant):
    roots = [str(folder.root), str(ws.root)]
    assert assistant.reply("cursor", "sessionStart", cwd=None, workspace_roots=roots)


def test_copilot_running_claude_codes_hooks_is_answered_as_itself_and_only_once(ws, assistant):
    from_copilot = {"COPILOT_PROJECT_DIR": str(ws.root)}
    assert assistant.reply("claude", "SessionStart", from_copilot) == {"additionalContext": ANY}
    status = json.loads(ws.ok("status", "--format", "json"))
    assert [host["name"] for host in status["hosts"] if host["last_fired"]] == ["copilot"]

    ws.write(".github/hooks/bookend.json", "{}")
    assert assistant.reply("claude", "PreToolUse", from_copilot, **copilot_write(TODAY)) == {}
    assert assistant.reply("copilot", "PreToolUse", from_copilot, **copilot_write(TODAY))


def test_copilots_edits_and_patches_are_guarded(ws, assistant):
    edit = {"path": TODAY, "old_str": ws.read(TODAY), "new_str": ""}
    patch = f"*** Begin Patch\n*** Delete File: {TODAY}\n*** End Patch\n"
    for given in (edit, patch):
        reply = assistant.reply("copilot", "PreToolUse", tool_name="Edit", tool_input=given)
        assert reply["permissionDecision"] == "deny"


def test_the_work_of_copilots_subagent_counts_for_its_parent(assistant):
    subagent = {"session_id": "child", "agent_id": "child", "parent_agent_id": assistant.session}
    assistant.reply("copilot", "PostToolUse", **copilot_write("pump.py"), **subagent)
    assistant.wait(30)
    assert assistant.reply("copilot", "Stop", **subagent) == {}
    assert assistant.reply("copilot", "Stop") == BLOCK


def test_a_write_whose_text_is_under_an_unknown_name_is_not_taken_for_an_empty_one(assistant):
    assert assistant.asks("Write", path=TODAY, body="as another host spells it") == ""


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


def test_a_risky_call_is_put_to_the_user_where_the_host_can_and_refused_where_nobody_is_there(assistant):
    call = {"tool_name": "Bash", "tool_input": {"command": "bookend restore --dismiss MEMORY.md"}}

    def claudes_decision(unattended):
        reply = assistant.reply("claude", "PreToolUse", env={"BOOKEND_UNATTENDED": unattended}, **call)
        return reply["hookSpecificOutput"]["permissionDecision"]

    assert (claudes_decision("0"), claudes_decision("1")) == ("ask", "deny")
    assert assistant.reply("gemini", "BeforeTool", **call)["decision"] == "ask"
    assert assistant.reply("copilot", "PreToolUse", **call)["permissionDecision"] == "ask"
    assert assistant.reply("codex", "PreToolUse", **call) == {}
