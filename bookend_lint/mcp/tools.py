"""The tools, as a client lists them."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from bookend_lint.core.reply import Reply
from bookend_lint.day.checkpoint import checkpoint
from bookend_lint.day.wrap import wrap
from bookend_lint.losses.restore import dismiss, restore
from bookend_lint.mcp import calls


class Effect(Enum):
    """What a tool does to the memory. Clients ask for approval per tool, so each tool has only one."""

    READS = auto()
    WRITES = auto()  # what it replaces stays on record
    DESTROYS = auto()


class Tool(NamedTuple):
    """`call` takes the workspace, and then the tool's arguments."""

    name: str
    title: str
    effect: Effect
    call: Callable[..., Reply]
    description: str


TOOLS = [
    Tool(
        "brief",
        "Get the briefing",
        Effect.READS,
        calls.brief,
        "What is due, where things stand, and all that lasts. Call it first in every conversation.",
    ),
    Tool(
        "recall",
        "Search the memory",
        Effect.READS,
        calls.recall,
        "Search all memory files, best match first. Call it before you say that you do not know.",
    ),
    Tool(
        "log",
        "List what happened",
        Effect.READS,
        calls.log,
        "List dated entries in order, such as last week's decisions.",
    ),
    Tool(
        "note",
        "Add to today's note",
        Effect.WRITES,
        calls.note,
        "Record one event, decision, lesson, question or to-do. It names the facts that this may outdate.",
    ),
    Tool(
        "checkpoint",
        "Save where things stand",
        Effect.WRITES,
        partial(calls.save, checkpoint),
        "Save progress, and change threads and tasks. Call it after each piece of work. "
        "If one argument is wrong, nothing is written.",
    ),
    Tool(
        "wrap",
        "Close the day",
        Effect.WRITES,
        partial(calls.save, wrap),
        "The day's last checkpoint, with a review of what is open, stale or worth keeping.",
    ),
    Tool(
        "remember",
        "Remember a lasting fact",
        Effect.WRITES,
        calls.remember,
        "Add a preference, rule or other lasting fact to the long-term memory, which every briefing gives.",
    ),
    Tool(
        "correct",
        "Correct a few words",
        Effect.WRITES,
        calls.correct,
        "Change a few words in the long-term memory and the state. Today's note records the change.",
    ),
    Tool(
        "forget",
        "Retire a fact",
        Effect.WRITES,
        calls.forget,
        "Mark a fact as no longer true. It stays in the archive, where `recall` finds it.",
    ),
    Tool(
        "erase",
        "Erase a fact for good",
        Effect.DESTROYS,
        calls.erase,
        "Remove a fact, its copies and its earlier wordings from every file (`forget --erase`). "
        "Only when the user asks for that. Try `dry_run` first.",
    ),
    Tool(
        "check",
        "Check the memory",
        Effect.READS,
        calls.check,
        "Report what is out of date, too long, malformed or overwritten.",
    ),
    Tool(
        "fix",
        "Fix what is safe to fix",
        Effect.WRITES,
        calls.fix,
        "Fix the findings that can be fixed without losing a fact, and report the rest (`check --fix`).",
    ),
    Tool(
        "restore",
        "Restore lost text",
        Effect.WRITES,
        partial(calls.settle_losses, restore),
        "Put overwritten or deleted text back next to the new text. Nothing is removed.",
    ),
    Tool(
        "dismiss",
        "Give up lost text",
        Effect.DESTROYS,
        partial(calls.settle_losses, dismiss),
        "Record that lost text was meant to go, so it is never restored (`restore --dismiss`). "
        "Only when the user says so.",
    ),
]
