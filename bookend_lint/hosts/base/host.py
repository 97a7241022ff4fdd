"""What Bookend needs to know about an assistant, and what one tells a hook, in words that belong to none."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from bookend_lint.core.enums import TextEnum
from bookend_lint.core.payload import Payload

PROMPT_ARGUMENT = "{prompt}"
MAX_CONTEXT_BYTES = 9_000  # what reaches the model whole on every host is 10,000
EVERY_PAGE = 0


class Moment(TextEnum):
    START = "start"
    PROMPT = "prompt"
    BEFORE_TOOL = "before-tool"
    AFTER_TOOL = "after-tool"
    TURN_END = "turn-end"
    SAID = "said"  # a prompt or a reply, where the host takes no answer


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
        reply: str = "",
        tool: str = "",
        command: str = "",
        writes: Sequence[Write] = (),
        compacted: bool = False,
        subagent: bool = False,
        shared: bool = False,
        unattended: bool = False,
        context_used: Callable[[], float] = lambda: 0,
        page: int = 1,
        loaded_lines: Callable[[str], set[str]] = lambda root: set(),
    ) -> None:
        self.moment = moment
        self.session = session
        self.folder = folder or "."
        self.other_folders = other_folders  # those that are open in the same window of an editor
        self.occasion = occasion  # the same when two hooks fire for one thing
        self.prompt = prompt  # what the user has just typed
        self.reply = reply  # what the assistant has just said
        self.tool = tool  # its name
        self.command = command  # a shell tool's
        self.writes = writes  # a file tool's
        self.compacted = compacted  # whether the session starts again from a summary
        self.subagent = subagent
        self.shared = shared  # whether others than the owner can read it
        self.unattended = unattended  # whether nobody reads it
        self.context_used = context_used  # gives the share of the model's context that is taken
        self.page = page  # of the briefing, or EVERY_PAGE if the host takes them in one reply
        self.loaded_lines = loaded_lines  # gives those of MEMORY.md that the host itself shows the model

    @property
    def runs_bookend(self) -> bool:
        return "bookend" in self.command or "bookend" in self.tool


class Hooks:
    """How a host's hooks talk. `events` gives the moment that each of its event names stands for.

    `read` makes an Event of the host's JSON, or None of one to ignore. `reply` makes the host's JSON
    from the moment, the event's name and what Bookend has to say. `ask`, where the host can do that, makes
    the JSON that has the user approve a tool call, from the reason.
    """

    def __init__(
        self,
        events: Mapping[str, Moment],
        read: Callable[[Moment, Payload], Event | None],
        reply: Callable[[Moment, str, str], dict[str, object]],
        ask: Callable[[str], dict[str, object]] | None = None,
    ) -> None:
        self.events = events
        self.read = read
        self.reply = reply
        self.ask = ask


class Host:
    """An assistant. Its name is that of its file."""

    def __init__(
        self,
        title: str,
        *,
        wiring: Sequence[str],
        traces: Sequence[str] = (),
        own_folders: Sequence[str] = (),
        files: Mapping[str, str] | None = None,
        local_files: Mapping[str, str] | None = None,
        mcp_settings: str = "",
        standalone: bool = False,
        left_to_do: Mapping[str, str] | None = None,
        instructions_limit: tuple[int, str] | None = None,
        hooks: Hooks | None = None,
        headless: Sequence[str] = (),
    ) -> None:
        self.title = title
        self.wiring = wiring  # any one of these files connects it
        self.traces = traces  # these show that a project is used with it
        self.own_folders = own_folders  # its settings: a change there is not work
        self.files = files or {}  # what `init --host` adds, for a host that the template does not ship
        self.local_files = local_files or {}  # what a private workspace uses if git tracks the usual file
        self.mcp_settings = mcp_settings  # the file that names its MCP servers, if it needs ours
        self.standalone = standalone  # a project with its traces is not also offered the default assistant
        self.left_to_do = left_to_do or {}  # what only the user can do, by the path that `init` has written
        self.instructions_limit = instructions_limit  # it cuts AGENTS.md at so many bytes or characters
        self.hooks = hooks
        self.headless = headless  # the command for a night's run, with PROMPT_ARGUMENT in it
