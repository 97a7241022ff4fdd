"""What the hooks remember between their runs: of each session, and of the memory files."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress

from bookend_lint.core import files, local, lock
from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import LOCAL_FOLDER
from bookend_lint.core.versions import checksum, has_changed
from bookend_lint.hosts.base.host import Event, Moment

SESSIONS, _PAGES, _WATCHLIST = "hooks/sessions", "hooks/pages", "hooks/watchlist.json"
SESSIONS_KEPT = 100
NAMED_KEPT = 10
_FACTS_REMEMBERED = 3_000
_LOCK_SECONDS, _BRIEFING_SECONDS = 5, 20  # a host gives a hook 30
_ECHO_SECONDS = 20
_EVENTS_REMEMBERED = 16


class Session:
    """Every attribute without an underscore is saved. Times are in seconds, and 0 means never."""

    def __init__(self, root: str, session_id: str) -> None:
        # Whatever a host calls its session, the name is short and stays in the folder.
        plain = "".join(letter for letter in session_id[:40] if letter.isascii() and letter.isalnum())
        self._root, self._name = root, f"{plain}-{checksum(session_id)}.json"
        record = local.read_record(root, f"{SESSIONS}/{self._name}")
        self._existed = bool(record.fields)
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

    @property
    def pages_name(self) -> str:
        """The record in which the pages wait."""
        return f"{_PAGES}/{self._name}"

    def save(self) -> bool:
        """Returns whether that was possible. In a read-only workspace it is not."""
        name = f"{SESSIONS}/{self._name}"
        if self._existed and not os.path.exists(os.path.join(self._root, LOCAL_FOLDER, name)):
            return False  # an erasure has deleted it meanwhile, as it may quote the memory
        return local.write_record(self._root, name, _public_fields(self))

    def is_echo(self, event: Event, now: float) -> bool:
        """Whether another hook has just answered the same event, as a plugin's and a project's both do."""
        key = f"{event.moment}:{checksum(event.occasion or event.prompt)}"
        recent = self.heard if abs(now - self.heard_at) < _ECHO_SECONDS else []
        self.heard = [*recent, key][-_EVENTS_REMEMBERED:]
        self.heard_at = now
        if event.moment in (Moment.START, Moment.PROMPT):
            return key in recent[-1:]  # with any event in between, it has happened again
        return bool(event.occasion) and key in recent

    def see_told(self, marks: list[str]) -> None:
        self.told = " ".join(list(dict.fromkeys([*self.told.split(), *marks]))[-_FACTS_REMEMBERED:])

    def discard_pages(self) -> None:
        """Delete those that no hook has asked for."""
        with suppress(BookendError, OSError):
            files.remove(local.path(self.pages_keeper, self.pages_name))
        self.pages_due, self.pages_keeper = [], ""


class Watchlist:
    """The memory files as the hooks last saw them. Without it, each is compared with its kept version."""

    def __init__(self, root: str) -> None:
        self._root = root
        record = local.read_record(root, _WATCHLIST)
        self.versions = record.part("versions").fields  # of files, and of folders, which show a new file
        self.elsewhere = record.part("elsewhere").fields  # where those of another worktree are
        self.named = record.texts("named")  # the files that tools mentioned last
        self.last = record.number("last")  # the newest kept version that may have saved anything
        self.last_command = record.number("last_command")  # the newest of those that a command wrote
        self.judged = record.number("judged")  # the last for which no alarm is due

    @property
    def version(self) -> str:
        """A value that changes when the hooks have seen a change of any memory file."""
        return checksum(str(_public_fields(self)))

    def save(self) -> None:
        local.write_record(self._root, _WATCHLIST, _public_fields(self))

    def is_current(self, named: list[str]) -> bool:
        """Whether there is nothing to look at, even for a tool that names these files."""
        if not self.versions or self.judged < self.last:
            return False
        return not any(map(self.has_changed, [*named[-NAMED_KEPT:], *self.versions]))

    def has_changed(self, path: str) -> bool:
        file = os.path.join(self._root, self.elsewhere.get(path, path))
        return path not in self.versions or has_changed(file, self.versions[path])


def _public_fields(record: Session | Watchlist) -> dict[str, object]:
    return {name: value for name, value in vars(record).items() if not name.startswith("_")}


@contextmanager
def taking_turns(root: str, name: str = "hooks.lock", wait: float = _LOCK_SECONDS) -> Iterator[None]:
    """Make hooks that fire together wait for each other. Where no lock can be had, they go on without."""
    with ExitStack() as stack:
        with suppress(BookendError, OSError):
            stack.enter_context(lock.hold(local.path(root, name, create=True), wait))
        yield


def session_lock(root: str, session_id: str) -> AbstractContextManager[None]:
    """Wait for the session's other hooks, even for a briefing. All sessions make do with 16 lock files."""
    return taking_turns(root, f"session-{checksum(session_id)[-1]}.lock", _BRIEFING_SECONDS)


def remove_old(root: str) -> None:
    """Delete all but the latest records of sessions, and of their pages."""
    for folder in (SESSIONS, _PAGES):
        with suppress(BookendError, OSError), os.scandir(local.path(root, folder)) as entries:
            records = [entry.path for entry in entries if entry.is_file()]
            for file in sorted(records, key=os.path.getmtime)[:-SESSIONS_KEPT]:
                files.remove(file)
