"""Time Bookend beside rumdl and a bare Python start, and print the ratios.

Run `python3 benchmarks/speed.py`. It installs this checkout and rumdl in a temporary folder.
references/speed.md has the method and the figures.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import NamedTuple

from cases import BARE, BUILD_INDEX, RUMDL_COLD, RUMDL_WARM, Case, cases
from workspaces import NOW, generate

REPOSITORY = Path(__file__).resolve().parents[1]
NEW, TEN_YEARS, PROJECT = "100 notes", "3,650 notes", "100 notes, 50,000 commits"
# The number of notes in each workspace, and of commits by other people.
USUAL = {NEW: (100, 0), TEN_YEARS: (3650, 0), PROJECT: (100, 50_000)}
HUGE = {"36,500 notes": (36_500, 0)}

# The case, its workspace, what it is compared with, and the ratio that it must not exceed.
TARGETS = (
    ("first brief after a clone", TEN_YEARS, BARE, 75),
    ("brief", PROJECT, BARE, 25),
    ("first note after a clone", TEN_YEARS, BARE, 25),
    ("hook, a prompt with recall", TEN_YEARS, BARE, 10),
    ("brief", TEN_YEARS, BARE, 15),
    ("check --staged", TEN_YEARS, BARE, 10),
    ("hook, nothing to say", TEN_YEARS, BARE, 2.5),
    ("check, warm", TEN_YEARS, RUMDL_WARM, 1.5),
    ("check --no-cache", TEN_YEARS, RUMDL_COLD, 2),
)


class Figure(NamedTuple):
    seconds: float
    megabytes: float


Figures = dict[tuple[str, str], Figure]  # by case and workspace


def install(tools: Path) -> None:
    subprocess.run([sys.executable, "-m", "venv", tools], check=True)
    subprocess.run([tools / "bin/pip", "install", "-q", REPOSITORY, "rumdl==0.3.5"], check=True)


def run(case: Case, folder: Path) -> Figure:
    case.prepare()
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as printed:
        given.write(case.stdin)
        given.seek(0)
        start = time.perf_counter()
        with subprocess.Popen(case.command, cwd=folder, stdin=given, stdout=printed) as process:
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        printed.seek(0)
        output = printed.read(10_000)
    if status or case.prints not in output:
        sys.exit(f"{' '.join(case.command)} failed in {folder}\n{output}")
    return Figure(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def measure(folders: dict[str, Path], rounds: int) -> Figures:
    """Each round runs every case, so that other load weighs on all alike. The first only warms up."""
    runs: dict[tuple[str, str], list[Figure]] = {}
    draw = random.Random(0)
    for number in range(rounds + 1):
        for workspace, folder in folders.items():
            for name, case in cases(folder, draw).items():
                if name != BUILD_INDEX or number == 0:
                    runs.setdefault((name, workspace), []).append(run(case, folder))
    figures = {}
    for key, each in runs.items():
        seconds = median(figure.seconds for figure in each[1:] or each)
        figures[key] = Figure(seconds, max(figure.megabytes for figure in each))
    return figures


def print_times(figures: Figures, workspaces: list[str]) -> None:
    print(f"| Work | {' | '.join(workspaces)} | Peak memory |\n|---|{'--:|' * (len(workspaces) + 1)}")
    for name in dict.fromkeys(name for name, _ in figures):
        cells = []
        for workspace in workspaces:
            seconds, bare = figures[name, workspace].seconds, figures[BARE, workspace].seconds
            cells.append(f"{seconds * 1000:,.0f} ms ({seconds / bare:,.1f})")
        peak = max(figures[name, workspace].megabytes for workspace in workspaces)
        print(f"| {name} | {' | '.join(cells)} | {peak:.0f} MB |")


def print_targets(figures: Figures) -> None:
    print("\n| Work | In | Against | Ratio | Target | |\n|---|---|---|--:|--:|---|")
    for name, workspace, other, most in TARGETS:
        ratio = figures[name, workspace].seconds / figures[other, workspace].seconds
        verdict = "met" if ratio <= most else "missed"
        print(f"| {name} | {workspace} | {other} | {ratio:.2f} | {most} | {verdict} |")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9, help="runs of each case; the median counts")
    parser.add_argument("--huge", action="store_true", help="use one workspace of 36,500 notes")
    parser.add_argument("--installed", action="store_true", help="install nothing; use what is on PATH")
    args = parser.parse_args()
    sizes = HUGE if args.huge else USUAL
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if not args.installed:
            install(scratch / "tools")
            os.environ["PATH"] = f"{scratch}/tools/bin:{os.environ['PATH']}"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(BOOKEND_NOW=NOW, BOOKEND_PERSONAL="")
        os.environ.update(GIT_AUTHOR_NAME="keeper", GIT_AUTHOR_EMAIL="keeper@example.org")
        folders = {workspace: scratch / str(number) for number, workspace in enumerate(sizes)}
        # A child's peak memory starts at its parent's, so this process must stay small.
        with ProcessPoolExecutor(1) as pool:
            for workspace, folder in folders.items():
                pool.submit(generate, folder, *sizes[workspace]).result()
        time.sleep(2)  # a file that is newer than this is checksummed, as it could still change unseen
        for folder in folders.values():
            subprocess.run(["git", "update-index", "-q", "--refresh"], cwd=folder, check=True)
        figures = measure(folders, args.rounds)
    print_times(figures, list(sizes))
    if not args.huge:
        print_targets(figures)


if __name__ == "__main__":
    main()
