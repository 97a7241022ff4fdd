"""Measure `bookend recall` against grep on LoCoMo's ten long conversations.

The data is locomo10.zip from the snap-research/locomo repository. It is not ours to ship.
The method is in references/recall.md.
"""

import json
import re
import tempfile
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple
from zipfile import ZipFile

from bookend_lint.core.clock import Clock
from bookend_lint.facts.entries import note_title
from bookend_lint.search.recall import recall
from bookend_lint.text.dates import find_dates
from bookend_lint.text.keywords import STOP_WORDS
from bookend_lint.text.words import words
from bookend_lint.workspace.locate import open_workspace

TUNED_ON = 5
ANSWERABLE = (1, 2, 3, 4)  # the fifth category asks about what was never said


class Turn(NamedTuple):
    name: str
    path: str
    line: int
    text: str


class Trial(NamedTuple):
    """One question: the turns that answer it, and those that each method found."""

    conversation: int
    category: int
    evidence: set[str]
    found: dict[str, list[str]]


def conversations(archive: Path) -> list[dict[str, Any]]:
    with ZipFile(archive) as files:
        return [json.loads(files.read(name)) for name in sorted(files.namelist()) if name.endswith(".json")]


def write_notes(conversation: dict[str, Any], root: Path) -> list[Turn]:
    """A note for each day with a session, and a bullet for each turn."""
    notes: dict[str, list[str]] = defaultdict(list)
    turns = []
    for session in (key for key in conversation if re.fullmatch(r"session_\d+", key)):
        day = find_dates(conversation[f"{session}_date_time"])[0].resolve(date.min)
        assert day
        path = f"memory/{day}.md"
        notes[path] = notes[path] or [note_title(day), ""]
        for turn in conversation[session]:
            text = " ".join(f"{turn['speaker']}: {turn['text']} {turn.get('blip_caption', '')}".split())
            notes[path].append(f"- {text}")
            turns.append(Turn(turn["dia_id"], path, len(notes[path]), text.lower()))
    for folder in ("memory", ".bookend"):
        (root / folder).mkdir()
    for path, lines in notes.items():
        (root / path).write_text("\n".join([*lines, ""]), encoding="utf-8")
    return turns


def grep(turns: Sequence[Turn], question: str) -> list[str]:
    """The turns in which most of the question's words occur, stop words aside."""
    wanted = set(words(question)) - STOP_WORDS
    hits = {turn.name: sum(word in turn.text for word in wanted) for turn in turns}
    return sorted(filter(hits.get, hits), key=hits.__getitem__, reverse=True)[:10]


def trials(number: int, conversation: dict[str, Any]) -> Iterator[Trial]:
    """Ask each question on the day of the last session."""
    with tempfile.TemporaryDirectory() as folder:
        turns = write_notes(conversation, Path(folder))
        last_day = datetime.fromisoformat(max(Path(turn.path).stem for turn in turns))
        workspace = open_workspace(folder)._replace(clock=Clock(last_day.astimezone()))
        names = {(turn.path, turn.line): turn.name for turn in turns}
        for asked in conversation["qa"]:
            evidence = set(re.findall(r"D\d+:\d+", str(asked.get("evidence")))) & set(names.values())
            if not evidence or asked["category"] not in ANSWERABLE:
                continue
            question = asked["question"]
            recalled = [names[result.path, result.line] for result in recall(workspace, question).results]
            found = {"grep": grep(turns, question), "recall": recalled}
            yield Trial(number, asked["category"], evidence, found)


def recall_at(depth: int, method: str, group: Sequence[Trial]) -> float:
    """The percentage of a question's evidence that is among the first results, averaged."""
    shares = []
    for trial in group:
        found = trial.evidence.intersection(trial.found[method][:depth])
        shares.append(len(found) / len(trial.evidence))
    return 100 * mean(shares)


def print_table(every: Sequence[Trial]) -> None:
    groups = {
        "First five (tuned on)": [trial for trial in every if trial.conversation < TUNED_ON],
        "Last five (held out)": [trial for trial in every if trial.conversation >= TUNED_ON],
        "All": every,
    }
    for category in ANSWERABLE:
        groups[f"Category {category}"] = [trial for trial in every if trial.category == category]
    print("| Questions | Number | grep R@5 | grep R@10 | recall R@5 | recall R@10 |")
    print("|---|---|---|---|---|---|")
    for name, group in groups.items():
        if not group:
            continue
        figures = []
        for method in ("grep", "recall"):
            figures += [f"{recall_at(depth, method, group):.1f}" for depth in (5, 10)]
        print(f"| {name} | {len(group):,} | {' | '.join(figures)} |")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the path of locomo10.zip")
    parser.add_argument("--tuning", action="store_true", help="leave the held-out conversations unseen")
    args = parser.parse_args()
    chosen = conversations(args.data)
    if args.tuning:
        chosen = chosen[:TUNED_ON]
    every: list[Trial] = []
    for number, conversation in enumerate(chosen):
        every += trials(number, conversation)
    print_table(every)


if __name__ == "__main__":
    main()
