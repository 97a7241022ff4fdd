"""OpenClaw: a free-form MEMORY.md and notes in `memory/`. It is also the fallback for any other layout."""

from bookend_lint.workspace.config import NO_LIMIT, Limits, Preset

PRESET = Preset(
    "openclaw",
    detect=lambda root: True,
    precedence=0,
    limits=Limits(state_lines=NO_LIMIT, memory_lines=NO_LIMIT),  # it cuts a file by characters
    traces=("SOUL.md", "IDENTITY.md"),
)
