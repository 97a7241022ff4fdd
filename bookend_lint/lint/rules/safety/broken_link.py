"""The files that the state and MEMORY.md point to exist.

The rule checks relative links, `[[wiki links]]`, and paths that start with `memory/` or `state/`. Any other
path may be another project's, so it counts only if git once tracked it. Patterns such as
`memory/YYYY-MM-DD.md` pass, and so do files that git ignores. Wiki links pass in an Obsidian vault, where a
page may be still to write, and under `marvin`, where they may lead to Claude Code's auto memory.

Bad:

    --- MEMORY.md (line 10)
    - The valves are listed in memory/valves.md.

Good:

    --- MEMORY.md (line 10)
    - The valves are listed in memory/2031-04-09.md.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from bookend_lint.history import MOST_COMMITS_READ, Subject, all_files
from bookend_lint.lint.rules.pointers import PointerKind, find_pointers, wiki_key
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.markdown import Role
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Severity

_ANCHOR_OR_LINE = r"[#?].*|:\d+(?:-\d+)?$"
_MOST_SEARCHED = 100  # paths to look for in the history; git tries each on every commit
_HINT = "Correct the path, or remove the reference."


class _Link(NamedTuple):
    path: str
    row: int
    kind: PointerKind
    text: str
    targets: set[str]  # the paths that it could mean

    def problem(self, message: str, hint: str = _HINT) -> Problem:
        return Problem(self.row, message, hint, self.path)


@subject_rule(Severity.WARNING, reads=[Role.STATE, Role.MEMORY])
def check(subject: Subject) -> Iterator[Problem]:
    links = list(_links(subject))
    missing = subject.lacks({target for link in links for target in link.targets})
    dead = defaultdict(list)
    for link in links:
        if link.targets and link.targets <= missing:
            dead[link.kind].append(link)
    for link in dead[PointerKind.PATH]:
        yield link.problem(f"{excerpt(link.text)} does not exist")
    yield from _dead_wiki_links(subject, dead[PointerKind.WIKI])
    yield from _once_tracked(subject, dead[PointerKind.MENTION][:_MOST_SEARCHED])


def _links(subject: Subject) -> Iterator[_Link]:
    paths = [subject.config.paths.state, *subject.source.with_parts(subject.config.paths.memory)]
    folders = ("memory", "state", *subject.workspace.layout.folders)
    for document in filter(None, map(subject.source.document, paths)):
        for row, line in document.prose():
            for kind, text in find_pointers(line, folders):
                yield _Link(document.path, row, kind, text, _targets(document.path, text))


def _dead_wiki_links(subject: Subject, links: Sequence[_Link]) -> Iterator[Problem]:
    """Report the links whose name no file has, in any folder."""
    if not links or subject.config.preset.dead_wiki_links:
        return
    if (subject.workspace.root / ".obsidian").is_dir():
        return  # another layout, which its owner opens as a vault
    names = set(map(wiki_key, [*subject.source.paths, *all_files(subject)]))
    for link in links:
        if wiki_key(link.text) not in names:
            hint = "Write that file, correct the name, or take the brackets off."
            yield link.problem(f"[[{excerpt(link.text)}]] names no file", hint)


def _once_tracked(subject: Subject, links: Sequence[_Link]) -> Iterator[Problem]:
    """Report the paths that are being deleted, or that one of the latest commits deleted."""
    if not links or not subject.repository or not subject.tip:
        return
    changes = list(subject.changes.values())
    targets = {target for link in links for target in link.targets}
    for commit in subject.git.commits(subject.tip, paths=targets, depth=MOST_COMMITS_READ):
        changes += commit.changes
    tracked: set[str] = set()
    for change in changes:
        if change.before:
            tracked.update([change.path, *map(str, PurePosixPath(change.path).parents)])
    for link in links:
        if link.targets & tracked:
            yield link.problem(f"{excerpt(link.text)} was deleted or moved")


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
