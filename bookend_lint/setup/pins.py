"""Where a workspace gets Bookend from, and following the clone when that has moved."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bookend_lint.core import git
from bookend_lint.setup.origin import Origin, is_remote, local_path


def is_gone(address: str) -> bool:
    """Whether an address names a folder on this machine that holds no clone, ordinary or bare."""
    folder = local_path(address)
    if folder is None:
        return False
    return not any(os.path.exists(folder / name) for name in ("copier.yml", "HEAD"))


def can_update(answers: Mapping[str, Any]) -> bool:
    """Whether `copier update` has a template and a commit to start from. Without them it crashes."""
    source = answers.get("_src_path")
    return bool(answers.get("_commit") and source and not is_gone(source))


def kept_or_moved(origin: Origin, answers: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """An existing workspace's answers. Whichever Bookend runs, the pin stays unless its clone is gone."""
    kept = {"_commit": "", "_src_path": "", **answers}
    url = kept.get("repo_url", "")
    if is_gone(kept["_src_path"]):
        if origin.address:
            kept["_src_path"] = origin.address
            if kept["_commit"] and _lacks(origin.folder, kept["_commit"]):
                kept["_commit"] = origin.commit
        elif is_remote(url):
            kept["_src_path"] = f"git+{url}"
    if is_gone(url) and "repo_url" not in given and can_update(kept):
        del kept["repo_url"]  # the template works it out from `_src_path` again
    return kept


def _lacks(clone: Path, commit: str) -> bool:
    """Whether a commit is missing from a clone. An installed copy has no history, and cannot tell."""
    if not (clone / ".git").exists():
        return False
    return not git.run(clone, "rev-parse", "-q", "--verify", f"{commit}^{{commit}}", accept=(0, 1))
