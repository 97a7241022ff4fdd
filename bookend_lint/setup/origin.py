"""Where this Bookend's template is, and the commit that a workspace can come back to for updates."""

import json
import os
import re
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from bookend_lint.core import git
from bookend_lint.core.errors import BookendError

_PACKAGE = Path(__file__).resolve().parents[1]
_REMOTE = re.compile(r"(?:https?|ssh|git)://|[^/@]+@[^/]+:")


class Origin(NamedTuple):
    """`folder` holds copier.yml. `address`, as Copier spells it, and `commit` are empty if unknown."""

    folder: Path
    address: str = ""
    commit: str = ""


def find_origin() -> Origin:
    """The origin of the Bookend that is running."""
    bundled = _PACKAGE / "_template"
    if not bundled.is_dir():  # the launcher, or an editable install
        return checkout_origin(_PACKAGE.parent)
    record = _install_record()
    url = record.get("url", "")
    commit = record.get("vcs_info", {}).get("commit_id")
    if commit:
        return Origin(bundled, f"git+{url}", commit)
    # pip records no commit for a folder, so the files must come from there for the pin to be theirs.
    checkout = _local_path(url)
    if "dir_info" in record and checkout and (checkout / "copier.yml").is_file():
        return checkout_origin(checkout)
    return Origin(bundled)


def checkout_origin(checkout: Path) -> Origin:
    """The origin of a clone: its remote if that has the clone's commit, else its own path."""
    if not (checkout / "copier.yml").is_file():
        raise BookendError(
            f"{checkout} has no copier.yml: this copy of Bookend is incomplete. Install it again."
        )

    def ask(*arguments: str) -> str:
        return git.run(checkout, *arguments, accept=(0, 1, 128)).decode(errors="replace").strip()

    commit = ask("rev-parse", "-q", "--verify", "HEAD") if (checkout / ".git").exists() else ""
    if not commit:
        return Origin(checkout)
    url = ask("config", "remote.origin.url")
    if _REMOTE.match(url) and ask("for-each-ref", "--count=1", "--contains", commit, "refs/remotes/origin"):
        return Origin(checkout, f"git+{url}", commit)
    return Origin(checkout, str(checkout), commit)


def is_remote(url: str) -> bool:
    return bool(_REMOTE.match(url))


def _local_path(address: str) -> Path | None:
    """The folder that an absolute path or a file URL names. None for any other address."""
    address = address.removeprefix("git+")
    if address.startswith("file:"):
        return Path(url2pathname(urlsplit(address).path))
    return Path(address) if os.path.isabs(address) else None


def _install_record() -> dict[str, Any]:
    """What the installer noted about where the package came from (PEP 610)."""
    try:
        return dict(json.loads(metadata.distribution("bookend-lint").read_text("direct_url.json") or "{}"))
    except metadata.PackageNotFoundError:
        return {}


def is_gone(address: str) -> bool:
    """Whether an address names a folder on this machine that holds no clone, ordinary or bare."""
    folder = _local_path(address)
    if folder is None:
        return False
    return not any(os.path.exists(folder / name) for name in ("copier.yml", "HEAD"))


def can_update(answers: Mapping[str, Any]) -> bool:
    """Whether `copier update` has a template and a commit to start from. Without them it crashes."""
    source = answers.get("_src_path")
    return bool(answers.get("_commit") and source and not is_gone(source))


def kept_or_moved(origin: Origin, recorded: Mapping[str, Any], *, is_upgrade: bool) -> dict[str, Any]:
    """The recorded answers. Whichever Bookend runs, the pin moves only at an upgrade or if its clone is gone.

    A `repo_url` that is left out is worked out from `_src_path` again.
    """
    answers = {"_commit": "", "_src_path": "", **recorded}
    source, url = answers["_src_path"], answers.get("repo_url", "")
    # A commit that is only on this machine is no pin for those who install from a URL.
    is_within_reach = not source or _local_path(source) or not _local_path(origin.address)
    if is_upgrade and origin.commit and is_within_reach:
        answers.update(_src_path=origin.address, _commit=origin.commit)
        if url and (_local_path(url) or url == source.removeprefix("git+")):
            del answers["repo_url"]
    elif is_gone(source) and origin.address:
        answers["_src_path"] = origin.address
        if answers["_commit"] and _lacks(origin.folder, answers["_commit"]):
            answers["_commit"] = origin.commit
    elif is_gone(source) and is_remote(url):
        answers["_src_path"] = f"git+{url}"
    if is_gone(url) and can_update(answers):
        answers.pop("repo_url", None)
    return answers


def _lacks(clone: Path, commit: str) -> bool:
    """Whether a commit is missing from a clone. An installed copy has no history, and cannot tell."""
    if not (clone / ".git").exists():
        return False
    return not git.run(clone, "rev-parse", "-q", "--verify", f"{commit}^{{commit}}", accept=(0, 1))
