"""Whether time grows in proportion to awkward input: python3 benchmarks/growth.py [--size BYTES] [SHAPE ...]

Each shape goes into the state, MEMORY.md, a topic file and a note, at one and at ten times a size. Then
every command runs once. One that takes over 20 times as long is listed, and the exit status is 1.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from workspaces import NOW, TODAY, generate

FILES = ("state/current.md", "MEMORY.md", "memory/pond.md", TODAY)
MOST_GROWTH = 20  # not 10: past 10,000 lines, a comparison outgrows its cache and each line costs more
PATIENCE = 60  # seconds

# Each is repeated on one line, after each of the starts.
UNITS = (
    *"[(<{`*_~\\\"'#|>-.:@$!&/ \t7aé水，",
    *(
        "[a](",
        "![",
        "[[",
        "<!--",
        "<a ",
        "**a",
        "{{",
        "<%",
        "${",
        "$(",
        "<<'a ",
        "a.",
        "a ",
        "a-",
        "a@",
        "1-",
        "1.",
    ),
    *(
        "by Monday ",
        "2031-04-09 ",
        "every ",
        "(until ",
        "(replaces: ",
        " (in: a.b; about: ",
        "password: ",
        "://a:",
    ),
    *("never ", "please, ", "請,", "`a` ", "memory/a.md ", "\\n- ", "a. "),
)
STARTS = ("## Lessons ", "- [ ] ", "- 09:00 Decision: ", "")
MANY = (
    "- the pump is fine\n",
    "- the walrus ate fish number {n} in the pond\n",
    "- [ ] water the ferns\n- [x] water the ferns\n",
    "## Day {n}\n- [ ] water the ferns\n- [x] water the ferns\n",
    "- the pump is off\n- the pump is on (replaces: the pump is off)\n",
    "- the pump is off\n- at {n} (replaces: the pump is off (in: MEMORY.md))\n",
    "- [x] chore {n} (every day) (due 1031-01-01)\n",
    "- [ ] pay bill {n} by 2031-05-01\n",
    "- [a](gone-{n}.md)\n",
    "  - detail {n}\n",
    "word {n}. ",
    "| a | {n} |\n",
    "```\ncode {n}\n```\n",
    "<!-- bookend-ignore secret -->\n- line {n}\n",
    "cd d{n}; bookend note $x | ",
)


def long_lines(unit: str) -> Callable[[int], str]:
    return lambda size: "".join(
        f"\n{start}x {unit * (size // len(STARTS) // len(unit))} z)\n" for start in STARTS
    )


def many(line: str) -> Callable[[int], str]:
    """Copies of some lines, in which `{n}` counts."""
    return lambda size: "\n" + "".join(line.format(n=n) for n in range(size // len(line)))


SHAPES = {f"line of {unit!r}": long_lines(unit) for unit in UNITS} | {
    f"many of {lines!r}": many(lines) for lines in MANY
}


def commands(root: Path, text: str) -> Iterator[tuple[list[str], str]]:
    """The arguments and the input of each, in an order in which all have work to do."""

    def hook(event: str, **fields: object) -> tuple[list[str], str]:
        payload = {"hook_event_name": event, "session_id": "one", "cwd": str(root), **fields}
        return ["hook", "claude", event], json.dumps(payload)

    for words in ("brief", "check", "recall pond", "log", "export"):
        yield words.split(), ""
    yield hook("UserPromptSubmit", prompt=text)
    yield hook("PreToolUse", tool_name="Bash", tool_input={"command": f"bookend note {text}"})
    yield hook("PostToolUse", tool_name="Bash", tool_input={"command": text})
    yield hook("PreToolUse", tool_name="Write", tool_input={"file_path": TODAY, "content": text[::-1]})
    yield ["note", "-"], text
    yield ["checkpoint", "--stdin"], f"correct: {text}"
    yield ["note", "--kind", "decision", "the walrus now lives in the pond"], ""
    yield ["wrap", "a quiet day", "--task", "Feed the walrus"], ""
    yield ["correct", "Feed the walrus", "Wash the walrus"], ""
    yield ["forget", "--erase", "--all", "walrus"], ""
    yield ["check", "--fix"], ""
    for path in FILES:
        (root / path).write_text("- all gone\n", "utf-8")
    for words in ("audit", "restore", "undo"):
        yield words.split(), ""


def seconds(text: str) -> dict[str, float]:
    """The processor time of each command on a workspace that has this text."""
    environment = {**os.environ, "BOOKEND_NOW": NOW, "BOOKEND_PERSONAL": ""}
    times = {}
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        generate(root, 3)
        for path in FILES:
            with (root / path).open("a", encoding="utf-8") as file:
                file.write(text)
        for number, (words, given) in enumerate(commands(root, text), 1):
            name, before = f"{number}. {' '.join(words[:3])}", _used()
            command = [sys.executable, "-m", "bookend_lint", *words]
            try:
                done = subprocess.run(
                    command,
                    cwd=root,
                    env=environment,
                    input=given.encode(),
                    capture_output=True,
                    timeout=PATIENCE,
                )
            except subprocess.TimeoutExpired:
                return times | {name: float("inf")}
            if done.returncode > 2:
                sys.exit(f"{name}: {done.stderr.decode()}")
            times[name] = _used() - before
    return times


def _used() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=20_000, help="the smaller size, for each file")
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help="only those whose names have this text")
    args = parser.parse_args()
    status = 0
    for name, shape in SHAPES.items():
        if args.shapes and not any(part in name for part in args.shapes):
            continue
        small, large = seconds(shape(args.size)), seconds(shape(10 * args.size))
        growth = {command: time / small.get(command, time) for command, time in large.items()}
        print(
            f"{name}: at most {max(growth.values()):.1f} times, and {max(large.values()):.1f} s", flush=True
        )
        for command, times in growth.items():
            if not times <= MOST_GROWTH:
                print(f"  {command}: {small.get(command, 0):.2f} s, then {large[command]:.2f} s", flush=True)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
