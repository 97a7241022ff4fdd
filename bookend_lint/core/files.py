"""The only code that opens, appends to, replaces or renames a file."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Callable
from contextlib import suppress

from bookend_lint.core.errors import BookendError, LimitError, UnreadableError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path
    from typing import TypeAlias, TypeVar

    T = TypeVar("T")

FilePath: TypeAlias = "str | Path"
MAX_FILE_BYTES = 4_000_000
# Without O_NONBLOCK, opening a pipe would hang. Windows lacks it, and only Windows has O_BINARY.
_OPEN_FLAGS = getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_RETRY_PAUSES = (0.01, 0.05, 0.1, 0.3, 0.5, 1)  # in seconds


class ChangedMeanwhileError(BookendError):
    """Someone who takes no lock saved the file between our read and our write."""


def confine(root: Path, path: str) -> Path:
    """`real_path`, as a Path."""
    return root / real_path(root, path)


def real_path(root: FilePath, path: str) -> str:
    """Where a path really is, following links. Refuses one that leaves `root`, itself a real path."""
    real = os.path.realpath(os.path.join(root, path))
    inside = relative_path(root, real)
    if inside is None:
        raise UnreadableError(f"{path} leads out of the workspace. Replace the link with the file itself.")
    if ".git" in inside.lower().split("/"):
        raise UnreadableError(f"{path} leads into git's own folder. Replace the link with a file.")
    return real


def relative_path(root: FilePath, real: str) -> str | None:
    """A real path relative to `root`, with forward slashes. None if it lies outside."""
    prefix = os.path.normcase(os.path.join(root, ""))
    if not os.path.normcase(os.path.join(real, "")).startswith(prefix):
        return None
    return real[len(prefix) :].replace(os.sep, "/")


def check_size(name: object, size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise LimitError(too_large(name, size, limit))


def too_large(name: object, size: int, limit: int = MAX_FILE_BYTES) -> str:
    return (
        f"{name} has {size:,} bytes, and the limit is {limit:,}. "
        "Cut it down or, if it is not memory, list it under `exclude` in .bookend/config.yml."
    )


def read(file: FilePath, limit: int = MAX_FILE_BYTES) -> bytes | None:
    """A file's bytes, or None if there is no such file."""
    return _read(file, limit, only_the_end=False)


def read_end(file: FilePath, size: int) -> bytes | None:
    """The last bytes of a file of any size, or None if there is no such file."""
    return _read(file, size, only_the_end=True)


def names_in(folder: FilePath) -> list[str]:
    """The names in a folder, in order. One that cannot be read has none."""
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


def module_names(folder: str) -> list[str]:
    """A package's public modules. Commands, rules, hosts and presets are found so: a new one is one file."""
    names = [name for name in names_in(folder) if name.endswith(".py") and not name.startswith("_")]
    return [name.removesuffix(".py") for name in names]


def append(file: FilePath, data: bytes) -> None:
    """Add to the end in one write, which cannot destroy what another writer has just added."""
    try:
        os.makedirs(os.path.dirname(file), exist_ok=True)
        descriptor = os.open(file, os.O_WRONLY | os.O_APPEND | os.O_CREAT | _OPEN_FLAGS, 0o666)
        try:
            size = _size_of_ordinary_file(file, descriptor)
            check_size(file, size + len(data))
            written = os.write(descriptor, data)
            if written < len(data):
                if os.fstat(descriptor).st_size == size + written:
                    os.ftruncate(descriptor, size)
                raise OSError(0, "No space left on device")
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        raise _cannot_write(file, error) from None


def replace(
    file: FilePath, data: bytes, *, was: bytes | None = None, durable: bool = True, private: bool = False
) -> None:
    """Swap a file's content all at once, through a link and keeping its mode, unless it is to be `private`.

    `was` is the content that `data` was made from, empty for a new file. If the file holds
    something else by now, nothing is written. A cache can do without being `durable`.
    """
    file = os.path.realpath(file)
    folder, name = os.path.split(file)
    draft_prefix = f".{name}.bookend-"
    draft = os.path.join(folder, f"{draft_prefix}{os.getpid()}")
    try:
        os.makedirs(folder, exist_ok=True)
        if os.path.exists(file) and not os.access(file, os.W_OK):
            raise OSError(0, "It is read-only")
        _write_draft(draft, file, data, durable=durable, private=private)
        if was is None:
            _retry_while_open(lambda: os.replace(draft, file))
        elif _retry_while_open(lambda: _swap_if_unchanged(draft, file, was)):
            if was:  # or a folder would be listed for each of many new files
                _remove_old_drafts(folder, draft_prefix)
        else:
            raise ChangedMeanwhileError(f"{file} was saved by someone else just now. Run the command again.")
    except OSError as error:
        raise _cannot_write(file, error) from None
    finally:
        with suppress(OSError):
            os.unlink(draft)


def rename(file: Path, to: Path) -> None:
    """Give a file a name that nothing has yet."""
    if os.path.lexists(to):
        raise BookendError(f"{to} exists already. Append the text of {file.name} to it by hand.")
    try:
        os.makedirs(to.parent, exist_ok=True)
        _retry_while_open(lambda: os.rename(file, to))
    except OSError as error:
        raise _cannot_write(to, error) from None


def remove(file: FilePath) -> None:
    """Delete a file, if it is there."""
    with suppress(FileNotFoundError):
        os.unlink(file)


def _read(file: FilePath, limit: int, *, only_the_end: bool) -> bytes | None:
    try:
        descriptor = os.open(file, os.O_RDONLY | _OPEN_FLAGS)
    except (FileNotFoundError, NotADirectoryError):
        return None
    try:
        size = _size_of_ordinary_file(file, descriptor)
        if only_the_end:
            os.lseek(descriptor, max(0, size - limit), os.SEEK_SET)
        else:
            check_size(file, size, limit)
        # Making a file object takes longer than reading a note. The file may still be growing.
        return b"".join(iter(lambda: os.read(descriptor, size + 1024), b""))
    finally:
        os.close(descriptor)


def _write_draft(draft: str, file: str, data: bytes, *, durable: bool, private: bool) -> None:
    remove(draft)
    mode = 0o600 if private else 0o666
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
        if not private:
            with suppress(FileNotFoundError):
                os.chmod(draft, stat.S_IMODE(os.stat(file).st_mode))
        stream.write(data)
        stream.flush()
        if durable:
            os.fsync(stream.fileno())


def _retry_while_open(action: Callable[[], T]) -> T:
    """Windows will not replace or rename a file that is open, as in a virus scanner or a sync tool."""
    for pause in _RETRY_PAUSES:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def _swap_if_unchanged(draft: str, file: str, was: bytes) -> bool:
    """No system call both compares and swaps, so the old file keeps a second name for a second look."""
    former = f"{draft}-former"
    try:
        with suppress(OSError):  # a new file, or a file system without hard links
            remove(former)
            os.link(file, former)
        if (read(file) or b"") != was:
            return False
        os.replace(draft, file)
        if read(former) in (None, was):
            return True
        _retry_while_open(lambda: os.replace(former, file))
        return False
    finally:
        with suppress(OSError):
            os.unlink(former)


def _remove_old_drafts(folder: str, prefix: str) -> None:
    """Remove the drafts that killed writers left behind."""
    with suppress(OSError):
        for name in os.listdir(folder):
            if name.startswith(prefix):
                os.unlink(os.path.join(folder, name))


def _size_of_ordinary_file(file: FilePath, descriptor: int) -> int:
    status = os.fstat(descriptor)
    if not stat.S_ISREG(status.st_mode):
        raise UnreadableError(
            f"{file} is a folder, pipe or device. Move it away so that a file can be there."
        )
    return status.st_size


def _cannot_write(file: FilePath, error: OSError) -> BookendError:
    cure = "make room or allow writing"
    if isinstance(error, PermissionError):
        cure = "allow writing, or close the program that has it open"
    return BookendError(f"cannot write {file}: {error.strerror}. It is as it was; {cure}, and try again.")


def can_exist(path: str) -> bool:
    """Whether the system takes this as a path. JSON may hold a NUL or half of a surrogate pair."""
    try:
        return b"\0" not in os.fsencode(path)
    except UnicodeError:
        return False


def true_path(path: FilePath) -> str:
    """The real path, with each name that exists in the case and Unicode form that it is stored in.

    Use it on a path that a person or a tool gave, before comparing that with another.
    """
    drive, rest = os.path.splitdrive(os.path.realpath(path))
    found = drive + os.sep
    for name in filter(None, rest.split(os.sep)):
        found = os.path.join(found, _stored_name(found, name))
    return found


def _stored_name(folder: str, name: str) -> str:
    if not os.path.lexists(os.path.join(folder, name)):
        return name
    # Listing a folder is slow, and needless where the file system tells the cases apart.
    if name.isascii() and not os.path.lexists(os.path.join(folder, name.swapcase())):
        return name
    stored = names_in(folder)
    if name in stored:
        return name
    return next((other for other in stored if _folded(other) == _folded(name)), name)


def _folded(name: str) -> str:
    import unicodedata

    return unicodedata.normalize("NFD", name).casefold()
