"""Among facts that differ by a letter, a "never", a number or a heading, a command changes only its own."""

import random
from datetime import datetime, timedelta
from itertools import product

import pytest

from tests.support.sandbox import MEMORY, STATE, YESTERDAY

pytestmark = pytest.mark.slow

TEXTS = [
    f"{who} {does} the {what} at {hour}"
    for who, does, what, hour in product(
        ("Jan", "Jana"), ("checks", "never checks"), ("backup", "staging backups"), (9, 19)
    )
]
# Where the facts about each subject are written. Those about nobody are in two places.
PLACES = {
    "": (MEMORY, YESTERDAY),
    "Anna": (MEMORY, YESTERDAY),
    "Anne": (MEMORY,),
    "rota": ("memory/rota.md",),
}
STATING = {
    "": [["note", "--kind", "decision"], ["remember"], ["checkpoint", "--task"]],
    "Anna": [["remember", "--section", "Anna"]],
    "Anne": [["remember", "--section", "Anne"]],
    "rota": [["remember", "--topic", "rota"]],
}


class Model:
    """What the memory should say: each fact that `holds`, and each that is `known`, as (subject, text)."""

    def __init__(self, ws, seed):
        self.ws, self.draw = ws, random.Random(seed)
        self.holds = set()
        ws.write("memory/rota.md", "# Rota\n")
        for subject, paths in PLACES.items():
            texts = self.draw.sample(TEXTS, 7)
            self.holds.update((subject, text) for text in texts)
            for path in paths:
                heading = f"\n## {subject}\n\n" if subject.istitle() else "\n"
                ws.append(path, heading + "".join(f"- Decision: {text}\n" for text in texts))
        ws.commit()
        self.known = set(self.holds)

    def found(self):
        """The id of a current copy of each fact, or None where all of its copies are retired."""
        ids = {}
        for result in self.ws.report("--limit", "999", "checks", command="recall")["results"]:
            text = result["text"].removeprefix("[ ] ").partition(" (replaces: ")[0]
            fact = (result["subject"], text.removeprefix("Forgotten: ").removeprefix("Replaced: "))
            if "checks" in text and result["kind"] != "archive":
                ids[fact] = ids.get(fact) or (result["id"] if result["status"] == "current" else None)
        return ids

    def name(self, fact, by_id):
        """Its id or, if no other fact has them, its words."""
        is_alone = [text for _, text in self.found()].count(fact[1]) == 1
        return fact[1] if is_alone and self.draw.random() < 0.5 else by_id

    def forget(self, fact, by_id):
        self.ws.ok("forget", self.name(fact, by_id))
        self.holds.remove(fact)

    def replace(self, fact, by_id):
        command = self.draw.choice(["note", "remember"])
        self.ws.ok(
            command,
            f"change {by_id} of {self.ws.now[5:16]}, {self.draw.random()}",
            "--replaces",
            self.name(fact, by_id),
        )
        self.holds.remove(fact)

    def correct(self, fact, by_id):
        subject, text = fact
        old = text.split()[-1]
        new = (subject, text.replace(f" {old}", f" {int(old) + 100}"))
        if new not in self.holds:
            self.ws.ok("correct", old, str(int(old) + 100), "--in", by_id)
            self.holds = self.holds - {fact} | {new}
            self.known.add(new)

    def erase(self, fact, by_id):
        if int(fact[1].split()[-1]) < 100:  # a corrected one would take its earlier wording along
            self.ws.ok("forget", "--erase", by_id)
            self.holds.remove(fact)
            assert fact not in self.found()

    def state_again(self, *_):
        retired = sorted(fact for fact in self.known - self.holds)
        if retired:
            subject, text = fact = self.draw.choice(retired)
            self.ws.ok(*self.draw.choice(STATING[subject]), text)
            self.holds.add(fact)

    def give_words_that_fit_several(self, fact, _):
        twins = [other for other in self.holds if other[1] == fact[1]]
        words = fact[1] if len(twins) > 1 else "checks the"
        for command in (["forget"], ["forget", "--erase"], ["note", "x", "--replaces"], ["correct", "--"]):
            self.ws.refused(*command, words, *["other words"] * (command[0] == "correct"))


@pytest.mark.parametrize("seed", range(4))
def test_each_command_changes_exactly_the_fact_that_it_was_given(ws, seed):
    model = Model(ws, seed)
    moves = [model.forget, model.replace, model.correct, model.erase, model.give_words_that_fit_several]
    ids = model.found()
    for _ in range(35):
        hours = model.draw.choice([0, 0, 0, 0.1, 30])
        ws.now = (datetime.fromisoformat(ws.now) + timedelta(hours=hours)).isoformat()
        fact = model.draw.choice(sorted(model.holds))
        model.draw.choice([*moves, *[model.state_again] * 3])(fact, ids[fact])
        ids = model.found()
        assert {fact for fact in ids if ids[fact]} == model.holds
    assert ws.findings(command="audit") == set()


@pytest.mark.parametrize("seed", range(3))
def test_a_checkpoint_changes_exactly_the_task_or_thread_that_it_was_given(ws, seed):
    draw = random.Random(seed)
    for text in TEXTS:
        ws.ok("checkpoint", "--task", text, "--thread", f"{text}: under way")
    tasks, threads = set(TEXTS), set(TEXTS)
    for text in draw.sample(TEXTS, 8):
        flag = draw.choice(["--done", "--drop", "--close"])
        ws.ok("checkpoint", flag, text)
        (threads if flag == "--close" else tasks).remove(text)
        state = ws.read(STATE)
        assert {text for text in TEXTS if f"[ ] {text}\n" in state} == tasks
        assert {text for text in TEXTS if f"**{text}**" in state} == threads
