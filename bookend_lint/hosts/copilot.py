"""GitHub Copilot reads AGENTS.md and the skill, and gets no hooks of its own."""

TITLE = "GitHub Copilot"
WIRING = (".agents/skills/bookend-routines/SKILL.md",)
LEFT_TO_DO = ""
EVENTS: dict[str, str] = {}
