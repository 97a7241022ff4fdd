"""Generated workspaces for the speed benchmark: a note of about 3 kB and a commit for each day."""

import random
import subprocess
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import accumulate
from pathlib import Path
from zoneinfo import ZoneInfo

LAST_DAY = date(2031, 4, 9)
NOW = f"{LAST_DAY}T18:10:00+02:00"
TODAY = f"memory/{LAST_DAY}.md"
OLD_DECISION = "we rejected Redis for caching, because one process is enough"
_MOST_COMMITS = 3650  # older notes go into the first: making a commit takes longer the more notes there are
_ZONE = "Europe/Berlin"

_COMMON = "the to and of in for on with after from it is was not at by new old first last before when"
_TOPICAL = """
    pump valve sensor gateway bench tray seed order invoice report backup deploy review test build queue
    checked moved fixed replaced measured asked agreed shipped found sent token month summary common staging
"""
_SYLLABLES = ("ba", "ko", "mir", "ten", "lo", "sha", "vek", "du", "pra", "nim", "ost", "gal", "fe", "ru")
# A few words are everywhere and most are rare, as in real text.
WORDS = [
    *_COMMON.split(),
    *_TOPICAL.split(),
    *(one + two + three for one in _SYLLABLES for two in _SYLLABLES for three in _SYLLABLES),
]
_WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
_KINDS = ("Event", "Event", "Event", "Event", "Event", "Decision", "Lesson", "Question")


def sentence(draw: random.Random) -> str:
    return " ".join(draw.choices(WORDS, cum_weights=_WEIGHTS, k=draw.randint(7, 11)))


def note(day: date, draw: random.Random) -> str:
    """Four headings and forty entries, with some markup and a date. One in five has a code block."""
    due = day + timedelta(days=3)
    extras = {3: " in `pump.py`", 11: " and **soon**", 19: " in [the log](https://example.org/log)"}
    extras[27] = f" by {due:%A, %B} {due.day}"
    lines = [f"# Memory: {day}"]
    for number in range(40):
        if number % 14 == 0:
            lines += ["", f"## {('Morning', 'Noon', 'Afternoon')[number // 14]}", ""]
        at = f"{8 + number // 4:02}:{number % 4 * 15:02}"
        lines.append(f"- {at} {draw.choice(_KINDS)}: {sentence(draw)}{extras.get(number, '')}")
    if day.toordinal() % 5 == 0:
        lines += ["", "```sh", "pump --flush", "pump --status", "```"]
    return "\n".join(lines) + "\n"


def _sections(title: str, sections: dict[str, list[str]]) -> str:
    parts = (
        f"\n## {name}\n\n" + "".join(f"- {item}\n" for item in items) for name, items in sections.items()
    )
    return f"# {title}\n{''.join(parts)}"


def _days(notes: int) -> Iterator[tuple[date, dict[str, str]]]:
    draw = random.Random(notes)
    headings = ("Preferences", "Project Context", "Patterns That Work", "Anti-Patterns", "Key Decisions")
    memory = {name: [f"{sentence(draw)}, because it works" for _ in range(10)] for name in headings}
    files = {
        ".bookend/config.yml": f"preset: bookend\ntimezone: {_ZONE}\n",
        "AGENTS.md": "# Instructions\n\n## Bookend Protocol\n\nRead the state first.\n",
    }
    for back in reversed(range(notes)):
        day = LAST_DAY - timedelta(days=back)
        if back % 30 == 29 or back == notes - 1:
            memory["Project Context"][-1] = sentence(draw)
            files["MEMORY.md"] = _sections("Long-Term Memory", memory)
        state = {
            "Active Threads": [f"**Thread {number}** [HIGH]: {sentence(draw)}" for number in range(5)],
            "Recent Context": [sentence(draw) for _ in range(3)],
            "Pending Tasks": [f"[ ] {sentence(draw)}" for _ in range(5)],
            "Notes": ["This line never changes, so its age takes the longest to find."],
        }
        files["state/current.md"] = _sections(f"Current State\n\n> Last updated: {day} 18:00", state)
        files[f"memory/{day}.md"] = note(day, draw)
        if back == notes // 2:
            files[f"memory/{day}.md"] += f"\n## Evening\n\n- 18:00 Decision: {OLD_DECISION}\n"
        if back < _MOST_COMMITS:
            yield day, files
            files = {}


def _commit(author: str, moment: int, files: dict[str, str]) -> str:
    """A commit, as `git fast-import` reads it."""
    lines = ["commit refs/heads/main", f"committer {author} <{author}@example.org> {moment} +0000", "data 0"]
    for path, text in files.items():
        lines += [f"M 644 inline {path}", f"data {len(text)}", text]
    return "\n".join(lines) + "\n"


def generate(folder: Path, notes: int, others_commits: int = 0) -> None:
    """Make a workspace. Other people's commits come after the last note, and touch no memory."""
    stream = []
    for day, files in _days(notes):
        moment = int(datetime.combine(day, time(18, 5), ZoneInfo(_ZONE)).timestamp())
        stream.append(_commit("keeper", moment, files))
    for number in range(others_commits):
        code = {f"src/{number % 50}/{number % 2000}.py": str(number)}
        stream.append(_commit("developer", moment + number // 200, code))
    subprocess.run(["git", "init", "-q", "-b", "main", folder], check=True)
    subprocess.run(
        ["git", "fast-import", "--quiet"], cwd=folder, input="".join(stream), text=True, check=True
    )
    subprocess.run(["git", "reset", "-q", "--hard"], cwd=folder, check=True)
