"""A password in a table is known by its column's title, which a row that is quoted or moved leaves behind."""

import re

import pytest

from tests.support.sandbox import MEMORY, STATE, credential

PASSWORD = credential("", 12) + "&7"
TABLE = f"\n## Hosts\n\n| Host | Password |\n|---|---|\n| old nas | {PASSWORD} |\n| new nas | none |\n"
TOPIC = "memory/hosts.md"


def said(ws, *words):
    done = ws.run(*words)
    return done.stdout + done.stderr


@pytest.mark.parametrize("path", [MEMORY, STATE, TOPIC])
@pytest.mark.parametrize(
    "words",
    [
        ["forget", "old nas"],
        ["remember", "The storage is gone", "--replaces", "old nas"],
        ["remember", "--move", "old nas", "--topic", "storage"],
        ["correct", "old nas", "spare nas"],
        ["correct", "nas", "server"],
        ["forget", "--erase", "old nas"],
        ["forget", "--erase", "--dry-run", "old nas", "--format", "json"],
        ["forget", "--erase", "nas"],
        ["forget", "--erase", "Hosts"],
    ],
    ids=" ".join,
)
def test_it_is_never_printed_and_stays_in_its_table(ws, path, words):
    ws.write(TOPIC, "# Hosts\n")
    ws.append(path, TABLE)
    outputs = [said(ws, *words), said(ws, "recall", "nas"), said(ws, "log"), said(ws, "undo")]
    assert [output for output in outputs if PASSWORD in output] == []
    assert [file for file in ws.root.rglob("*.md") if PASSWORD in file.read_text()] == [ws.root / path]


def test_its_row_can_be_forgotten_once_it_is_taken_out(ws):
    ws.write(TOPIC, TABLE)
    assert f"{TOPIC}:6 has a password" in said(ws, "forget", "old nas")
    ws.ok("forget", "new nas")
    ws.ok("forget", "--erase", PASSWORD)
    ws.ok("forget", "old nas")
    assert "nas" not in ws.read(TOPIC)


def test_the_rest_of_its_row_can_be_corrected(ws):
    ws.write(TOPIC, TABLE)
    ws.ok("correct", "old nas", "spare nas")
    assert ws.read(TOPIC) == TABLE.replace("old nas", "spare nas")


@pytest.mark.parametrize(
    "text", [TABLE, f"- old nas, password: {PASSWORD}\n- new nas\n"], ids=["row", "item"]
)
def test_a_listed_id_names_the_fact_that_has_it(ws, text):
    def listed_id(*words):
        return re.search(r"\[(\w{7})\].*old nas", said(ws, *words))[1]

    ws.write(TOPIC, text)
    ws.ok("correct", "nas", "spare nas", "--in", listed_id("correct", "nas", "spare nas"))
    assert ws.read(TOPIC) == text.replace("old nas", "old spare nas")
    ws.write(TOPIC, text)
    ws.ok("forget", "--erase", listed_id("forget", "--erase", "nas"))
    assert PASSWORD not in ws.read(TOPIC)


def test_a_password_with_a_label_of_its_own_can_be_corrected(ws):
    ws.write(TOPIC, f"- nas, password: {PASSWORD}\n")
    assert PASSWORD not in ws.ok("correct", PASSWORD, "in the safe")
    assert ws.read(TOPIC) == "- nas, password: in the safe\n"
