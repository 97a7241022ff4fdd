"""Windsurf reads AGENTS.md and the skill. Its hooks cannot add to what the model sees."""

TITLE = "Windsurf"
WIRING = (".agents/skills/bookend-routines/SKILL.md",)
LEFT_TO_DO = ""
EVENTS: dict[str, str] = {}
