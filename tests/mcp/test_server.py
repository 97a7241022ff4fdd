"""`bookend mcp`, through the SDK's client."""

import os
import shutil
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest

from bookend_lint.mcp.tools import TOOLS
from tests.support.mcp import connect, connect_to_program
from tests.support.sandbox import CONFIG, EVENTS, MEMORY, STATE, TODAY, YESTERDAY, Sandbox, credential, note

pytestmark = pytest.mark.slow

FLAGS_AS_TOOLS = {"erase": "forget", "dismiss": "restore", "fix": "check"}
DESTRUCTIVE = {"erase", "dismiss", "ask_first"}


@pytest.fixture
def server(ws):
    with connect(ws) as connection:
        yield connection


def test_a_real_server_answers_from_any_folder_and_git_leaves_its_input_alone(ws):
    ws.append(CONFIG, "commit: true\n")
    ws.write(".git/hooks/pre-commit", "#!/bin/sh\ncat >/dev/null\necho not a message of the protocol\n")
    (ws.root / ".git/hooks/pre-commit").chmod(0o755)
    with connect_to_program(ws, "bookend", ["mcp", "-C", str(ws.root)]) as server:
        assert "`brief`" in server.client.instructions[:200]
        server.ok("wrap", summary="die Gießkanne ist zurück")
        assert "die Gießkanne ist zurück" in server.ok("recall", query="Gießkanne")
    assert "Gießkanne" in ws.git("show", f"HEAD:{TODAY}")


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("brief", {}, []),
        ("brief", {"shared": True}, ["--shared"]),
        ("recall", {"query": "pump house", "limit": 2}, ["pump house", "--limit", "2"]),
        ("log", {"until": "yesterday", "words": "hose"}, ["hose", "--until", "yesterday"]),
        ("note", {"text": "oil it", "kind": "lesson"}, ["oil it", "--kind", "lesson"]),
        ("checkpoint", {"summary": "rain", "task": ["Dig", "Sow"]}, ["rain", "--task=Dig", "--task=Sow"]),
        ("wrap", {"close": "Seed catalogue: printed"}, ["--close", "Seed catalogue: printed"]),
        ("remember", {"text": "Valve 2 drips.", "topic": "valves"}, ["Valve 2 drips.", "--topic", "valves"]),
        ("correct", {"old": "three", "new": "four", "all": True}, ["three", "four", "--all"]),
        ("forget", {"text": "pump house", "in": TODAY}, ["pump house", "--in", TODAY]),
        ("erase", {"text": "wet bulb"}, ["--erase", "wet bulb"]),
        ("check", {"select": ["daily"]}, ["--select", "daily"]),
        ("fix", {}, ["--fix"]),
        ("restore", {"paths": ["memory"], "from": "HEAD"}, ["memory", "--from", "HEAD"]),
        ("dismiss", {"paths": [YESTERDAY]}, ["--dismiss", YESTERDAY]),
    ],
)
def test_a_tool_says_and_writes_what_its_command_does(ws, server, tmp_path, name, arguments, words):
    ws.write(YESTERDAY, note("2031-04-08", ["a new hose"]))
    ws.edit(MEMORY, "Patterns That Work", "Patterns That Wrok")
    twin = Sandbox(shutil.copytree(ws.root, tmp_path / "twin"))
    said = server.ok(name, **arguments)
    assert said + "\n" == twin.run(FLAGS_AS_TOOLS.get(name, name), *words).stdout
    assert ws.files() == twin.files()


def test_the_arguments_have_the_names_that_the_commands_use(server):
    for name, asking in ((tool.name, tool.flags_that_ask) for tool in TOOLS):
        parser = ArgumentParser()
        import_module(f"bookend_lint.commands.{FLAGS_AS_TOOLS.get(name, name)}").arguments(parser)
        known = set()
        for action in parser._actions:
            known.update(flag[2:].replace("-", "_") for flag in action.option_strings or [f"--{action.dest}"])
        offered = {*server.tools()[name].input_schema["properties"], *asking}
        assert offered <= known
        if name not in ("check", "fix"):
            assert known - offered <= {
                "",
                "help",
                "format",
                "stdin",
                "erase",
                "dismiss",
                "in",
                "all",
                "dry_run",
            }


def test_no_text_is_taken_for_a_flag_or_for_standard_input(ws, server):
    server.ok("note", text="-")
    server.ok("checkpoint", summary="--stdin", task="--verbatim")
    assert "Event: -\n" in ws.read(TODAY)
    assert "Checkpoint: --stdin\n" in ws.read(TODAY)
    assert "- [ ] --verbatim\n" in ws.read(STATE)


def test_every_tool_is_annotated_and_only_three_are_destructive(server):
    hints = {name: tool.annotations for name, tool in server.tools().items()}
    assert len(hints) == len(TOOLS) + 1
    assert {name for name in hints if hints[name].read_only_hint} == {"brief", "recall", "log", "check"}
    assert {name for name in hints if hints[name].destructive_hint is not False} == DESTRUCTIVE
    assert {hint.open_world_hint for hint in hints.values()} == {False}


def test_an_unattended_server_cannot_erase_or_dismiss(ws):
    with connect(ws, BOOKEND_UNATTENDED="1") as server:
        assert not DESTRUCTIVE & set(server.tools())
        server.refused("erase", text="wet bulb")
        server.refused("ask_first", tool="erase", arguments={"text": "wet bulb"})


def test_no_everyday_tool_offers_a_flag_that_always_asks(server):
    offered = {
        (name, flag)
        for name, tool in server.tools().items()
        for flag in {"verbatim", "personal", "all"} & set(tool.input_schema["properties"])
        if name not in DESTRUCTIVE
    }
    assert offered == {("correct", "all")}


@pytest.mark.parametrize(("unattended", "cure"), [("0", "`ask_first`"), ("1", "Nobody is there")])
@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("note", {"text": "the gate code", "verbatim": True}),
        ("wrap", {"summary": "the gate code", "verbatim": "yes"}),
        ("remember", {"text": "Likes tea.", "personal": True}),
        ("restore", {"paths": [TODAY], "all": True}),
    ],
)
def test_such_a_flag_is_refused(ws, name, arguments, unattended, cure):
    before = ws.files()
    with connect(ws, BOOKEND_UNATTENDED=unattended) as server:
        assert cure in server.refused(name, **arguments)
    assert ws.files() == before


def test_it_works_through_the_tool_that_asks(ws, server):
    text = f"router password: {credential('x7', 12)}"
    assert text not in server.ok("note", text=text)
    server.ok("note", text="the vents opened", verbatim=False)
    assert TODAY in server.ok("ask_first", tool="note", arguments={"text": text, "verbatim": True})
    assert text in ws.read(TODAY)
    assert "Did you mean `text`" in server.refused("ask_first", tool="note", arguments={"txt": "rain"})
    assert "no_such" in server.refused("ask_first", tool="no_such", arguments={})


@pytest.mark.parametrize(
    ("name", "arguments", "reason"),
    [
        ("checkpoint", {"summary": "rain", "tasks": ["Dig"]}, "Did you mean `task`?"),
        ("forget", {"text": "wet bulb", "erase": True}, "no argument `erase`"),
        ("restore", {"dismiss": True}, "no argument `dismiss`"),
        ("restore", {"paths": ["../elsewhere"]}, "outside the workspace"),
        ("checkpoint", {"summary": "rain", "close": ["Moon base"]}, "Moon base"),
        ("note", {}, "text"),
        ("recall", {"query": "rain", "limit": 0}, "must be a number"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(ws, server, name, arguments, reason):
    before = ws.files()
    assert reason in server.refused(name, **arguments)
    assert ws.files() == before


def test_it_sees_outside_edits_a_new_config_and_the_next_day(ws, server):
    assert EVENTS[3] in server.ok("recall", query="aphids or kestrel")
    ws.append(TODAY, "- 14:40 Event: a kestrel nests on house 2\n")
    ws.edit(STATE, "Order spare probes", "Order spare fuses")
    assert "nests on house 2" in server.ok("recall", query="kestrel")
    assert "spare fuses" in server.ok("brief")

    os.environ["BOOKEND_NOW"] = "2031-04-10T07:00:00+02:00"
    ws.edit(CONFIG, "Europe/Berlin", "Asia/Tokyo")
    server.ok("note", text="the vents opened")
    assert "14:00 Event: the vents opened" in ws.read("memory/2031-04-10.md")


def test_calls_that_come_at_once_are_all_written(ws, server):
    texts = [
        f"bench {number} holds {plant}" for number, plant in enumerate(["kale", "leeks", "basil", "figs"])
    ]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda text: server.ok("note", text=text), texts))
    assert all(text in ws.read(TODAY) for text in texts)


def test_with_no_workspace_each_call_says_so_until_there_is_one(repo):
    with connect(repo) as server:
        assert "bookend init" in server.refused("brief")
        repo.furnish()
        assert "Greenhouse sensors" in server.ok("brief")


def test_without_the_sdk_the_error_names_the_cure(ws, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert "pip install '.[mcp]'" in ws.refused("mcp")
    assert "mcp" in ws.ok("--help")
