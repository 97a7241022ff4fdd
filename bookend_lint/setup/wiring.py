"""The lines about what runs Bookend unasked: git, and the assistants' hosts."""

from collections.abc import Sequence
from datetime import datetime

from bookend_lint.core.reply import Line, Stressed, Tone
from bookend_lint.setup.diagnosis import Diagnosis
from bookend_lint.setup.health import Health
from bookend_lint.text.wording import duration, excerpt
from bookend_lint.workspace.config import CONFIG

_FAILURE_WIDTH = 160


def wiring_lines(wiring: Sequence[Diagnosis]) -> list[Line]:
    lines = []
    for part in wiring:
        if part.installed:
            lines.append(_in_colour(f"{part.name}: installed ({part.detail})", Tone.GOOD))
        else:
            lines.append(_in_colour(f"{part.name}: not installed ({part.detail})", Tone.WORRYING))
    return lines


def host_lines(hosts: Sequence[Health], now: datetime, *, hooks_enabled: bool) -> list[Line]:
    """Describe each host whose hooks are in use, and then only name the others."""
    lines = []
    if not hooks_enabled:
        lines.append(_in_colour(f"the hooks are switched off in {CONFIG}", Tone.WORRYING))
    for host in hosts:
        lines += _hook_lines(host, now)

    without_hooks = [host.name for host in hosts if host.wired and not host.hooks]
    if without_hooks:
        lines.append(f"{', '.join(without_hooks)}: wired, with no hooks")
    not_wired = [host.name for host in hosts if not host.wired and not host.last_fired]
    if not_wired:
        lines.append(f"not wired: {', '.join(not_wired)}")
    return lines


def _hook_lines(host: Health, now: datetime) -> list[Line]:
    lines: list[Line] = []
    if host.last_fired:
        wired = "wired" if host.wired else "not wired in this folder"  # as with a plugin
        lines.append(f"{host.name}: {wired}, last fired {duration(now - host.last_fired)} ago")
    elif host.wired and host.hooks:
        text = f"{host.name}: wired, never fired. Is a trust prompt left to answer?"
        lines.append(_in_colour(text, Tone.WORRYING))
    if host.failures:
        last = host.failures[-1]
        text = f"{host.name}: failed {duration(now - last.at)} ago: {excerpt(last.message, _FAILURE_WIDTH)}"
        lines.append(_in_colour(text, Tone.WORRYING))
    return lines


def _in_colour(text: str, tone: Tone) -> Line:
    return Stressed(text, text, tone)
