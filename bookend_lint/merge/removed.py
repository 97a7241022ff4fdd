"""Keeping out of a merge what one side removed for good: redacted credentials and erased text."""

from collections.abc import Collection

from bookend_lint.core import git
from bookend_lint.losses import erased_mark
from bookend_lint.markdown import Document
from bookend_lint.merge.outline import Node
from bookend_lint.merge.sides import Sides
from bookend_lint.text.credentials import MASK, Credential, find_credentials
from bookend_lint.workspace import BASELINE, Baseline, Workspace, parse_baseline, read_baseline

_SHORTEST_CONTEXT = 12  # characters around a credential by which its line is recognised


def marks_of_both_sides(workspace: Workspace, commit: str | None) -> tuple[frozenset[str], frozenset[str]]:
    """What each has erased. Git has not merged the baseline yet, so theirs comes from their `commit`."""
    ours = read_baseline(workspace).dismissed
    if commit is None:
        return ours, ours
    stored = git.run(workspace.root, "cat-file", "blob", f"{commit}:./{BASELINE}", accept=(0, 128))
    return ours, read_stored_baseline(stored).dismissed


def without_redacted(versions: Sides[Document]) -> Sides[Document]:
    """The versions with every credential masked that one side has taken out."""
    redacted = set()
    for version, other in ((versions.ours, versions.theirs), (versions.theirs, versions.ours)):
        for credential in find_credentials(version.text):
            value = version.text[credential.start : credential.end]
            if value in other.text:
                continue
            was_shared = credential.certain and value in versions.base.text
            if was_shared or _has_line_without(other, version, credential):
                redacted.add(value)
    if not redacted:
        return versions
    return versions.map(lambda version: _masked(version, redacted))


def is_erased(node: Node, marks: Collection[str]) -> bool:
    """Whether an entry has one of these marks of erased text, as a whole or in one of its lines."""
    if not marks or node.is_heading or node.is_placeholder:
        return False
    return any(erased_mark(text) in marks for text in (node.block.text, *node.lines) if text.strip())


def _has_line_without(other: Document, version: Document, credential: Credential) -> bool:
    """Whether the other side has the credential's line with other words in its place."""
    value = version.text[credential.start : credential.end]
    before, _, after = version.lines[version.row_at(credential.start)].partition(value)
    if before + MASK + after in other.lines:
        return True
    if not credential.certain or len(before + after) < _SHORTEST_CONTEXT:
        return False
    alike = [line for line in other.lines if line.startswith(before) and line.endswith(after)]
    return any(line not in version.lines and not find_credentials(line) for line in alike)


def _masked(version: Document, values: Collection[str]) -> Document:
    text = version.text
    for credential in reversed(find_credentials(text)):
        if text[credential.start : credential.end] in values:
            text = text[: credential.start] + MASK + text[credential.end :]
    return version.with_text(text)


def read_stored_baseline(data: bytes) -> Baseline:
    """A version of the baseline. It is empty where there was no file."""
    return parse_baseline(data) if data else Baseline()
