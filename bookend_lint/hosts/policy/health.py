"""How each host is doing here: wired or not, when its hook last fired, and what went wrong lately."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from bookend_lint import hosts
from bookend_lint.core.errors import BookendError
from bookend_lint.hosts.policy.log import read_log
from bookend_lint.text.wording import duration, excerpt, printable
from bookend_lint.workspace.config import CONFIG
from bookend_lint.workspace.workspace import Workspace

FAILURES_SHOWN_FOR = timedelta(days=7)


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


def survey(workspace: Workspace) -> list[Health]:
    return [_health(workspace, name) for name in hosts.names()]


def host_lines(workspace: Workspace, found: Sequence[Health]) -> Iterator[tuple[str, bool]]:
    """What to tell a person, each line with whether it needs attention."""

    def ago(moment: datetime) -> str:
        return f"{duration(workspace.clock.now - moment)} ago"

    if not workspace.config.hooks:
        yield f"the hooks are switched off in {CONFIG}", True
    for host in found:
        if host.last_fired:
            wired = "wired" if host.wired else "not wired in this folder"  # as with a plugin
            yield f"{host.name}: {wired}, last fired {ago(host.last_fired)}", False
        elif host.wired and host.hooks:
            yield f"{host.name}: wired, never fired. Is a trust prompt left to answer?", True
        for failure in host.failures[-1:]:
            yield f"{host.name}: failed {ago(failure.at)}: {excerpt(failure.message, 160)}", True
    if plain := [host.name for host in found if host.wired and not host.hooks]:
        yield f"{', '.join(plain)}: wired, with no hooks", False
    if absent := [host.name for host in found if not host.wired and not host.last_fired]:
        yield f"not wired: {', '.join(absent)}", False


def _health(workspace: Workspace, name: str) -> Health:
    host, log, now = hosts.load(name), read_log(str(workspace.root), name), workspace.clock.now

    def moment(seconds: float) -> datetime:
        return datetime.fromtimestamp(min(max(int(seconds), 0), 10**11), workspace.clock.zone or now.tzinfo)

    failures = (
        Failure(moment(entry.number("at")), printable(entry.text("message")))
        for entry in log.parts("failures")
    )
    call = f"bookend hook {name}" if host.EVENTS else "bookend"
    return Health(
        name,
        bool(host.EVENTS),
        any(_holds(workspace, path, call) for path in host.WIRING),
        moment(log.number("fired")) if log.number("fired") else None,
        tuple(failure for failure in failures if now - failure.at < FAILURES_SHOWN_FOR),
    )


def _holds(workspace: Workspace, path: str, words: str) -> bool:
    with suppress(BookendError, OSError):
        return words in workspace.read(path).text
    return False
