"""A file for each turn, `turns/TIME-NUMBER-SESSION-STANDING.json`, masked and cut to a length."""

import json
import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import git
from bookend_lint.core.enums import TextEnum
from bookend_lint.core.payload import Payload
from bookend_lint.core.store import TURNS, Store, own_store
from bookend_lint.core.versions import checksum
from bookend_lint.text.credentials import mask

_SECONDS_KEPT = 30 * 24 * 60 * 60
_MOST_TURNS, _MOST_FILES = 2_000, 100
_LONGEST_PROMPT, _LONGEST_REPLY = 4_000, 2_000  # characters
_SESSIONS_BRIEFED = 3


class Standing(TextEnum):
    UNSAVED = "unsaved"
    PASSED_ON = "passed"  # another session was shown it, and has written to memory since
    SAVED = "saved"  # its own session has


class Turn(NamedTuple):
    """Times are in seconds. `session` is a `session_key`."""

    began: int
    number: int
    session: str
    standing: Standing = Standing.UNSAVED
    prompt: str = ""
    reply: str = ""
    files: Sequence[str] = ()
    branch: str = ""
    last_heard: float = 0

    @property
    def id(self) -> str:
        return f"{self.began:011}-{self.number:06}-{self.session}"

    @property
    def name(self) -> str:
        return f"{TURNS}/{self.id}-{self.standing}.json"


_NAME = re.compile(rf"{TURNS}/(0\d{{10}})-(\d+)-(\w+)-({'|'.join(Standing)})\.json")


def session_key(session_id: str) -> str:
    return checksum(session_id)


def shortened(text: str, width: int) -> str:
    """One line with the start and the end of a text, since what is asked often follows what is pasted."""
    line = " ".join(text.split())
    if len(line) <= width:
        return line
    return f"{line[: width * 2 // 3]} … {line[-(width // 3 - 3) :]}"


class Turns:
    """The turns in one store that have not expired by `now`. Listing them opens no file."""

    def __init__(self, store: Store, now: float) -> None:
        self._store = store
        self._now = now

    def read(self) -> list[Turn]:
        """Oldest first."""
        return list(map(self._read, self._listed()))

    def to_brief(self, session: str = "", *, compacted: bool = False) -> list[Turn]:
        """What the latest other sessions have not saved and, after a compaction, what this one has not."""
        listed = self._listed()
        others = [turn for turn in listed if turn.session != session and turn.standing is Standing.UNSAVED]
        latest = list(dict.fromkeys(turn.session for turn in reversed(others)))[:_SESSIONS_BRIEFED]
        wanted = [turn for turn in others if turn.session in latest]
        if compacted:
            wanted += [
                turn for turn in listed if turn.session == session and turn.standing is not Standing.SAVED
            ]
        return list(map(self._read, wanted))

    def add(self, session: str, *, prompt: str = "", reply: str = "", files: Sequence[str] = ()) -> None:
        """A prompt begins a turn, unless it is an echo. So do files that are written after a checkpoint."""
        listed = self._listed()
        new = Turn(int(self._now), 1 + max((turn.number for turn in listed), default=0), session)
        turn = next((self._read(turn) for turn in reversed(listed) if turn.session == session), new)
        if (prompt or files) and turn.standing is not Standing.UNSAVED:
            turn = new
        prompt = shortened(mask(prompt), _LONGEST_PROMPT)
        if prompt and (prompt != turn.prompt or turn.reply):
            turn = new._replace(prompt=prompt)
        if reply:
            turn = turn._replace(reply=shortened(mask(reply), _LONGEST_REPLY))
        files = list(dict.fromkeys([*turn.files, *map(mask, files)]))[:_MOST_FILES]
        self._write(turn._replace(files=files, branch=self._branch(), last_heard=self._now))

    def see_saved(self, session: str, shown: Collection[str]) -> None:
        """A session has written to memory. `shown` are the ids of the turns that it was briefed on."""
        for turn in self._listed():
            is_own = turn.session == session and turn.standing is not Standing.SAVED
            if is_own or (turn.id in shown and turn.standing is Standing.UNSAVED):
                standing = Standing.SAVED if is_own else Standing.PASSED_ON
                self._write(self._read(turn)._replace(standing=standing))
                self._store.remove(turn.name)

    def rewrite(self, change: Callable[[Turn, str], str]) -> None:
        """Change every text that is kept, and delete what cannot be read."""
        names = self._store.names_in(TURNS)
        turns = [turn for turn in self.read() if turn.last_heard]
        self._delete(names, but=turns)
        for turn in turns:
            texts = [turn.prompt, turn.reply, turn.branch, *turn.files]
            prompt, reply, branch, *files = (change(turn, text) for text in texts)
            changed = turn._replace(prompt=prompt, reply=reply, branch=branch, files=files)
            if changed != turn:
                self._write(changed)

    def delete_expired(self, *, every_one: bool = False) -> None:
        names = self._store.names_in(TURNS)
        self._delete(names, but=[] if every_one else self._listed())

    def _delete(self, names: Sequence[str], *, but: Sequence[Turn]) -> None:
        """List the `names` first: a hook may add a turn at any time."""
        for name in set(names).difference(turn.name for turn in but):
            self._store.remove(name)

    def _listed(self) -> list[Turn]:
        """With only what their names say."""
        names = filter(None, map(_NAME.fullmatch, self._store.names_in(TURNS)))
        turns = [Turn(int(name[1]), int(name[2]), name[3], Standing(name[4])) for name in names]
        return [turn for turn in turns if self._now - turn.began < _SECONDS_KEPT][-_MOST_TURNS:]

    def _read(self, listed: Turn) -> Turn:
        stored = Payload.parse(self._store.read(listed.name)) or Payload()
        return listed._replace(
            prompt=stored.text("prompt"),
            reply=stored.text("reply"),
            files=stored.texts("files"),
            branch=stored.text("branch"),
            last_heard=min(max(0, stored.number("last_heard")), self._now),
        )

    def _branch(self) -> str:
        with suppress(git.GitError):
            if self._store.root and self._store.safe_folder:
                return git.run(self._store.root, "branch", "--show-current").decode(errors="replace").strip()
        return ""

    def _write(self, turn: Turn) -> None:
        fields = {name: getattr(turn, name) for name in ("prompt", "reply", "files", "branch", "last_heard")}
        self._store.write(turn.name, json.dumps(fields, ensure_ascii=False).encode(errors="replace"))


def turns_at(root: str, now: float) -> Turns:
    """The turns of the workspace at this real path, which need not be opened for that."""
    return Turns(own_store(Path(root)), now)
