"""What Bookend reads from environment variables."""

import os

PERSONAL = "BOOKEND_PERSONAL"
UNATTENDED = "BOOKEND_UNATTENDED"


def is_unattended() -> bool:
    """Whether nobody is there to read or answer, as in an overnight run."""
    return _switch(UNATTENDED, default=False)


def hooks_are_on() -> bool:
    return _switch("BOOKEND_HOOKS", default=True)


def project_folder() -> str:
    """The folder in which the assistant's session began, if its host says so."""
    return os.environ.get("CLAUDE_PROJECT_DIR", "")


def copilot_project_folder() -> str:
    """The project's folder in a hook that Copilot runs. A program that its model starts does not get it."""
    return os.environ.get("COPILOT_PROJECT_DIR", "")


def _switch(name: str, *, default: bool) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value in ("1", "true", "yes", "on"):
        return True
    if value in ("0", "false", "no", "off"):
        return False
    return default
