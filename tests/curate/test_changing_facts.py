"""Retiring, correcting and moving facts, wherever they are."""

import re
import shlex
from datetime import datetime, timezone

import pytest

from bookend_lint.core.clock import Clock
from bookend_lint.core.errors import BookendError
from bookend_lint.day.note import note
from bookend_lint.workspace.locate import open_workspace
from tests.briefing.test_brief import section
from tests.support.sandbox import CONFIG, MEMORY, STATE, TODAY, YESTERDAY, bullets

ARCHIVE, TOPIC, OLD_NOTE = "memory/forgotten.md", "memory/holm.md", "memory/2029-01-05.md"


def statuses(ws, query):
    return {one["text"]: one["status"] for one in ws.report(query, command="recall")["results"]}


def test_a_routine_validates_its_input_and_keeps_the_clock_that_it_is_given(ws):
    workspace = open_workspace(ws.root)._replace(clock=Clock(datetime(2030, 1, 2, 3, 4, tzinfo=timezone.utc)))
    assert note(workspace, "frost").data()["path"] == "memory/2030-01-02.md"
    with pytest.raises(BookendError, match="not a kind"):
        note(workspace, "frost", kind="banana")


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


@pytest.mark.parametrize(
    "state", [["note"], ["remember"], ["checkpoint"], ["checkpoint", "--task"]], ids=" ".join
)
@pytest.mark.parametrize(
    "retire", [["forget"], ["note", "burn pellets", "--replaces"]], ids=lambda words: words[0]
)
def test_what_is_stated_again_is_current_and_the_reply_says_so_even_within_a_minute(ws, state, retire):
    ws.ok("note", "heat with oil")
    for _ in range(3):
        ws.ok(*retire, "heat with oil")
        assert "heat with oil" not in ws.ok("brief").replace("(replaces: heat with oil", "")
        assert "had been retired" in ws.ok(*state, "heat with oil")
        assert "heat with oil" in ws.ok("brief")
        assert "warning memory-outdated" not in ws.findings()


def test_a_finished_chore_is_open_when_it_is_added_again(ws):
    ws.ok("note", "--kind", "todo", "Water the plants")
    ws.ok("checkpoint", "--done", "Water the plants")
    ws.ok("checkpoint", "--task", "Water the plants")
    assert "- Water the plants" in section(ws.ok("brief"), "Tasks")


@pytest.mark.parametrize(
    "retire",
    [
        ["forget", "SQLite"],
        ["remember", "Postgres, because of load", "--replaces", "SQLite"],
        ["correct", "SQLite", "Postgres"],
    ],
    ids=lambda words: words[0],
)
def test_an_old_copy_that_brings_a_retired_fact_back_is_reported(ws, retire):
    old = ws.read(MEMORY)
    ws.ok(*retire)
    ws.commit()
    ws.write(MEMORY, old)
    assert "warning memory-outdated" in ws.findings()
    assert "MEMORY.md:21" in " ".join(section(ws.ok("brief"), "Needs attention"))
    assert "current again" in ws.ok("remember", old.splitlines()[-1][2:])
    assert (ws.read(MEMORY), ws.findings()) == (old, set())
    assert "SQLite" in ws.ok("brief")


def test_an_id_survives_edits_elsewhere_and_ends_with_its_text(ws):
    ws.append(MEMORY, "\n## Anna\n\n- Lives in Bonn\n\n## Ben\n\n- Lives in Bonn\n")
    ids = {one["subject"]: one["id"] for one in ws.report("Bonn", command="recall")["results"]}
    for command in (["forget"], ["forget", "--erase"], ["note", "moved", "--replaces"]):
        assert all(name in ws.refused(*command, "Lives in Bonn") for name in ids.values())
    ws.ok("remember", "Likes tea.")
    ws.ok("correct", "Bonn", "Ulm", "--in", ids["Ben"])
    assert ids["Ben"] in ws.refused("forget", ids["Ben"])
    ws.ok("correct", ids["Anna"], "Has left the country")
    assert ws.read(MEMORY).endswith("## Anna\n\n- Has left the country\n\n## Ben\n\n- Lives in Ulm\n")


def test_the_same_words_in_two_of_the_usual_sections_are_told_apart(ws):
    ws.edit(MEMORY, "trusting it.\n", "trusting it.\n- Use mocks\n")
    ws.edit(MEMORY, "runs.\n", "runs.\n- Use mocks\n")
    (name,) = re.findall(r"\[(\w+)\] \S+ \(Anti-Patterns", ws.refused("forget", "Use mocks"))
    ws.ok("forget", name)
    assert "trusting it.\n- Use mocks\n" in ws.read(MEMORY)
    assert ws.read(MEMORY).count("Use mocks") == 1


@pytest.mark.parametrize("command", [["forget"], ["forget", "--erase"], ["remember", "x", "--replaces"]])
def test_words_that_fit_nothing_get_the_nearest(ws, command):
    ws.append(MEMORY, bullets(30) + "- Holm pays invoices at 30 days, by transfer.\n")
    assert "by transfer" in ws.refused(*command, "Holm pays bills at 30 days")


def test_forgetting_a_pointer_says_that_its_topic_stays(ws):
    ws.ok("remember", "--topic", "Holm", "Pays at 30 days.")
    assert "memory/Holm.md stays" in ws.ok("forget", "Holm")


def test_a_near_twin_is_kept_and_pointed_out(ws):
    ws.ok("remember", "Andrea is allergic to peanuts")
    assert "nearly the same" in ws.ok("remember", "Andreas is allergic to peanuts")
    assert "says that already" in ws.refused("remember", "andreas is allergic to peanuts.")
    assert ws.findings() == set()


def test_a_fact_keeps_the_year_in_which_it_expires(ws):
    ws.ok("remember", "The bridge is closed (until 20 February)")
    assert "will not expire" in ws.ok("remember", "The gate is shut (until the thaw)")
    ws.ok("correct", "20 February", "20 March")
    assert "(until 20 March) (until 2032-03-20)\n" in ws.read(MEMORY)
    for day, is_briefed in (("2031-04-10", True), ("2032-03-20", True), ("2032-12-01", False)):
        ws.now = f"{day}T09:00:00+01:00"
        assert ("bridge" in " ".join(section(ws.ok("brief"), "Long-term memory"))) == is_briefed


def test_a_correction_changes_the_words_in_place_and_retires_the_notes_that_had_them(ws):
    ws.ok("remember", "Paper comes from Holm: contact Ines, pays by card.")
    ws.ok("checkpoint", "--thread", "Paper [HIGH]: contact Ines")
    ws.append(
        YESTERDAY,
        "- 10:00 Decision: for paper, contact Ines\n  - by phone\n- 10:01 Event: tried to contact Ines\n",
    )
    ws.commit()
    yesterday = ws.read(YESTERDAY)
    ws.ok("correct", "contact ines", "contact Ola", "--all")
    assert "- Paper comes from Holm: contact Ola, pays by card.\n" in ws.read(MEMORY)
    assert "- **Paper** [HIGH]: contact Ola\n" in ws.read(STATE)
    assert ws.read(YESTERDAY) == yesterday
    found = statuses(ws, "Ines")
    assert (found["for paper, contact Ines"], found["tried to contact Ines"]) == ("replaced", "current")
    brief = ws.ok("brief")
    assert brief.count("Ines") == 1
    assert "for paper, contact Ola\n  - by phone" in brief
    assert ws.findings() == set()


def test_a_correction_leaves_what_happened_as_it_is(ws):
    ws.ok("checkpoint", "paid the March rent of 900 euros")
    assert "--replaces ID" in ws.refused("correct", "900 euros", "950 euros")
    ws.ok("remember", "The rent is 900 euros")
    ws.ok("correct", "900 euros", "950 euros", "--all")
    assert "March rent of 950" not in b"".join(ws.files().values()).decode()
    assert "March rent of 900" in ws.ok("brief")


def test_a_corrected_day_gets_its_new_date(ws):
    ws.ok("checkpoint", "--task", "Phone the notary by Friday")
    ws.now = "2031-04-10T09:00:00+02:00"
    ws.ok("correct", "notary", "lawyer")
    assert "lawyer by Friday (due 2031-04-11)\n" in ws.read(STATE)
    ws.ok("correct", "Friday", "Monday")
    assert "lawyer by Monday (due 2031-04-14)\n" in ws.read(STATE)


def test_a_corrected_to_do_of_a_note_keeps_its_day(ws):
    ws.append(YESTERDAY, "- [ ] Phone the notary tomorrow\n")
    ws.ok("correct", "notary", "lawyer")
    assert "Todo: Phone the lawyer tomorrow (due 2031-04-09)" in ws.read(TODAY)


def test_a_correction_of_different_facts_needs_all(ws):
    ws.append(
        MEMORY, "- Bins go out on Tuesdays, because of the lorry.\n- Choir meets on Tuesdays: stay late.\n"
    )
    message = ws.refused("correct", "on Tuesdays", "on Mondays")
    assert all(part in message for part in ("MEMORY.md:22", "MEMORY.md:23", "--all"))
    ws.ok("correct", "on Tuesdays", "on Mondays", "--all")
    assert ws.read(MEMORY).count("on Mondays") == 2
    assert "fits none" in ws.refused("correct", "on Tuesdays", "on Fridays")


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("two networks", "two", "six", "six networks"),
        ("18 not -18 or 18.5", "18", "20", "20 not -18 or 18.5"),
        ("Jon and Jon Berg", "Jon", "Jon Berg", "Jon Berg and Jon Berg"),
        ("uses postgres", "postgres", "Postgres", "uses Postgres"),
        ("路由器在车库里", "车库", "厨房", "路由器在厨房里"),
        ("the US office sends us mail", "US", "UK", "the UK office sends us mail"),
        (
            "Jon is jon@x.org, see Jon.md and [Jon](a/Jon) [[Jon]]",
            "Jon",
            "Ola",
            "Ola is jon@x.org, see Jon.md and [Ola](a/Jon) [[Jon]]",
        ),
        ("write to jon@x.org.", "jon@x.org", "ola@x.org", "write to ola@x.org."),
        ("Anne, not Anne-Marie", "Anne", "Anna", "Anna, not Anne-Marie"),
        ("C++ and C", "C", "Go", "C++ and Go"),
        ("900/month", "900", "950", "950/month"),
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


def test_a_forgotten_day_is_closed_by_the_next_days_first_write_and_not_by_a_read(ws):
    ws.ok("note", "--kind", "lesson", "measure twice")
    ws.now = "2031-04-12T09:00:00+02:00"
    before = ws.files()
    ws.ok("brief")
    assert ws.files() == before
    assert "2031-04-09 ended without a wrap" in ws.ok("note", "back again")
    assert "without a wrap" not in ws.ok("note", "still here")
    assert ws.read(TODAY).count("- Wrap: closed on 2031-04-12") == 1


def test_the_pointer_to_a_second_topic_is_no_twin_of_the_first(ws):
    ws.ok("remember", "--topic", "holm", "Holm pays at 30 days")
    assert "nearly the same" not in ws.ok("remember", "--topic", "berg", "Berg wants paper invoices")
