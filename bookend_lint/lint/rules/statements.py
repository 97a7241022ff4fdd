"""A line without what it only quotes, for the rules that judge words."""

import re

from bookend_lint.facts.links import read_link
from bookend_lint.lint.rules.rule import EVERY_FILE
from bookend_lint.markdown.roles import Role

# Not the archive: `forget` moves a line there, and that must end the finding.
STILL_READ = EVERY_FILE - {Role.ARCHIVE}
CODE_SPAN = r"`([^`]+)`"


def statement(line: str) -> str:
    """Return a line with its code spans emptied, and without the old text that it replaces."""
    return re.sub(CODE_SPAN, "``", read_link(line).says)
