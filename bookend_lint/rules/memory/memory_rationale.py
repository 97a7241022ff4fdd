"""A key decision gives its reason.

Without one, a later session can neither defend it nor tell when it has stopped applying. The reason
may follow a word such as "because", a dash or a colon, or stand in brackets or in a nested item.

Bad:

    --- MEMORY.md (ends with)
    - Water at dawn.

Good:

    --- MEMORY.md (ends with)
    - Water at dawn, because less evaporates.
"""

import re
from collections.abc import Iterator

from bookend_lint.rules.rule import Problem, rule
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.config import OFF, WARNING
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.entries import items
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.workspace import Workspace

_REASON = (
    r"(?i)\b(?:because|since|as|so|due to|owing to|given|reason|why|rationale|otherwise|after|which"
    r"|for (?:its|their)"
    r"|to (?:avoid|keep|prevent|save|reduce|make|allow|get|stay|cut|match|meet|ensure|support|limit|stop)"
    r"|weil|denn|da|wegen|damit|parce|car|afin|pour|porque|ya que|para|потому|так как|чтобы|из-за)\b"
    r"|因为|由于|为了|原因|以便|避免|ため|から|ので|理由"
    r"|[^\W\d][\W_]{0,3}(?:[;；—–→(（]|[.。] | - | -> )\W{0,3}[^\W\d]|\w \w+[:：] ?[^\W\d]"
)


@rule(WARNING, elsewhere=OFF, reads=[Role.MEMORY])
def check(memory: Document, workspace: Workspace) -> Iterator[Problem]:
    section = memory.section(workspace.config.sections.decisions)
    for item in items(section.blocks if section else ()):
        text = re.sub(r"(?i)\(until[^)]{0,30}\)|<!--[^>]{0,400}>", "", item.text)
        if memory.end_of(item) == item.end and not re.search(_REASON, text):
            yield Problem(
                item.start, f'the decision "{excerpt(item.text)}" gives no reason', 'Add ", because …".'
            )
