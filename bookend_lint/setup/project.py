"""The folder that `bookend init` was pointed at, and what is there already."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import files, git
from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import CONFIG
from bookend_lint.day import STAND_IN_ADDRESS
from bookend_lint.hosts import all_hosts
from bookend_lint.text.encoding import decode_lines
from bookend_lint.text.wording import count, series
from bookend_lint.workspace import PERSONA_FILES, Layout, Preset, all_presets, is_workspace

_HEARTBEAT = "HEARTBEAT.md"  # instructions, but about the user and not about the project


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
        for root in (here.root, *here.root.parents):
            project = cls(root, here.top)
            if root.is_relative_to(here.top) and project.has_config:
                return project
        return here

    @property
    def has_config(self) -> bool:
        return self.has(CONFIG)

    @property
    def subfolder(self) -> str:
        return "" if self.root == self.top else self.root.relative_to(self.top).as_posix()

    @property
    def has_git(self) -> bool:
        return git.find_top(self.top) == self.top

    @property
    def is_blank(self) -> bool:
        """Whether there is no repository, and no file but those that a file manager or an assistant hides."""
        return not self.has_git and all(name.startswith(".") for name in files.names_in(self.root))

    def has(self, *paths: str) -> bool:
        return any(os.path.lexists(self.root / path) for path in paths)

    def ask_git(self, *arguments: str) -> str:
        """What git says about the repository; nothing while there is none."""
        if not self.has_git:
            return ""
        return os.fsdecode(git.run(self.top, *arguments, accept=(0, 1))).strip()

    def git_file(self, name: str) -> Path:
        """A file in git's own folder, which all linked worktrees share."""
        return (self.top / (self.ask_git("rev-parse", "--git-common-dir") or ".git")).resolve() / name

    def tracks(self, file: Path) -> bool:
        """Whether git tracks a file, or the one that it links to."""
        for name in (file, Path(os.path.realpath(file))):
            if name.is_relative_to(self.top) and self._list_files([name]):
                return True
        return False

    def tracked(self, paths: Iterable[str]) -> list[str]:
        """The files that git tracks at or under these paths. All paths start at the workspace."""
        listed = self._list_files(self.root / path for path in paths)
        return [(self.top / name).relative_to(self.root).as_posix() for name in listed]

    def _list_files(self, places: Iterable[Path]) -> list[str]:
        pathspecs = [f":(literal){place.relative_to(self.top)}" for place in places]
        return list(filter(None, self.ask_git("ls-files", "-z", "--", *pathspecs).split("\0")))

    def pattern(self, file: Path) -> str:
        """The pattern that matches just this file or folder in git's ignore and attribute files."""
        if file == self.top:
            return ""
        return "/" + literal_pattern(file.relative_to(self.top).as_posix())

    def memory_patterns(self, layout: Layout) -> list[str]:
        """The patterns that match the memory, and what else is about the user and not about the project."""
        # Only Markdown: the project may keep code of its own in a folder of that name.
        patterns = [f"{self.pattern(self.root / folder)}/**/*.[mM][dD]" for folder in layout.folders]
        patterns += [f"{self.pattern(self.root)}/{glob}" for glob in layout.include]
        return patterns + [
            self.pattern(self.root / path) for path in layout.named if is_personal(layout, path)
        ]

    def preset(self) -> Preset | None:
        """The layout that is in use here, if there is one yet."""
        for preset in all_presets().values():
            if self.has(*preset.traces) or (preset.detect(self.root) and is_workspace(self.root)):
                return preset
        return None

    def assistants(self) -> list[str]:
        """The assistants that have left their files here."""
        preset = self.preset()
        shared = PERSONA_FILES if preset and preset.adopted else ()  # Hermes and nanobot have a SOUL.md too
        return [name for name, host in all_hosts().items() if self.has(*set(host.traces).difference(shared))]

    def authors(self) -> set[str]:
        addresses = self.ask_git("log", "--all", "-n", "1000", "--format=%aE").lower().split()
        return set(addresses) - {STAND_IN_ADDRESS}

    def suits_a_team(self) -> bool:
        preset = self.preset()
        return len(self.authors()) > 1 and not (preset and preset.adopted)

    def readers(self) -> str:
        """Who else could read what is committed here; empty if nobody."""
        remotes, authors = self.ask_git("remote").split(), self.authors()
        groups = []
        if remotes:
            groups.append(f"anyone who can read the remote {series(remotes, 'or')}")
        if len(authors) > 1:
            groups.append(f"this repository's {count(len(authors), 'author')}")
        return " and ".join(groups)


def literal_pattern(path: str) -> str:
    return re.sub(r"[*?[\\ ]", r"\\\g<0>", path)


def read_lines(file: Path) -> list[str]:
    """The lines of a text file. A missing file has none."""
    return decode_lines(files.read(file) or b"")


def is_personal(layout: Layout, path: str) -> bool:
    return layout.classify(path).holds_facts or path == _HEARTBEAT
