"""The workflow's own script, on a branch that has dropped a commit of notes."""

import pytest

from tests.support.sandbox import TODAY, bullets
from tests.support.template import WORKFLOW, head, load

pytestmark = pytest.mark.slow


def test_a_forced_push_fails_and_a_pull_request_behind_its_base_does_not(ws):
    ws.append(TODAY, bullets(10))
    base = ws.commit()
    ws.git("reset", "-q", "--hard", "HEAD~1")
    ws.ok("init", "--hook", "none")
    ws.commit()
    script = load(ws, WORKFLOW)["jobs"]["memory"]["steps"][-1]["run"]

    def run(event):
        env = {"BASE": base, "HEAD": head(ws), "WORKSPACE": "./", "GITHUB_EVENT_NAME": event}
        return ws.spawn("bash", "-e", "-c", script, **env)

    assert run("pull_request").returncode == 0
    pushed = run("push")
    assert (pushed.returncode, TODAY in pushed.stdout) == (1, True)


def test_the_weekly_run_judges_an_idle_workspace_by_the_clock(ws, tmp_path):
    ws.ok("init", "--hook", "none")
    ws.ok("checkpoint", "--task", "File the return by 20 April")
    ws.commit()
    ws.now = "2031-06-02T08:00:00+02:00"
    workflow, summary = load(ws, WORKFLOW), tmp_path / "summary"
    assert workflow[True]["schedule"]  # YAML reads `on` as true
    env = {"WORKSPACE": "./", "GITHUB_EVENT_NAME": "schedule", "GITHUB_STEP_SUMMARY": str(summary)}
    assert ws.spawn("bash", "-e", "-c", workflow["jobs"]["memory"]["steps"][-1]["run"], **env).returncode == 0
    assert all(words in summary.read_text() for words in ("was due on 2031-04-20", "53 days old"))
