"""The files that the state and MEMORY.md point to exist.

The rule checks relative links, `[[wiki links]]`, and paths that start with `memory/` or `state/`, with
or without backticks. Any other path may belong to another project, so it counts only if git once
tracked it.

Patterns such as `memory/YYYY-MM-DD.md` pass, and so do files that git ignores. Wiki links are not
checked in an Obsidian vault, where a dead one is a page still to be written, or under the `marvin`
preset, where it may name a file of Claude Code's auto memory outside the repository.

Bad:

    --- MEMORY.md (line 10)
    - The valves are listed in memory/valves.md.

Good:

    --- MEMORY.md (line 10)
    - The valves are listed in memory/2031-04-09.md.
"""

import posixpath
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from bookend_lint.history import MOST_COMMITS_READ, Subject, all_files
from bookend_lint.lint.rules.pointers import Pointer, PointerKind, find_pointers, wiki_key
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.markdown import Document, Role
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Severity

_ANCHOR_OR_LINE = r"[#?].*|:\d+(?:-\d+)?$"
_MOST_SEARCHED = 100  # paths to look for in the history; git tries each on every commit
_HINT = "Correct the path, or remove the reference."


class _Link(NamedTuple):
    path: str
    row: int
    pointer: Pointer
    targets: set[str]  # the paths that it could mean

    def problem(self, message: str, hint: str = _HINT) -> Problem:
        return Problem(self.row, message, hint, self.path)


@subject_rule(Severity.WARNING, reads=[Role.STATE, Role.MEMORY])
def check(subject: Subject) -> Iterator[Problem]:
    links: list[_Link] = []
    for path in (subject.config.paths.state, *subject.source.with_parts(subject.config.paths.memory)):
        document = subject.source.document(path)
        if document:
            links += _links_in(subject, document)

    missing = subject.lacks(_all_targets(links))
    dead = [link for link in links if link.targets and link.targets <= missing]
    for link in _of_kind(dead, PointerKind.PATH):
        yield link.problem(f"{excerpt(link.pointer.text)} does not exist")
    yield from _dead_wiki_links(subject, _of_kind(dead, PointerKind.WIKI))
    yield from _once_tracked(subject, _of_kind(dead, PointerKind.MENTION)[:_MOST_SEARCHED])


def _links_in(subject: Subject, document: Document) -> Iterator[_Link]:
    folders = ("memory", "state", *subject.workspace.layout.folders)
    for row, line in document.prose():
        for pointer in find_pointers(line, folders):
            yield _Link(document.path, row, pointer, _targets(document.path, pointer.text))


def _dead_wiki_links(subject: Subject, links: Sequence[_Link]) -> Iterator[Problem]:
    """Report the links whose name no file has, in any folder."""
    if not links or subject.config.preset.dead_wiki_links:
        return
    if (subject.workspace.root / ".obsidian").is_dir():
        return  # another layout, which its owner opens as a vault
    names = set(map(wiki_key, [*subject.source.paths, *all_files(subject)]))
    for link in links:
        if wiki_key(link.pointer.text) not in names:
            hint = "Write that file, correct the name, or take the brackets off."
            yield link.problem(f"[[{excerpt(link.pointer.text)}]] names no file", hint)


def _once_tracked(subject: Subject, links: Sequence[_Link]) -> Iterator[Problem]:
    """Report the paths that are being deleted, or that one of the latest commits deleted."""
    if not links or not subject.repository or not subject.tip:
        return
    changes = list(subject.changes.values())
    for commit in subject.git.commits(subject.tip, paths=_all_targets(links), depth=MOST_COMMITS_READ):
        changes += commit.changes
    tracked: set[str] = set()
    for change in changes:
        if change.before:
            tracked.update([change.path, *map(str, PurePosixPath(change.path).parents)])
    for link in links:
        if link.targets & tracked:
            yield link.problem(f"{excerpt(link.pointer.text)} was deleted or moved")


def _of_kind(links: Sequence[_Link], kind: PointerKind) -> list[_Link]:
    return [link for link in links if link.pointer.kind is kind]


def _all_targets(links: Sequence[_Link]) -> set[str]:
    targets = set()
    for link in links:
        targets |= link.targets
    return targets


def _targets(source: str, link: str) -> set[str]:
    """Resolve a link from its file and from the root, as assistants write both. Empty if it leads outside."""
    target = re.sub(_ANCHOR_OR_LINE, "", link)
    from_file = posixpath.normpath(posixpath.join(posixpath.dirname(source), target))
    from_root = posixpath.normpath(target)
    if from_file.startswith(".."):
        return set()
    if from_root.startswith(".."):
        return {from_file}
    return {from_file, from_root}
