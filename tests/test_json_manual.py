"""references/json.md names every field that a command prints, under that command, and lists no other."""

import json
import re
import shlex

import pytest

from bookend_lint.usage import command_names
from tests.support.sandbox import CONFIG, MEMORY, REPOSITORY, YESTERDAY, Sandbox

MANUAL = (REPOSITORY / "references/json.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"(?ms)^##+ ([^\n]+)\n(.*?)(?=^##|\Z)", MANUAL))
# The forms that the snapshots' day does not have.
OTHER_CALLS = """\
status
check --recursive
restore --dismiss memory
correct "spare probes" "spare valves"
remember --personal "Likes black tea."
correct --personal black green
forget --personal "green tea"
forget --personal --erase "green tea"
nightly add "Chart the frost dates"
nightly run --dry-run
nightly schedule cron
export --instructions
merge base ours theirs MEMORY.md
init --hook none
"""


def field_names(value):
    """The keys of some JSON, at any depth. The dates of `calendar` are data, and not fields."""
    if isinstance(value, list):
        return set().union(*map(field_names, value))
    if isinstance(value, dict):
        names = {key for key in value if not re.fullmatch(r"\d{4}-\d\d-\d\d", key)}
        return names | field_names(list(value.values()))
    return set()


def heading_for(words):
    """The heading that fits a call best: "`forget --erase`" wins over "`remember`, `forget`"."""
    fitting = {}
    for heading in SECTIONS:
        for name in re.findall(r"`([^`]+)`", heading):
            command, *rest = name.split()
            if command == words[0] and set(rest) <= set(words):
                fitting[len(rest)] = heading
    assert fitting, f"references/json.md has no section for `{shlex.join(words)}`"
    return fitting[max(fitting)]


def with_linked_sections(heading):
    """A section, and those of the same page to which it leads."""
    by_anchor = {re.sub(r"[^\w -]", "", other).lower().replace(" ", "-"): other for other in SECTIONS}
    headings = {heading}
    for anchor in re.findall(r"\]\(#([^)]+)\)", SECTIONS[heading]):
        headings |= with_linked_sections(by_anchor[anchor])
    return headings


@pytest.fixture
def printed(ws, tmp_path):
    """The fields that the commands print, by the heading under which they belong."""
    snapshot = (REPOSITORY / "tests/snapshots/json.txt").read_text(encoding="utf-8")
    outputs = re.findall(r"(?ms)^\$ bookend ([^\n]+)\n(\{$.*?^\})", snapshot)

    ws.append(CONFIG, "nightly:\n  assistant: claude\n")
    for version in ("base", "ours", "theirs"):
        ws.write(version, ws.read(MEMORY))
    ws.ok("hook", "claude", "SessionStart", stdin="not JSON")  # so that `status` has a failure
    ws.write(YESTERDAY, "- 08:00 Event: the cracked hose leaks\n")
    personal = Sandbox(tmp_path / "personal").start_git().furnish()
    for call in OTHER_CALLS.splitlines():
        done = ws.run(*shlex.split(call), "--format", "json", BOOKEND_PERSONAL=str(personal.root))
        outputs.append((call, done.stdout))
    (ws.root / ".git").rename(ws.root / "no-git")  # so that rules are skipped
    outputs.append(("audit", ws.run("audit", "--format", "json").stdout))

    assert {call.split()[0] for call, _ in outputs} == set(command_names()) - {"hook", "mcp"}
    fields = {}
    for call, output in outputs:
        fields.setdefault(heading_for(shlex.split(call)), set()).update(field_names(json.loads(output)))
    return fields


def test_every_field_is_named_under_its_command(printed):
    for heading, fields in printed.items():
        text = "".join(SECTIONS[linked] for linked in with_linked_sections(heading))
        assert fields - {"version", *re.findall(r"`(\w+)`", text)} == set(), heading


def test_every_listed_field_is_printed(printed):
    for heading, text in SECTIONS.items():
        listed = re.findall(r"`(\w+)`", "".join(re.findall(r"(?m)^ *- [^:\n]+", text)))
        users = [fields for command, fields in printed.items() if heading in with_linked_sections(command)]
        assert set(listed).difference(*users) == set(), heading
