"""Memory holds no credentials.

Memory is committed, pushed, and sent to a model. A value in a known vendor's format, such as a GitHub token,
is an error. One after a label such as "password", or in a table's column for passwords, is a guess, and a
warning. A hash or a UUID counts only after a label such as "API key". The value is never printed. With
`--range`, a credential that one commit added and a later one removed counts too.

A password runs to its closing quote, or else to the next space. Several words count if they are in quotes,
are a seed phrase of twelve or more, or are four or more after "passphrase" that do not read like a sentence.

For a wrong guess, or a value kept with `--verbatim`, put `<!-- bookend-ignore secret -->` on the line above.
In another tool's layout use the baseline: Hermes hides an entry that has such a comment.

Bad:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: deployed with ghp_<36 letters and digits>

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: deployed; the token is in the team's vault
"""

from collections.abc import Iterable, Iterator

from bookend_lint.core.errors import CannotJudgeError
from bookend_lint.history import ON_DISK, SHALLOW, Change, Commit, Subject, View
from bookend_lint.lint.rules.rule import EVERY_FILE, Problem, file_rule, line_key
from bookend_lint.lint.rules.suppressions import find_suppressions, places_covering
from bookend_lint.markdown import Document, Role
from bookend_lint.text.credentials import MASK, Credential, find_credentials
from bookend_lint.workspace import Severity, Workspace

_HINT = f"Replace it with {MASK} and say where it is kept. If it was ever committed, revoke it."
_IF_HARMLESS = " If it is harmless, put `<!-- bookend-ignore secret -->` on the line above."
_IF_HARMLESS_ELSEWHERE = " If it is harmless, accept it with `bookend check --write-baseline`."
_RANGE_HINT = "Revoke it: it is gone from the file, but anyone who has the history can read it."


def _check_range(subject: Subject) -> Iterator[Problem]:
    """Report each credential that the subject's range of commits added and its last commit does not hold."""
    if subject.view is not View.COMMIT or subject.history is None:
        return
    reader = _Reader(subject)
    added: dict[str, Problem] = {}
    suppressed = set()
    for commit in subject.commits_in_history():
        for change in commit.changes:
            new = reader.added_by(commit, change)
            if not new:
                continue
            document = subject.source.read(change.path, change.after)
            covered = {place for comment in find_suppressions(document) for place in comment.places}
            for value, credential in new.items():
                added[value] = _held(credential, document, commit)  # the oldest commit comes last
                if covered & places_covering(check.names, document.row_at(credential.start)):
                    suppressed.add(value)

    if added:
        passing = suppressed | reader.values_in(subject.source.versions.items())
        yield from (problem for value, problem in added.items() if value not in passing)
    if subject.git.shallow:
        raise CannotJudgeError(SHALLOW)


def _held(credential: Credential, document: Document, commit: Commit) -> Problem:
    row = document.row_at(credential.start)
    message = f"held {_describe(credential)} on line {row + 1} in commit {commit.id[:7]}"
    key = line_key(document.lines[row])  # so the baseline accepts it as it did then
    return Problem(0, message, _RANGE_HINT, document.path, _severity(credential), commit=commit.id, key=key)


class _Reader:
    """Finds the credentials in versions of files, and searches each version only once."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._by_version: dict[str, dict[str, Credential]] = {}

    def added_by(self, commit: Commit, change: Change) -> dict[str, Credential]:
        """Return, by value, the credentials in a changed file that none of the commit's parents had."""
        after = self._credentials(change.path, change.after)
        new = after.keys() - self._credentials(change.path, change.before).keys()
        if new:  # it may have moved from another file
            new -= self.values_in((other.path, other.before) for other in commit.changes)
        if new and len(commit.parents) > 1:
            for parent in commit.parents:
                new -= self.values_in(self._subject.git.tree(parent, [change.path]).items())
        return {value: credential for value, credential in after.items() if value in new}

    def values_in(self, versions: Iterable[tuple[str, str | None]]) -> set[str]:
        return {value for path, version in versions for value in self._credentials(path, version)}

    def _credentials(self, path: str, version: str | None) -> dict[str, Credential]:
        if version is None or version == ON_DISK:
            return {}
        if self._subject.workspace.layout.classify(path).role is Role.OTHER:
            return {}
        if version not in self._by_version:
            text = self._subject.source.read(path, version).text
            self._by_version[version] = {text[one.start : one.end]: one for one in find_credentials(text)}
        return self._by_version[version]


# Commit hooks that older releases installed look for ": error secret: " in the text output.
# Renaming this rule would make them let credentials through.
@file_rule(Severity.ERROR, reads=EVERY_FILE, check_subject=_check_range, finds_credentials=True)
def check(document: Document, workspace: Workspace) -> Iterator[Problem]:
    surest_by_row: dict[int, Credential] = {}
    for credential in find_credentials(document.text):
        row = document.row_at(credential.start)
        if credential.certain or row not in surest_by_row:
            surest_by_row[row] = credential

    if_harmless = _IF_HARMLESS_ELSEWHERE if workspace.config.preset.adopted else _IF_HARMLESS
    for row, credential in surest_by_row.items():
        hint = _HINT if credential.certain else _HINT + if_harmless
        yield Problem(row, f"holds {_describe(credential)}", hint, severity=_severity(credential))


def _describe(credential: Credential) -> str:
    return credential.kind if credential.certain else f"what looks like {credential.kind}"


def _severity(credential: Credential) -> Severity | None:
    """A guess only warns. A certain credential has the rule's severity."""
    return None if credential.certain else Severity.WARNING
