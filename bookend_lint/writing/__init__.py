"""What the commands that write share: the given text, the entry that it names, and the last step."""

from bookend_lint.writing.given_text import GivenText
from bookend_lint.writing.locating import (
    Found,
    as_list,
    choose,
    copies_of,
    distinct,
    find_fact,
    listed,
    matching,
    none_fits,
)
from bookend_lint.writing.outdated import Related, related_lines
from bookend_lint.writing.write import write
