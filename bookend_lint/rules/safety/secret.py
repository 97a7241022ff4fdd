"""Memory holds no credentials.

It is committed, pushed, and sent to a model at every start. A vendor's shape is an error; a value
after a label such as "password" is a warning. Hashes and UUIDs are none, and no value is ever printed.

Bad:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: deployed with ghp_<36 letters and digits>

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: deployed; the token is in the team's vault
"""

from collections.abc import Iterator

from bookend_lint.rules.rule import EVERY_FILE, Problem, rule
from bookend_lint.text.credentials import MASK, find_credentials
from bookend_lint.workspace.config import ERROR, WARNING
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.workspace import Workspace


@rule(ERROR, reads=EVERY_FILE)
def check(document: Document, workspace: Workspace) -> Iterator[Problem]:
    surest_last = sorted(find_credentials(document.text), key=lambda credential: credential.certain)
    for row, credential in {document.row_at(found.start): found for found in surest_last}.items():
        yield Problem(
            row,
            f"holds {'' if credential.certain else 'what looks like '}{credential.kind}",
            f"Replace it with {MASK} and say where it is kept. If it was ever committed, revoke it.",
            severity="" if credential.certain else WARNING,
        )
