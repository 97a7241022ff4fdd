"""Credentials that a range of commits added and then removed. Whoever fetches the commits still gets them."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from bookend_lint.core.errors import CannotJudgeError
from bookend_lint.history.records import ON_DISK, Change, Commit
from bookend_lint.history.subject import SHALLOW, Subject, View
from bookend_lint.lint.rules.suppressions import find_suppressions
from bookend_lint.markdown.document import Document
from bookend_lint.markdown.roles import Role
from bookend_lint.text.credentials import Credential, find_credentials


class PastCredential(NamedTuple):
    """A credential, the commit that added it, and the file as that commit had it."""

    credential: Credential
    commit: Commit
    document: Document

    @property
    def row(self) -> int:
        return self.document.row_at(self.credential.start)


def past_credentials(subject: Subject, rule_names: Collection[str]) -> Iterator[PastCredential]:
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
