"""Build the MCP server as a bundle that Claude Desktop installs: scripts/build_bundle.py [FILE]

The app reads the bundle's pyproject.toml, and fetches Python and the libraries itself.
"""

import asyncio
import json
import runpy
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from bookend_lint import __version__
from bookend_lint.mcp.server import Server

REPOSITORY = Path(__file__).resolve().parents[1]
SERVER = """\
import sys

from bookend_lint.cli import main

sys.exit(main(["mcp", "-C", sys.argv[1]]))
"""


def manifest() -> dict[str, object]:
    tools = asyncio.run(Server(".").list_tools())
    return {
        "manifest_version": "0.4",
        "name": "bookend",
        "display_name": "Bookend",
        "version": __version__,
        "description": "A memory for Claude, in plain Markdown files on your computer.",
        "author": {"name": "Bookend contributors"},
        "license": "MIT",
        "server": {
            "type": "uv",
            "entry_point": "server.py",
            "mcp_config": {
                "command": "uv",
                "args": ["run", "--directory", "${__dirname}", "server.py", "${user_config.workspace}"],
            },
        },
        "user_config": {
            "workspace": {
                "type": "directory",
                "title": "Workspace",
                "description": "A folder that `bookend init` has set up, or any that has a MEMORY.md.",
                "required": True,
            }
        },
        "tools": [{"name": tool.name, "description": tool.description} for tool in tools],
    }


def pyproject() -> str:
    """It lists what the launcher would install for `bookend mcp`."""
    requirements = runpy.run_path(str(REPOSITORY / "bin/bookend"))["needed_for"](["mcp"])
    return (
        "[project]\n"
        'name = "bookend-bundle"\n'
        f'version = "{__version__}"\n'
        'requires-python = ">=3.10"\n'
        f"dependencies = {json.dumps(requirements, indent=2)}\n"
    )


def build(bundle: Path) -> None:
    bundle.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(bundle, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr("manifest.json", json.dumps(manifest(), indent=2))
        archive.writestr("pyproject.toml", pyproject())
        archive.writestr("server.py", SERVER)
        archive.write(REPOSITORY / "LICENSE", "LICENSE")
        for file in sorted((REPOSITORY / "bookend_lint").rglob("*")):
            if file.is_file() and "__pycache__" not in file.parts:
                archive.write(file, file.relative_to(REPOSITORY))


if __name__ == "__main__":
    destination = Path(sys.argv[1]) if len(sys.argv) > 1 else REPOSITORY / "dist/bookend.mcpb"
    build(destination)
    print(destination)
