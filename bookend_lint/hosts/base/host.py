"""What Bookend needs to know about an assistant."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from bookend_lint.core.payload import Payload
    from bookend_lint.hosts.base.event import Event, Moment

PROMPT_ARGUMENT = "{prompt}"
MAX_CONTEXT_BYTES = 9_000  # what reaches the model whole on every host is 10,000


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
        notices: Mapping[str, str] | None = None,
        mcp_settings: str = "",
        standalone: bool = False,
        left_to_do: str = "",
        hooks: Hooks | None = None,
        headless: Sequence[str] = (),
    ) -> None:
        self.title = title
        self.wiring = wiring  # any one of these files connects it
        self.traces = traces  # these show that a project is used with it
        self.own_folders = own_folders  # its settings: a change there is not work
        self.files = files or {}  # what `init --host` adds, for a host that the template does not ship
        self.local_files = local_files or {}  # what a private workspace uses if git tracks the usual file
        self.notices = notices or {}  # what `init` says when the template answer of that name is true
        self.mcp_settings = mcp_settings  # the file that names its MCP servers, if it needs ours
        self.standalone = standalone  # a project with its traces is not also offered the default assistant
        self.left_to_do = left_to_do  # what only the user can allow
        self.hooks = hooks
        self.headless = headless  # the command for a night's run, with PROMPT_ARGUMENT in it
