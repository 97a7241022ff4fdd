"""What a host tells a hook, in words that belong to no host."""

from __future__ import annotations

from bookend_lint.core.enums import TextEnum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence


class Moment(TextEnum):
    START = "start"
    PROMPT = "prompt"
    BEFORE_TOOL = "before-tool"
    AFTER_TOOL = "after-tool"
    TURN_END = "turn-end"


class Write:
    """A tool's change to the file at `path`. `rewrite` gives the new text from that of `source`.

    A `whole` write replaces the file unseen, so what it drops was probably not meant to go.
    """

    def __init__(
        self, path: str, rewrite: Callable[[str], str], *, whole: bool = False, source: str = ""
    ) -> None:
        self.path = path
        self.rewrite = rewrite
        self.whole = whole
        self.source = source or path


class Event:
    """One `moment` of a `session` that runs in `folder`."""

    def __init__(
        self,
        moment: Moment,
        session: str,
        folder: str,
        *,
        other_folders: Sequence[str] = (),
        occasion: str = "",
        prompt: str = "",
        command: str = "",
        writes: Sequence[Write] = (),
        compacted: bool = False,
        subagent: bool = False,
        shared: bool = False,
        unattended: bool = False,
        context_used: Callable[[], float] = lambda: 0,
    ) -> None:
        self.moment = moment
        self.session = session
        self.folder = folder or "."
        self.other_folders = other_folders  # those that are open in the same window of an editor
        self.occasion = occasion  # the same when two hooks fire for one thing
        self.prompt = prompt  # what the user has just typed
        self.command = command  # a shell tool's
        self.writes = writes  # a file tool's
        self.compacted = compacted  # whether the session starts again from a summary
        self.subagent = subagent
        self.shared = shared  # whether others than the owner can read it
        self.unattended = unattended  # whether nobody reads it
        self.context_used = context_used  # gives the share of the model's context that is taken
