import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bookend_lint.workspace.config_yaml import load_any, load_plain
from tests.support.sandbox import CONFIG, MEMORY, STATE, TODAY, bullets, credential


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("max_aeg: 2h", ["max_aeg", "`max_age`"]),
        ("limits: {state_line: 9}", ["state_line", "`state_lines`"]),
        ("limits: {state_lines: many}", ["limits.state_lines", "whole number"]),
        ("preset: opneclaw", ["preset", "`openclaw`"]),
        ("timezone: berlin", ["timezone", "`Europe/Berlin`"]),
        ("max_age: soon", ["max_age", "24h"]),
        ("severity: {state-sise: off}", ["severity", "`state-size`"]),
        ("severity: {secret: warn}", ["severity.secret", "`warning`"]),
        ("ignore: {MEMORY.md: [secrets]}", ["ignore", "`secret`"]),
        ("paths: {memory: ../other/MEMORY.md}", ["paths.memory", "inside the workspace"]),
        ("nightly: {command: run it}", ["nightly.command", "list"]),
        ("preset: bookend\npreset: marvin", ["preset", "twice"]),
        ("exclude:\n\t- a", [":2", "not valid YAML"]),
        ("- a list", ["key: value"]),
    ],
)
def test_a_bad_config_names_the_file_the_key_and_the_cure(ws, text, expected):
    ws.write(CONFIG, text)
    message = ws.refused("check")
    assert all(part in message for part in [CONFIG, *expected])


@pytest.mark.parametrize(
    "data", [b"", b"# nothing\n", b"timezone:\nlimits:\n", "preset: Bookend\r\n".encode("utf-16")]
)
def test_a_config_may_be_empty_or_saved_by_any_editor(ws, data):
    ws.write(CONFIG, data)
    assert ws.report() == {"version": 1, "preset": "bookend", "findings": [], "skipped": []}


def test_limits_severities_ignores_and_excludes(ws):
    ws.append(STATE, bullets(2))
    ws.append(MEMORY, "- Use drip lines.\n")
    ws.write("memory/raw/dump.md", credential())
    ws.append(TODAY, "- 25:00 Event: late\n")
    ws.append(CONFIG, "limits: {state_lines: 20}\n")
    assert ws.findings() == {
        "warning state-size",
        "warning memory-rationale",
        "error secret",
        "warning daily-format",
    }
    ws.append(
        CONFIG,
        "severity: {state-size: error, memory: off}\nexclude: [raw/]\nignore: {'memory/*.md': daily}\n",
    )
    assert ws.findings() == {"error state-size"}


def test_files_can_be_elsewhere(ws):
    ws.git("mv", "memory", "journal")
    ws.git("mv", STATE, "NOW.md")
    ws.append(CONFIG, "paths: {notes: journal/, state: NOW.md}\n")
    ws.commit()
    ws.ok("checkpoint", "moved house")
    assert "moved house" in ws.read("NOW.md")
    assert "moved house" in ws.read("journal/2031-04-09.md")
    assert ws.findings() == set()


def test_a_bad_clock_is_named(ws):
    assert "BOOKEND_NOW" in ws.refused("check", BOOKEND_NOW="teatime")


KEYS = st.sampled_from(
    ["a:", "b:", "b :", "  a:", "  c:", "    d:", "-:", "- a:", "#", "  # a", "", "---", "\t"]
)
VALUES = st.sampled_from(
    ["", "", " ", " x", " off", ' ""', ' "x y"', " 1:30", " x y", " [x]", "x", " x#y", " é"]
)


@settings(max_examples=1000)
@given(st.lists(st.tuples(KEYS, VALUES, st.sampled_from(["", "", " # a: b", "\r"])).map("".join), max_size=5))
def test_a_plain_config_is_read_as_pyyaml_reads_it(lines):
    text = "\n".join(lines)
    if (plain := load_plain(text)) is not None:
        assert plain == load_any(text)


def test_the_usual_config_is_plain():
    text = '# Mine\npreset: bookend\ntimezone: ""\nlimits:\n  state_lines: 60  # more\n'
    assert load_plain(text) == {"preset": "bookend", "timezone": "", "limits": {"state_lines": "60"}}
