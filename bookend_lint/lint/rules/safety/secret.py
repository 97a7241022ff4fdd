"""Memory holds no credentials.

Memory is committed, pushed, and sent to a model at every start. A value in a known vendor's format,
such as a GitHub token, is an error. A value after a label such as "password" is a guess, and only a
warning. A hash or a UUID counts only after a label such as "API key". The value itself is never
printed.

A password runs to its closing quote, or else to the next space. Several words count if they are in
quotes, are a seed phrase of twelve or more, or are four or more after "passphrase" that do not read like
a sentence. So "the passphrase is written down somewhere safe" is left alone.

If the guess is wrong, as for a value that you kept with `--verbatim`, put
`<!-- bookend-ignore secret -->` on the line above. In another tool's layout, accept it in the baseline:
Hermes hides an entry that has such a comment. With `--range`, the rule also reports a credential that one
commit added and a later one removed.

Bad:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: deployed with ghp_<36 letters and digits>

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Event: deployed; the token is in the team's vault
"""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from bookend_lint.core.errors import CannotJudgeError
from bookend_lint.history import ON_DISK, SHALLOW, Change, Commit, Subject, View
from bookend_lint.lint.rules.rule import EVERY_FILE, Problem, file_rule, line_key
from bookend_lint.lint.rules.suppressions import find_suppressions
from bookend_lint.markdown import Document, Role
from bookend_lint.text.credentials import MASK, Credential, find_credentials
from bookend_lint.workspace import Severity, Workspace

_HINT = f"Replace it with {MASK} and say where it is kept. If it was ever committed, revoke it."
_IF_HARMLESS = " If it is harmless, put `<!-- bookend-ignore secret -->` on the line above."
_IF_HARMLESS_ELSEWHERE = " If it is harmless, accept it with `bookend check --write-baseline`."
_RANGE_HINT = "Revoke it: it is gone from the file, but anyone who has the history can read it."


class PastCredential(NamedTuple):
    """A credential, the commit that added it, and the file as that commit had it."""

    credential: Credential
    commit: Commit
    document: Document

    @property
    def row(self) -> int:
        return self.document.row_at(self.credential.start)


def _past_credentials(subject: Subject, rule_names: Collection[str]) -> Iterator[PastCredential]:
    """Yield each credential that the subject's range of commits added and its last commit does not hold.

    One that a comment suppressed, by one of the `rule_names`, is left out.
    """
    if subject.view is not View.COMMIT or subject.history is None:
        return
    reader = _Reader(subject)
    added: dict[str, PastCredential] = {}
    suppressed = set()
    for commit in subject.commits_in_history():
        for change in commit.changes:
            for value, found in reader.added_by(commit, change).items():
                added[value] = found  # the oldest commit comes last
                if _is_suppressed(found, rule_names):
                    suppressed.add(value)

    if added:
        still_held = reader.values_in(subject.source.versions.items())
        for value, found in added.items():
            if value not in still_held and value not in suppressed:
                yield found
    if subject.git.shallow:
        raise CannotJudgeError(SHALLOW)


class _Reader:
    """Finds the credentials in versions of files, and searches each version only once."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._by_version: dict[str, dict[str, Credential]] = {}

    def added_by(self, commit: Commit, change: Change) -> dict[str, PastCredential]:
        """Return, by value, the credentials in a changed file that none of the commit's parents had."""
        after = self._credentials(change.path, change.after)
        new = after.keys() - self._credentials(change.path, change.before).keys()
        if new:  # it may have moved from another file
            new -= self.values_in((other.path, other.before) for other in commit.changes)
        if new and len(commit.parents) > 1:
            for parent in commit.parents:
                new -= self.values_in(self._subject.git.tree(parent, [change.path]).items())
        if not new:
            return {}
        document = self._subject.source.read(change.path, change.after)
        return {value: PastCredential(after[value], commit, document) for value in after if value in new}

    def values_in(self, versions: Iterable[tuple[str, str | None]]) -> set[str]:
        values: set[str] = set()
        for path, version in versions:
            values.update(self._credentials(path, version))
        return values

    def _credentials(self, path: str, version: str | None) -> dict[str, Credential]:
        if version is None or version == ON_DISK:
            return {}
        if self._subject.workspace.layout.classify(path).role is Role.OTHER:
            return {}
        if version not in self._by_version:
            text = self._subject.source.read(path, version).text
            found = find_credentials(text)
            self._by_version[version] = {text[one.start : one.end]: one for one in found}
        return self._by_version[version]


def _is_suppressed(found: PastCredential, rule_names: Collection[str]) -> bool:
    for suppression in find_suppressions(found.document):
        for name, row in suppression.places:
            if name in rule_names and row in (found.row, None):
                return True
    return False


def _check_range(subject: Subject) -> Iterator[Problem]:
    for found in _past_credentials(subject, check.names):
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

    if_harmless = _IF_HARMLESS_ELSEWHERE if workspace.config.preset.adopted else _IF_HARMLESS
    for row, credential in surest_by_row.items():
        hint = _HINT if credential.certain else _HINT + if_harmless
        yield Problem(row, f"holds {_describe(credential)}", hint, severity=_severity(credential))


def _describe(credential: Credential) -> str:
    return credential.kind if credential.certain else f"what looks like {credential.kind}"


def _severity(credential: Credential) -> Severity | None:
    """A guess only warns. A certain credential has the rule's severity."""
    return None if credential.certain else Severity.WARNING
