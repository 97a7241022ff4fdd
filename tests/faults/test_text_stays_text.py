"""Escapes, markup and workflow commands in a note or a file name are shown, and never obeyed."""

import json
import re

import pytest

from tests.support.sandbox import MEMORY, STATE, TODAY, note

TRICKS = "\x1b]0;title\x07\x1b[2J\x9b31m [/bold] [link=x]y ##[error]made-up"
COMMANDS = "\n::error::made-up\n  ::stop-commands::made-up\n"
NAME = "memory/\x1b[2J[red]\n::error::made-up,%0A.md"
REPORTS = [["check"], ["audit"], ["brief"], ["recall", "aphids"], ["export"], ["status"], ["nightly", "list"]]


@pytest.fixture
def tricky(ws):
    ws.write(NAME, f"- aphids {TRICKS}\n{COMMANDS}\u202e\n")
    ws.write("memory/merged.md", "<<<<<<< ours\n")
    ws.write("state/nightly-backlog.md", f"- [ ] aphids {TRICKS}\n- {TRICKS}\n")
    ws.edit(STATE, "Seed catalogue** [LOW]", f"{TRICKS}** [SOON]")
    ws.append(MEMORY, f"- {TRICKS}\n" * 2)
    ws.write(TODAY, note("2031-04-09", [f"aphids {TRICKS}{COMMANDS}"]))
    ws.commit()
    ws.write(TODAY, note("2031-04-09", ["swept the yard before the delivery"]))
    return ws


def assert_inert(output):
    assert output.replace("\n", "").isprintable()
    assert "##[" not in output
    assert not re.search(r"(?m)^\s*::[\w-]+::", output)


@pytest.mark.parametrize(
    "words",
    [
        *REPORTS,
        ["check", "--diff"],
        ["check", "--fix"],
        ["restore"],
        ["forget", "made-up", "--in", "MEMORY.md"],
        ["wrap", TRICKS],
    ],
    ids=lambda words: " ".join(words[:2])[:14].encode("unicode_escape").decode(),
)
def test_in_text(tricky, words):
    done = tricky.run(*words)
    assert done.stdout
    assert_inert(done.stdout + done.stderr)


def test_in_an_error(tricky):
    assert_inert(tricky.refused("checkpoint", "--close", "no such thread"))
    (tricky.root / NAME).write_bytes(b"x" * 5_000_000)
    assert_inert(tricky.refused("check"))


def test_in_json_and_sarif(tricky):
    for words in [*([*words, "--format", "json"] for words in REPORTS), ["check", "--format", "sarif"]]:
        output = tricky.run(*words).stdout
        assert json.loads(output)["version"]
        assert_inert(output)


def test_as_annotations_there_is_one_command_for_each_finding(tricky):
    output = tricky.run("check", "--format", "github").stdout
    assert_inert(output)
    *commands, _ = output.splitlines()
    assert len(commands) == len(tricky.report()["findings"])
    assert all(re.match(r"::(error|warning) file=[^:,]+,line=\d+,title=[\w-]+::", line) for line in commands)


def test_ordinary_colons_and_brackets_are_left_alone(ws):
    text = ":::note\nstd::vector and [bold] stay\n:::\n\n## [Draft]\n"
    ws.append(TODAY, text)
    assert text in ws.ok("export")
