"""How each host is doing here: wired or not, when its hook last fired, and what went wrong lately."""

from datetime import datetime, timedelta
from typing import NamedTuple

from bookend_lint import hosts
from bookend_lint.core.clock import Clock
from bookend_lint.core.errors import BookendError
from bookend_lint.hosts.base.firings import Firings
from bookend_lint.workspace.workspace import Workspace

_FAILURES_SHOWN_FOR = timedelta(days=7)
_LATEST_SECOND = 10**11  # a damaged log must not overflow a datetime


class Failure(NamedTuple):
    at: datetime
    message: str


class Health(NamedTuple):
    """A host that does not have `hooks` is wired by the protocol and the skill alone."""

    name: str
    hooks: bool
    wired: bool
    last_fired: datetime | None
    failures: tuple[Failure, ...]


def host_health(workspace: Workspace) -> list[Health]:
    """The health of every host that can be wired in a workspace."""
    return [_health(workspace, name) for name, host in hosts.all_hosts().items() if host.wiring]


def _health(workspace: Workspace, name: str) -> Health:
    host = hosts.load(name)
    call = f"bookend hook {name}" if host.hooks else "bookend"
    is_wired = any(_mentions(workspace, path, call) for path in host.wiring)

    firings = Firings(str(workspace.root), name)
    last_fired = None
    if firings.last_fired:
        last_fired = _moment(firings.last_fired, workspace.clock)
    failures = []
    for message, seconds in firings.failures.items():
        at = _moment(seconds, workspace.clock)
        if workspace.clock.now - at < _FAILURES_SHOWN_FOR:
            failures.append(Failure(at, message))
    return Health(name, bool(host.hooks), is_wired, last_fired, tuple(failures))


def _moment(seconds: float, clock: Clock) -> datetime:
    seconds = min(max(int(seconds), 0), _LATEST_SECOND)
    return clock.from_timestamp(seconds)


def _mentions(workspace: Workspace, path: str, words: str) -> bool:
    try:
        return words in workspace.read(path).text
    except (BookendError, OSError):
        return False
