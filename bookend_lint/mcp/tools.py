"""The commands that are offered as tools. A model reads the descriptions."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bookend_lint.day import FLAGS


class Effect(Enum):
    """What a tool does to the memory. Clients ask for approval per tool, so each tool has only one."""

    READS = auto()
    WRITES = auto()  # what it replaces stays on record
    DESTROYS = auto()


class Tool(NamedTuple):
    """The command of its name or, if it is a `flag_of` another, that command with the flag of its name."""

    name: str
    title: str
    effect: Effect
    arguments: Sequence[str]
    description: str
    flag_of: str = ""

    @property
    def command(self) -> str:
        return self.flag_of or self.name

    @property
    def flags_that_ask(self) -> list[str]:
        """The arguments that always need the user's approval. A destructive tool gets that for every call."""
        if self.effect is Effect.DESTROYS:
            return []
        asking = ["all"] if self.name == "restore" else ["verbatim", "personal"]
        return [name for name in self.arguments if name in asking]


TOOLS = [
    Tool(
        "brief",
        "Get the briefing",
        Effect.READS,
        ["shared", "page"],
        "What is due, where things stand, and all that lasts. Get every page, first in every conversation.",
    ),
    Tool(
        "recall",
        "Search the memory",
        Effect.READS,
        ["query", "limit", "since", "kind"],
        "Search all memory files, best match first. Call it before you say that you do not know.",
    ),
    Tool(
        "log",
        "List what happened",
        Effect.READS,
        ["words", "since", "until", "kind", "current", "limit"],
        "List dated entries in order, such as last week's decisions.",
    ),
    Tool(
        "note",
        "Add to today's note",
        Effect.WRITES,
        ["text", "kind", "replaces", "date", "verbatim"],
        "Record one event, decision, lesson, question or to-do. It names the facts that this may outdate.",
    ),
    Tool(
        "checkpoint",
        "Save where things stand",
        Effect.WRITES,
        ["summary", *FLAGS, "verbatim"],
        "Save progress, and change threads and tasks. Call it after each piece of work. "
        "If one argument is wrong, nothing is written.",
    ),
    Tool(
        "wrap",
        "Close the day",
        Effect.WRITES,
        ["summary", *FLAGS, "verbatim"],
        "The day's last checkpoint, with a review of what is open or stale.",
    ),
    Tool(
        "remember",
        "Remember a lasting fact",
        Effect.WRITES,
        ["text", "section", "replaces", "topic", "move", "reviewed", "personal", "verbatim"],
        "Add a preference, rule or other lasting fact to the long-term memory, which every briefing gives.",
    ),
    Tool(
        "correct",
        "Correct a few words",
        Effect.WRITES,
        ["old", "new", "in", "all", "personal", "verbatim"],
        "Change a few words of one fact. Today's note records the change.",
    ),
    Tool(
        "forget",
        "Retire a fact",
        Effect.WRITES,
        ["text", "in", "personal"],
        "Mark a fact as no longer true. It stays in the archive, where `recall` finds it.",
    ),
    Tool(
        "erase",
        "Erase a fact for good",
        Effect.DESTROYS,
        ["text", "all", "dry_run", "personal"],
        "Remove a sentence from a fact, its copies and its earlier wordings (`forget --erase`). "
        "Only when the user asks for that. Try `dry_run` first.",
        flag_of="forget",
    ),
    Tool(
        "undo",
        "Take back the last change",
        Effect.WRITES,
        ["dry_run", "personal"],
        "Take back the last call that wrote, in all its files. Later edits stay. Again, for the one before.",
    ),
    Tool(
        "check",
        "Check the memory",
        Effect.READS,
        ["select", "ignore"],
        "Report what is out of date, too long, malformed or overwritten.",
    ),
    Tool(
        "fix",
        "Fix what is safe to fix",
        Effect.WRITES,
        ["select", "ignore"],
        "Fix the findings that can be fixed without losing a fact, and report the rest (`check --fix`).",
        flag_of="check",
    ),
    Tool(
        "restore",
        "Restore lost text",
        Effect.WRITES,
        ["paths", "all", "cause", "from", "dry_run"],
        "Put overwritten or deleted text back next to the new text. Nothing is removed.",
    ),
    Tool(
        "dismiss",
        "Give up lost text",
        Effect.DESTROYS,
        ["paths", "all", "cause", "from", "dry_run"],
        "Record that lost text was meant to go, so it is never restored (`restore --dismiss`). "
        "Only when the user says so.",
        flag_of="restore",
    ),
]
