"""A workspace's whole life, with real Copier, git and pre-commit, and the workflow's own commands."""

from datetime import datetime, timedelta, timezone

import pytest
import yaml

from tests.support.programs import new_environment
from tests.support.sandbox import EVENTS, REPOSITORY, STATE, Sandbox, note
from tests.support.template import HOOK_CONFIG, WORKFLOW, copy, head, load

pytestmark = pytest.mark.slow
pytest_plugins = "tests.support.template"

NO_COMMIT = "0" * 40


def succeed(done):
    assert done.returncode == 0, done.stdout + done.stderr


def commit(workspace, **env):
    workspace.git("add", "-A")
    return workspace.spawn("git", "commit", "-m", "Save", **env)


def checkpoint(workspace, event):
    """By hand, as an assistant that has nothing but files does it."""
    now = datetime.fromisoformat(workspace.now)
    stamp = next(line for line in workspace.read(STATE).splitlines() if "Last updated" in line)
    workspace.edit(STATE, stamp, f"> Last updated: {now:%Y-%m-%d %H:%M} +00:00")
    workspace.edit(STATE, "## Recent Context\n\n", f"## Recent Context\n\n- {event}\n")
    workspace.write(f"memory/{now.date()}.md", note(now.date(), EVENTS))
    return f"memory/{now.date()}.md"


class Runner:
    """Does as GitHub does with the workflow: a fresh clone, then each `run` step with the event's values."""

    def __init__(self, folder):
        self.folder, self.env = folder, new_environment(folder / "python")

    def run(self, workspace, before, *, install=False, **overrides):
        job = load(workspace, WORKFLOW)["jobs"]["memory"]
        clone = Sandbox(self.folder / f"{before}-{head(workspace)}")
        clone.git("clone", "-q", workspace.root, ".")
        event = {"BASE": before, "HEAD": head(workspace), "DEFAULT_BRANCH": "main", "BOOKEND_NOW": ""}
        env = self.env | job["env"] | event | overrides
        for script in [step["run"] for step in job["steps"] if "run" in step][0 if install else 1 :]:
            if (done := clone.spawn("bash", "-e", "-c", script, **env)).returncode:
                break
        return done


def test_copy_commit_go_stale_be_refused_checkpoint_commit_and_pass_ci(release, folder, tmp_path):
    cache = {"PRE_COMMIT_HOME": str(tmp_path / "pre-commit")}
    succeed(folder.spawn("copier", "copy", "--defaults", release.root, "."))
    start = datetime.now(timezone.utc)
    folder.now = start.isoformat(timespec="seconds")
    succeed(folder.start_git().spawn("pre-commit", "install", **cache))
    succeed(commit(folder, **cache))
    first = head(folder)

    folder.now = (start + timedelta(hours=30)).isoformat(timespec="seconds")
    folder.write("plan.txt", "Move the seedlings.\n")
    refused = commit(folder, **cache)
    assert refused.returncode == 1
    assert "checkpoint-stale" in refused.stderr

    today = checkpoint(folder, "The seedlings move next.")
    succeed(commit(folder, **cache))

    runner = Runner(tmp_path / "runner")
    succeed(runner.run(folder, NO_COMMIT, install=True))
    assert (tmp_path / "runner/python/bin/bookend").exists()
    succeed(runner.run(folder, first))

    # On a new branch, an overwrite slips past the hook, and a later commit hides it from the tip.
    folder.git("switch", "-q", "-c", "side")
    folder.write(today, note(today[7:17], ["nothing else happened"]))
    folder.commit()
    folder.write("plan.txt", "Moved.\n")
    folder.commit()
    failed = runner.run(folder, NO_COMMIT)
    assert failed.returncode == 1
    assert f"::error file={today}" in failed.stdout
    assert "daily-overwritten" in failed.stdout

    # The hooks for one family share the environment that pre-commit has just built.
    hooks = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_bytes())
    folder.append(HOOK_CONFIG, "".join(f"      - id: {hook['id']}\n" for hook in hooks[1:]))
    folder.edit(STATE, "## Notes", "## Odds and ends")
    lines = folder.spawn("pre-commit", "run", "--all-files", **cache).stdout.splitlines()
    verdicts = {line.partition("..")[0]: line[-6:] for line in lines if line.endswith(("Passed", "Failed"))}
    assert verdicts == {
        hook["name"]: "Failed" if hook["id"] in ("bookend", "bookend-state") else "Passed" for hook in hooks
    }


@pytest.mark.parametrize("source", ["", "git+file:///no/such/bookend@main"])
def test_a_runner_that_cannot_reach_bookend_says_what_to_set(release, repo, tmp_path, source):
    copy(release, repo).commit()
    failed = Runner(tmp_path / "runner").run(repo, NO_COMMIT, install=True, BOOKEND_SOURCE=source)
    assert failed.returncode == 1
    assert "::error::" in failed.stdout
    assert "repo_url=URL" in failed.stdout
