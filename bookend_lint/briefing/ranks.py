"""Which parts of the briefing get the room that is left once each has had its share."""

from enum import IntEnum, auto


class Rank(IntEnum):
    """The first is served first. So events are dropped before facts."""

    DUE = auto()
    THREADS = auto()
    ATTENTION = auto()
    CHECKPOINTS = auto()
    RULES = auto()
    TASKS = auto()
    QUESTIONS = auto()
    STATE = auto()
    LONG_TERM = auto()
    DECISIONS = auto()
    ROUTINES = auto()
    TOPICS = auto()
    EVENTS = auto()
