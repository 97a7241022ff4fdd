"""The policy: what Bookend does at each moment of a session, and what it tells the assistant."""

from __future__ import annotations

import os

from bookend_lint.hosts.policy import sessions, snapshots
from bookend_lint.hosts.policy.event import AFTER_TOOL, BEFORE_TOOL, START, TURN_END, Event
from bookend_lint.hosts.policy.records import Record, keep_newest, mark
from bookend_lint.hosts.policy.reminders import reminder
from bookend_lint.hosts.policy.setting import Setting
from bookend_lint.hosts.policy.writes import changes_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# What reaches the model whole on every host is 10,000 bytes.
MAX_BYTES = 9_000


def decide(event: Event, setting: Setting, on_failure: Callable[[Exception], None]) -> str:
    """What to say. Before a tool that is a refusal, and at a turn's end a request for one more turn."""

    def attempt(step: Callable[[], str]) -> str:
        """A step that fails must not take the others with it: a read-only workspace still gets a briefing."""
        try:
            return step()
        except Exception as error:
            on_failure(error)
            return ""

    written = [setting.locate(event.folder, write.path) for write in event.writes]
    named = [path for path in written if setting.is_checked(path)] + snapshots.named_in_command(
        event, setting
    )
    if event.moment == BEFORE_TOOL:
        attempt(lambda: _watch_notes(event, setting, named))
        return _refusal(event, setting, written)

    is_echo, due = _follow_session(event, setting, written)
    if event.moment == TURN_END:
        return due
    said = [attempt(lambda: _watch_notes(event, setting, named))]
    if event.moment == START and not is_echo and not event.subagent:
        keep_newest(setting.root, sessions.FOLDER, sessions.KEPT)
        from bookend_lint.hosts.policy import start

        said += [attempt(lambda: start.forgotten_day(event, setting)), start.way_to_run()]
        room = MAX_BYTES - len("\n\n".join(said).encode(errors="replace")) - 2
        said.insert(0, attempt(lambda: start.brief(event, setting, room)))
    if (
        event.moment == AFTER_TOOL
        and named
        and not is_echo
        and (event.writes or changes_files(event.command))
    ):
        from bookend_lint.hosts.policy.review import lint_errors

        said.append(attempt(lambda: lint_errors(event, setting, named)))
    return "\n\n".join(filter(None, [*said, due]))


def _follow_session(event: Event, setting: Setting, written: list[str]) -> tuple[bool, str]:
    """Whether another hook has answered this event already, and the reminder that is due."""
    with Record(setting.root, sessions.record_name(event.session)) as record:
        session = sessions.Session(record.held)
        is_echo = session.is_echo(event, setting.now)
        session.see_state(mark(os.path.join(setting.root, setting.state)))
        if (
            event.moment == AFTER_TOOL
            and not session.unreminded
            and not is_echo
            and _is_work(event, setting, written)
        ):
            session.see_work(setting.now)
        if event.compacted:
            session.warned = False
        due = reminder(event, session, setting)
        # What cannot be remembered is not said, or it would be said for ever.
        return is_echo, due if record.save(session.fields()) else ""


def _is_work(event: Event, setting: Setting, written: list[str]) -> bool:
    """Writing to the memory is the saving of work, not more of it."""
    if written:
        return not all(map(setting.is_memory, written))
    return changes_files(event.command) and not any(
        map(setting.is_memory, snapshots.named_in_command(event, setting))
    )


def _watch_notes(event: Event, setting: Setting, named: list[str]) -> str:
    if not (paths := snapshots.outdated(setting, named)):
        return ""
    from bookend_lint.hosts.policy.losses import renew_snapshots

    return renew_snapshots(event, setting, paths)


def _refusal(event: Event, setting: Setting, written: list[str]) -> str:
    if not any(map(setting.is_memory, written)):
        return ""
    from bookend_lint.hosts.policy.guard import refusal

    return refusal(event, setting)
