"""A report in each output format: a module with `render(report, root)`, imported only when chosen."""

from importlib import import_module
from pathlib import Path

from bookend_lint.engine.results import Report

FORMATS = ("text", "json", "sarif", "github")


def render(report: Report, root: Path, form: str) -> str:
    return str(import_module(f"{__name__}.{form}").render(report, root))
