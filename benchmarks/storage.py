"""What the kept versions cost after years of use: python benchmarks/storage.py [DAYS]

Each day an assistant saves four times without a command, which costs the most: it adds ten entries to the
note and rewrites two lines of the state, and a hook keeps both. Each week a line of MEMORY.md is replaced.
Nothing is committed. At the end `restore --all` must offer every line that went.
"""

import os
import random
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

from workspaces import LAST_DAY, note, sentence

from bookend_lint.losses import Selection, look_at, restore
from bookend_lint.workspace import open_workspace

STATE, MEMORY = "state/current.md", "MEMORY.md"
SAVES = 4


def live(root: Path, days: int) -> list[str]:
    """Use the workspace for so many days, and return the lines that went from MEMORY.md."""
    draw = random.Random(days)
    state, memory = ([f"- {sentence(draw)}\n" for _ in range(length)] for length in (20, 100))
    gone = []
    for back in reversed(range(days)):
        day = LAST_DAY - timedelta(days=back)
        entries = note(day, draw).splitlines(keepends=True)
        if back % 7 == 0:
            gone.append(memory.pop(draw.randrange(len(memory))).strip())
            memory.append(f"- {sentence(draw)}\n")
        for save in range(1, SAVES + 1):
            state = [*state[2:], *(f"- {sentence(draw)}\n" for _ in range(2))]
            texts = {
                f"memory/{day}.md": entries[: len(entries) * save // SAVES],
                STATE: [
                    f"# Current State\n\n> Last updated: {day} {save + 9}:00\n\n## Recent Context\n\n",
                    *state,
                ],
                MEMORY: ["# Long-Term Memory\n\n## Project Context\n\n", *memory],
            }
            for path, lines in texts.items():
                (root / path).write_text("".join(lines), encoding="utf-8")
            os.environ["BOOKEND_NOW"] = f"{day}T{save + 9}:00:00+00:00"
            look_at(open_workspace(root))
    return gone


def describe(files: list[Path]) -> str:
    sizes = [file.stat() for file in files]
    text, disk = sum(size.st_size for size in sizes), sum(size.st_blocks * 512 for size in sizes)
    return f"{len(files):,} files, {text / 1e6:.1f} MB, {disk / 1e6:.1f} MB on disk"


def main() -> int:
    days = int(sys.argv[1]) if sys.argv[1:] else 3650
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        for name in (".bookend", "state", "memory"):
            (root / name).mkdir()
        (root / ".bookend/config.yml").write_text("preset: bookend\n", encoding="utf-8")
        gone = live(root, days)
        print("memory:  ", describe(list(root.rglob("*.md"))))
        print("versions:", describe(list((root / ".bookend/local/versions").iterdir())))
        offered = "\n".join(restore(open_workspace(root), Selection([MEMORY], True), dry_run=True).report)
        missing = [line for line in gone if line not in offered]
        print(f"restore offers {len(gone) - len(missing)} of the {len(gone)} lines that went from {MEMORY}")
    return int(bool(missing))


if __name__ == "__main__":
    sys.exit(main())
