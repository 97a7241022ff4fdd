"""What is remembered of one session between its hooks: unsaved work, and what it has been told."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress

from bookend_lint.core import files, local, lock
from bookend_lint.core.errors import BookendError
from bookend_lint.core.versions import checksum
from bookend_lint.hosts.base.host import Event, Moment

FOLDER = "hooks/sessions"
PAGES = "hooks/pages"
KEPT = 100
_FACTS_REMEMBERED = 3_000
_PROMPTS_THAT_ARE_WORK = 6
_LOCK_SECONDS, _BRIEFING_SECONDS = 5, 20  # a host gives a hook 30
_ECHO_SECONDS = 20
_EVENTS_REMEMBERED = 16


class Session:
    """Every attribute without an underscore is saved. Times are in seconds, and 0 means never."""

    def __init__(self, root: str, session_id: str) -> None:
        self._root = root
        self._name = record_name(FOLDER, session_id)
        record = local.read_record(root, self._name)
        self.state = record.text("state")  # the version of the state file
        self.last_version = record.number("last_version")  # the number of the newest kept one
        self.looked_at = record.number("looked_at")  # those two
        self.has_prompt = record.has("has_prompt")
        self.is_to_remember = record.has("is_to_remember")  # the prompt asks for that, and nothing is written
        self.files = record.texts("files")  # those that its kept turn names
        self.shown_turns = record.texts("shown_turns")  # the unsaved ones in its briefing
        self.worked = record.number("worked")  # the first work since the state changed
        self.unreminded = record.number("unreminded")  # the first work since the last reminder
        self.prompts = record.number("prompts")  # how many there have been that no reminder covers
        self.first_prompt = record.number("first_prompt")  # of those
        self.asked = record.has("asked")  # for a checkpoint, at the end of a turn
        self.warned = record.has("warned")  # that the context is nearly full
        self.heard = record.texts("heard")  # the latest events
        self.heard_at = record.number("heard_at")
        self.refused = record.texts("refused")  # the latest writes that were refused once
        self.told = record.text("told")  # the marks of the facts that are in its context: see told.py
        self.reminded = record.texts("reminded")  # of these facts, at an action that they name
        self.pages_due = record.texts("pages_due")  # the numbers of those that no hook has given yet
        self.pages_keeper = record.text("pages_keeper")  # the workspace in which they wait
        self.day_ends = record.number("day_ends")  # the end of the last day whose date it was told
        self.memory_path = record.text("memory_path")  # long-term memory, if it was briefed on that
        self.memory_version = record.text("memory_version")  # the version of it that it knows
        self.memory_number = record.number("memory_number")  # the same, among the kept versions
        self.memory_news = record.texts("memory_news")  # changes to it that could not be told yet

    def save(self) -> bool:
        """Returns whether that was possible. In a read-only workspace it is not."""
        fields = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        return local.write_record(self._root, self._name, fields)

    def is_echo(self, event: Event, now: float) -> bool:
        """Whether another hook has just answered the same event, as a plugin's and a project's both do."""
        key = f"{event.moment}:{checksum(event.occasion or event.prompt)}"
        recent = self.heard if abs(now - self.heard_at) < _ECHO_SECONDS else []
        self.heard = [*recent, key][-_EVENTS_REMEMBERED:]
        self.heard_at = now
        if event.moment in (Moment.START, Moment.PROMPT):
            return key in recent[-1:]  # with any event in between, it has happened again
        return bool(event.occasion) and key in recent

    def see_state(self, version: str, *, is_checkpoint: bool) -> None:
        if version != self.state and is_checkpoint:
            self.worked = self.unreminded = self.prompts = 0
            self.asked = self.warned = False
        self.state = version

    def see_work(self, now: float) -> None:
        self.worked = self.worked or now
        self.unreminded = self.unreminded or now

    def see_prompt(self, now: float) -> None:
        """A few questions are not work. A conversation is, from its first prompt."""
        if not self.prompts:
            self.first_prompt = now
        self.prompts += 1
        if self.prompts >= _PROMPTS_THAT_ARE_WORK:
            self.see_work(self.first_prompt)

    def see_told(self, marks: list[str]) -> None:
        self.told = " ".join(list(dict.fromkeys([*self.told.split(), *marks]))[-_FACTS_REMEMBERED:])

    def see_reminder(self) -> None:
        """Another reminder takes another stretch of work."""
        self.unreminded = self.prompts = 0


@contextmanager
def open_session(root: str, session_id: str) -> Iterator[Session]:
    """Read a session, and keep other hooks away from it until the block ends. The caller saves it."""
    with taking_turns(root):
        yield Session(root, session_id)


@contextmanager
def taking_turns(root: str, name: str = "hooks.lock", wait: float = _LOCK_SECONDS) -> Iterator[None]:
    """Make hooks that fire together wait for each other. Where no lock can be had, they go on without."""
    with ExitStack() as stack:
        with suppress(BookendError, OSError):
            stack.enter_context(lock.hold(local.path(root, name, create=True), wait))
        yield


def one_start_at_a_time(root: str) -> AbstractContextManager[None]:
    """Wait while another hook works out a briefing."""
    return taking_turns(root, "start.lock", _BRIEFING_SECONDS)


def remove_old(root: str) -> None:
    """Delete all but the latest records of sessions, and of their pages."""
    for folder in (FOLDER, PAGES):
        with suppress(BookendError, OSError), os.scandir(local.path(root, folder)) as entries:
            records = [entry.path for entry in entries if entry.is_file()]
            for file in sorted(records, key=os.path.getmtime)[:-KEPT]:
                files.remove(file)


def record_name(folder: str, session_id: str) -> str:
    """Whatever a host calls its session, the name is short and stays in the folder."""
    plain = "".join(letter for letter in session_id[:40] if letter.isascii() and letter.isalnum())
    return f"{folder}/{plain}-{checksum(session_id)}.json"
