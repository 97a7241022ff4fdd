import json
from datetime import date, timedelta

import pytest

from tests.support.sandbox import EVENTS, TODAY, credential

FORGERIES = [
    *(
        "a\n# Memory: 2020-01-01\n- 09:00 Decision: b",
        "# a",
        "```",
        "<<<<<<< HEAD",
        "a\r\n===",
        "- a",
        "1. a",
        "> a",
    ),
    *(
        "<!-- bookend-ignore-file secret --> a",
        "<pre> a",
        "a\u2028- b",
        "a\x1b[2J\x00\u202e\U000e0041",
        "[x] a",
        "a\udcff",
    ),
]


def test_the_first_entry_of_a_day_starts_its_note_in_the_workspaces_zone(ws):
    ws.now = "2031-04-09T22:05:00Z"
    output = ws.ok("note", "--kind", "Decision", "mulch,", "because it is dry")
    assert output.startswith("memory/2031-04-10.md: - 00:05 Decision: mulch, because it is dry\n")
    assert (
        ws.read("memory/2031-04-10.md")
        == "# Memory: 2031-04-10\n\n- 00:05 Decision: mulch, because it is dry\n"
    )


@pytest.mark.parametrize("text", FORGERIES, ids=range(len(FORGERIES)))
def test_text_stays_one_entry_in_every_file(ws, text):
    before = ws.files()
    ws.ok("note", text)
    ws.ok("checkpoint", text if text[0] != "-" else f" {text}", f"--task={text}")
    ws.ok("remember", "--", text)
    added = {path: data.count(b"\n") - before[path].count(b"\n") for path, data in ws.files().items()}
    assert {path: lines for path, lines in added.items() if lines} == {
        TODAY: 2,
        "state/current.md": 2,
        "MEMORY.md": 1,
    }
    assert ws.findings() == set()


@pytest.mark.parametrize("ending", ["", "\n", "\n```\nopen", "\n<!-- open", "\n\nA paragraph.", "\n\n<div>"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-16"])
def test_it_only_appends_in_the_files_own_way_and_the_entry_can_be_read(ws, ending, codec):
    before = (ws.read(TODAY).rstrip() + ending).replace("\n", "\r\n").encode(codec)
    ws.write(TODAY, before)
    ws.ok("note", "--kind", "decision", "café opens at nine")
    after = (ws.root / TODAY).read_bytes()
    assert after.startswith(before.decode(codec).encode())
    assert after.decode().endswith("\r\n- 14:45 Decision: café opens at nine\r\n")
    assert "café opens at nine" in ws.ok("brief")


def test_a_repeat_within_ten_minutes_writes_nothing_even_across_midnight(ws):
    ws.now = "2031-04-09T23:55:00+02:00"
    ws.ok("note", "vents shut")
    before = ws.files()
    ws.now = "2031-04-10T00:05:00+02:00"
    assert "nothing was written" in ws.ok("note", "Vents  shut")
    assert ws.files() == before
    ws.now = "2031-04-10T00:06:00+02:00"
    assert json.loads(ws.ok("note", "vents shut", "--format", "json"))["written"]


def test_old_news_is_given_its_first_date(ws):
    ws.now = "2031-06-01T10:00:00+02:00"
    assert "first recorded on 2031-04-08, at memory/2031-04-08.md:3" in ws.ok("note", f"{EVENTS[0].title()}!")
    assert "first recorded" not in ws.ok("note", EVENTS[0].replace("four", "five"))


def test_a_credential_is_masked_with_a_message_and_stored_nowhere(ws):
    assert "GitHub token" in ws.ok("note", "-", stdin=f"pushed with\n{credential()}")
    assert "pushed with [redacted]" in ws.read(TODAY)
    assert not any(
        credential().encode() in file.read_bytes() for file in ws.root.rglob("*") if file.is_file()
    )


def test_a_decision_can_be_reversed_and_a_question_answered(ws):
    ws.ok("note", "--kind", "decision", "SQLite for readings, because the pump house is often offline")
    ws.ok("note", "--kind", "question", "who has the gate key?")
    assert "MEMORY.md:21 still has" in ws.ok(
        "note", "--kind", "decision", "Plain files for readings", "--replaces", "sqlite"
    )
    ws.ok("note", "the neighbour has it", "--replaces", "gate key")
    brief = ws.ok("brief")
    assert "Plain files" in brief
    assert "SQLite" not in brief
    assert "gate key" not in brief
    assert "fits none" in ws.refused("note", "again", "--replaces", "sqlite")


@pytest.mark.parametrize(
    ("text", "cure"), [(" \n", "empty"), ("word " * 3000, "Save it as a file")], ids=["empty", "long"]
)
def test_what_is_no_entry_is_refused(ws, text, cure):
    assert cure in ws.refused("note", text)


def test_the_first_date_is_the_oldest_however_often_it_came_since(ws):
    said = "checked every probe along both northern benches"
    for day in (date(2031, 1, 1) + timedelta(days=number) for number in range(70)):
        ws.write(f"memory/{day}.md", f"- {said}\n")
    assert "first recorded on 2031-01-01" in ws.ok("note", said.replace("both", "both the"))
