"""A submodule belongs to its superproject's workspace. Any other repository inside it does not."""

import pytest

from tests.faults.commands import hook_input
from tests.support.sandbox import TODAY, YESTERDAY, Sandbox, note


def add_submodule(superproject, upstream, path):
    superproject.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", upstream.root, path)
    superproject.commit()
    return Sandbox(superproject.root / path)


@pytest.fixture
def upstream(repo):
    repo.write("src/pump.c", "int speed;\n")
    repo.commit()
    return repo


def test_commands_and_hooks_find_the_workspace_from_a_nested_submodule(ws, upstream):
    firmware = add_submodule(ws, upstream, "vendor/the firmware")
    driver = add_submodule(firmware, upstream, "driver")
    Sandbox(driver.root / "src").ok("note", "the driver builds again")
    assert "the driver builds again" in ws.read(TODAY)
    assert "Greenhouse sensors" in driver.ok("hook", "claude", stdin=hook_input(driver, "SessionStart"))
    assert driver.git("status", "--porcelain") == ""


def test_a_clone_that_is_not_a_submodule_stays_apart(ws, upstream):
    add_submodule(ws, upstream, "firmware")
    ws.git("clone", "-q", upstream.root, "borrowed")
    assert "no workspace" in Sandbox(ws.root / "borrowed").refused("brief")


def test_a_submodule_with_a_workspace_of_its_own_keeps_it_and_its_journal(ws, upstream):
    inner = add_submodule(ws, upstream.furnish(), "helper")
    inner.ok("note", "the inner one was oiled")
    assert "oiled" not in ws.read(TODAY)
    assert not (ws.root / ".git/bookend").exists()
    inner.write(TODAY, note("2031-04-09", ["a summary"]))
    inner.ok("restore")
    assert "the inner one was oiled" in inner.read(TODAY)


def test_a_commit_in_a_submodule_does_not_pass_its_index_off_as_the_workspaces(ws, upstream):
    firmware = add_submodule(ws, upstream, "firmware")
    index = firmware.git("rev-parse", "--absolute-git-dir") + "/index"
    assert firmware.errors("--staged", GIT_INDEX_FILE=index) == set()
    ws.git("rm", "-q", YESTERDAY)
    assert firmware.errors("--staged", GIT_INDEX_FILE=index) == {"daily-deleted"}
