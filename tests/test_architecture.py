"""Imports point down, each dangerous thing has one place, and quick commands import little."""

import ast
import re
from fnmatch import fnmatchcase
from functools import cache

import pytest

from bookend_lint.lint.rules import all_rules
from tests.support.sandbox import REPOSITORY, TODAY

FRONT_ENDS = ["__main__", "cli", "mcp", "usage", "__init__", "api", "commands", "hooks", "report"]
SUBJECTS = [
    *("view", "night", "setup", "briefing", "day", "merge", "curate", "writing", "search", "lint", "losses"),
    *("schedule", "facts", "history", "workspace", "markdown", "turns"),
]
LAYERS = [*FRONT_ENDS, *SUBJECTS, "hosts", "text", "core"]
PACKAGE = REPOSITORY / "bookend_lint"
SOURCES = {file.relative_to(PACKAGE).as_posix(): file.read_text("utf-8") for file in PACKAGE.rglob("*.py")}

# Each job, the names by which Python code does it, and the only files that may use them.
# A name that starts with a dot is a method or an attribute of any object.
ONE_PLACE = {
    "open a file": (
        "open io.open io.FileIO codecs.open os.open os.fdopen os.write .read_bytes .read_text",
        # The others open /dev/null, the lock file and the installed package's metadata.
        "core/files.py cli.py core/lock.py setup/origin.py",
    ),
    "change a file": (
        ".write_text .write_bytes os.replace os.rename os.truncate os.ftruncate shutil.move",
        "core/files.py night/settings_guard.py",
    ),
    "delete a file": (".unlink .rmdir os.remove shutil.rmtree", "core/files.py core/store.py"),
    "lock": ("fcntl msvcrt filelock os.lockf", "core/lock.py"),
    "read the clock": (
        "time.time time.localtime time.gmtime datetime.*.now datetime.*.utcnow datetime.*.today",
        "core/clock.py",
    ),
    "tell whether a file changed": (
        ".st_mtime* .st_ctime* time.time_ns zlib.crc32 binascii.crc32",
        "core/versions.py",
    ),
    "start a program": (
        "subprocess.run subprocess.Popen subprocess.*call subprocess.*output os.system os.popen os.*spawn*",
        "core/git.py night/process.py setup/commit_hook.py setup/programs.py view/page.py",
    ),
    "fork": ("os.fork os.forkpty", ""),
    "parse YAML": ("yaml ruamel", "workspace/config_file.py setup/*"),
    "speak MCP": ("mcp mcp_types", "mcp/server.py"),
    "parse Markdown": ("markdown_it", "markdown/parser.py"),
    "print": ("print pprint sys.stdout.write sys.stderr.write sys.stdout.buffer", "cli.py commands/*"),
}


@cache
def imports(source):
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            found += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            found += [f"{node.module}.{alias.name}" for alias in node.names]
    return found


@cache
def names_used(source):
    """The full name of everything that the code refers to, however it was imported. Types do not count."""
    tree = ast.parse(source)
    imported = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imported |= {alias.asname: alias.name for alias in node.names if alias.asname}
        elif isinstance(node, ast.ImportFrom):
            imported |= {alias.asname or alias.name: f"{node.module}.{alias.name}" for alias in node.names}
        elif isinstance(node, ast.arg | ast.AnnAssign):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None

    def full_name(node):
        if isinstance(node, ast.Attribute):
            return f"{full_name(node.value)}.{node.attr}"
        if isinstance(node, ast.Name):
            return imported.get(node.id, node.id)
        return "?"

    names = {name.partition(".")[0] for name in imports(source)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
            names.add(full_name(node))
        if isinstance(node, ast.Attribute):
            names.add(f".{node.attr}")
        if isinstance(node, ast.Call) and is_path_open(node):
            names.add("open")
    return names


def is_path_open(call):
    """`Path.open` takes a mode, or nothing. `Editor.open` takes a path."""
    if not isinstance(call.func, ast.Attribute) or call.func.attr != "open":
        return False
    return all(isinstance(argument, ast.Constant) for argument in call.args)


@cache
def matches(name, patterns):
    return any(fnmatchcase(name, pattern) for pattern in patterns.split())


def twins(path, source):
    """The jobs that a file does although they belong elsewhere."""
    used = names_used(source)
    found = []
    for job, (names, places) in ONE_PLACE.items():
        if not matches(path, places) and any(matches(name, names) for name in used):
            found.append(job)
    return found


def layer(path):
    return re.split(r"[/.]", path.removeprefix("bookend_lint."))[0]


def own_imports(*folders):
    """Each import of our own code in the files of these folders, with the file."""
    for path, source in SOURCES.items():
        for name in imports(source):
            is_ours = name.startswith("bookend_lint.") and name != "bookend_lint.__version__"
            if is_ours and layer(path) in folders:
                yield path, name


def test_imports_point_down():
    for path, name in own_imports(*LAYERS):
        if (path, layer(name)) == ("commands/mcp.py", "mcp"):
            continue  # it starts the server, which runs the other commands
        assert LAYERS.index(layer(name)) >= LAYERS.index(layer(path)), f"{path} imports {name}"


def reaches_past_the_exports(path, source):
    """What a file imports from another subject, and that subject's `__init__.py` does not."""
    found = []
    for name in imports(source):
        subject = layer(name)
        if name.startswith("bookend_lint.markdown.formats."):
            continue  # a format is a plug-in, so that adding one changes no other file
        if name.startswith("bookend_lint.") and subject in SUBJECTS and subject != layer(path):
            exports = [full.rpartition(".")[2] for full in imports(SOURCES[f"{subject}/__init__.py"])]
            if name.split(".", 2)[2:] not in [[], *([export] for export in exports)]:
                found.append(name)
    return found


def test_a_subject_is_used_only_through_its_exports():
    for path, source in SOURCES.items():
        assert reaches_past_the_exports(path, source) == [], path


@pytest.mark.parametrize(
    "code",
    [
        "from bookend_lint.losses.find import find_losses",
        "from bookend_lint.losses import weave",
        "import bookend_lint.losses.weave",
    ],
)
def test_a_planted_import_of_a_subjects_own_file_is_caught(code):
    assert reaches_past_the_exports("day/note.py", code)
    assert not reaches_past_the_exports("losses/restore.py", code)


def test_a_subject_exports_only_what_others_use():
    scripts = [file.read_text("utf-8") for file in (REPOSITORY / "scripts").glob("*.py")]
    for subject in SUBJECTS:
        others = [*scripts, *(source for path, source in SOURCES.items() if layer(path) != subject)]
        used = {name for source in others for name in [*imports(source), *names_used(source)]}
        for name in imports(SOURCES[f"{subject}/__init__.py"]):
            assert f"bookend_lint.{subject}.{name.rpartition('.')[2]}" in used


def test_hosts_import_only_the_core():
    assert {layer(name) for _, name in own_imports("hosts")} == {"hosts", "core"}


def test_no_command_imports_another():
    for path, name in own_imports("commands"):
        assert not re.match(r"bookend_lint\.commands\.[a-z]", name), f"{path} imports {name}"


def test_the_engine_names_no_rule():
    families = {rule.family for rule in all_rules().values()}
    for path, name in own_imports("lint"):
        if not path.startswith("lint/rules/"):
            assert not any(name.startswith(f"bookend_lint.lint.rules.{family}.") for family in families), path
    for path, source in SOURCES.items():
        if layer(path) == "lint" and not path.startswith("lint/rules/"):
            constants = {node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)}
            assert constants.isdisjoint({*all_rules(), *families}), path


def test_memory_is_changed_only_through_the_editor():
    writers = "*.files.replace *.files.append *.files.rename"
    for path, source in SOURCES.items():
        # The merge driver writes only the temporary file that git hands it. Putting back the files that
        # git took makes only missing ones, and must not give their lines today's date.
        allowed = "core/* workspace/* setup/* night/settings_guard.py merge/driver.py losses/own_files.py"
        if not matches(path, f"{allowed} commands/check.py view/page.py"):  # a CI job's summary, and the page
            assert not [name for name in names_used(source) if matches(name, writers)], path


def test_each_dangerous_thing_has_one_place():
    found = [(path, job) for path, source in SOURCES.items() for job in twins(path, source)]
    assert found == []
    for _, places in ONE_PLACE.values():
        for place in places.split():
            assert any(matches(path, place) for path in SOURCES), f"{place} is gone"
    assert [path for path, source in SOURCES.items() if re.search(r'\[\s*"git",', source)] == ["core/git.py"]


@pytest.mark.parametrize(
    ("code", "job"),
    [
        ("import os; os.open(name, os.O_RDONLY)", "open a file"),
        ("with open(name, 'w') as stream: pass", "open a file"),
        ("(root / name).open('wb')", "open a file"),
        ("from os import write as put; put(3, data)", "open a file"),
        ("list(map(Path.read_bytes, found))", "open a file"),
        ("import os as system; system.replace(draft, file)", "change a file"),
        ("(root / name).unlink()", "delete a file"),
        ("def lock():\n    from fcntl import flock", "lock"),
        ("import time; now = time.time()", "read the clock"),
        ("from datetime import datetime; datetime.now()", "read the clock"),
        ("import datetime as dt; dt.date.today()", "read the clock"),
        ("mark = file.stat().st_mtime_ns", "tell whether a file changed"),
        ("from subprocess import check_output; check_output(command)", "start a program"),
        ("import os; os.fork()", "fork"),
        ("import yaml", "parse YAML"),
        ("import sys; sys.stdout.write(text)", "print"),
    ],
)
def test_a_planted_twin_is_caught(code, job):
    assert twins("hooks/hook.py", SOURCES["hooks/hook.py"] + code) == [job]


@pytest.mark.parametrize(
    "command", [["check"], ["check", "--staged"], ["brief"], ["checkpoint", "rain"], ["note", "rain"]]
)
def test_plain_files_need_no_heavy_library(ws, command):
    ws.append(TODAY, "- 14:40 Event: sun\n")
    ws.git("add", "-A")
    ws.ok("status")  # caches the settings
    done = ws.spawn("bookend", *command, PYTHONPROFILEIMPORTTIME="1")
    loaded = set(re.findall(r"\| +(\w+)", done.stderr))
    assert (done.returncode, "bookend_lint" in loaded) == (0, True)
    assert not loaded & {"markdown_it", "copier", "rich", "yaml", "mcp", "pydantic", "inspect"}
