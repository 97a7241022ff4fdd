"""A key decision gives its reason.

Without one, a later session can neither defend it nor tell when it has stopped applying. The reason
may follow a word such as "because", a dash or a colon, or be in brackets or in a nested item.

Bad:

    --- MEMORY.md (ends with)
    - Water at dawn.

Good:

    --- MEMORY.md (ends with)
    - Water at dawn, because less evaporates.
"""

import re
from collections.abc import Iterator

from bookend_lint.facts import items
from bookend_lint.lint.rules.rule import Problem, file_rule
from bookend_lint.markdown import Document, Role
from bookend_lint.text.languages import any_word
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Severity, Workspace

_LETTER = r"[^\W\d]"
_BREAK = r"[;；—–→(（]|[.。] | - | -> "
_SECOND_CLAUSE = rf"{_LETTER}[\W_]{{0,3}}(?:{_BREAK})\W{{0,3}}{_LETTER}"
_COLON_AFTER_TWO_WORDS = rf"\w \w+[:：] ?{_LETTER}"
_REASON = f"(?i){any_word('because')}|{any_word('other_reasons')}|{_SECOND_CLAUSE}|{_COLON_AFTER_TWO_WORDS}"
_EXPIRY_OR_COMMENT = r"(?i)\(until[^)]{0,30}\)|<!--[^>]{0,400}>"


@file_rule(Severity.WARNING, elsewhere=Severity.OFF, reads=[Role.MEMORY])
def check(memory: Document, workspace: Workspace) -> Iterator[Problem]:
    section = memory.section(workspace.config.sections.decisions)
    if section is None:
        return
    for item in items(section.blocks):
        has_nested_items = memory.end_of(item) > item.end
        text = re.sub(_EXPIRY_OR_COMMENT, "", item.text)
        if not has_nested_items and not re.search(_REASON, text):
            message = f'the decision "{excerpt(item.text)}" gives no reason'
            yield Problem(item.start, message, 'Add ", because …".')
