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
