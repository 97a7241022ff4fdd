"""Three months with a lazy assistant, through the commands, git, the commit hook and the host's hooks.

It reads nothing but what hooks and commands print, and retires a fact only with a command that it was
shown. Still, every standing decision, rule and due item must reach it, and nothing retired as current.
"""

import json
import re
from datetime import date, timedelta

import pytest

from tests.support.sandbox import CONFIG, EVENTS, Sandbox, bullets

pytestmark = pytest.mark.slow
FIRST_DAY = date(2031, 4, 7)  # a Monday
DAYS, HOLIDAY = 91, range(35, 49)
RULES = {
    1: ("anti-patterns", "Never prune the vines while the sap rises."),
    2: ("context", "The Holm contract is under NDA."),
    29: ("preferences", "Wants prices without tax."),
}
# By day: the subject and the decision. A later one on the same subject reverses the earlier.
DECISIONS = {
    0: ("heating", "heating runs on oil, because the tank is full"),
    3: ("labels", "seed labels get printed by Holm, because theirs survive rain"),
    9: ("courier", "the courier collects parcels on Tuesdays, because the van is free"),
    16: ("heating", "heating runs on wood chips, because they are cheaper"),
    24: ("compost", "compost comes from the council depot, because it is peat-free"),
    51: ("courier", "the courier collects parcels on Thursdays instead, because of the market"),
    64: ("labels", "seed labels get printed in-house, because Holm doubled the price"),
    79: ("heating", "heating runs on a heat pump, because the grant came through"),
}
KEPT_AT_WRAP = ("heating", "labels")  # the others stay in the notes alone
PROMPTS = {
    "courier": "Can the courier collect these parcels on Monday?",
    "compost": "Shall we get the compost from the garden centre and not the depot?",
}
QUESTION, ASKED, ANSWERED = "does the insurer cover the glass roof?", 4, 70
REMINDER, REMINDER_DAY = "renew the water permit", date(2031, 6, 12)
WEEKLY = "Send the price list"


class Machine(Sandbox):
    def hears(self, event, **fields):
        """What the host adds to the model's context."""
        payload = {"hook_event_name": event, "session_id": self.now[:10], "cwd": str(self.root), **fields}
        reply = json.loads(self.ok("hook", "claude", stdin=json.dumps(payload)) or "{}")
        return reply.get("hookSpecificOutput", {}).get("additionalContext", "")

    def save(self):
        self.git("add", "-A")
        return self.spawn("git", "commit", "-m", "Save")


class Quarter:
    """What is true at each moment, and the assistant's day."""

    def __init__(self, machine):
        self.here = machine
        self.rules, self.standing, self.retired = [], {}, []
        self.is_asking = False

    def at(self, day, time):
        self.here.now = f"{day}T{time}:00+02:00"

    def morning(self, day):
        self.at(day, "09:00")
        briefing = self.here.hears("SessionStart", source="startup")
        assert len(briefing.encode()) <= 9000
        assert "lost text" not in briefing
        assert all(rule in briefing for rule in self.rules)
        assert (f") {QUESTION}" in briefing) == self.is_asking
        due = briefing.partition("## Due\n")[2].partition("\n\n")[0]
        assert bool(re.search(f"TODAY: .*{REMINDER}", due)) == (day == REMINDER_DAY)
        if day.weekday() == 4:
            assert re.search(f"(TODAY|OVERDUE).*{WEEKLY}", due)
        heard = briefing
        for subject, decision in self.standing.items():
            if subject in PROMPTS:
                heard += self.here.hears("UserPromptSubmit", prompt=PROMPTS[subject])
            assert decision in heard
        assert [old for old in self.retired if old in heard] == []
        return re.findall(f"{WEEKLY}|{REMINDER}", "".join(re.findall("(?:TODAY|OVERDUE).*", due)))

    def decide(self, subject, decision):
        """It logs the decision, and forgets an earlier one on that subject by the id that is offered."""
        told = self.here.ok("note", "--kind", "decision", decision)
        old = self.standing.get(subject)
        self.standing[subject] = decision
        if old:
            (name,) = re.findall(rf"\[(\w+)\] .*{old}", told)
            self.here.ok("forget", name)
            self.retired.append(old)

    def work(self, number, day, due):
        job, step = f"Bed {number}", bullets(1, number, words=3)[2:-1]
        self.here.write(f"plans/{number}.txt", step)
        self.here.ok("checkpoint", f"started on bed {number}", "--thread", f"{job} [HIGH]: next {step}")
        if number in RULES:
            self.here.ok("remember", "--section", *RULES[number])
            self.rules.append(RULES[number][1])
        if number in DECISIONS:
            self.decide(*DECISIONS[number])
        if number in (ASKED, ANSWERED):
            self.is_asking = number == ASKED
            asked = (
                ["--question", QUESTION] if self.is_asking else ["--answer", "glass roof: only against hail"]
            )
            self.here.ok("checkpoint", *asked)
        if day.weekday() == 2:
            self.at(day, "13:00")
            assert f"**{job}** [HIGH]: next {step}" in self.here.hears("SessionStart", source="compact")
        return ["--close", job, *(f"--done={task}" for task in due)]

    def evening(self, day, finished):
        """On Fridays the session just ends, and nothing is committed."""
        self.at(day, "17:00")
        if day.weekday() == 4:
            self.here.ok("checkpoint", "the week is done", *finished)
            return
        wrapped = self.here.report("the bed is planted", *finished, command="wrap")
        assert wrapped["commit"], wrapped["commit_remark"]
        offered = [proposal["text"] for proposal in wrapped["proposals"]]
        assert set(offered).isdisjoint(self.retired)
        for subject, decision in self.standing.items():
            if subject not in KEPT_AT_WRAP:
                assert decision in offered
            elif decision in offered:
                self.here.ok("remember", "--section", "decisions", decision)
        if day == FIRST_DAY + timedelta(days=14):
            assert wrapped["stale_threads"] == [f"Pond (unchanged since {FIRST_DAY})"]


def overwrite_and_restore(here, day):
    today = f"memory/{day}.md"
    entries = here.read(today).splitlines()
    here.write(today, f"# Memory: {day}\n\n- 17:05 Event: a careless summary\n")
    assert "daily-overwritten" in here.save().stderr
    here.ok("restore")
    assert [here.read(today).count(line) for line in entries if line] == [1] * (len(entries) - 1)
    assert here.save().returncode == 0


def move_to(laptop, desk):
    desk.save()
    laptop.now = desk.now
    laptop.git("clone", "-q", desk.root, ".")
    laptop.ok("init", "--defaults", "--hook", "git")
    for machine in (laptop, desk):
        machine.ok("note", f"logged on the {machine.root.name}")
        assert machine.save().returncode == 0
    laptop.git("pull", "-q", "--no-rebase", "--no-edit")
    assert laptop.read(f"memory/{desk.now[:10]}.md").count("logged on the") == 2


def test_a_quarter(tmp_path):
    desk, laptop = Machine(tmp_path / "desk"), Machine(tmp_path / "laptop")
    quarter = Quarter(desk)
    quarter.at(FIRST_DAY, "08:00")
    desk.ok("init", "--defaults", "--hook", "git", "--data", "timezone=Europe/Berlin")
    desk.write(CONFIG, "preset: bookend\ntimezone: Europe/Berlin\ncommit: true\n")
    tasks = [f"--task={WEEKLY} (every Friday)", f"--task=Remind me on 12 June to {REMINDER}"]
    desk.ok("checkpoint", "--thread", "Pond [LOW]: wait for the digger", *tasks)
    desk.ok("note", EVENTS[1])
    assert desk.save().returncode == 0

    for number in range(DAYS):
        day = FIRST_DAY + timedelta(days=number)
        if day.weekday() > 4 or number in HOLIDAY:
            continue
        if number == HOLIDAY.stop:
            quarter.at(day - timedelta(days=17), "18:00")
            assert quarter.here.save().returncode == 0  # before a holiday, the person commits
        due = quarter.morning(day)
        quarter.evening(day, quarter.work(number, day, due))
        if number == 8:
            overwrite_and_restore(desk, day)
        elif number == 22:
            move_to(laptop, desk)
            quarter.here = laptop

    assert len(quarter.retired) == 4
    assert f"first recorded on {FIRST_DAY}" in laptop.ok("note", EVENTS[1])
    for result in laptop.report("heating labels courier compost", "--limit", "50", command="recall")[
        "results"
    ]:
        is_retired = any(old in result["text"] for old in quarter.retired)
        assert (result["status"] != "current") == is_retired
    (finding,) = laptop.report()["findings"]
    assert (finding["rule"], "Pond" in finding["message"]) == ("state-neglected", True)
    assert laptop.findings(command="audit") == set()
    assert laptop.errors("--range", f"{'0' * 40}..HEAD") == set()
