"""Merge the versions of one memory file for git."""

import os
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import files, git
from bookend_lint.core.errors import BookendError
from bookend_lint.markdown import Document, MemoryFile
from bookend_lint.markdown.formats.json_lines import JSON_LINES
from bookend_lint.merge.markdown import Merged, merge_markdown
from bookend_lint.merge.removed import read_stored_baseline
from bookend_lint.merge.sides import Sides
from bookend_lint.text.encoding import decode_lines
from bookend_lint.text.wording import count
from bookend_lint.workspace import BASELINE, Baseline, Workspace, as_stored, open_workspace

_PICKED = re.compile(r"\w+ (?:-[Cc] )?(?P<commit>[0-9a-f]{7,})\b")


class MergeResult(NamedTuple):
    """`erased` counts the entries that were left out because the other side had erased them."""

    path: str
    conflicts: int
    erased: int

    def lines(self) -> list[str]:
        line = f"Merged {self.path} by entry."
        if self.erased:
            line += f" Left out {count(self.erased, 'entry', 'entries')} that one side had erased."
        if self.conflicts:
            line += f" Marked {count(self.conflicts, 'entry', 'entries')} that both sides changed."
        return [line]


def merge(file: Path, base: Path, ours: Path, theirs: Path) -> MergeResult:
    """Merge three versions of a workspace's `file`, and write the result over the version `ours`.

    After a BookendError that version is unchanged, so git can merge it in its own way.
    """
    file = Path(os.path.realpath(file.parent), file.name)
    workspace = open_workspace(next(folder for folder in file.parents if folder.is_dir()))
    path = file.relative_to(workspace.root).as_posix()
    merged = merge_versions(workspace, path, Sides(base, ours, theirs).map(_read_version))
    _hand_back(workspace, ours, merged.data)
    return MergeResult(path, merged.conflicts, merged.erased)


def can_merge(file: MemoryFile) -> bool:
    return file.path == BASELINE or (file.holds_facts and file.format is not JSON_LINES)


def merge_versions(workspace: Workspace, path: str, versions: Sides[bytes]) -> Merged:
    """The merge of three versions of the file at this path. It writes nothing."""
    file = workspace.layout.classify(path)
    if not can_merge(file):
        raise BookendError(f"{path} is not a memory file in Markdown, so it is left to git's own merge.")
    if path == BASELINE:
        return Merged(_merge_baseline(versions))
    documents = versions.map(lambda data: Document(file, data))
    return merge_markdown(documents, workspace, _their_commit(workspace.root))


def _their_commit(folder: Path) -> str | None:
    """The commit that a merge or a rebase is bringing in. Git does not say it for a stash or cherry-pick."""
    for name in os.environ:
        if name.startswith("GITHEAD_"):
            return name.removeprefix("GITHEAD_")
    path = os.fsdecode(git.run(folder, "rev-parse", "--git-path", "rebase-merge/done")).strip()
    steps = decode_lines(files.read(folder / path) or b"")
    picked = _PICKED.match(steps[-1]) if steps else None
    return picked["commit"] if picked else None


def _read_version(file: Path) -> bytes:
    """One of the three versions that git hands the driver."""
    data = files.read(file)
    if data is None:
        raise BookendError(f"{file} does not exist. This command is for git to run; see `bookend init`.")
    return data


def _hand_back(workspace: Workspace, ours: Path, merged: bytes) -> None:
    """Put the result in git's temporary file of our version. A memory file itself is never written."""
    path = files.relative_path(workspace.root, os.path.realpath(ours))
    if path and workspace.layout.classify(path).holds_facts:
        raise BookendError(f"{path} is a memory file, and the result would replace it. Give a copy as OURS.")
    files.replace(ours, merged, durable=False)


def _merge_baseline(versions: Sides[bytes]) -> bytes:
    """Keep what either side added, and drop what either side removed. It never conflicts."""
    baselines = versions.map(read_stored_baseline)
    findings = _merge_counts(baselines.map(lambda side: Counter(side.findings)))
    dismissed = _merge_counts(baselines.map(lambda side: Counter(side.dismissed)))
    return as_stored(Baseline(tuple(findings), frozenset(dismissed)))


def _merge_counts(sides: Sides[Counter[str]]) -> list[str]:
    merged = []
    for value in sides.ours | sides.theirs:
        counts = Sides(sides.base[value], sides.ours[value], sides.theirs[value])
        times = max(counts.ours, counts.theirs) if counts.both_changed else counts.changed
        merged += [value] * times
    return merged
