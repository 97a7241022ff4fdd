"""Inputs that a fuzzer found. The journal's first-century row is among those of `test_local_files`."""

import json

import pytest

from bookend_lint.core.store import TURNS, own_store
from tests.faults.commands import hook, run_all, statuses
from tests.support.sandbox import CONFIG, MEMORY


def test_two_hyphens_after_a_bullet_do_not_become_a_rule(ws):
    ws.ok("remember", "--", "--")
    assert ws.read(MEMORY).count("- \\--\n") == 1


def test_a_letter_that_only_folds_to_a_links_verb(ws):
    ws.append(
        MEMORY, "- The gate (clo\u017fes: at six), because of the goats\n- A gate (clo\u017fes: at six)\n"
    )
    assert statuses(run_all(ws)) == {}


def test_a_home_folder_that_only_the_shell_knows_does_not_skip_the_approval(ws):
    command = "cd ~$USER/p && bookend restore --dismiss"
    assert '"ask"' in hook(ws, "PreToolUse", tool_name="Bash", tool_input={"command": command})


def test_an_entry_file_of_the_first_year(ws):
    ws.append(CONFIG, "team: true\n")
    ws.write("memory/entries/MEMORY.0001-01-01-a.md", "- The walrus eats at six.\n")
    ws.commit()
    assert "walrus" in ws.ok("recall", "walrus")


@pytest.mark.parametrize(("began", "last_heard"), [("01933500000", 999_999_999_999), ("9" * 30, 0)])
def test_a_turn_with_an_impossible_time(ws, began, last_heard):
    fields = {"prompt": "where is the walrus?", "last_heard": last_heard}
    own_store(ws.root).write(f"{TURNS}/{began}-000001-abc-unsaved.json", json.dumps(fields).encode())
    assert ("walrus" in ws.ok("brief")) == bool(last_heard)
