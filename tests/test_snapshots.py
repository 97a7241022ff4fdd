"""What each command prints over one day, in every format.

A change of output shows up as a change to `snapshots/`. Run with BOOKEND_REWRITE_DOCS=1 to accept it.
"""

import os
import re
import shlex

import pytest

from bookend_lint.usage import command_names
from tests.support.sandbox import CONFIG, MEMORY, REPOSITORY, YESTERDAY, note

NIGHT_SHIFT = "nightly:\n  command: [sh, -c, 'echo 1 C > frost.md; echo Wrote frost.md.']\n"
DAY = """\
check
check --diff
audit
status
brief
brief --shared
restore --dry-run
restore
check --fix
explain state-size
note "the wholesaler delivers compost on odd weeks only"
note --kind decision "sample every minute"
note --kind decision "sample hourly, because the batteries drain" --replaces "every minute"
note --kind question "who takes the alarm at weekends?"
checkpoint "roof measured" --thread "Rain tank [HIGH]: ask for a quote" --task "Buy gutters"
checkpoint --block "rain tank: the plumber" --done gutters --lesson "measure twice"
checkpoint --task "Phone the notary tomorrow" --answer "the alarm: the neighbour" --drop "spare probes"
checkpoint --close "no such thread"
remember "The new boiler comes next week."
remember "The nursery has four greenhouses." --replaces "three greenhouses"
remember --move "new boiler" --topic boiler
correct "often offline" "rarely online"
remember --reviewed
forget "metric units"
undo --dry-run
undo
forget "wet bulb"
recall greenhouses
recall "sample every minute"
log --since yesterday --kind decision
forget --erase "wet bulb"
nightly add "Find the coldest night"
nightly list
nightly run
nightly run
wrap "the tank is ordered" --close "rain tank: ordered"
brief
export
view --output page.html
import --dry-run other
import other
check --write-baseline
"""
WITHOUT_FORMAT = {"hook", "init", "mcp", "merge"}


def transcript(ws, commands):
    parts = []
    for words in commands:
        done = ws.run(*words)
        parts.append(f"$ bookend {shlex.join(words)}\n{done.stdout}")
        parts += [f"[stderr] {line}\n" for line in done.stderr.splitlines()]
        parts.append(f"[exit {done.returncode}]\n\n")
    text = "".join(parts).replace(str(ws.root), "WORKSPACE")
    return re.sub(r"\b[0-9a-f]{40}\b", "COMMIT", text)


def assert_matches_snapshot(name, text):
    file = REPOSITORY / "tests/snapshots" / f"{name}.txt"
    if os.environ.get("BOOKEND_REWRITE_DOCS"):
        file.write_text(text, encoding="utf-8")
    assert text == file.read_text(encoding="utf-8")


@pytest.fixture
def damaged(ws):
    ws.append(CONFIG, NIGHT_SHIFT)
    ws.write("other/memory/HISTORY.md", "[2031-04-07 10:00] The gutters were cleared.\n")
    ws.commit()
    ws.write(YESTERDAY, note("2031-04-08", ["a summary of the day"]))
    ws.edit(MEMORY, "## Patterns That Work", "## Patterns That Wrok")
    return ws


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_day(damaged, form):
    commands = [[*shlex.split(line), "--format", form] for line in DAY.splitlines()]
    assert_matches_snapshot(form, transcript(damaged, commands))


def test_annotations(damaged):
    assert_matches_snapshot("github", transcript(damaged, [["check", "--format", "github"]]))


def test_the_day_has_every_command():
    assert {line.split()[0] for line in DAY.splitlines()} == set(command_names()) - WITHOUT_FORMAT
