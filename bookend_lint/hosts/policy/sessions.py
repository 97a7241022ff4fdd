"""What is remembered of one session between its hooks: unsaved work, and what has been said about it."""

import zlib

from bookend_lint.hosts.policy.event import START, Event, Payload

FOLDER, KEPT = "hooks/sessions", 100
_ECHO_SECONDS, _ECHOES = 20, 16


class Session:
    """Work is unsaved from `worked`, the time of the first write, until the `state` file changes."""

    def __init__(self, held: Payload) -> None:
        self.state, self.worked = held.text("state"), held.number("worked")
        self.unreminded = held.number("unreminded")  # the first write since the last reminder
        self.asked, self.warned = held.has("asked"), held.has("warned")
        self.heard, self.heard_at = held.texts("heard"), held.number("heard_at")

    def fields(self) -> dict[str, object]:
        return dict(vars(self))

    def is_echo(self, event: Event, now: float) -> bool:
        """Whether another hook has just answered for the same thing, as a plugin's and a project's both do.

        A start is an echo only of the event right before it: with work in between, it is a new compaction.
        """
        key = f"{event.moment}:{zlib.crc32(event.occasion.encode(errors='replace')):08x}"
        recent = self.heard if abs(now - self.heard_at) < _ECHO_SECONDS else []
        self.heard, self.heard_at = [*recent[1 - _ECHOES :], key], now
        return key in recent[-1:] if event.moment == START else bool(event.occasion) and key in recent

    def see_state(self, state: str) -> None:
        """Any change of the state file is a checkpoint, whoever made it and however."""
        if state != self.state:
            self.state, self.worked, self.unreminded, self.asked, self.warned = state, 0, 0, False, False

    def see_work(self, now: float) -> None:
        self.worked, self.unreminded = self.worked or now, self.unreminded or now


def record_name(session: str) -> str:
    """Whatever a host calls its session, the name is short and stays in the folder."""
    plain = "".join(letter for letter in session[:40] if letter.isascii() and letter.isalnum())
    return f"{FOLDER}/{plain}-{zlib.crc32(session.encode(errors='replace')):08x}.json"
