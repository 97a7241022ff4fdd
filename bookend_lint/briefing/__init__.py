"""What an assistant is told: the briefing, and the export for one that cannot read files."""

from bookend_lint.briefing.brief import Reader, all_pages, brief, new_day
from bookend_lint.briefing.export import DEFAULT_BYTES, Instructions, export
from bookend_lint.briefing.long_term import statements
from bookend_lint.briefing.overview import OpenWork, next_briefing, open_work
