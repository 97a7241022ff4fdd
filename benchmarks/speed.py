"""Time Bookend beside rumdl, markdownlint-cli2 and a bare Python start, and print the ratios.

Run `python3 benchmarks/speed.py`. It installs this checkout and the two peers in a temporary folder,
for which it needs pip and npm. references/speed.md has the method and the figures.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import NamedTuple

from workspaces import NOW, TODAY, generate, sentence

REPOSITORY = Path(__file__).resolve().parents[1]
SIZES = (2, 365, 3650)
BARE, RUMDL_WARM, RUMDL_COLD = "python -c pass", "rumdl, cache warm", "rumdl --no-cache"
MARKDOWNLINT = "markdownlint-cli2"
SLOW = (MARKDOWNLINT, "recall, building its index")  # run once


class Case(NamedTuple):
    command: list[str]
    prepare: Callable[[], object] = lambda: None
    stdin: str = ""


class Figure(NamedTuple):
    seconds: float
    megabytes: float


# The case, what it is compared with, at which size, and the ratio that it must not exceed.
TARGETS = (
    ("check, cache warm", RUMDL_WARM, 3650, 1),
    ("check --no-cache", RUMDL_COLD, 3650, 2),
    ("check --staged", BARE, 3650, 10),
    ("check --staged", "check --staged", 2, 1.5),
    ("hook, nothing to say", BARE, 3650, 2.5),
    *((name, BARE, 3650, 12) for name in ("brief", "note", "checkpoint", "recall")),
    *((name, name, 365, 12) for name in ("check --no-cache", "audit")),
)


def install(tools: Path) -> None:
    subprocess.run([sys.executable, "-m", "venv", tools], check=True)
    subprocess.run([tools / "bin/pip", "install", "-q", REPOSITORY, "rumdl==0.3.5"], check=True)
    subprocess.run(["npm", "install", "--silent", "--prefix", tools, f"{MARKDOWNLINT}@0.22.1"], check=True)


def cases(folder: Path, draw: random.Random) -> dict[str, Case]:
    def change() -> None:
        with (folder / TODAY).open("a") as note:
            note.write(f"- 18:09 Event: {sentence(draw)}\n")

    def stage() -> None:
        change()
        subprocess.run(["git", "add", TODAY], cwd=folder, check=True)

    def drop_index() -> None:
        (folder / ".bookend/local/recall.sqlite").unlink(missing_ok=True)

    event = {"session_id": "s", "cwd": str(folder), "hook_event_name": "PostToolUse", "tool_name": "Bash"}
    hook = Case(["bookend", "hook", "claude"], stdin=json.dumps(event | {"tool_input": {"command": "ls"}}))
    rumdl = ["rumdl", "check", "--disable", "MD013", "."]
    return {
        BARE: Case(["python", "-c", "pass"]),
        RUMDL_WARM: Case(rumdl, change),
        "check, cache warm": Case(["bookend", "check"], change),
        RUMDL_COLD: Case([*rumdl, "--no-cache"]),
        "check --no-cache": Case(["bookend", "check", "--no-cache"]),
        MARKDOWNLINT: Case([MARKDOWNLINT, "**/*.md"]),
        "check --staged": Case(["bookend", "check", "--staged"], stage),
        "audit": Case(["bookend", "audit"]),
        "brief": Case(["bookend", "brief"]),
        "recall, building its index": Case(["bookend", "recall", "pump"], drop_index),
        "note": Case(["bookend", "note", sentence(draw)]),
        "checkpoint": Case(["bookend", "checkpoint", sentence(draw)]),
        "recall": Case(["bookend", "recall", "when was the gateway valve replaced?"]),
        # The other cases have changed the memory, which a first hook takes note of.
        "hook, nothing to say": hook._replace(prepare=lambda: run(hook, folder)),
    }


def run(case: Case, folder: Path) -> Figure:
    case.prepare()
    start = time.perf_counter()
    process = subprocess.Popen(
        case.command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True
    )
    with process:
        assert process.stdin
        process.stdin.write(case.stdin)
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        sys.exit(f"{' '.join(case.command)} failed in {folder}")
    return Figure(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def measure(folders: dict[int, Path], rounds: int, only: list[str]) -> dict[tuple[str, int], Figure]:
    """Each round runs every case, so that other load weighs on all alike. The first only warms up."""
    runs: dict[tuple[str, int], list[Figure]] = {}
    draw = random.Random(0)
    for number in range(rounds + 1):
        for size, folder in folders.items():
            for name, case in cases(folder, draw).items():
                is_wanted = name == BARE or not only or any(part in name for part in only)
                if is_wanted and not (name in SLOW and number):
                    runs.setdefault((name, size), []).append(run(case, folder))
    return {
        key: Figure(
            median(one.seconds for one in figures[1:] or figures), max(one.megabytes for one in figures)
        )
        for key, figures in runs.items()
    }


def report(figures: dict[tuple[str, int], Figure]) -> None:
    print(f"| Work | {' | '.join(f'{size:,} notes' for size in SIZES)} | Peak memory |\n|---|{'--:|' * 4}")
    for name in dict.fromkeys(name for name, _ in figures):
        times = ((figures[name, size].seconds, figures[BARE, size].seconds) for size in SIZES)
        cells = " | ".join(f"{seconds * 1000:,.0f} ms ({seconds / bare:,.1f})" for seconds, bare in times)
        print(f"| `{name}` | {cells} | {figures[name, SIZES[-1]].megabytes:.0f} MB |")
    print("\n| At 3,650 notes | Against | Ratio | Target | |\n|---|---|--:|--:|---|")
    for name, other, size, most in TARGETS:
        if (name, 3650) in figures and (other, size) in figures:
            ratio = figures[name, 3650].seconds / figures[other, size].seconds
            against = f"itself at {size} notes" if name == other else f"`{other}`"
            print(f"| `{name}` | {against} | {ratio:.2f} | {most} | {'met' if ratio <= most else 'missed'} |")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9, help="runs of each case; the median counts")
    parser.add_argument(
        "--only", nargs="+", default=[], metavar="WORD", help="only cases with one of these in their name"
    )
    parser.add_argument("--installed", action="store_true", help="install nothing; use what is on PATH")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if not args.installed:
            install(scratch / "tools")
            os.environ["PATH"] = f"{scratch}/tools/bin:{scratch}/tools/node_modules/.bin:{os.environ['PATH']}"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(BOOKEND_NOW=NOW, GIT_AUTHOR_NAME="keeper", GIT_AUTHOR_EMAIL="keeper@example.org")
        folders = {size: scratch / str(size) for size in SIZES}
        # A child's peak memory starts at its parent's, so this process must stay small.
        with ProcessPoolExecutor(1) as pool:
            list(pool.map(generate, folders.values(), SIZES))
        time.sleep(2)  # a file that is newer than this is checksummed, as it could still change unseen
        for folder in folders.values():
            subprocess.run(["git", "update-index", "-q", "--refresh"], cwd=folder, check=True)
        report(measure(folders, args.rounds, args.only))


if __name__ == "__main__":
    main()
