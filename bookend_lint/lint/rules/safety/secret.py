"""Memory holds no credentials.

Memory is committed, pushed, and sent to a model at every start. A value in a known vendor's format,
such as a GitHub token, is an error. A value after a label such as "password" is a guess, and only a
warning. A hash or a UUID counts only after a label such as "API key". The value itself is never
printed.

If the guess is wrong, as for a value that you kept with `--verbatim`, put
`<!-- bookend-ignore secret -->` on the line above. With `--range`, the rule also reports a credential
that one commit added and a later one removed.

Bad:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: deployed with ghp_<36 letters and digits>

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: deployed; the token is in the team's vault
"""

from collections.abc import Iterator

from bookend_lint.history.subject import Subject
from bookend_lint.lint.rules.past_credentials import past_credentials
from bookend_lint.lint.rules.rule import EVERY_FILE, Problem, file_rule, line_key
from bookend_lint.markdown.document import Document
from bookend_lint.text.credentials import MASK, Credential, find_credentials
from bookend_lint.workspace.config import Severity
from bookend_lint.workspace.workspace import Workspace

_HINT = f"Replace it with {MASK} and say where it is kept. If it was ever committed, revoke it."
_IF_HARMLESS = " If it is harmless, put `<!-- bookend-ignore secret -->` on the line above."
_RANGE_HINT = "Revoke it: it is gone from the file, but anyone who has the history can read it."


def _check_range(subject: Subject) -> Iterator[Problem]:
    for found in past_credentials(subject, check.names):
        place = f"on line {found.row + 1} in commit {found.commit.id[:7]}"
        yield Problem(
            0,
            f"held {_describe(found.credential)} {place}",
            _RANGE_HINT,
            found.document.path,
            severity=_severity(found.credential),
            commit=found.commit.id,
            key=line_key(found.document.lines[found.row]),  # so the baseline accepts it as it did then
        )


# Commit hooks that older releases installed look for ": error secret: " in the text output.
# Renaming this rule would make them let credentials through.
@file_rule(Severity.ERROR, reads=EVERY_FILE, check_subject=_check_range, finds_credentials=True)
def check(document: Document, workspace: Workspace) -> Iterator[Problem]:
    surest_by_row: dict[int, Credential] = {}
    for credential in find_credentials(document.text):
        row = document.row_at(credential.start)
        if credential.certain or row not in surest_by_row:
            surest_by_row[row] = credential

    for row, credential in surest_by_row.items():
        hint = _HINT if credential.certain else _HINT + _IF_HARMLESS
        yield Problem(row, f"holds {_describe(credential)}", hint, severity=_severity(credential))


def _describe(credential: Credential) -> str:
    return credential.kind if credential.certain else f"what looks like {credential.kind}"


def _severity(credential: Credential) -> Severity | None:
    """A guess only warns. A certain credential has the rule's severity."""
    return None if credential.certain else Severity.WARNING
