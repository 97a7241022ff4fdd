"""After a clone, a write finds an old entry although years of notes are not indexed yet."""

from datetime import date, timedelta

import pytest

from tests.support.sandbox import TODAY

pytestmark = pytest.mark.slow

OLD, LATER = "memory/2028-02-01.md", "memory/2028-03-01.md"
ARCHIVE = "memory/forgotten.md"
VAN = "Deliveries go by van on Mondays"
QUESTION = "Who insures the trailer?"
TO_DO = "Oil the vent hinges"


@pytest.fixture
def cloned(ws):
    for number in range(510):
        ws.write(f"memory/{date(2030, 12, 31) - timedelta(number)}-bed.md", "- weeded\n")
    ws.write(OLD, f"- 09:00 Decision: {VAN}\n- 09:10 Question: {QUESTION}\n- [ ] {TO_DO}\n")
    return ws


@pytest.mark.parametrize(
    ("command", "path", "written"),
    [
        (["note", "A courier delivers", "--replaces", "by van on Mondays"], TODAY, f"(replaces: {VAN} (in: "),
        (["note", "A courier delivers", "--replaces", f"Decision: {VAN}"], TODAY, f"(replaces: {VAN} (in: "),
        (["remember", "A courier delivers", "--replaces", "by van"], ARCHIVE, VAN),
        (["checkpoint", "--answer", "insures: Holm does"], TODAY, f"Holm does (answers: {QUESTION} (in: "),
        (["checkpoint", "--done", "vent hinges"], TODAY, f"(closes: {TO_DO} (in: "),
        (["correct", "by van", "by bike"], TODAY, f"by bike on Mondays (replaces: {VAN} (in: "),
        (["forget", "by van"], ARCHIVE, f"Forgotten: {VAN}"),
    ],
)
def test_an_old_entry_is_found(cloned, command, path, written):
    cloned.ok(*command)
    assert written in cloned.read(path)


@pytest.mark.parametrize("link", ["(replaces: {})", "(Replaces:\n  {})"])
def test_an_entry_that_an_old_note_retired_stays_retired(cloned, link):
    cloned.write(OLD, f"- 09:00 Decision: {VAN}, because the lane is narrow\n")
    cloned.write(LATER, f"- 09:00 Decision: A courier delivers {link.format(VAN)}\n")
    assert "fits none" in cloned.refused("correct", "lane is narrow", "lane is steep")


def test_a_to_do_that_an_old_note_ticked_stays_closed(cloned):
    cloned.write(LATER, f"- [x] {TO_DO}\n")
    assert "fits none" in cloned.refused("checkpoint", "--done", "vent hinges")


def test_words_that_match_nothing_get_every_open_question_to_choose_from(cloned):
    assert QUESTION in cloned.refused("checkpoint", "--answer", "the boiler: Holm does")
