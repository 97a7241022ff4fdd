"""For programs. Fields are only ever added."""

import json
from pathlib import Path

from bookend_lint.engine.results import Report
from bookend_lint.text.credentials import mask


def render(report: Report, root: Path) -> str:
    return dumps(preset=report.preset, **findings_and_skips(report))


def findings_and_skips(report: Report) -> dict[str, object]:
    return {
        "findings": [finding._replace(path=mask(finding.path))._asdict() for finding in report.findings],
        "skipped": [skip._asdict() for skip in report.skipped],
    }


def dumps(**fields: object) -> str:
    """Any command's JSON. It is ASCII, so no character in it means anything to a terminal or CI."""
    return json.dumps({"version": 1, **fields}, indent=2, default=str).replace("##[", "##\\u005b")
