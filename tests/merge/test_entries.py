"""What the merge makes of three versions of a file."""

import codecs
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bookend_lint.merge.driver import merge_versions
from bookend_lint.merge.sides import Sides
from bookend_lint.workspace.baseline import BASELINE
from bookend_lint.workspace.locate import open_workspace
from tests.support.sandbox import (
    EVENTS,
    MEMORY,
    MEMORY_TEXT,
    STATE,
    STATE_TEXT,
    TODAY,
    bullets,
    credential,
    note,
)

SEEDS = "- **Seed catalogue** [LOW]: photos are being taken\n"
PROBES = "- [ ] Order spare probes\n"
HUMIDITY = "- Humidity is now sampled each minute.\n"
UNITS = "- Wants metric units and a table for any comparison.\n"
NOTHING = "- (none yet)\n"
DAY = note("2031-04-09", EVENTS[:2])


@pytest.fixture(scope="module")
def merge(furnished):
    workspace = open_workspace(furnished)

    def merged(path, *texts):
        versions = Sides(*texts).map(lambda text: text if isinstance(text, bytes) else text.encode())
        result = merge_versions(workspace, path, versions)
        assert result.conflicts == result.data.count(b"<<<<<<<")
        return result.data if isinstance(texts[0], bytes) else result.data.decode()

    return merged


def conflict(ours, theirs):
    return f"<<<<<<< ours\n{ours}=======\n{theirs}>>>>>>> theirs\n"


CASES = {
    "two new tasks": (PROBES, f"{PROBES}- [ ] Wash\n", f"{PROBES}- [ ] Sow\n",
                      f"{PROBES}- [ ] Wash\n- [ ] Sow\n"),
    "one task added twice": (PROBES, f"{PROBES}- [ ] Sow\n", f"- [ ] Sow\n{PROBES}", f"{PROBES}- [ ] Sow\n"),
    "a tick and a new task": (PROBES, "- [x] Order spare probes\n", f"{PROBES}- [ ] Sow\n",
                              "- [x] Order spare probes\n- [ ] Sow\n"),
    "one task done, two others added": (PROBES, "- [ ] Wash pots\n", "- [ ] Sow beans\n",
                                        "- [ ] Wash pots\n- [ ] Sow beans\n"),
    "emptied and added to": (PROBES, NOTHING, f"{PROBES}- [ ] Sow\n", "- [ ] Sow\n"),
    "a status and a detail": (SEEDS, "- **Seed catalogue** [LOW]: printed\n", f"{SEEDS}  - ask for paper\n",
                              "- **Seed catalogue** [LOW]: printed\n  - ask for paper\n"),
    "two statuses": (SEEDS, "- **Seed catalogue**: printed\n", "- **Seed catalogue**: dropped\n",
                     conflict("- **Seed catalogue**: printed\n", "- **Seed catalogue**: dropped\n")),
    "closed and updated": (SEEDS, "", "- **Seed catalogue**: late\n",
                           conflict("", "- **Seed catalogue**: late\n")),
    "one new thread, twice": (SEEDS, f"{SEEDS}- **Roof**: leaks\n", f"{SEEDS}- **Roof**: fixed\n",
                              SEEDS + conflict("- **Roof**: leaks\n", "- **Roof**: fixed\n")),
    "one thread closed, two opened": (SEEDS, "- **Roof**: leaks\n", "- **Well**: dry\n",
                                      "- **Roof**: leaks\n- **Well**: dry\n"),
    "recent context": (HUMIDITY, "- Humidity is now sampled each hour.\n",
                       "- Humidity is now sampled each day.\n",
                       "- Humidity is now sampled each hour.\n- Humidity is now sampled each day.\n"),
    "one fact, two ways": (UNITS, "- Wants inches.\n", "- Wants no tables.\n",
                           conflict("- Wants inches.\n", "- Wants no tables.\n")),
    "two new sections": (UNITS, f"{UNITS}\n### Food\n\n- Tea.\n",
                         f"{UNITS}- Likes ferns.\n\n### Music\n\n- Folk.\n",
                         f"{UNITS}- Likes ferns.\n\n### Food\n\n- Tea.\n\n### Music\n\n- Folk.\n"),
}  # fmt: skip


@pytest.mark.parametrize(("old", "ours", "theirs", "wanted"), CASES.values(), ids=CASES)
def test_entries_are_merged_one_by_one(merge, old, ours, theirs, wanted):
    path, base = (STATE, STATE_TEXT) if old in STATE_TEXT else (MEMORY, MEMORY_TEXT)
    assert merge(path, base, base.replace(old, ours), base.replace(old, theirs)) == base.replace(old, wanted)


def test_a_placeholder_goes_when_both_add_and_comes_when_both_remove(merge):
    empty, one, two, both = (
        f"## Key Decisions\n\n{items}" for items in (NOTHING, "- A\n", "- B\n", "- A\n- B\n")
    )
    assert merge(MEMORY, empty, one, two) == both
    assert merge(MEMORY, both, one, two) == empty


def test_an_entry_follows_its_renamed_or_outlives_its_deleted_section(merge):
    added = MEMORY_TEXT.replace(UNITS, f"{UNITS}- Likes ferns.\n")
    renamed = MEMORY_TEXT.replace("Preferences", "Tastes")
    assert merge(MEMORY, MEMORY_TEXT, renamed, added) == added.replace("Preferences", "Tastes")
    deleted = MEMORY_TEXT.replace(f"## Preferences\n\n{UNITS}\n", "")
    assert merge(MEMORY, MEMORY_TEXT, deleted, added) == added.replace(UNITS, "")


def test_the_later_stamp_wins_across_zones(merge):
    earlier, later = (STATE_TEXT.replace("14:30", time) for time in ("22:00 +09:00", "16:00"))
    assert merge(STATE, STATE_TEXT, earlier, later) == merge(STATE, STATE_TEXT, later, earlier) == later


def test_a_note_begun_on_both_sides_has_one_title_and_is_in_order_of_time(merge):
    title, blank, *entries = note("2031-04-09", EVENTS[:4]).splitlines(keepends=True)
    ours, theirs = ("".join([title, blank, *entries[first::2]]) for first in (1, 0))
    assert merge(TODAY, "", ours, theirs) == note("2031-04-09", EVENTS[:4])


def test_sessions_with_the_same_subheadings_stay_apart(merge):
    ours, theirs = (
        f"\n## {name}\n\n### Done\n\n- {name} work\n\n### Next\n\n- rest\n" for name in ("Early", "Late")
    )
    assert merge(TODAY, DAY, DAY + ours, DAY + theirs) == DAY + ours + theirs


@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize("instead", ["[redacted]", "the one in the vault"])
def test_a_redacted_credential_stays_out(merge, shared, instead):
    leak = f"{DAY}- 09:00 Event: deployed with {credential()}\n"
    merged = merge(
        TODAY, leak if shared else DAY, leak.replace(credential(), instead), f"{leak}- 10:00 rain\n"
    )
    assert (credential() in merged, instead in merged, "rain" in merged) == (False, True, True)


@pytest.mark.parametrize(
    ("mark", "codec", "newline"),
    [(b"", "cp1252", "\r\n"), (codecs.BOM_UTF8, "utf-8", "\n")],
)
def test_encoding_and_line_ends_stay(merge, mark, codec, newline):
    def saved(added):
        return mark + f"# Café\n\n- crème{added}".replace("\n", newline).encode(codec)

    assert merge(MEMORY, saved(""), saved("\n- thé"), saved("\n- pâte")) == saved("\n- thé\n- pâte")


def test_sides_in_different_encodings_lose_no_byte(merge):
    assert merge(MEMORY, b"- a\n", "- a\n- thé\n".encode("utf-16"), b"- a\n- caf\xe9\n") == (
        "- a\n- thé\n".encode() + b"- caf\xe9\n"
    )


def test_the_baseline_keeps_what_either_side_added_and_drops_what_either_removed(merge):
    def stored(findings, dismissed):
        return (
            json.dumps({"version": 1, "findings": list(findings), "dismissed": list(dismissed)}, indent=1)
            + "\n"
        )

    assert merge(BASELINE, stored("aab", "x"), stored("abc", "xy"), stored("aacd", "xz")) == stored(
        "acd", "xyz"
    )


def test_an_entry_that_one_side_moved_and_the_other_deleted_stays_deleted(merge):
    deleted = MEMORY_TEXT.replace(UNITS, "")
    assert UNITS not in merge(MEMORY, MEMORY_TEXT, deleted + UNITS, deleted)


def edited(draw, base, fresh):
    """The lines with some entries deleted, extended or added, and the old ones that changed."""
    lines, changed = [], set()
    for line in base:
        action = draw.choice(["keep"] * 5 + ["delete", "extend", "add"]) if line.startswith("- ") else "keep"
        if action in ("keep", "add"):
            lines.append(line)
        else:
            changed.add(line)
        if action == "extend":
            lines.append(f"{line} {draw.randrange(10**6)}")
        if action == "add":
            lines.append(fresh.pop())
    return [*lines, *draw.choice([[], ["", "## New", "", fresh.pop()]])], changed


@pytest.mark.parametrize("path", [STATE, MEMORY, TODAY])
def test_a_merge_has_exactly_both_sides_changes_and_conflicts_only_over_one_entry(merge, path):
    for seed in range(40):
        draw, fresh = random.Random(seed), bullets(40, seed).splitlines()
        base = ["# Title"]
        for heading in ("Active Threads", "Recent Context", "Pending Tasks"):
            base += ["", f"## {heading}", "", *(fresh.pop() for _ in range(draw.randrange(1, 5)))]
        (ours, ours_changed), (theirs, theirs_changed) = edited(draw, base, fresh), edited(draw, base, fresh)
        merged = merge(path, *("\n".join([*lines, ""]) for lines in (base, ours, theirs)))

        wanted = {line for line in ours + theirs if line.startswith("- ")} - ours_changed - theirs_changed
        entries = [line for line in merged.replace(NOTHING, "").splitlines() if line.startswith("- ")]
        assert sorted(entries) == sorted(wanted), seed
        assert "<<<<<<<" not in merged or (path != TODAY and ours_changed & theirs_changed), seed


STARTS = [
    "",
    "",
    "- ",
    "- ",
    "  - ",
    "    ",
    "1. ",
    "> ",
    "> - ",
    "# ",
    "## ",
    "### ",
    "- [x] ",
    "| ",
    "- - ",
]
WORDS = ["ash", "Ash", "elm tree", "elm tree grows", "**oak**: tall", "**oak**: short", "09:00 yew"]
LINE = st.builds(str.__add__, st.sampled_from(STARTS), st.sampled_from(WORDS))
FILE = st.lists(
    LINE | st.sampled_from(["", "", "```", "---", "<!--", "-->", "## Active Threads"]), max_size=6
)


@settings(max_examples=150)
@given(FILE, FILE, FILE, FILE, st.sampled_from([STATE, TODAY]))
def test_no_new_line_is_lost_from_any_markdown(merge, shared, base, ours, theirs, path):
    texts = ["".join(f"{line}\n" for line in shared + lines) for lines in (base, ours, theirs)]
    assert merge(path, texts[0], texts[0], texts[2]).split() == texts[2].split()
    assert {*ours, *theirs} - {*shared, *base, ""} <= set(merge(path, *texts).splitlines())


def test_run_by_hand_it_never_overwrites_a_memory_file(ws):
    ws.write("other.md", "- Likes ferns.\n")
    assert "Give a copy" in ws.refused("merge", MEMORY, MEMORY, "other.md", MEMORY)
    assert "does not exist" in ws.refused("merge", "missing.md", "other.md", MEMORY, MEMORY)


TOPIC, FAMILY = "memory/family.md", "# Family\n\nLives here:\n- Ann\n"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("\nAllergic to:\n- peanuts\n- shellfish\n", "\nLikes:\n- peanuts\n- pasta\n"),
        ("\n| host | port |\n|---|---|\n| db | 1 |\n", "\n| name | age |\n|---|---|\n| Bo | 3 |\n"),
        ("\nLock up.\n\n**Why:** she asked.\n", "\nSweep.\n\n**Why:** she asked.\n\nDaily.\n"),
        ("\nAsked about tea.\nShe said yes.\n", "\nAsked about rum.\nShe said yes.\n"),
    ],
)
def test_new_passages_that_share_a_line_stay_whole(merge, first, second):
    assert merge(TOPIC, FAMILY, FAMILY + first, FAMILY + second) == FAMILY + first + second


def test_an_item_stays_under_its_own_lead_in(merge):
    new_list = "\nMoved out:\n- Cy\n"
    for sides in ((FAMILY + new_list, f"{FAMILY}- Bo\n"), (f"{FAMILY}- Bo\n", FAMILY + new_list)):
        assert merge(TOPIC, FAMILY, *sides) == f"{FAMILY}- Bo\n{new_list}"


@pytest.mark.parametrize(
    ("whole", "added"), [("\nNever invite:\n- Cy\n", "- Di\n"), ("\n| name |\n|---|\n| Cy |\n", "| Di |\n")]
)
def test_an_addition_to_what_the_other_side_deleted_is_a_conflict(merge, whole, added):
    assert conflict("", added) in merge(TOPIC, FAMILY + whole, FAMILY, FAMILY + whole + added)


def test_a_file_gets_no_second_front_matter(merge):
    ours, theirs = "---\nname: tabs\n---\n", "---\nname: spaces\n---\n"
    assert merge(TOPIC, "", ours, theirs).startswith(conflict(ours, theirs))
