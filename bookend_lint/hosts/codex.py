"""Codex. It speaks Claude Code's dialect, and ignores a reply that has one key too many."""

from __future__ import annotations

from bookend_lint.core.payload import Payload
from bookend_lint.hosts import claude
from bookend_lint.hosts.base.host import PROMPT_ARGUMENT, Event, Hooks, Host, Moment
from bookend_lint.hosts.claude import last


def read(moment: Moment, payload: Payload) -> Event | None:
    event = claude.read(moment, payload)
    if event:
        event.context_used = lambda: _context_used(payload)
    return event


def _context_used(payload: Payload) -> float:
    counts = last(payload.text("transcript_path"), "last_token_usage").part("payload").part("info")
    window = counts.number("model_context_window")
    return counts.part("last_token_usage").number("input_tokens") / window if window else 0


HOST = Host(
    "Codex",
    wiring=(".codex/hooks.json",),
    left_to_do={".codex": "In Codex, trust the project and then its new hooks, or it skips them in silence."},
    instructions_limit=(32_768, "bytes"),
    hooks=Hooks(claude.EVENTS, read, claude.reply),
    traces=(".codex",),
    own_folders=(".codex",),
    headless=(
        *("codex", "exec", "-s", "workspace-write", "--skip-git-repo-check"),
        # The user's own settings may open the sandbox further than a night needs.
        *("-c", "approval_policy=never", "-c", "web_search=disabled"),
        *("-c", "sandbox_workspace_write.network_access=false", PROMPT_ARGUMENT),
    ),
)
