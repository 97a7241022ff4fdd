"""Retiring, correcting and moving facts, wherever they are."""

import shlex
from datetime import datetime, timezone

import pytest

from bookend_lint.core.clock import Clock
from bookend_lint.core.errors import BookendError
from bookend_lint.day.checkpoint import checkpoint
from bookend_lint.day.note import note
from bookend_lint.day.request import Request
from bookend_lint.workspace.locate import open_workspace
from tests.support.sandbox import CONFIG, MEMORY, STATE, TODAY, YESTERDAY

ARCHIVE, TOPIC, OLD_NOTE = "memory/forgotten.md", "memory/holm.md", "memory/2029-01-05.md"


def statuses(ws, query):
    return {one["text"]: one["status"] for one in ws.report(query, command="recall")["results"]}


def test_a_routine_validates_its_input_and_keeps_the_clock_that_it_is_given(ws):
    workspace = open_workspace(ws.root)._replace(clock=Clock(datetime(2030, 1, 2, 3, 4, tzinfo=timezone.utc)))
    assert note(workspace, "frost").data()["path"] == "memory/2030-01-02.md"
    with pytest.raises(BookendError, match="not a kind"):
        note(workspace, "frost", kind="banana")
    with pytest.raises(BookendError, match="`task`"):
        checkpoint(workspace, [Request("taks", "dig")])


def test_the_users_words_are_not_taken_for_ours(ws):
    ws.ok("note", "Earlier today the main pump burst")
    ws.ok("note", "--kind", "decision", "zinc (replaces: tin) but only for the gutters")
    brief = ws.ok("brief")
    assert "Earlier today the main pump burst" in brief
    assert "zinc (replaces: tin) but only for the gutters" in brief


@pytest.mark.parametrize("path", [OLD_NOTE, TOPIC, MEMORY, STATE])
@pytest.mark.parametrize(
    "words",
    [
        ["forget"],
        ["note", "paper is from Berg", "--replaces"],
        ["remember", "paper is from Berg", "--replaces"],
    ],
    ids=lambda words: words[0],
)
def test_any_fact_of_any_age_can_be_retired(ws, path, words):
    ws.write(
        path,
        (ws.read(path) if path in (MEMORY, STATE) else "# Notes\n\n")
        + "- Suppliers\n  - Holm sells us paper\n",
    )
    ws.commit()
    ws.ok(*words, "holm sells")
    results = ws.report("Holm sells paper", command="recall")["results"]
    old = [one for one in results if "Holm sells" in one["text"] and "Berg" not in one["text"]]
    assert old
    assert {one["status"] for one in old} == {"forgotten" if words == ["forget"] else "replaced"}
    assert words == ["forget"] or results[0]["text"].startswith("paper is from Berg")
    assert "Holm sells" not in ws.ok("brief")
    assert ("Holm sells" in ws.read(path)) == (path == OLD_NOTE or words[0] == "note")
    assert ws.findings() <= {"warning memory-outdated", "warning memory-rationale"}


def test_the_offered_command_retires_that_fact_even_if_memory_md_has_its_words(ws):
    ws.append(YESTERDAY, "- 10:00 Decision: flash the gateway\n")
    related = ws.report("--kind", "decision", "flash the gateway by cable only", command="note")["related"]
    (old,) = [one for one in related if one["text"] == "flash the gateway"]
    assert (old["path"], old["line"], old["date"]) == (YESTERDAY, 5, "2031-04-08")
    memory = ws.read(MEMORY)
    ws.ok(*shlex.split(old["retire"])[1:])
    assert (ws.read(MEMORY), statuses(ws, "flash gateway")["flash the gateway"]) == (memory, "forgotten")


def test_what_was_forgotten_or_replaced_can_hold_again(ws):
    ws.ok("note", "heat with oil")
    ws.ok("forget", "heat with oil")
    ws.now = "2031-04-09T14:47:00+02:00"
    ws.ok("note", "heat with oil")
    assert "heat with oil" in ws.ok("brief")
    ws.ok("note", "burn pellets", "--replaces", "heat with oil")
    assert "does not count as current" in ws.ok("remember", "Heat with oil.")
    ws.ok("note", "heat with oil", "--replaces", "pellets")
    assert statuses(ws, "oil")["Heat with oil."] == "current"


def test_a_correction_changes_the_words_in_place_and_retires_the_notes_that_had_them(ws):
    ws.ok("remember", "Paper comes from Holm: contact Ines, pays by card.")
    ws.ok("checkpoint", "--thread", "Paper [HIGH]: contact Ines")
    ws.append(
        YESTERDAY, "- 10:00 Decision: for paper, contact Ines\n- 10:01 Event: paper: contact Ines next\n"
    )
    ws.commit()
    yesterday = ws.read(YESTERDAY)
    ws.ok("correct", "contact ines", "contact Ola")
    assert "- Paper comes from Holm: contact Ola, pays by card.\n" in ws.read(MEMORY)
    assert "- **Paper** [HIGH]: contact Ola\n" in ws.read(STATE)
    assert ws.read(YESTERDAY) == yesterday
    found = statuses(ws, "Ines")
    assert found["for paper, contact Ines"] == found["paper: contact Ines next"] == "replaced"
    brief = ws.ok("brief")
    assert "Ines" not in brief
    assert "for paper, contact Ola" in brief
    assert ws.findings() == set()


def test_a_correction_of_unrelated_entries_needs_all(ws):
    ws.append(
        MEMORY, "- Bins go out on Tuesdays, because of the lorry.\n- Choir meets on Tuesdays: stay late.\n"
    )
    message = ws.refused("correct", "on Tuesdays", "on Mondays")
    assert all(part in message for part in ("MEMORY.md:22", "MEMORY.md:23", "--all"))
    ws.ok("correct", "on Tuesdays", "on Mondays", "--all")
    assert ws.read(MEMORY).count("on Mondays") == 2
    assert "nothing current" in ws.refused("correct", "on Tuesdays", "on Fridays")


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("two networks", "two", "six", "six networks"),
        ("18 not -18 or 18.5", "18", "20", "20 not -18 or 18.5"),
        ("Jon and Jon Berg", "Jon", "Jon Berg", "Jon Berg and Jon Berg"),
        ("uses postgres", "postgres", "Postgres", "uses Postgres"),
        ("路由器在车库里", "车库", "厨房", "路由器在厨房里"),
        ("a path", "a path", r"C:\1\new", r"C:\1\new"),
    ],
)
def test_a_correction_takes_whole_words(ws, text, old, new, expected):
    ws.write(TOPIC, f"- {text}\n")
    ws.ok("correct", "--all", "--", old, new)
    assert ws.read(TOPIC) == f"- {expected}\n"


def test_a_full_memory_moves_entries_to_a_topic_and_keeps_one_pointer(ws):
    ws.edit(
        MEMORY, "- The nursery", "- Holm pays at 30 days.\n  - by card\n- Holm wants a PO.\n- The nursery"
    )
    ws.append(CONFIG, "limits: {memory_lines: 24}\n")
    ws.commit()
    message = ws.refused("remember", "Likes tea.")
    assert "--move WORDS --topic NAME" in message
    assert "forget" not in message
    for words in ("30 days", "wants a PO"):
        ws.ok("remember", "--move", words, "--topic", "holm")
    ws.ok("remember", "--topic", "Holm", "Holm budgets in euros.")
    ws.ok("remember", "Likes tea.")
    moved = "- Holm pays at 30 days.\n  - by card\n- Holm wants a PO.\n- Holm budgets in euros.\n"
    assert ws.read(TOPIC) == f"# Holm\n\n## Project Context\n\n{moved}"
    assert ws.read(MEMORY).count("Holm") == ws.read(MEMORY).count(TOPIC) == 1
    assert ws.findings() == set()


@pytest.mark.parametrize("name", ["../outside", "2031-04-09", "forgotten", ".hidden", ""])
def test_a_topic_cannot_be_another_kind_of_file(ws, name):
    assert "topic file" in ws.refused("remember", "--topic", name, "Likes tea.")


def test_a_note_can_be_added_to_an_earlier_day(ws):
    ws.ok("note", "--date", "yesterday", "walked the site")
    ws.ok("note", "--date", "2030-01-05", "bought the land")
    assert ws.read(YESTERDAY).endswith("- Event: walked the site\n")
    ws.commit()
    assert ws.findings() == ws.findings("--rev", "HEAD") == set()
    assert "--task" in ws.refused("note", "--date", "2031-05-01", "dig")
    assert "not a day" in ws.refused("note", "--date", "soonish", "dig")


def test_a_night_closes_a_forgotten_day_and_leaves_its_lessons_to_the_next_wrap(ws):
    ws.ok("note", "--kind", "lesson", "measure twice")
    ws.now = "2031-04-12T09:00:00+02:00"
    assert "measure twice" not in ws.ok("note", "sorted the photos", BOOKEND_UNATTENDED="1")
    assert "- Wrap: closed on 2031-04-12" in ws.read(TODAY)
    assert "measure twice" in ws.ok("wrap", "done for today")


def test_a_forgotten_day_is_closed_by_the_next_days_first_write_and_not_by_a_read(ws):
    ws.ok("note", "--kind", "lesson", "measure twice")
    ws.now = "2031-04-12T09:00:00+02:00"
    before = ws.files()
    ws.ok("brief")
    assert ws.files() == before
    assert "lesson (2031-04-09): measure twice" in ws.ok("note", "back again")
    assert "without a wrap" not in ws.ok("note", "still here")
    assert ws.read(TODAY).count("- Wrap: closed on 2031-04-12") == 1
