"""Write references/rules.md from the rules' docstrings."""

import sys
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(REPOSITORY))

from bookend_lint.report.manual import reference  # noqa: E402

(REPOSITORY / "references/rules.md").write_text(reference(), encoding="utf-8")
