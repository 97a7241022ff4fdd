"""Every layout under real pre-commit, and under the workflow's own script in a fresh clone."""

import pytest
import yaml

from bookend_lint.setup.origin import Origin
from bookend_lint.setup.template import render
from bookend_lint.workspace.presets import all_presets
from tests.layouts.samples import BY_PRESET, lay_out
from tests.support.sandbox import EVENTS, MEMORY, MEMORY_TEXT, REPOSITORY, Sandbox, credential, note
from tests.support.template import HOOK_CONFIG, WORKFLOW, head

pytestmark = pytest.mark.slow
LAYOUTS = {
    **BY_PRESET,
    "openclaw": {MEMORY: MEMORY_TEXT, "memory/2031-04-08.md": note("2031-04-08", EVENTS)},
    "marvin": {MEMORY: MEMORY_TEXT, "sessions/2031-04-08.md": note("2031-04-08", EVENTS)},
}


@pytest.fixture(scope="module")
def script():
    rendering = render(Origin(REPOSITORY), {"repo_url": "https://example.org/bookend"}, {}, ask=False)
    return yaml.safe_load(rendering.files[WORKFLOW])["jobs"]["memory"]["steps"][-1]["run"]


def install_hook(repo, *arguments):
    """The published hook, but with the Bookend on PATH: test_story.py lets pre-commit install one."""
    hook = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_bytes())[0]
    hook |= {"language": "system", "args": list(arguments)}
    repo.write(HOOK_CONFIG, yaml.safe_dump({"repos": [{"repo": "local", "hooks": [hook]}]}))
    cache = {"PRE_COMMIT_HOME": str(repo.root.parent / "pre-commit")}
    assert repo.spawn("pre-commit", "install", **cache).returncode == 0

    def commit():
        repo.git("add", "-A")
        return repo.spawn("git", "commit", "-m", "Save", **cache)

    return commit


def push(repo, script, base):
    clone = Sandbox(repo.root.parent / head(repo))
    clone.git("clone", "-q", repo.root, ".")
    event = {"BASE": base, "HEAD": head(repo), "DEFAULT_BRANCH": "main", "GITHUB_EVENT_NAME": "push"}
    return clone.spawn("bash", "-e", "-c", script, WORKSPACE="./", **event)


def last_file(preset):
    return list(LAYOUTS[preset])[-1]


def test_no_layout_is_left_out():
    assert {*LAYOUTS, "bookend"} == set(all_presets())


@pytest.mark.parametrize("preset", LAYOUTS)
def test_a_sound_memory_passes_and_a_credential_fails_with_no_config(repo, script, preset):
    commit = install_hook(lay_out(repo, LAYOUTS[preset]))
    passed = commit()
    assert (passed.returncode, f"preset {preset}" in passed.stderr) == (0, True), passed.stderr
    base = head(repo)
    pushed = push(repo, script, "0" * 40)
    assert (pushed.returncode, "::error" in pushed.stdout) == (0, False), pushed.stderr

    repo.append(last_file(preset), f"\n- The token is {credential()}\n")
    refused = commit()
    assert (refused.returncode, "error secret" in refused.stderr) == (1, True), refused.stderr
    repo.commit()
    failed = push(repo, script, base)
    assert (failed.returncode, f"::error file={last_file(preset)}" in failed.stdout) == (1, True)


def test_with_recursive_both_name_a_loss_or_a_credential_in_each_of_several_agents(repo, script):
    for preset, files in LAYOUTS.items():
        lay_out(repo, {f"agents/{preset}/{path}": text for path, text in files.items()})
    commit = install_hook(repo, "--recursive")
    passed = commit()
    assert passed.returncode == 0, passed.stderr
    base = head(repo)

    spoilt = [f"agents/{preset}/{last_file(preset)}" for preset in LAYOUTS]
    for preset, path in zip(LAYOUTS, spoilt, strict=True):
        if preset in ("memory-bank", "nanobot", "openclaw", "marvin"):
            repo.write(path, "Nothing happened.\n")
        else:
            repo.append(path, f"\n- The token is {credential()}\n")
    refused = commit()
    repo.commit()
    failed = push(repo, script.replace("bookend check", "bookend check --recursive"), base)
    assert (refused.returncode, failed.returncode) == (1, 1)
    assert [path for path in spoilt if f"{path}:" not in refused.stderr] == []
    assert [path for path in spoilt if f"::error file={path}" not in failed.stdout] == []
