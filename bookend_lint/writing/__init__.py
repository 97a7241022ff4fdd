"""What the commands that write share: the given text, the entry that it names, and the last step."""

from bookend_lint.writing.given_text import CODE_FOLDER, GivenText
from bookend_lint.writing.locating import (
    as_list,
    choose,
    find_fact,
    has_words,
    matching,
    retire,
    rewrite,
    rows_of_fact,
)
from bookend_lint.writing.outdated import Related, copies_left, related_lines
from bookend_lint.writing.proposals import Proposal, proposals
from bookend_lint.writing.write import write
