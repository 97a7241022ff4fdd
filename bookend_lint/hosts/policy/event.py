"""What a host tells a hook, in words that belong to no host."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

START, PROMPT, BEFORE_TOOL, AFTER_TOOL, TURN_END = "start", "prompt", "before-tool", "after-tool", "turn-end"


class Payload:
    """JSON that someone else wrote. A field that is missing, or of another type, reads as empty."""

    def __init__(self, value: object) -> None:
        self._fields = value if isinstance(value, dict) else {}

    def has(self, key: str) -> bool:
        return bool(self._fields.get(key))

    def first_text(self, *keys: str) -> str | None:
        """For where an empty text is not the same as none."""
        return next((value for value in map(self._fields.get, keys) if isinstance(value, str)), None)

    def text(self, key: str) -> str:
        return self.first_text(key) or ""

    def number(self, key: str) -> float:
        value = self._fields.get(key)
        return value if isinstance(value, int | float) and abs(value) < 1e12 else 0

    def part(self, key: str) -> Payload:
        return Payload(self._fields.get(key))

    def parts(self, key: str) -> list[Payload]:
        return list(map(Payload, self._items(key)))

    def texts(self, key: str) -> list[str]:
        return [item for item in self._items(key) if isinstance(item, str)]

    def _items(self, key: str) -> list[object]:
        value = self._fields.get(key)
        return value if isinstance(value, list) else []


class Write:
    """A tool's change to the file at `path`. `rewrite` gives the new text from that of `source`.

    A `whole` write replaces the file unseen, so what it drops was probably not meant to go.
    """

    def __init__(
        self, path: str, rewrite: Callable[[str], str], *, whole: bool = False, source: str = ""
    ) -> None:
        self.path, self.rewrite, self.whole, self.source = path, rewrite, whole, source or path


class Event:
    """One `moment` of a `session` that runs in `folder`.

    The `occasion` is the same when two hooks fire for one thing. `context_used` gives the share of the
    model's context that is taken. Others can read a `shared` session; nobody reads an `unattended` one.
    """

    def __init__(
        self,
        moment: str,
        session: str,
        folder: str,
        *,
        occasion: str = "",
        command: str = "",
        writes: Sequence[Write] = (),
        compacted: bool = False,
        subagent: bool = False,
        shared: bool = False,
        unattended: bool = False,
        context_used: Callable[[], float] = lambda: 0,
    ) -> None:
        self.moment, self.session, self.folder, self.occasion = moment, session, folder or ".", occasion
        self.command, self.writes, self.context_used = command, writes, context_used
        self.compacted, self.subagent, self.shared, self.unattended = compacted, subagent, shared, unattended
