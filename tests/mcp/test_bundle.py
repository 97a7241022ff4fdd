"""The bundle for Claude Desktop."""

import json
import shutil
import sys

import pytest

from tests.support.mcp import connect_to_program
from tests.support.programs import require
from tests.support.sandbox import MEMORY, REPOSITORY, Sandbox

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = Sandbox(tmp_path_factory.mktemp("bundle"))
    built = folder.spawn(sys.executable, REPOSITORY / "scripts/build_bundle.py", "bookend.mcpb")
    assert built.returncode == 0, built.stderr
    shutil.unpack_archive(folder.root / "bookend.mcpb", folder.root, "zip")
    return folder


def test_the_real_validator_accepts_it(unpacked):
    done = unpacked.spawn(require("mcpb"), "validate", "manifest.json")
    assert done.returncode == 0, done.stdout + done.stderr


def test_it_serves_its_tools_in_a_folder_that_has_only_a_memory_file(unpacked, folder):
    manifest = json.loads(unpacked.read("manifest.json"))
    assert '"mcp>=' in unpacked.read("pyproject.toml")
    folder.write(MEMORY, "")
    arguments = [manifest["server"]["entry_point"], str(folder.root)]
    with connect_to_program(folder, sys.executable, arguments, unpacked.root) as server:
        assert list(server.tools()) == [tool["name"] for tool in manifest["tools"]]
        server.ok("remember", text="Keeps bees.")
        server.ok("checkpoint", summary="counted the hives", task=["Order frames"])
        briefing = server.ok("brief")
    assert "Keeps bees." in briefing
    assert "Order frames" in briefing
