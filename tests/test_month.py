"""Thirty days of an assistant's work, through the real command, git, the commit hook and the host's hooks.

None of the four failures may pass unnoticed: old news as new, a lost decision, a repeated mistake, or
context dropped by a compaction. And honest work is never refused.
"""

import json
import re
from datetime import date, timedelta

from tests.support.sandbox import EVENTS, Sandbox, bullets

FIRST_DAY = date(2031, 4, 7)  # a Monday
HOLIDAY = range(14, 19)
MISTAKE = "Never prune the vines while the sap rises."
CROPS = iter(
    re.findall(
        r"\w+",
        """
    basil beets chard chives cress dill fennel garlic kale leeks mint okra onions peas radishes sage squash
""",
    )
)
OLD_DECISION, NEW_DECISION = (
    "heat with oil, because the tank is full",
    "heat with wood chips, because they are cheaper",
)


class Machine(Sandbox):
    def bookend(self, *arguments, stdin=""):
        done = self.spawn("bookend", *arguments, stdin=stdin)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def start(self, source):
        """What the host tells the model when a session starts, or after it compacted the context."""
        event = {
            "hook_event_name": "SessionStart",
            "source": source,
            "session_id": self.now[:10],
            "cwd": str(self.root),
        }
        return json.loads(self.bookend("hook", "claude", stdin=json.dumps(event)))["hookSpecificOutput"][
            "additionalContext"
        ]

    def recall(self, query):
        return json.loads(self.bookend("recall", query, "--limit", "3", "--format", "json"))["results"]

    def save(self):
        self.git("add", "-A")
        return self.spawn("git", "commit", "-m", "Save")


class Month:
    def __init__(self, machine):
        self.here, self.decisions, self.is_corrected, self.is_reversed = machine, {}, False, False

    def at(self, day, time):
        self.here.now = f"{day}T{time}:00+02:00"

    def briefing(self, source):
        text = self.here.start(source)
        assert len(text.encode()) <= 9000
        assert (MISTAKE in text) == self.is_corrected
        assert not (self.is_reversed and OLD_DECISION in text)
        for decision, day in self.decisions.items():
            told = [line for line in text.splitlines() if decision in line]
            assert all(str(day) in line for line in told) or self.here.now.startswith(str(day))
        return text

    def commit(self):
        done = self.here.save()
        assert done.returncode == 0, done.stdout + done.stderr

    def work(self, number, day):
        """A day: a thread is opened, a decision made, the context compacted, and the thread closed."""
        crop, step = next(CROPS), bullets(1, number, words=3)[2:-1]
        decision = f"sow the {crop} in bed {number}, because it drains"
        self.at(day, "09:00")
        self.briefing("startup")
        self.here.write(f"plans/{crop}.txt", step)
        self.here.bookend(
            "checkpoint",
            f"planning the {crop}",
            "--thread",
            f"Plant {crop} [HIGH]: next {step}",
            "--task",
            f"Buy {crop}",
            "--decision",
            decision,
        )
        self.decisions[decision] = day
        self.commit()
        self.at(day, "13:00")
        assert f"**Plant {crop}** [HIGH]: next {step}" in self.briefing("compact")
        self.at(day, "17:00")
        # On Fridays the session just ends.
        self.here.bookend(
            "checkpoint" if day.weekday() == 4 else "wrap",
            f"the {crop} are in",
            "--close",
            f"Plant {crop}",
            "--done",
            crop,
        )


def test_a_month(tmp_path):
    desk, laptop = Machine(tmp_path / "desk"), Machine(tmp_path / "laptop")
    month = Month(desk)
    month.at(FIRST_DAY, "08:00")
    desk.bookend("init", "--defaults", "--hook", "git", "--data", "timezone=Europe/Berlin")
    desk.bookend("checkpoint", "--thread", "Pond [LOW]: wait for the digger")
    desk.bookend("note", EVENTS[1])
    month.commit()

    for number in range(30):
        day = FIRST_DAY + timedelta(days=number)
        if day.weekday() > 4 or number in HOLIDAY:
            month.at(day, "12:00")
            assert month.here.errors() == set()
            continue
        month.work(number, day)
        here, today = month.here, f"memory/{day}.md"
        if number == 1:
            here.bookend("remember", "--section", "anti-patterns", MISTAKE)
            month.is_corrected = True
        elif number == 2:
            here.bookend("note", "--kind", "decision", OLD_DECISION)
            here.bookend("remember", "--section", "decisions", OLD_DECISION)
        elif number == 3:
            here.bookend("note", "--kind", "decision", NEW_DECISION, "--replaces", "heat with oil")
            here.bookend("remember", NEW_DECISION, "--replaces", "heat with oil")
            month.is_reversed = True
        elif number == 8:
            entries = here.read(today).splitlines()
            here.write(today, f"# Memory: {day}\n\n- 17:05 Event: a careless summary\n")
            assert "daily-overwritten" in here.save().stderr
            here.bookend("restore")
            assert [here.read(today).count(line) for line in entries if line] == [1] * (len(entries) - 1)
        elif number == 21:
            assert f"first recorded on {FIRST_DAY}" in here.bookend("note", EVENTS[1])
            assert f"(unchanged for 21 days, since {FIRST_DAY}) **Pond**" in here.bookend("brief")
        month.commit()
        if number == 22:
            laptop.now = desk.now
            laptop.git("clone", "-q", desk.root, ".")
            laptop.bookend("init", "--defaults", "--hook", "git")
            for machine in (laptop, desk):
                machine.bookend("note", f"logged on the {machine.root.name}")
                assert machine.save().returncode == 0
            laptop.git("pull", "-q", "--no-rebase", "--no-edit")
            assert laptop.read(today).count("logged on the") == 2
            month.here = laptop
        assert not {"warning state-size", "error state-size", "error memory-size"} & month.here.findings()

    assert len(month.decisions) == 17
    for decision, day in month.decisions.items():
        found = laptop.recall(f"where did we decide to sow the {decision.split()[2]}?")
        assert (decision, str(day)) in [(result["text"], result["date"]) for result in found]
    heating = laptop.recall("do we heat with oil?")
    assert heating[0]["text"].startswith(NEW_DECISION)
    assert all(result["superseded"] for result in heating if NEW_DECISION not in result["text"])
    assert laptop.findings("--strict") == laptop.findings(command="audit") == set()
    assert laptop.errors("--range", f"{'0' * 40}..HEAD") == set()
