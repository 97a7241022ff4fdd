"""A night cannot change its own rules: the files that decide what the next run does, and what checks it."""

import os
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core import files, git, local
from bookend_lint.core.errors import BookendError
from bookend_lint.core.roots import CONFIG, OWN_FOLDER
from bookend_lint.history import ON_DISK, Repository
from bookend_lint.hosts import all_hosts
from bookend_lint.markdown import Role
from bookend_lint.night.overnight_log import list_paths
from bookend_lint.setup import Project, workflow_path
from bookend_lint.text.words import word_set
from bookend_lint.workspace import BASELINE, DISMISSED, PROTOCOL, Workspace

_BOOKEND_FILES = (CONFIG, BASELINE, DISMISSED, PROTOCOL, f"{OWN_FOLDER}/openclaw")
_PROJECT_FILES = word_set("""
    .copier-answers.yml .copier-answers.bookend.yml .mcp.json .github/hooks .github/workflows/bookend.yml
    .pre-commit-config.yaml .pre-commit-config.yml prek.toml lefthook.yml
""")
# An assistant's folder also holds its logs, plans and memory, which a run may well change.
_ASSISTANT_SETTINGS = word_set("""
    settings.json settings.local.json config.toml hooks.json mcp.json mcp_config.json .env
    agents commands hooks policies rules skills
""")
# `core.hooksPath` can name any folder of the project, so only these files in it count.
_GIT_HOOKS = word_set("""
    applypatch-msg commit-msg post-applypatch post-checkout post-commit post-index-change post-merge
    post-rewrite pre-applypatch pre-auto-gc pre-commit pre-merge-commit pre-push pre-rebase
    prepare-commit-msg reference-transaction sendemail-validate
""")
# Ordinary work with git writes these settings. Many of the others can start a program.
_EVERYDAY_GIT_SETTINGS = (b"branch.", b"remote.", b"submodule.", b"user.")
_SCRIPT_SUFFIXES = (".sh", ".py", ".js", ".mjs", ".ts", ".rb")

_MAX_BYTES = 200_000_000  # a hook may be a compiled program


class _Version(NamedTuple):
    mode: int
    data: bytes  # a file's content, or where a link leads


class SavedFiles:
    """The content and mode of some files, and of all that is in some folders. They need not exist yet.

    A link is saved as a link, and what it leads to is saved as well. The copies are held in memory,
    where no other program can change them.
    """

    def __init__(self, places: Iterable[Path], ignore: Callable[[Path], bool]) -> None:
        self._ignore = ignore
        self._places: set[Path] = set()
        for place in places:
            self._places.add(_real(place))
            for step in (place, *place.parents):
                if step.is_symlink():
                    self._places.add(_real(step.parent) / step.name)
        for file in list(self._files()):
            if file.is_symlink() and file.is_file():
                self._places.add(_real(file))
        self._saved = {file: _read(file) for file in self._files()}

    def changed(self) -> list[Path]:
        """What has been changed, added or removed. A new link comes before the files behind it."""
        changed = {file for file in {*self._saved, *self._files()} if not self._is_as_saved(file)}
        for place in self._places:
            # Every place is a real path, so a link above one is new.
            changed.update(folder for folder in place.parents if os.path.islink(folder))
        return sorted(changed)

    def put_back(self, file: Path, keep_at: Path) -> None:
        """Make a file what it was. What is there now is moved to `keep_at`, so nothing is destroyed."""
        keep_at.parent.mkdir(parents=True, exist_ok=True)
        # The old version is written first, so that a full disk cannot leave the file missing.
        draft = file.with_name(f".{file.name}.bookend-{os.getpid()}")
        if file in self._saved:
            _write(draft, self._saved[file])
        if os.path.lexists(file):
            shutil.move(file, keep_at)
        if file in self._saved:
            files.rename(draft, file)

    def _is_as_saved(self, file: Path) -> bool:
        try:
            return _read(file) == self._saved.get(file)
        except (BookendError, OSError):
            return False

    def _files(self) -> Iterator[Path]:
        for place in self._places:
            yield from self._walk(place)

    def _walk(self, path: Path) -> Iterator[Path]:
        if self._ignore(path):
            return
        if os.path.islink(path) or os.path.isfile(path):
            yield path
        elif os.path.isdir(path) and os.access(path, os.R_OK):
            for inner in path.iterdir():
                yield from self._walk(inner)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _read(file: Path) -> _Version:
    mode = file.lstat().st_mode
    if stat.S_ISLNK(mode):
        return _Version(stat.S_IFLNK, os.fsencode(os.readlink(file)))
    return _Version(mode, files.read(file, _MAX_BYTES) or b"")


def _write(file: Path, version: _Version) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    files.remove(file)
    if stat.S_ISLNK(version.mode):
        file.symlink_to(os.fsdecode(version.data))
    else:
        files.replace(file, version.data)
        file.chmod(stat.S_IMODE(version.mode))


class SettingsGuard:
    """Make one before the assistant starts, and call `undo_changes` when it has ended."""

    def __init__(self, workspace: Workspace, command: Sequence[str]) -> None:
        self._workspace = workspace
        self._top = git.find_top(workspace.root) or workspace.root
        self._places = [*self._settings(), *self._git_hooks(), *self._scripts(command)]
        self._files = SavedFiles(self._places, self._is_ignored)
        self._git_config = SavedFiles(self._ask_git_for_path("--git-path", "config"), self._is_ignored)
        self._git_settings = self._read_git_settings()
        self._in_git = self._tracked()

    def undo_changes(self) -> list[str]:
        """Put back every protected file that has changed. Returns what the run did, and where to see it."""
        # A run could also name the next night's command in the cache of the config.
        with suppress(BookendError, OSError):
            files.remove(self._workspace.local(local.SETTINGS))
        changes = dict.fromkeys(self._files.changed(), self._files)
        if self._read_git_settings() != self._git_settings:
            changes |= dict.fromkeys(self._git_config.changed(), self._git_config)
        reasons = [self._put_back(changes)] if changes else []
        in_git = self._changed_in_git()
        if in_git:
            reasons.append(
                f"it committed or staged its change of {self._shown(*in_git)}, which remains in git: "
                "commit what is on disk to take it back"
            )
        return reasons

    def _put_back(self, changes: dict[Path, SavedFiles]) -> str:
        """The run's own versions are kept for the user."""
        kept_in, failed = self._new_folder(), []
        for file, saved in changes.items():
            # A name such as "bookend--config.yml", which no program takes for its settings.
            name = (files.relative_path(self._top, str(file)) or str(file)).lstrip("./").replace("/", "--")
            try:
                saved.put_back(file, kept_in / name)
            except (BookendError, OSError):
                failed.append(file)
        result = (
            f"and you must restore {self._shown(*failed)} yourself" if failed else "which was undone on disk"
        )
        return (
            f"the night changed its own rules ({self._shown(*changes)}), {result}; "
            f"its versions are in {self._shown(kept_in)}"
        )

    def _tracked(self) -> list[dict[str, str]]:
        """The blob of each protected file, in the last commit and in the index."""
        inside = filter(None, (files.relative_path(self._top, str(place)) for place in self._places))
        paths = [path for path in inside if not path.startswith(".git/")]
        with suppress(git.GitError), closing(Repository(self._top)) as repository:
            return [
                repository.tree(repository.head, paths) if repository.head else {},
                repository.index(paths),
            ]
        return [{}, {}]

    def _changed_in_git(self) -> list[Path]:
        """Those that git now has otherwise than before, and otherwise than the user left them on disk."""
        changed = set()
        for before, now in zip(self._in_git, self._tracked(), strict=True):
            for path, _ in before.items() ^ now.items():
                if not self._is_ignored(self._top / path) and now.get(path) != self._blob_on_disk(path):
                    changed.add(self._top / path)
        return sorted(changed)

    def _blob_on_disk(self, path: str) -> str | None:
        if os.path.islink(self._top / path):
            return ON_DISK
        return self._ask_git("hash-object", "--", path).decode().strip() or None

    def _settings(self) -> Iterator[Path]:
        """Bookend's and the assistants' files. Some may be above the workspace, at the repository's top."""
        own_workflow = workflow_path(Project(self._workspace.root, self._top))
        names = {*_BOOKEND_FILES, *_PROJECT_FILES, own_workflow}
        named = self._workspace.layout.named
        names.update(path for path, role in named.items() if role in (Role.AGENTS, Role.INSTRUCTIONS))
        for host in all_hosts().values():
            names.update(host.wiring)
            for own_folder in host.own_folders:
                names.update(f"{own_folder}/{name}" for name in _ASSISTANT_SETTINGS)
        for name in names:
            yield self._workspace.root / name
            yield self._top / name

    def _git_hooks(self) -> Iterator[Path]:
        for git_folder in self._ask_git_for_path("--git-common-dir") or [self._top / ".git"]:
            yield git_folder / "hooks"
        for folder in (self._top / ".husky", *self._ask_git_for_path("--git-path", "hooks")):
            for name in _GIT_HOOKS:
                yield folder / name

    def _scripts(self, command: Sequence[str]) -> Iterator[Path]:
        """The program of `nightly.command`, and the script that it is given, if they are in the project."""
        program, *arguments = command
        names = [name for name in arguments[:1] if name.endswith(_SCRIPT_SUFFIXES)]
        if os.sep in program:
            names.append(program)
        for name in names:
            file = Path(os.path.normpath(self._workspace.root / name))
            if file.is_relative_to(self._top) and os.path.isfile(file):
                yield file

    def _is_ignored(self, file: Path) -> bool:
        if file.name in ("__pycache__", "node_modules", "logs") or file.suffix in (".log", ".sample"):
            return True
        path = files.relative_path(self._workspace.root, str(file))
        return bool(path and self._workspace.layout.classify(path).is_memory)

    def _ask_git(self, *question: str) -> bytes:
        """Nothing, if git cannot answer, as without a repository."""
        with suppress(git.GitError):
            return git.run(self._top, *question)
        return b""

    def _ask_git_for_path(self, *question: str) -> list[Path]:
        answer = self._ask_git("rev-parse", *question).removesuffix(b"\n")
        return [self._top / os.fsdecode(answer)] if answer else []

    def _read_git_settings(self) -> list[bytes]:
        settings = self._ask_git("config", "--local", "--list", "-z").split(b"\0")
        return [setting for setting in settings if not setting.startswith(_EVERYDAY_GIT_SETTINGS)]

    def _new_folder(self) -> Path:
        """An empty folder for this run's versions: a local one, unless the run has made that impossible."""
        prefix = f"{self._workspace.clock.today}-"
        try:
            parent = self._workspace.local(local.UNDONE, create=True)
            parent.mkdir(exist_ok=True)
            return Path(tempfile.mkdtemp(prefix=prefix, dir=parent))
        except (BookendError, OSError):
            return Path(tempfile.mkdtemp(prefix=f"bookend-{prefix}"))

    def _shown(self, *places: Path) -> str:
        root = self._workspace.root
        return list_paths([files.relative_path(root, str(place)) or str(place) for place in places])
