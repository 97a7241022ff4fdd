"""Random runs of the writing commands leave no lint error and lose no entry."""

import random
from datetime import datetime, timedelta

import pytest

from tests.support.sandbox import STATE, bullets

pytestmark = pytest.mark.slow
DRESS = ["{}", "{}", "# {}", "{}\n\n```", "温室 {}", "**{}** [x]", "<!-- {}"]


@pytest.mark.parametrize("seed", range(6))
def test_random_sequences(ws, seed):
    draw, fresh = random.Random(seed), (line[2:] for line in bullets(500, seed, words=3).splitlines())
    said, threads, tasks, memories = [], [], [], []

    def new(into=None):
        said.append(next(fresh))
        if into is not None:
            into.append(said[-1])
        return draw.choice(DRESS).format(said[-1])

    def take(names):
        return names.pop(draw.randrange(len(names)))

    def thread():
        threads.append(next(fresh))
        return f"{threads[-1]} [HIGH]: {new()}"

    moves = [
        lambda: ["note", "--kind", draw.choice(["event", "decision", "lesson", "question"]), new()],
        lambda: ["checkpoint", new(), "--thread", thread(), "--task", new(tasks)],
        lambda: (
            threads
            and ["checkpoint", draw.choice(["--update", "--block"]), f"{draw.choice(threads)}: {new()}"]
        ),
        lambda: threads and ["checkpoint", "--close", take(threads)],
        lambda: tasks and ["checkpoint", "--done", take(tasks), "--decision", new()],
        lambda: ["wrap", new()],
        lambda: ["remember", new(memories)],
        lambda: memories and ["remember", "--replaces", take(memories), new(memories)],
        lambda: memories and ["forget", take(memories)],
        lambda: [draw.choice(["brief", "restore"])],
    ]
    ws.write(STATE, ws.read(STATE).replace("\n", draw.choice(["\n", "\r\n"])))
    for _ in range(35):
        hours = draw.choice([0, 0, 0.1, 0.5, 30])
        ws.now = (datetime.fromisoformat(ws.now) + timedelta(hours=hours)).isoformat()
        ws.ok("checkpoint", *([new()] if hours > 1 else []))
        if command := draw.choice(moves)():
            ws.ok(*command)
        assert ws.errors() == set()
        if draw.random() < 0.2 and ws.git("status", "--porcelain"):
            ws.commit()
    everything = b"".join(ws.files().values()).decode()
    assert [text for text in said if text not in everything] == []
    assert ws.findings(command="audit") == set()
