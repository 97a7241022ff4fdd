"""Which files of a workspace are memory, and the role of each."""

import os
import posixpath
import re
from collections.abc import Iterator
from datetime import date
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from bookend_lint.core.scope import Scope
from bookend_lint.markdown import MARKDOWN, MemoryFile, Role
from bookend_lint.text.dates import real_date
from bookend_lint.workspace import note_names
from bookend_lint.workspace.config import PROTOCOL, ROOT, Config

_INSTRUCTION_FILES = ("AGENTS.md", "CLAUDE.md", "GEMINI.md", "HEARTBEAT.md")
PERSONA_FILES = ("SOUL.md", "IDENTITY.md", "USER.md", "TOOLS.md")
_OWN_ROLES = (Role.STATE, Role.NOTE, Role.BACKLOG, Role.BUILDS, Role.ARCHIVE)
OWN_CODE = "-own.md"  # how the name of a code block ends that is not for the team
# As changelog tools do it: plain git merges two new files, and not two additions to one.
_ENTRY_NAME = re.compile(r"(?P<stem>.+)\.(?P<day>2[0-9]{3}-[0-9]{2}-[0-9]{2})-[^/]+\.md")

_YEAR = "(?P<year>20[0-9]{2}|19[0-9]{2})"
_MONTH_AND_DAY = "(?P<separator>[-_.]?)(?P<month>[0-9]{1,2})(?P=separator)(?P<day>[0-9]{1,2})"
_DATE_IN_NAME = f"(?<![0-9]){_YEAR}{_MONTH_AND_DAY}(?![0-9])"
# A typo such as 3031 is a note too, and a misdated one.
_DATE_OF_ANY_YEAR = "(?P<year>[0-9]{4})(?P<separator>-)(?P<month>[0-9]{2})-(?P<day>[0-9]{2})"
_IN_EVERY_MONTH = "(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])"
_IN_LONGER_MONTHS = "(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31"
_DATE_THAT_EXISTS = f"20[0-9][0-9]-(?:{_IN_EVERY_MONTH}|{_IN_LONGER_MONTHS})"  # except for leap days

# Reports and digests in other subfolders are dated too, but their writers replace them at will.
_YEAR_MONTH_OR_DAY = "[0-9]{2,4}(?:-[0-9]{2}){0,2}"
_NAMED_MONTH = f"(?:[0-9]{{2}}[ -])?(?:{'|'.join(note_names.MONTHS)})"
_LIVE_SUBFOLDER = f"(?i:daily|{_YEAR_MONTH_OR_DAY}|{_NAMED_MONTH})"
_NOTE_SUBFOLDERS = rf"(?i)(?:(?:[._]?archive\w*|old|{_LIVE_SUBFOLDER})/)*"
IN_A_DAYS_FOLDER = "log.md"  # memory/2031-04-09/log.md

_CONFLICT = "conflict|conflit|konflikt|conflitto|конфликт|競合|冲突|衝突|충돌"
_CERTAIN = (
    r"\.sync-conflict-\d{8}-\d{6}(?:-\w+)?",  # Syncthing
    # Dropbox, Nextcloud, Seafile, Obsidian Sync and pCloud. "Plan (conflict resolution)" is a title.
    rf" ?\((?=[^()]*\d{{4}})[^()]*(?:{_CONFLICT})[^()]*(?:\(\d+\))?\)",
    r" ?[(\[](?:[^()]* )?(?:conflicted|conflicted copy|case conflict|conflict)(?: \d+)?[)\]]",
    r"_conflict-\d{8}-\d{6}",  # ownCloud
    r"_[^_]+_[a-z]{3}-\d\d-\d{4,6}-\d{4}_\w*conflict(?:_\d+)?",  # Synology Drive
    r"\.conflict\d*",  # rclone and Resilio
    r"-(?-i:(?:DESKTOP|LAPTOP)-[A-Z0-9]{7,8})(?:-\d+)?",  # OneDrive, with a name that Windows made up
)
_OWNER = r"(?:[A-Z]\w*(?:['’]s)?[- ])"
_COMPUTER = r"(?:MacBook(?:[- ](?:Pro|Air))?|iMac|Mac[- ]mini|PC)"
_LIKELY = (
    r" [2-9]",  # iCloud
    r" ?\([1-9]\)",  # Google Drive
    rf"-(?-i:{_OWNER}?{_COMPUTER})(?:-\d+)?",  # OneDrive
)
_COPY = rf"(?i)(?P<stem>.+?)(?:(?P<certain>{'|'.join(_CERTAIN)})|{'|'.join(_LIKELY)})(?P<extension>\.md)"


class Layout:
    """`named` has the files with a place of their own. Any Markdown file under `folders` is memory too.

    `topics` is the folder for new topic files, "" for the root. Only `note_path` looks at the disk,
    under the `home` of the notes.
    """

    def __init__(self, config: Config, home: Path) -> None:
        self._preset = preset = config.preset
        self._home = home
        self._is_a_team = config.team
        paths = config.paths._asdict()
        self.notes: str = paths.pop("notes")
        self._notes_prefix = "" if self.notes == ROOT else f"{self.notes}/"
        self._has_daily_notes = not preset.log and not preset.why_no_notes
        self.topics = self.notes if preset.topics is None else preset.topics
        self.overflow = self.topic_path("memory-continued.md")  # takes what MEMORY.md has no room for
        self.code = self.topic_path("snippets")  # has the code blocks to which entries point
        self.entries = self.topic_path("entries")
        self._stems = {config.paths.memory: "MEMORY", config.paths.archive: "forgotten"}
        self.named = dict.fromkeys((*_INSTRUCTION_FILES, PROTOCOL), Role.INSTRUCTIONS)
        self.named |= dict.fromkeys(PERSONA_FILES, Role.PERSONA)
        self.named |= {file.path: file.role for file in preset.files}
        self.named |= {path: Role(key) for key, path in paths.items()}
        self._formats = {file.path: file.format for file in preset.files}

        folders = [self.notes, self.topics]
        # A state file may sit among the project's own documents; only a folder called "state" is ours.
        state_folder = posixpath.dirname(config.paths.state)
        if posixpath.basename(state_folder) == "state":
            folders.append(state_folder)
        self.folders = [folder for folder in dict.fromkeys(folders) if folder not in ("", ROOT)]
        self.include = [_markdown_glob(glob) for glob in (*preset.include, *config.include)]
        if self.notes == ROOT:
            self.include.append(f"{note_names.glob_for(preset.note_name)}.md")
        self.usual_note = re.compile(rf"{re.escape(self._notes_prefix)}(?P<day>{_DATE_THAT_EXISTS})\.md")

        named_memory = [path for path, role in self.named.items() if MemoryFile(path, role).is_memory]
        self.checked = Scope(list(self.named), self.folders, config.exclude, self.include)  # what is linted
        self.memory = Scope(named_memory, self.folders, config.exclude, self.include)  # without instructions

    @property
    def roots(self) -> list[str]:
        """The files and folders that hold everything Bookend reads."""
        return [*self.named, *self.folders, *map(_fixed_part, self.include)]

    @property
    def memory_roots(self) -> list[str]:
        """The same, without the assistant's instructions."""
        return [*self.memory.files, *self.folders, *map(_fixed_part, self.include)]

    def note_path(self, day: date) -> str:
        """Where a day's entries go: to the layout's log, to the day's note, or next to the newest note."""
        if self._preset.log:
            return self._preset.log
        usual = self._path_for(self._preset.note_name, day)
        if os.path.lexists(self._home / usual):
            return usual
        others = [self._path_for(pattern, day) for pattern in self._patterns_in_use]
        for path in others:
            if os.path.lexists(self._home / path):
                return path
        return others[0] if others else usual

    def topic_path(self, name: str) -> str:
        return posixpath.join(self.topics, name)

    def entry_path(self, whole: str, day: date, mark: str) -> str:
        """A name for an entry file, which is a part of MEMORY.md, the archive or a topic file."""
        stem = self._stems.get(whole) or whole.removeprefix(f"{self.topics}/")[: -len(".md")]
        return f"{self.entries}/{stem}.{day}-{mark}.md"

    def day_of_entry(self, path: str) -> date | None:
        """The day on which an entry file was made. None for any other file."""
        name = _ENTRY_NAME.fullmatch(path) if self.classify(path).part_of else None
        return day_in_name(name["day"])[0] if name else None

    def is_own(self, path: str) -> bool:
        """Whether it is a team member's working memory, which git ignores and all their worktrees share."""
        if not self._is_a_team:
            return False
        file = self.classify(path)
        is_code = path.startswith(f"{self.code}/") and path.endswith(OWN_CODE)
        return is_code or (file.role in _OWN_ROLES and not file.part_of)

    def is_shared(self, path: str) -> bool:
        """Whether the members of a team change it side by side, so that a new entry needs an entry file."""
        return self._is_a_team and not self.is_own(path)

    def classify(self, path: str) -> MemoryFile:
        """The role of the file at this path, whether or not it exists."""
        if path not in self.checked:
            return MemoryFile(path, Role.OTHER)
        if path in self.named:
            return MemoryFile(path, self.named[path], format=self._formats.get(path, MARKDOWN))
        usual = self.usual_note.fullmatch(path)
        if usual:  # nearly every path, so it gets a short cut
            return MemoryFile(path, Role.NOTE, date.fromisoformat(usual["day"]), date_only=True)
        if self.is_sync_copy(path):
            return MemoryFile(path, Role.COPY)
        entry = _ENTRY_NAME.fullmatch(path, len(self.entries) + 1)
        if entry and path.startswith(f"{self.entries}/"):
            named = {stem: whole for whole, stem in self._stems.items()}
            whole = named.get(entry["stem"]) or self.topic_path(f"{entry['stem']}.md")
            return MemoryFile(path, self.named.get(whole, Role.TOPIC), part_of=whole)
        note = self._as_note(path) if path.startswith(self._notes_prefix) else None
        return note or MemoryFile(path, Role.TOPIC, *day_in_name(posixpath.basename(path)[: -len(".md")]))

    def is_sync_copy(self, path: str) -> bool:
        """Whether the name shows it to be a conflict copy. "Plan 2.md" does not, but "MEMORY 2.md" does."""
        copy = read_copy_name(path)
        if copy is None:
            return False
        _, date_only = day_in_name(posixpath.basename(copy.original).removesuffix(".md"))
        return copy.certain or date_only or copy.original in self.named

    def _as_note(self, path: str) -> MemoryFile | None:
        name = path[len(self._notes_prefix) : -len(".md")]
        if self._preset.note_name != note_names.USUAL:
            day = note_names.day_named(self._preset.note_name, name)
            if day:
                return MemoryFile(path, Role.NOTE, day, date_only=True)
        folder, slash, stem = name.rpartition("/")
        if not re.fullmatch(_NOTE_SUBFOLDERS, folder + slash):
            return None
        day, date_only = day_in_name(stem)
        folder_day, _ = day_in_name(posixpath.basename(folder))
        if folder_day and not date_only:
            return MemoryFile(path, Role.NOTE, folder_day) if f"{stem}.md" == IN_A_DAYS_FOLDER else None
        if day and (self._has_daily_notes or date_only):
            return MemoryFile(path, Role.NOTE, day, date_only)
        return None

    def _path_for(self, pattern: str, day: date) -> str:
        return f"{self._notes_prefix}{note_names.name_for(pattern, day)}.md"

    @cached_property
    def _patterns_in_use(self) -> list[str]:
        """How the notes on disk are named, that of the newest note first. Archives do not count."""
        newest: dict[str, date] = {}
        for path in self._candidate_notes():
            note = self.classify(path)
            if note.role is not Role.NOTE or note.day is None:
                continue
            name = path[len(self._notes_prefix) : -len(".md")]
            pattern = self._preset.note_name
            if name != note_names.name_for(pattern, note.day):
                pattern = note_names.pattern_of(name, note.day)
            if note_names.day_named(pattern, name) == note.day:
                newest[pattern] = max(note.day, newest.get(pattern, date.min))
        return sorted(newest, key=newest.__getitem__, reverse=True)

    def _candidate_notes(self) -> Iterator[str]:
        """The files among the notes. Of those with the usual name, which may be thousands, only the last."""
        usual = []
        for folder, subfolders, names in os.walk(self._home / self.notes):
            subfolders[:] = [name for name in subfolders if re.fullmatch(_LIVE_SUBFOLDER, name)]
            prefix = f"{Path(folder).relative_to(self._home).as_posix()}/".removeprefix("./")
            for name in names:
                if self.usual_note.fullmatch(prefix + name):
                    usual.append(prefix + name)
                else:
                    yield prefix + name
        if usual:
            yield max(usual)


def _markdown_glob(glob: str) -> str:
    """A glob of files for one that may name folders."""
    if glob.lower().endswith(".md"):
        return glob
    if glob.endswith("*") and not glob.endswith("**"):
        return f"{glob}.md"
    return f"{glob.removesuffix('/**')}/**/*.md"


def _fixed_part(glob: str) -> str:
    """The folders of a glob before its first wildcard, or the whole of a plain path."""
    parts = takewhile(lambda part: not re.search(r"[*?\[]", part), glob.split("/"))
    return "/".join(parts) or ROOT


def day_in_name(stem: str) -> tuple[date | None, bool]:
    """The day that a file name holds, and whether the name is a date and nothing else, real or not."""
    match = re.search(_DATE_IN_NAME, stem) or re.fullmatch(_DATE_OF_ANY_YEAR, stem)
    if not match:
        return None, False
    if not match["separator"] and len(match.group()) != len("YYYYMMDD"):
        return None, False
    return real_date(int(match["year"]), int(match["month"]), int(match["day"])), match.group() == stem


class Copy(NamedTuple):
    """The path of the `original`. A name that is not `certain`, such as "Plan 2.md", may be a person's."""

    original: str
    certain: bool


def read_copy_name(path: str) -> Copy | None:
    """Tell from its name alone which file this one would be a conflict copy of."""
    folder, slash, name = path.rpartition("/")
    match = re.fullmatch(_COPY, name)
    if not match:
        return None
    return Copy(folder + slash + match["stem"] + match["extension"], bool(match["certain"]))
