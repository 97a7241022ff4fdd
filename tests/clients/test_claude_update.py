"""Updating the plugin in the real Claude Code."""

import json
import shutil

from bookend_lint import __version__
from tests.clients.conftest import BRIEFING
from tests.clients.test_claude import ASK, CLAUDE, bare, shell  # noqa: F401
from tests.support.sandbox import Sandbox

VERSIONED = (".claude-plugin/plugin.json", "bookend_lint/__init__.py")


def test_an_update_arrives_and_the_workspace_outlives_the_old_copy(bare, release, tmp_path):  # noqa: F811
    origin = Sandbox(shutil.copytree(release.root, tmp_path / "origin"))
    for path in VERSIONED:
        origin.edit(path, __version__, "0.0.1")
    origin.commit()
    listing = json.loads(release.read(".claude-plugin/marketplace.json"))
    listing["plugins"][0]["source"] = {"source": "url", "url": origin.root.as_uri()}
    Sandbox(tmp_path / "market").write(".claude-plugin/marketplace.json", json.dumps(listing))
    bare.run(CLAUDE, "plugin", "marketplace", "add", tmp_path / "market")
    bare.run(CLAUDE, "plugin", "install", "bookend")
    bare.run(CLAUDE, "-p", "/setup", script=[shell("bookend init --host claude")])
    assert not list(bare.ws.root.glob(".github/workflows/*"))
    (old_copy,) = bare.home.glob(".claude/plugins/cache/bookend/bookend/*")

    origin.git("revert", "--no-edit", "HEAD")
    bare.run(CLAUDE, "plugin", "update", "bookend@bookend")
    shutil.rmtree(old_copy)
    first, second = bare.run(*ASK, "hello", "--allowedTools", "Bash", script=[shell("bookend --version")])
    assert BRIEFING in first
    assert "ask who they are" in first
    assert f"bookend {__version__}" in second

    bare.run("git", "add", "-A")
    bare.run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "Start")
    assert "No findings" in bare.done.stderr
