"""Credentials inside a range of commits, and guesses that are wrong."""

import re

import pytest

from tests.support.sandbox import CONFIG, MEMORY, TODAY, credential

LEAK = f"- 14:40 Event: deployed with {credential()}\n"
TOPIC = "memory/deploying.md"


def save(ws, path, text):
    ws.write(path, text)
    return ws.commit()


def secrets(ws, since):
    findings = ws.report("--range", f"{since}..HEAD")["findings"]
    return [(f["severity"], f["path"], f["commit"]) for f in findings if f["rule"] == "secret"]


@pytest.fixture
def start(ws):
    return ws.git("rev-parse", "HEAD")


def test_one_that_was_added_and_removed_is_reported_once_with_its_first_commit(ws, start):
    leaked = save(ws, TOPIC, LEAK)
    save(ws, TOPIC, LEAK + "- and it worked\n")
    save(ws, TOPIC, "- deployed\n")
    assert secrets(ws, start) == secrets(ws, "0" * 40) == [("error", TOPIC, leaked)]
    assert credential() not in ws.run("check", "--range", f"{start}..HEAD").stdout
    assert "secret" not in ws.errors("--rev", "HEAD") | ws.errors()


def test_deleting_the_file_does_not_hide_it(ws, start):
    leaked = save(ws, TOPIC, LEAK)
    ws.remove(TOPIC)
    ws.commit()
    assert secrets(ws, start) == [("error", TOPIC, leaked)]


def test_one_that_is_still_there_is_reported_where_it_is_now(ws, start):
    save(ws, TOPIC, LEAK)
    ws.git("mv", TOPIC, "memory/releasing.md")
    ws.commit()
    assert secrets(ws, start) == [("error", "memory/releasing.md", None)]


def test_removing_one_from_before_the_range_is_no_fault(ws):
    start = save(ws, TOPIC, LEAK)
    ws.git("mv", TOPIC, "memory/releasing.md")
    ws.commit()
    save(ws, "memory/releasing.md", "- deployed\n")
    assert secrets(ws, start) == []


def test_a_merge_that_adds_one_is_at_fault(ws, start):
    ws.git("switch", "-c", "side")
    save(ws, "pump.py", "")
    ws.git("switch", "main")
    ws.git("merge", "--no-ff", "--no-commit", "side")
    merge = save(ws, TOPIC, LEAK)
    save(ws, TOPIC, "- deployed\n")
    assert secrets(ws, start) == [("error", TOPIC, merge)]


def test_a_merge_that_only_brings_one_in_from_the_base_is_not(ws):
    ws.git("branch", "side")
    base = save(ws, TOPIC, LEAK)
    ws.git("switch", "side")
    ws.git("merge", "--no-ff", "main")
    save(ws, TOPIC, "- deployed\n")
    assert secrets(ws, base) == []


@pytest.mark.parametrize("way", ["comment", "config", "baseline"])
def test_one_that_was_accepted_stays_accepted(ws, start, way):
    ws.write(TOPIC, LEAK)
    if way == "comment":
        ws.write(TOPIC, "<!-- bookend-ignore secret -->\n" + LEAK)
    elif way == "config":
        ws.append(CONFIG, f"ignore: {{{TOPIC}: [secret]}}\n")
    else:
        ws.ok("check", "--write-baseline")
    ws.commit()
    save(ws, TOPIC, "- deployed\n")
    assert secrets(ws, start) == []


@pytest.mark.parametrize("path", [TODAY, MEMORY])
def test_a_guess_only_warns_and_its_hint_says_how_to_suppress_it(ws, path):
    line = f"- The demo's password is {credential('', 12)}7, because it is printed on the box\n"
    ws.append(path, line)
    assert ws.findings() == {"warning secret"}
    comment = re.search("`(<!--.*-->)` on the line above", ws.ok("check"))[1]
    ws.edit(path, line, f"{comment}\n{line}")
    assert ws.findings() == set()


def test_a_value_that_was_kept_verbatim_can_be_committed(ws):
    value = credential("", 12) + "7"
    ws.ok("note", "--verbatim", f"the demo's password is {value}")
    assert value in ws.read(TODAY)
    ws.git("add", "-A")
    assert ws.findings("--staged") == {"warning secret"}
