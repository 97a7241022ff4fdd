"""Erased means erased, and nothing else goes with it."""

import pytest

from tests.faults.commands import hook
from tests.support.sandbox import EVENTS, MEMORY, STATE, TODAY, YESTERDAY

FACT = "Robin takes lithium daily"


def holders(ws, word):
    """The files that hold the word, Bookend's own among them. Git's objects are packed, and do not count."""
    return [file for file in ws.root.rglob("*") if file.is_file() and word.encode() in file.read_bytes()]


def test_it_reaches_every_copy_and_earlier_wording_and_nothing_brings_them_back(ws):
    ws.ok("remember", "Robin takes lithium")
    ws.commit()
    ws.ok("remember", FACT, "--replaces", "lithium")
    ws.ok("checkpoint", FACT)
    ws.ok("note", "--date", "yesterday", f"met Ola. {FACT}; fixed the pump")
    ws.write("USER.md", f"# User\n\n- {FACT}.\n- Likes tea.\n")
    ws.commit()
    hook(ws)
    ws.ok("recall", "lithium")
    before = ws.files()
    preview = ws.ok("forget", "--erase", "--dry-run", "lithium daily")
    assert ws.files() == before
    told = ws.ok("forget", "--erase", "lithium daily")
    assert told.splitlines()[1:] == preview.splitlines()[1:]
    assert all(f"{path}:" in told for path in (MEMORY, STATE, TODAY, YESTERDAY, "USER.md", "forgotten.md"))
    assert ws.read(YESTERDAY).endswith("- Event: met Ola. [erased]; fixed the pump\n")
    assert all(event in ws.read(TODAY) for event in EVENTS[2:])
    assert holders(ws, "lithium") == []
    assert ws.findings() == set()
    ws.commit()
    said = (
        hook(ws)
        + ws.ok("audit")
        + ws.ok("restore")
        + ws.ok("restore", "--all", MEMORY, STATE, "USER.md", "memory")
    )
    assert "lithium" not in said
    assert holders(ws, "lithium") == []


def test_a_later_entry_that_quotes_it_keeps_its_own_words(ws):
    ws.ok("note", FACT)
    ws.ok("note", "Robin is well", "--replaces", "lithium")
    ws.ok("forget", "--erase", "lithium")
    assert ws.read(TODAY).endswith("markets\n- 14:45 Event: Robin is well\n")
    assert ws.findings() == set()


def test_it_shows_the_lines_that_go_with_an_entry(ws):
    ws.edit(MEMORY, "- Wants", f"- {FACT}\nAlways answer in German.\n  - since May\n- Wants")
    erased = ws.report("--erase", "lithium", command="forget")["erased"]
    assert [line["text"] for line in erased] == [f"- {FACT}", "Always answer in German.", "  - since May"]


def test_its_code_block_goes_too(ws):
    ws.ok("note", "Robin's dose:\n```\nlithium 400\n```")
    ws.ok("forget", "--erase", "Robin's dose")
    assert holders(ws, "lithium") == []


@pytest.mark.parametrize("other", ["lunch with Robin went well", "Robin takes the van daily"])
def test_words_of_unrelated_entries_are_refused(ws, other):
    ws.ok("remember", FACT)
    ws.ok("note", other)
    assert other in ws.refused("forget", "--erase", "Robin")
    assert "no memory file" in ws.refused("forget", "--erase", "zeppelin")


@pytest.mark.parametrize("change", ["--update=Therapy: paused", "--close=Therapy: over"])
def test_what_the_state_once_said_does_not_come_back_from_git(ws, change):
    ws.ok("checkpoint", "--thread", f"Therapy [HIGH]: {FACT}")
    ws.commit()
    ws.ok("checkpoint", change)
    ws.ok("forget", "--erase", "lithium")
    ws.commit()
    assert "lithium" not in ws.ok("audit") + ws.ok("restore", "--all", STATE)


@pytest.mark.parametrize("kept_in", ["journal", "snapshot"])
def test_a_line_that_was_deleted_by_hand_is_erased_from_our_own_copies(ws, kept_in):
    if kept_in == "journal":
        ws.ok("note", FACT)
    else:
        ws.append(TODAY, f"- {FACT}\n")
        hook(ws)
    ws.git("checkout", "--", TODAY)
    assert FACT in ws.ok("forget", "--erase", "lithium")
    assert (holders(ws, "lithium"), ws.findings()) == ([], set())


def test_a_comment_a_heading_and_front_matter_lose_it_too(ws):
    ws.write(
        "memory/robin.md",
        f"---\nabout: {FACT}\n---\n\n# Why {FACT}\n\n<!-- {FACT} -->\n\n- {FACT}\n- Likes tea.\n",
    )
    ws.ok("forget", "--erase", "lithium")
    expected = "---\nabout: [erased]\n---\n\n# Why [erased]\n\n<!-- [erased] -->\n\n- Likes tea.\n"
    assert ws.read("memory/robin.md") == expected
