"""Selecting rules, suppressing findings, the baseline, and unattended runs."""

import pytest

from tests.support.sandbox import CONFIG, MEMORY, STAMP, STATE, TODAY, credential, note

BASELINE = ".bookend/baseline.json"
NO_REASON = "- Use drip lines.\n"


def test_select_ignore_and_strict(ws):
    ws.edit(STATE, STAMP, "")
    ws.append(MEMORY, NO_REASON)
    assert (
        ws.findings("--select", "memory,secret")
        == ws.findings("--ignore", "state")
        == {"warning memory-rationale"}
    )
    assert ws.run("check", "--ignore", "state").returncode == 0
    assert ws.run("check", "--ignore", "state", "--strict").returncode == 1
    assert "`memory`" in ws.refused("check", "--select", "memroy")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (f"<!-- bookend-ignore memory-rationale: a given -->\n\n{NO_REASON}", set()),
        ("- Use drip lines <!-- bookend-ignore memory-rationale -->\n", set()),
        (f"{NO_REASON}<!-- bookend-ignore-file memory-rationale -->\n", set()),
        (
            f"<!-- bookend-ignore memory-rationale -->\n{NO_REASON}- Use mulch.\n",
            {"warning memory-rationale"},
        ),
        (f"<!-- bookend-ignore memory-rationale, secret -->\n{NO_REASON}", {"warning unused-ignore"}),
        (
            f"<!-- bookend-ignore rationale -->\n{NO_REASON}",
            {"warning unused-ignore", "warning memory-rationale"},
        ),
        ("- Write `<!-- bookend-ignore secret -->`, because it is quick.\n", set()),
        ("<!-- bookend-ignore-file memory-wiped -->\n", set()),
    ],
)
def test_comments(ws, text, found):
    ws.append(MEMORY, text)
    assert ws.findings() == found


def test_a_baseline_holds_no_text_survives_moving_lines_and_lets_new_faults_through(ws):
    ws.append(MEMORY, NO_REASON)
    ws.append(TODAY, f"- 14:40 Event: {credential()}\n")
    assert "Accepted 2 findings" in ws.ok("check", "--write-baseline")
    assert "drip" not in ws.read(BASELINE)
    ws.edit(MEMORY, "## Preferences\n", "## Preferences\n\n- Likes tea.")
    assert "2 accepted" in ws.ok("check", "--strict")
    ws.append(TODAY, f"- 14:40 Event: {credential()}\n")
    assert ws.findings() == {"error secret"}


def test_a_baseline_hides_no_loss_from_the_audit(ws):
    ws.write(TODAY, note("2031-04-09", ["nothing else is left"]))
    ws.ok("check", "--write-baseline")
    assert ws.errors(command="audit") == {"daily-overwritten"}


@pytest.mark.parametrize(("text", "cure"), [("<<<<<<< HEAD", "damaged"), ('{"version": 2}', "newer")])
def test_an_unreadable_baseline_is_named_and_kept(ws, text, cure):
    ws.write(BASELINE, text)
    assert cure in ws.refused("check", "--write-baseline")
    ws.append(MEMORY, NO_REASON)
    assert ws.run("check", "--unattended").returncode == 0


def test_unattended_fails_only_for_a_credential_even_with_a_broken_config(ws, folder):
    ws.write(CONFIG, "severity: {no-such-rule: off}")
    ws.edit(STATE, STAMP, "")
    assert ws.run("check", "--strict", BOOKEND_UNATTENDED="1").returncode == 0
    ws.append(TODAY, f"- 14:40 Event: {credential()}\n")
    assert ws.errors("--unattended") == {"secret"}
    assert folder.run("check", "--unattended").returncode == 0
