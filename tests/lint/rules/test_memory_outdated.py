import pytest

from tests.support.sandbox import MEMORY, STATE, TODAY, YESTERDAY

OLD, NEW = "The pump runs on mains power", "The pump runs on the solar battery"
REPLACEMENT = f"- 14:40 Decision: {NEW} (replaces: {OLD})\n"


def outdated(ws, *arguments):
    findings = ws.report(*arguments)["findings"]
    return [finding for finding in findings if finding["rule"] == "memory-outdated"]


@pytest.mark.parametrize("path", [MEMORY, STATE, "memory/pump.md"])
def test_a_file_that_still_holds_a_replaced_entry_gets_one_warning(ws, path):
    ws.write("memory/pump.md", "# Pump\n\n")
    ws.append(path, f"- {OLD}.\n  - through the east socket\n")
    ws.commit()
    ws.append(TODAY, REPLACEMENT)
    ws.git("add", "-A")
    [finding] = outdated(ws)
    assert (finding["path"], finding["severity"]) == (path, "warning")
    assert f'replaced by "{NEW}" at {TODAY}:9' in finding["message"]
    assert outdated(ws, "--staged") == [finding]


@pytest.mark.parametrize("path", [YESTERDAY, "memory/reports/2031-04-01.md", "memory/forgotten.md"])
def test_a_record_of_the_past_may_keep_it(ws, path):
    ws.write(path, f"- {OLD}\n")
    ws.append(TODAY, REPLACEMENT)
    assert outdated(ws) == []


def test_going_back_to_the_old_decision_makes_it_current_again(ws):
    ws.append(MEMORY, f"- {OLD}\n")
    ws.append(YESTERDAY, REPLACEMENT)
    assert len(outdated(ws)) == 1
    ws.append(TODAY, f"- 14:41 Decision: {OLD} (replaces: {NEW})\n")
    assert outdated(ws) == []


def test_a_task_that_was_closed_may_come_again(ws):
    ws.append(YESTERDAY, "- 14:40 Event: done (closes: Order spare probes)\n")
    ws.append(TODAY, REPLACEMENT)
    assert outdated(ws) == []
