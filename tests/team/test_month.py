"""Three people over a month, with branches and worktrees. The forge has only plain git."""

import os
import random
from datetime import date, timedelta
from typing import NamedTuple

import pytest

from tests.support.sandbox import Sandbox, bullets
from tests.team.conftest import INIT, clone

pytestmark = pytest.mark.slow
SEEDS = range(int(os.environ.get("TEAM_SEEDS", "1")))
PLACES = [(), ("--section", "preferences"), ("--section", "anti-patterns"), ("--topic", "holm")]


class PullRequest(NamedTuple):
    """`facts` has the new text, or None, of each fact that it touches, and `before` what its author saw."""

    person: Sandbox
    branch: str
    facts: dict
    before: dict


class Month:
    """`facts` is what the forge's main branch should say, by the first word of each, which never changes."""

    def __init__(self, team, seed):
        self.draw, self.forge = random.Random(seed), team
        self.people = [clone(team, name) for name in ("mia", "ben", "ola")]
        self.texts = iter(line[2:] for line in bullets(2_000, seed).splitlines())
        self.facts, self.every_fact, self.open, self.merged = {}, set(), [], []
        self.tasks = {person: [] for person in self.people}
        self.seen = set()
        for person in self.people:
            person.ok(*INIT)

    def work(self, person, branch):
        """Start from the forge's main, change some facts and a file, and open a pull request."""
        person.git("fetch", "-q", "--prune")
        desk = person
        if self.draw.random() < 0.4:
            desk = Sandbox(person.root.parent / branch)
            desk.now, desk.author = person.now, person.author
            person.git("worktree", "add", "-q", "-b", branch, desk.root, "origin/main")
        else:
            person.git("switch", "-qc", branch, "origin/main")
        self.expect_briefing(desk, person)

        request = PullRequest(person, branch, {}, dict(self.facts))
        for _ in range(self.draw.randint(1, 2)):
            self.change_a_fact(desk, request)
            desk.write(f"{branch}.py", next(self.texts))
            desk.git("add", "-A")
            assert desk.findings("--staged") == set()
            desk.commit()
        self.checkpoint(desk, self.tasks[person])
        self.open.append(request)
        if desk is not person:
            person.git("worktree", "remove", desk.root)

    def change_a_fact(self, desk, request):
        verb, text = (
            self.draw.choice(["remember", "remember", "forget", "correct", "replace"]),
            next(self.texts),
        )
        recent = [name for name in list(self.facts)[-4:] if name not in request.facts]
        if verb == "remember" or not recent:
            desk.ok("remember", *self.draw.choice(PLACES), text)
            request.facts[text.split()[0]] = text
            return
        name = self.draw.choice(recent)
        old = self.facts[name]
        if verb == "forget":
            desk.ok("forget", old)
            request.facts[name] = None
        elif verb == "correct":
            desk.ok("correct", old.split()[-1], text.split()[0])
            request.facts[name] = " ".join([*old.split()[:-1], text.split()[0]])
        else:
            desk.ok("remember", "--replaces", old, f"{name} {text}")
            request.facts[name] = f"{name} {text}"

    def checkpoint(self, desk, tasks):
        done = ["--done", tasks.pop(0)] if len(tasks) > 2 else []
        tasks.append(next(self.texts))
        desk.ok("wrap", next(self.texts), "--task", tasks[-1], *done)

    def merge(self, request):
        forge, how = self.forge, self.draw.choice(["merge", "squash", "rebase"])
        base = forge.git("rev-parse", "HEAD")
        forge.git("fetch", "-q", request.person.root, request.branch)
        assert forge.findings("--range", f"{base}..FETCH_HEAD") == set()
        if how == "rebase":
            done = forge.spawn("git", "cherry-pick", "--keep-redundant-commits", "HEAD..FETCH_HEAD")
        else:
            done = forge.spawn("git", "merge", "--no-ff" if how == "merge" else "--squash", "FETCH_HEAD")
        if done.returncode:
            assert any(self.facts.get(name) != request.before.get(name) for name in request.facts), (
                done.stdout
            )
            forge.spawn("git", "cherry-pick", "--quit")
            forge.git("reset", "-q", "--hard", base)
            self.seen.add("conflict")
            return
        if how == "squash":
            forge.commit()
        was = {name: self.facts.get(name) for name in request.facts}
        if how != "rebase":
            self.merged.append((forge.git("rev-parse", "HEAD"), how, request.facts, was))
        self.land(base, request.facts, how)

    def revert(self):
        commit, how, made, was = self.merged.pop(self.draw.randrange(len(self.merged)))
        if all(self.facts.get(name) == text for name, text in made.items()):
            base = self.forge.git("rev-parse", "HEAD")
            self.forge.git("revert", "--no-edit", *(["-m", "1"] if how == "merge" else []), commit)
            self.land(base, was, "revert")

    def land(self, base, facts, how):
        self.facts = {name: text for name, text in (self.facts | facts).items() if text}
        self.every_fact.update(self.facts.values())
        self.seen.add(how)
        assert self.forge.findings("--range", f"{base}..HEAD", "--forced") == set()

    def expect_briefing(self, desk, person):
        briefing = desk.ok("brief")
        assert {text for text in self.every_fact if text in briefing} == set(self.facts.values())
        tasks = [task for listed in self.tasks.values() for task in listed]
        assert [task for task in tasks if task in briefing] == self.tasks[person]
        assert "lost text" not in briefing
        assert not {"daily-deleted", "daily-overwritten", "memory-wiped", "memory-outdated"} & {
            finding["rule"] for finding in desk.report()["findings"]
        }


@pytest.mark.parametrize("seed", SEEDS)
def test_no_false_error_no_lost_fact_and_no_conflict_unless_two_changed_one_fact(team, seed):
    month = Month(team, seed)
    for number in range(30):
        for ws in (team, *month.people):
            ws.now = f"{date(2031, 4, 10) + timedelta(days=number)}T10:00:00+02:00"
        for person in month.draw.sample(month.people, month.draw.choice([1, 1, 2])):
            month.work(person, f"{person.author}-{number}")
            assert person.errors() == set()
        while len(month.open) > (3 if number < 29 else 0):
            month.merge(month.open.pop(month.draw.randrange(len(month.open))))
        if month.merged and month.draw.random() < 0.3:
            month.revert()

    assert month.seen == {"merge", "squash", "rebase", "revert", "conflict"}
    for person in month.people:
        person.git("switch", "-q", "main")
        person.git("pull", "-q")
        month.expect_briefing(person, person)
        assert person.errors() == person.findings(command="audit") == set()
    assert team.findings("--range", f"{'0' * 40}..HEAD") == team.findings(command="audit") == set()
