"""The folder that `bookend init` was pointed at, and what is there already."""

import os
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.text.wording import count, series
from bookend_lint.workspace import git
from bookend_lint.workspace.config import CONFIG
from bookend_lint.workspace.locate import detect_preset, is_workspace

_OPENCLAW_FILES = ("SOUL.md", "IDENTITY.md")
_TRACES = {
    "claude": ("CLAUDE.md", ".claude"),
    "codex": (".codex",),
    "gemini": ("GEMINI.md", ".gemini"),
    "openclaw": _OPENCLAW_FILES,
    "cursor": (".cursor",),
    "windsurf": (".windsurf",),
    "copilot": (".github/copilot-instructions.md",),
}


class Project(NamedTuple):
    """The workspace's `root`, and the `top` of the repository that holds it, or will. Both are real paths."""

    root: Path
    top: Path

    @classmethod
    def at(cls, folder: Path) -> "Project":
        root = Path(os.path.realpath(folder))
        if root.exists() and not root.is_dir():
            raise BookendError(f"{folder} is a file. Give a folder, new or not.")
        top = git.find_top(root) or root
        # A repository that ignores the folder, such as one for dotfiles, would never hold its history.
        if top != root and git.run(top, "check-ignore", "--", f"{root}/", accept=(0, 1)):
            top = root
        return cls(root, top)

    @classmethod
    def around(cls, folder: Path) -> "Project":
        """The workspace that a folder lies in, if Bookend is set up there; else the folder itself."""
        here = cls.at(folder)
        above = (
            cls(root, here.top) for root in (here.root, *here.root.parents) if root.is_relative_to(here.top)
        )
        return next((project for project in above if project.has_config), here)

    @property
    def has_config(self) -> bool:
        return self.has(CONFIG)

    @property
    def subfolder(self) -> str:
        return "" if self.root == self.top else self.root.relative_to(self.top).as_posix()

    @property
    def has_git(self) -> bool:
        return git.find_top(self.top) == self.top

    def has(self, *paths: str) -> bool:
        return any(os.path.lexists(self.root / path) for path in paths)

    def ask_git(self, *arguments: str) -> str:
        """What git says about the repository; nothing while there is none."""
        return os.fsdecode(git.run(self.top, *arguments, accept=(0, 1))).strip() if self.has_git else ""

    def git_file(self, name: str) -> Path:
        """A file in git's own folder, which all linked worktrees share."""
        return (self.top / (self.ask_git("rev-parse", "--git-common-dir") or ".git")).resolve() / name

    def tracks(self, file: Path) -> bool:
        """Whether git tracks a file, or the one that it links to."""
        names = [name for name in (file, Path(os.path.realpath(file))) if name.is_relative_to(self.top)]
        return any(
            self.ask_git("ls-files", "--", f":(literal){name.relative_to(self.top)}") for name in names
        )

    def preset(self) -> str:
        """The layout that is in use here, or `bookend` where there is none yet."""
        detected = detect_preset(self.root)
        if detected == "openclaw" and self.has(".marvin"):
            return "marvin"
        return detected if is_workspace(self.root) or self.has(*_OPENCLAW_FILES) else "bookend"

    def assistants(self) -> list[str]:
        """The assistants that have left their files here."""
        return [name for name, paths in _TRACES.items() if self.has(*paths)]

    def readers(self) -> str:
        """Who else could read what is committed here; empty if nobody."""
        remotes = self.ask_git("remote").split()
        authors = set(self.ask_git("log", "--all", "-n", "1000", "--format=%aE").lower().split())
        groups = [f"anyone who can read the remote {series(remotes, 'or')}"] if remotes else []
        if len(authors) > 1:
            groups.append(f"this repository's {count(len(authors), 'author')}")
        return " and ".join(groups)
