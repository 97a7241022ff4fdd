"""How each host is doing here: wired or not, when its hook last fired, and what went wrong lately."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from bookend_lint import hosts
from bookend_lint.core.errors import BookendError
from bookend_lint.hosts.policy.log import read_log
from bookend_lint.workspace.workspace import Workspace

FAILURES_SHOWN_FOR = timedelta(days=7)


class Failure(NamedTuple):
    at: datetime
    message: str


class Health(NamedTuple):
    """A host that does not have `hooks` is wired by the protocol and the skill alone."""

    name: str
    title: str
    hooks: bool
    wired: bool
    last_fired: datetime | None
    failures: tuple[Failure, ...]


def survey(workspace: Workspace) -> list[Health]:
    return [_health(workspace, name) for name in hosts.names()]


def _health(workspace: Workspace, name: str) -> Health:
    host, log, now = hosts.load(name), read_log(str(workspace.root), name), workspace.clock.now

    def moment(seconds: float) -> datetime:
        return datetime.fromtimestamp(min(max(int(seconds), 0), 10**11), workspace.clock.zone or now.tzinfo)

    failures = (Failure(moment(entry.number("at")), entry.text("message")) for entry in log.parts("failures"))
    call = f"bookend hook {name}" if host.EVENTS else "bookend"
    return Health(
        name,
        host.TITLE,
        bool(host.EVENTS),
        any(_holds(workspace, path, call) for path in host.WIRING),
        moment(log.number("fired")) if log.number("fired") else None,
        tuple(failure for failure in failures if now - failure.at < FAILURES_SHOWN_FOR),
    )


def _holds(workspace: Workspace, path: str, words: str) -> bool:
    with suppress(BookendError, OSError):
        return words in workspace.read(path).text
    return False
