"""Erased means erased, and nothing else goes with it."""

import json

import pytest

from tests.faults.commands import hook
from tests.layouts.samples import BY_PRESET, lay_out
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
    ws.ok("note", "--date", "yesterday", f"met Ola. {FACT}. Fixed the pump")
    ws.write("USER.md", f"# User\n\n- {FACT}.\n- Likes tea.\n")
    ws.commit()
    hook(ws)
    ws.ok("recall", "lithium")
    before = ws.files()
    preview = ws.ok("forget", "--erase", "--all", "--dry-run", "lithium daily")
    assert ws.files() == before
    told = ws.ok("forget", "--erase", "--all", "lithium daily")
    assert told.splitlines()[1:] == preview.splitlines()[1:]
    assert all(f"{path}:" in told for path in (MEMORY, STATE, TODAY, YESTERDAY, "USER.md", "forgotten.md"))
    assert ws.read(YESTERDAY).endswith("- Event: met Ola. [erased] Fixed the pump\n")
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


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"Ola sings. {FACT}. Ben plays\nchess.\n", "Ola sings. [erased] Ben plays\nchess.\n"),
        ("> Ola sings. Robin takes\n> lithium daily! Ben plays.\n", "> Ola sings. [erased] Ben plays.\n"),
        (f"- {FACT}\nAnswer in German.\n", "- [erased]\nAnswer in German.\n"),
        (f"- {FACT}\n  - Likes tea\n", "- [erased]\n  - Likes tea\n"),
        (f"- **Robin** [HIGH]: {FACT}. Likes tea.\n", "- **Robin** [HIGH]: [erased] Likes tea.\n"),
        (f"- **{FACT}.** Back in May.\n", "- [erased] Back in May.\n"),
        (f"- Shut. {FACT} (until 2031-05-01)\n", "- Shut. [erased] (until 2031-05-01)\n"),
        (f"Name: Robin\nHealth: {FACT}\nTown: Ulm\n", "Name: Robin\n[erased]\nTown: Ulm\n"),
        (f"| Who | Why |\n|---|---|\n| 7 | {FACT} |\n", "| Who | Why |\n|---|---|\n| 7 | [erased] |\n"),
        (f"- Health: {FACT}.\n- Likes tea.\n", "- Likes tea.\n"),
        ("- 罗宾喜欢茶。Robin takes lithium。他住在波恩。\n", "- 罗宾喜欢茶。[erased]他住在波恩。\n"),
        (f"```\nfirst\n{FACT}\nlast\n```\n", "```\nfirst\n[erased]\nlast\n```\n"),
    ],
)
def test_only_the_sentence_goes(ws, before, after):
    ws.write("memory/people.md", before)
    ws.ok("forget", "--erase", "takes lithium")
    assert ws.read("memory/people.md") == after


def test_a_twin_about_someone_else_stays_and_is_still_protected(ws):
    for name in ("anna", "ben"):
        ws.ok("remember", "--topic", name, "Takes lithium daily")
    (ben,) = [
        one["id"] for one in ws.report("lithium", command="recall")["results"] if one["subject"] == "ben"
    ]
    assert "This stays: memory/anna.md" in ws.ok("forget", "--erase", ben)
    ws.remove("memory/anna.md")
    ws.ok("restore", "--all", "memory")
    assert ["lithium" in ws.read(f"memory/{name}.md") for name in ("anna", "ben")] == [True, False]


def test_a_link_still_holds_after_a_sentence_or_a_parent_of_its_entry_is_erased(ws):
    ws.append(YESTERDAY, f"- {FACT}\n  - The van is red. Robin had a crash.\n")
    ws.ok("note", "The van is blue", "--replaces", "van is red")
    ws.ok("forget", "--erase", "had a crash")
    ws.ok("forget", "--erase", "lithium")
    assert holders(ws, "lithium") == holders(ws, "crash") == []
    assert "van is red" not in ws.ok("log", "--current").replace("(replaces: The van is red", "")


def test_all_takes_what_is_nested_and_names_what_is_only_about_it(ws):
    ws.append(MEMORY, "- Kestner Ltd\n  - pays late\n- Kestners Bakery\n\n## Kestner Ltd\n\n- Is in Ghent\n")
    assert "This stays: MEMORY.md: Is in Ghent" in ws.ok("forget", "--erase", "--all", "Kestner Ltd")
    assert ws.read(MEMORY).endswith("offline.\n- Kestners Bakery\n\n## [erased]\n\n- Is in Ghent\n")


@pytest.mark.parametrize("is_committed", [False, True])
def test_the_baseline_gets_a_hash_only_of_what_a_commit_holds(ws, is_committed):
    ws.ok("remember", "the safe opens with 4821")
    if is_committed:
        ws.commit()
    ws.ok("forget", "--erase", "4821")
    assert (".bookend/baseline.json" in ws.files()) == is_committed


def test_a_code_block_stays_while_another_entry_points_to_it(ws):
    for text in ("the shop", "the blog"):
        ws.ok("note", f"{text}\n```\nrsync site\n```")
    ws.ok("forget", "--erase", "the shop")
    assert any("snippets" in str(file) for file in holders(ws, "rsync"))


def test_its_code_block_goes_too(ws):
    ws.ok("note", "Robin's dose:\n```\nlithium 400\n```")
    ws.ok("forget", "--erase", "Robin's dose")
    assert holders(ws, "lithium") == []


@pytest.mark.parametrize("other", ["lunch with Robin went well", "Robin takes the van daily"])
def test_words_of_unrelated_entries_are_refused(ws, other):
    ws.ok("remember", FACT)
    ws.ok("note", other)
    assert other in ws.refused("forget", "--erase", "Robin")
    assert "fits none" in ws.refused("forget", "--erase", "zeppelin")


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
    ws.ok("forget", "--erase", "--all", "lithium")
    expected = "---\nabout: [erased]\n---\n\n# [erased]\n\n<!-- [erased] -->\n\n- Likes tea.\n"
    assert ws.read("memory/robin.md") == expected


def test_a_sentence_is_cut_from_a_record_in_json(folder):
    lay_out(folder, BY_PRESET["nanobot"])
    record = {"cursor": 9, "timestamp": "2031-04-08 10:00", "content": f'Ola said "hi".\n{FACT}.\nBen plays.'}
    folder.write("memory/history.jsonl", json.dumps(record) + "\n")
    folder.ok("forget", "--erase", "lithium")
    assert json.loads(folder.read("memory/history.jsonl")) == record | {
        "content": 'Ola said "hi". [erased] Ben plays.'
    }


def test_an_earlier_wording_loses_the_same_sentence(ws):
    ws.ok("remember", "Kim has debts of 900. Kim likes tea.")
    ws.ok("correct", "900", "950")
    ws.ok("forget", "--erase", "of 950")
    assert holders(ws, "debts") == []
    assert "- [erased] Kim likes tea.\n" in ws.read(MEMORY)


@pytest.mark.parametrize("command", ["note", "remember"])
def test_another_fact_that_it_replaced_stays_and_stays_retired(ws, command):
    ws.ok("note", "Parking is behind the bakery")
    ws.ok(command, "Tim lets us use his yard", "--replaces", "Parking")
    ws.ok("forget", "--erase", "--all", "Tim")
    assert holders(ws, "yard") == []
    assert "Event: Parking is behind the bakery\n" in ws.read(TODAY)
    assert "bakery" not in ws.ok("brief")


def test_our_copy_of_a_line_that_was_added_to_by_hand_goes_too(ws):
    ws.ok("remember", FACT)
    ws.edit(MEMORY, FACT, f"{FACT} since May")
    ws.ok("forget", "--erase", "lithium")
    assert holders(ws, "lithium") == []
