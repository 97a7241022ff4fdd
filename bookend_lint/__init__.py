"""Bookend's Python interface: `check`, and the types that it returns. Every other module is internal."""

from __future__ import annotations

# Raise it with every release, and copy it to .claude-plugin/plugin.json: the plugin updates only then.
__version__ = "0.3.0"
__all__ = ["BookendError", "Finding", "Report", "Skipped", "check"]

# Importing the package must cost nothing: a host hook does it on every tool call.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from bookend_lint.api import BookendError, Finding, Report, Skipped, check


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from bookend_lint import api

    return getattr(api, name)
