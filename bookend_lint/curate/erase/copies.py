"""Removing text from everything that Bookend keeps outside the memory files."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path

from bookend_lint.core import files, local
from bookend_lint.core.errors import BookendError
from bookend_lint.core.payload import Payload
from bookend_lint.core.roots import LOCAL_FOLDER, find_configured_root, repository_top
from bookend_lint.core.store import TURNS, VERSIONS, Store, other_stores, own_store
from bookend_lint.curate.erase.sentences import cut
from bookend_lint.hosts.base import firings
from bookend_lint.lint import REFUSALS
from bookend_lint.losses import MARKS_APPLIED, missing_rows
from bookend_lint.text.encoding import decode_lines
from bookend_lint.text.keywords import keywords, stem
from bookend_lint.text.likeness import has_words
from bookend_lint.turns import Turns
from bookend_lint.workspace import (
    JOURNALS,
    SNAPSHOTS,
    KeptVersion,
    Versions,
    Workspace,
    migrate,
    old_files,
)

# Any other local file counts as a cache that may quote the memory, so a new cache is never overlooked.
_NOT_CACHES = (
    *(VERSIONS, TURNS, MARKS_APPLIED, SNAPSHOTS, *JOURNALS),
    *(local.GITIGNORE, local.UNDONE, local.ERASED, local.SUBFOLDER, REFUSALS, firings.FOLDER),
)
_Test = Callable[[str], bool]


def require_store(workspace: Workspace) -> None:
    """Refuse a linked worktree whose copies cannot be found, before anything is erased."""
    top = repository_top(workspace.root)
    if top and Path(top, ".git").is_file() and not own_store(workspace.root).safe_folder:
        raise BookendError(
            f"git cannot say where {top} keeps Bookend's own copies. "
            "Make `git status` work there, and erase again."
        )


def erase_copies(workspace: Workspace, given: str, is_unwanted: _Test) -> list[Path]:
    """Take the `given` words out of the versions and turns of every worktree, and delete the local caches.

    The caller holds the workspace's lock. `is_unwanted` gets a line with its credentials masked. Returns
    the folders that could not be cleaned, such as git's in a sandbox, which the user must be told of.
    """
    not_cleaned = []
    for store in (own_store(workspace.root), *other_stores(workspace.root)):
        versions_are_clean = _erase_versions(workspace, store, is_unwanted, partial(has_words, given=given))
        turns_are_clean = _erase_turns(workspace, store, given)
        if not (versions_are_clean and turns_are_clean) or old_files(store):
            not_cleaned.append(store.safe_folder or workspace.local(""))
        if store.root:
            not_cleaned += _delete_caches(store.root)
    return not_cleaned


def erase_said(workspace: Workspace, given: str, folder: Path) -> list[Path]:
    """What is erased from the personal workspace may have been said in the project that holds this folder."""
    root = find_configured_root(folder)
    if not root or Path(root) == workspace.root:
        return []
    store = own_store(Path(root))
    not_cleaned = (
        [] if _erase_turns(workspace, store, given) else [store.safe_folder or Path(root, LOCAL_FOLDER)]
    )
    return not_cleaned + _delete_caches(Path(root))


def _erase_versions(workspace: Workspace, store: Store, is_unwanted: _Test, has_the_words: _Test) -> bool:
    """Returns whether no copy is left."""
    versions = Versions(store)
    with suppress(BookendError, OSError):
        migrate(workspace, versions)
    intact: set[str] = set()
    unwanted: set[str] = set()
    for path in versions.paths():
        every = [*versions.pruned(path), *versions.of(path)]
        intact.update(version.name for version in every)
        lines = _with_earlier_wordings(every, is_unwanted, has_the_words)
        unwanted.update(lines)
        with suppress(BookendError, OSError):  # the look below finds what is left
            versions.cut(path, lines.__contains__)

    def holds_it(name: str) -> bool:
        lines = [line for copy in store.copies(name) for line in decode_lines(copy)[1:]]
        return any(line in unwanted if name in intact else has_the_words(line) for line in lines)

    for damaged in filter(holds_it, set(store.names_in(VERSIONS)) - intact):
        store.remove(damaged)
    return not any(map(holds_it, store.names_in(VERSIONS)))


def _erase_turns(workspace: Workspace, store: Store, given: str) -> bool:
    """A fact is seldom saved as it was said, so a sentence goes if it has the words in any order and form."""
    stems = set(map(stem, keywords(given)))

    def is_unwanted(text: str) -> bool:
        return has_words(text, given) or (bool(stems) and stems <= set(map(stem, keywords(text))))

    def without_it(text: str) -> str:
        return cut(text, is_unwanted) if is_unwanted(text) else text

    with suppress(BookendError, OSError):
        Turns(store, workspace.clock.now.timestamp()).rewrite(without_it)
    left = [Payload.parse(copy) or Payload() for name in store.names_in(TURNS) for copy in store.copies(name)]
    return not any(is_unwanted(turn.text(key)) for turn in left for key in ("prompt", "reply"))


def _with_earlier_wordings(
    versions: Sequence[KeptVersion], is_unwanted: _Test, has_the_words: _Test
) -> set[str]:
    """A file's unwanted lines, and each line that an edit turned into one of them."""
    unwanted = set(filter(is_unwanted, {line for version in versions for line in version.lines}))
    texts = [version.lines for version in versions]
    for new, old in pairwise(reversed(texts)):
        added = unwanted.intersection(new).difference(old)
        if added:
            lost_anyway = missing_rows(old, new).lost
            lost = missing_rows(old, [line for line in new if line not in added]).lost
            earlier = {old[row] for row in lost if row not in lost_anyway or has_the_words(old[row])}
            unwanted |= earlier.difference(texts[-1])
    return unwanted


def _delete_caches(root: Path) -> list[Path]:
    """Returns the folders in which a file could not be deleted."""
    try:
        top = local.path(root, "")
    except BookendError:
        return []  # it is a link, so nothing of ours was written there
    failed = set()
    for folder, _, names in os.walk(top):
        for name in names:
            file = os.path.join(folder, name)
            if _is_cache(files.relative_path(top, file) or ""):
                try:
                    files.remove(file)
                except OSError:
                    failed.add(Path(folder))
    return sorted(failed)


def _is_cache(name: str) -> bool:
    is_kept = any(name == kept or name.startswith(f"{kept}/") for kept in _NOT_CACHES)
    return not is_kept and not name.endswith(".lock")
