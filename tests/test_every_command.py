"""Promises that hold for every command, in every format."""

import json
import re
import shlex

import pytest

from bookend_lint.mcp.tools import TOOLS
from bookend_lint.usage import command_names
from tests.faults.commands import BACKLOG, hook_input
from tests.support.mcp import connect
from tests.support.sandbox import CONFIG, MEMORY, STATE, TODAY, YESTERDAY, bullets, credential, note

ARCHIVE, TOPIC, BUILDS = "memory/forgotten.md", "memory/valves.md", "memory/nightly-builds.md"
CALLS = """\
check
check --diff
check --staged
check --range HEAD~2..HEAD
audit
status
brief
brief --shared
export
view --output page.html
explain secret
recall rotate
log rotate
restore --dry-run
restore --all --dry-run MEMORY.md
nightly list
nightly run --dry-run
nightly schedule
note "rotate the key now, instead"
note --kind decision "rotate weekly" --replaces "rotate monthly"
note --date yesterday "the boiler was serviced"
checkpoint --close nothing
checkpoint --update "Rotate: done" --postpone "rotate it: 2031-05-01" --answer "rotate when: never"
checkpoint "rotated" --close Rotate --done "rotate it"
correct "rotate daily" "rotate hourly"
remember "rotate the seals"
remember "rotate nothing" --replaces "rotate twice"
remember --move "rotate often" --topic valves
remember --reviewed
forget "rotate the seals"
undo --dry-run
undo
forget rotate
forget "rotate rarely"
forget --erase --dry-run "rotate never"
forget --erase "rotate never"
nightly add "rotate the crops"
nightly run
wrap
check --fix
restore
restore --dismiss memory
check --write-baseline
import --dry-run other
import other
init --defaults --hook none
"""
TOOL_CALLS = [
    ("check", {}),
    ("brief", {}),
    ("recall", {"query": "rotate"}),
    ("log", {"words": "rotate"}),
    ("restore", {"dry_run": True}),
    ("note", {"text": "rotate weekly", "kind": "decision", "replaces": "rotate monthly"}),
    ("checkpoint", {"close": ["nothing"]}),
    ("checkpoint", {"summary": "rotated", "close": ["Rotate"], "done": ["rotate it"]}),
    ("correct", {"old": "rotate daily", "new": "rotate hourly"}),
    ("remember", {"text": "rotate nothing", "replaces": "rotate twice"}),
    ("remember", {"move": "rotate often", "topic": "valves"}),
    ("forget", {"text": "rotate"}),
    ("forget", {"text": "rotate rarely"}),
    ("undo", {}),
    ("forget", {"text": "rotate rarely"}),
    ("erase", {"text": "rotate never"}),
    ("wrap", {}),
    ("fix", {}),
    ("restore", {}),
    ("dismiss", {"paths": ["memory"]}),
]
WITHOUT_FORMAT = ("init",)
NOT_FOR_PEOPLE = {"hook", "mcp", "merge"}  # the first two are tried below; tests/merge has the merge driver


def calls(form):
    for line in CALLS.splitlines():
        words = shlex.split(line)
        if words[0] in ("check", "audit") or (form in ("text", "json") and words[0] not in WITHOUT_FORMAT):
            yield [*words, "--format", form]
        elif form == "text":
            yield words


def fill(ws, secret=""):
    """Put entries that the calls name, each ending in `secret`, into every kind of memory file."""
    ws.append(CONFIG, "nightly:\n  command: [sh, -c, 'cat; echo 1 > out.md']\n")
    ws.edit(STATE, "- **Seed", f"- **Rotate {secret}** [SOON]: key {secret}\n- **Seed")
    ws.edit(STATE, "- [ ] Order", f"- [ ] rotate it {secret} by 2031-04-01\n- [ ] Order")
    for how_often in ("daily", "twice", "often", "rarely", "never"):
        ws.append(MEMORY, f"- rotate {how_often} {secret}\n")
    ws.edit(MEMORY, "Patterns That Work", "Patterns That Wrok")
    ws.append(TODAY, f"- 14:00 Decision: rotate monthly {secret}\n- 14:01 Question: rotate when {secret}\n")
    ws.append(YESTERDAY, f"- 14:00 Lesson: rotate early {secret}\n")
    ws.write(TOPIC, f"# Valves {secret}\n\n- rotate left {secret}\n")
    ws.write(ARCHIVE, f"# Old\n\n- 2031-04-01 Forgotten: rotate right {secret}\n")
    ws.write(BACKLOG, f"# Backlog\n\n- [ ] rotate logs {secret}\n")
    ws.write(BUILDS, f"# Builds\n\n## 2031-04-09 Done: rotate {secret}\n\n- rotated {secret}\n")
    ws.write(
        "state/ROUTINES.md",
        "".join(f"## {name}\n- use {secret}\n" for name in ("Morning", "Checkpoint", "Wrap")),
    )
    ws.write("other/memories/MEMORY.md", f"rotate the tyres {secret}\n§\nrotate the stock")
    ws.commit()
    ws.write(YESTERDAY, note("2031-04-08", [f"a summary {secret}"]))


def put_in_conflict(ws, path):
    ours = ws.read(path)
    conflict = f"<<<<<<< HEAD\n{ours}=======\n{re.sub('(?m)^- ', '- their ', ours)}>>>>>>> laptop\n"
    ws.write(path, conflict)
    return conflict


def test_the_calls_cover_every_command():
    assert {line.split()[0] for line in CALLS.splitlines()} == set(command_names()) - NOT_FOR_PEOPLE
    assert {name for name, _ in TOOL_CALLS} == {tool.name for tool in TOOLS}


@pytest.mark.slow
@pytest.mark.parametrize("form", ["text", "json", "sarif", "github"])
def test_no_output_holds_a_credential(ws, form):
    secret = credential()
    fill(ws, secret)
    ws.write(f"memory/{secret}.md", f"- rotate this file {secret}\n")
    outputs = []
    for event in ("UserPromptSubmit", "SessionStart"):
        outputs.append(ws.ok("hook", "claude", stdin=hook_input(ws, event, prompt="rotate early or late?")))
    for words in calls(form):
        done = ws.run(*words)
        outputs.append(done.stdout + done.stderr)
        if done.stdout and form in ("json", "sarif") and "--diff" not in words:
            assert json.loads(done.stdout)["version"]
    assert [output for output in outputs if secret[4:20] in output] == []
    assert sum("[redacted]" in output or "redacted%5D" in output for output in outputs) >= 3


@pytest.mark.slow
@pytest.mark.parametrize("form", ["text", "json"])
def test_no_output_holds_a_password_that_only_its_table_shows(ws, form):
    password = credential("", 12) + "&7"
    table = f"\n| Host | Password |\n|---|---|\n| rotate the pump by 2031-04-10 | {password} |\n"
    fill(ws)
    for path in (STATE, MEMORY, TODAY, TOPIC, ARCHIVE, BACKLOG, BUILDS, "other/memories/MEMORY.md"):
        ws.append(path, table)
    ws.append("state/ROUTINES.md", table)
    ws.write("memory/pumps.md", table)
    ws.commit()
    ws.write("memory/pumps.md", "")
    outputs = [ws.ok("hook", "claude", stdin=hook_input(ws, "SessionStart"))]
    for words in calls(form):
        done = ws.run(*words)
        outputs.append(done.stdout + done.stderr)
    assert [output for output in outputs if password[:12] in output] == []
    assert sum("[redacted]" in output for output in outputs) >= 3


LOOKS_AT_NOTHING = ("audit", "explain", "init", "--dry-run", "--diff", "--range")


@pytest.mark.slow
def test_every_command_keeps_what_it_finds(ws):
    fill(ws)
    seen = []
    for words, line in zip(calls("text"), bullets(100).splitlines(), strict=False):
        ws.write("memory/scraps.md", f"{line}\n")
        ws.run(*words)
        if set(words).isdisjoint(LOOKS_AT_NOTHING):
            seen.append(line)
        if words[0] == "wrap":  # what follows gives up lost text
            break
    ws.ok("restore", "--all", "memory/scraps.md")
    assert [line for line in seen if line not in ws.read("memory/scraps.md")] == []


def test_no_result_of_a_tool_holds_a_credential(ws):
    secret = credential()
    fill(ws, secret)
    mistakes = [(secret, {}), ("note", {secret: "rotate"}), ("note", {"text": [secret]})]
    with connect(ws) as server:
        results = [server.call(name, **arguments) for name, arguments in TOOL_CALLS + mistakes]
    assert [text for _, text in results if secret[4:20] in text] == []
    assert {failed for failed, text in results if "[redacted]" in text} == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", [STATE, MEMORY, TODAY, YESTERDAY, TOPIC, ARCHIVE, BACKLOG, BUILDS, "AGENTS.md"]
)
def test_nothing_is_written_inside_a_conflict(ws, path):
    fill(ws)
    conflict = put_in_conflict(ws, path)
    refusals = 0
    for words in calls("text"):
        refusals += "merge conflict, so nothing" in ws.run(*words).stderr
        assert ws.read(path).startswith(conflict), words
    assert refusals or path in (BUILDS, TODAY, ARCHIVE, "AGENTS.md")  # a log is only added to, below it


@pytest.mark.parametrize("path", [STATE, MEMORY, TODAY])
def test_no_tool_writes_inside_a_conflict(ws, path):
    fill(ws)
    conflict = put_in_conflict(ws, path)
    with connect(ws) as server:
        for name, arguments in TOOL_CALLS:
            server.call(name, **arguments)
            assert ws.read(path).startswith(conflict), name
