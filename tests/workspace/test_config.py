import shutil
from unittest import mock

import pytest
import yaml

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


SETTINGS_CACHE = ".bookend/local/settings.cache"


def test_yaml_is_parsed_once_for_commands_and_hooks_and_again_when_it_changes(ws):
    ws.append(CONFIG, "exclude: [raw/]\n")
    with mock.patch.object(yaml, "load", wraps=yaml.load) as load:
        ws.ok("check")
        ws.ok("note", "rain")
        ws.ok("hook", "claude", "SessionStart")
        assert load.call_count == 1
        ws.edit(CONFIG, "bookend", "openclaw")
        assert ws.report()["preset"] == "openclaw"
        assert load.call_count == 2


def test_a_cache_of_the_settings_that_was_altered_is_not_believed(ws):
    ws.ok("check")
    ws.edit(SETTINGS_CACHE, '"bookend"', '"marvin"')
    assert ws.report()["preset"] == "bookend"


def test_without_a_config_no_settings_are_cached(ws):
    ws.ok("check")
    ws.edit(CONFIG, "bookend", "marvin")
    ws.ok("status")
    ws.remove(CONFIG)
    assert ws.report()["preset"] == "bookend"
    shutil.rmtree(ws.root / ".bookend")
    ws.ok("check")
    assert not (ws.root / ".bookend").exists()
