"""Imports point down, each dangerous thing has one place, and quick commands import little."""

import ast
import re

import pytest

from tests.support.sandbox import REPOSITORY, TODAY

LAYERS = [
    "__main__",
    "cli",
    "usage",
    "__init__",
    "api",
    "commands",
    "hosts",
    "report",
    "scaffold",
    "routines",
]
LAYERS += ["engine", "rules", "workspace", "text", "core"]
PACKAGE = REPOSITORY / "bookend_lint"
SOURCES = {file.relative_to(PACKAGE).as_posix(): file.read_text() for file in PACKAGE.rglob("*.py")}


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def files_with(pattern):
    return {path for path, source in SOURCES.items() if re.search(pattern, source)}


def test_imports_point_down():
    upward = [
        (path, name)
        for path, source in SOURCES.items()
        for name in imports(source)
        if name.startswith("bookend_lint.") and name != "bookend_lint.__version__"
        if LAYERS.index(name.split(".")[1]) < LAYERS.index(re.split(r"[/.]", path)[0])
    ]
    assert upward == []


def test_each_dangerous_thing_has_one_place():
    assert files_with(r"import markdown_it|from markdown_it") == {"workspace/markdown.py"}
    assert files_with(r'\[\s*"git",') == {"workspace/git.py"}
    assert files_with(r"\.write_text\(|\.write_bytes\(|O_APPEND|os\.replace\(") == {"core/files.py"}
    assert files_with(r"datetime\.now\(|date\.today\(") == {"core/clock.py"}


def test_only_commands_print():
    assert {path for path in files_with(r"(?m)^\s*print\(") if not path.startswith("commands/")} == {"cli.py"}


@pytest.mark.parametrize(
    "command", [["check"], ["check", "--staged"], ["brief"], ["checkpoint", "rain"], ["note", "rain"]]
)
def test_plain_files_need_no_heavy_library(ws, command):
    ws.append(TODAY, "- 14:40 Event: sun\n")
    ws.git("add", "-A")
    done = ws.spawn("bookend", *command, PYTHONPROFILEIMPORTTIME="1")
    loaded = set(re.findall(r"\| +(\w+)", done.stderr))
    assert (done.returncode, "bookend_lint" in loaded) == (0, True)
    assert not loaded & {"markdown_it", "copier", "rich", "yaml"}
