"""Codex. It speaks Claude Code's dialect, and voids a reply that has one key too many."""

from bookend_lint.hosts import claude
from bookend_lint.hosts.policy import transcript
from bookend_lint.hosts.policy.event import Event, Payload

TITLE = "Codex"
WIRING = (".codex/hooks.json",)
LEFT_TO_DO = "Trust the project, then review and trust its hooks. Until then Codex skips them in silence."
EVENTS = claude.EVENTS
reply = claude.reply


def read(moment: str, payload: Payload) -> Event | None:
    if event := claude.read(moment, payload):
        event.context_used = lambda: _context_used(payload)
    return event


def _context_used(payload: Payload) -> float:
    counts = transcript.last(payload.text("transcript_path"), "last_token_usage").part("payload").part("info")
    window = counts.number("model_context_window")
    return counts.part("last_token_usage").number("input_tokens") / window if window else 0
