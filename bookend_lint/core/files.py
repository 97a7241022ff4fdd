"""The only code that reads, appends to, replaces or renames a user's file."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from bookend_lint.core.errors import BookendError, LimitError, UnreadableError

MAX_FILE_BYTES = 4_000_000
_BINARY = getattr(os, "O_BINARY", 0)
_NEVER_WAIT = getattr(os, "O_NONBLOCK", 0)  # opening a pipe would otherwise hang


class ChangedMeanwhileError(BookendError):
    """Someone who takes no lock saved the file between our read and our write."""


def confine(root: Path, path: str) -> Path:
    """Where a path really is, following links. Refuses one that leaves `root`, itself a real path."""
    real = Path(os.path.realpath(root / path))
    if not real.is_relative_to(root):
        raise UnreadableError(f"{path} leads out of the workspace. Replace the link with the file itself.")
    if ".git" in real.parts[len(root.parts) :]:
        raise UnreadableError(f"{path} leads into git's own folder. Replace the link with a file.")
    return real


def check_size(name: object, size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise LimitError(too_large(name, size, limit))


def too_large(name: object, size: int, limit: int = MAX_FILE_BYTES) -> str:
    return (
        f"{name} has {size:,} bytes, and the limit is {limit:,}. "
        "Cut it down or, if it is no memory, list it under `exclude` in .bookend/config.yml."
    )


def read(file: str | Path, limit: int = MAX_FILE_BYTES) -> bytes | None:
    """A file's bytes, or None if there is no such file."""
    try:
        descriptor = os.open(file, os.O_RDONLY | _NEVER_WAIT | _BINARY)
    except (FileNotFoundError, NotADirectoryError):
        return None
    try:
        check_size(file, _ordinary(file, descriptor).st_size, limit)
        with open(descriptor, "rb", buffering=0, closefd=False) as stream:
            return stream.readall()
    finally:
        os.close(descriptor)


def append(file: Path, data: bytes) -> None:
    """Add to the end in one write, which cannot destroy what another writer has just added."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(file, os.O_WRONLY | os.O_APPEND | os.O_CREAT | _NEVER_WAIT | _BINARY, 0o666)
        try:
            size = _ordinary(file, descriptor).st_size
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


def replace(file: Path, data: bytes, *, was: bytes | None = None, durable: bool = True) -> None:
    """Swap a file's content all at once, through a link and keeping its mode.

    `was` is the content that `data` was made from, empty for a new file. If the file holds
    something else by now, nothing is written. A cache can do without being `durable`.
    """
    file = Path(os.path.realpath(file))
    prefix = f".{file.name}.bookend-"
    draft = file.with_name(f"{prefix}{os.getpid()}")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if file.exists() and not os.access(file, os.W_OK):
            raise OSError(0, "It is read-only")
        draft.unlink(missing_ok=True)
        with draft.open("xb") as stream:
            with suppress(FileNotFoundError):
                draft.chmod(stat.S_IMODE(file.stat().st_mode))
            stream.write(data)
            stream.flush()
            if durable:
                os.fsync(stream.fileno())
        if was is None:
            os.replace(draft, file)
        elif _swap_if_unchanged(draft, file, was):
            _sweep(file.parent, prefix)
        else:
            raise ChangedMeanwhileError(f"{file} was saved by someone else just now. Run the command again.")
    except OSError as error:
        raise _cannot_write(file, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def rename(file: Path, to: Path) -> None:
    """Give a file a name that nothing has yet."""
    if os.path.lexists(to):
        raise BookendError(f"{to} exists already. Append the text of {file.name} to it by hand.")
    try:
        file.rename(to)
    except OSError as error:
        raise _cannot_write(to, error) from None


def _swap_if_unchanged(draft: Path, file: Path, was: bytes) -> bool:
    """No system call both compares and swaps, so the old file keeps a second name for a second look."""
    former = draft.with_name(f"{draft.name}-former")
    try:
        with suppress(OSError):  # a new file, or a file system without hard links
            former.unlink(missing_ok=True)
            os.link(file, former)
        if (read(file) or b"") != was:
            return False
        os.replace(draft, file)
        if read(former) in (None, was):
            return True
        os.replace(former, file)
        return False
    finally:
        with suppress(OSError):
            former.unlink()


def _sweep(folder: Path, prefix: str) -> None:
    """Remove the drafts that killed writers left behind."""
    with suppress(OSError):
        for name in os.listdir(folder):
            if name.startswith(prefix):
                (folder / name).unlink()


def _ordinary(file: str | Path, descriptor: int) -> os.stat_result:
    status = os.fstat(descriptor)
    if not stat.S_ISREG(status.st_mode):
        raise UnreadableError(
            f"{file} is a folder, pipe or device. Move it away so that a file can be there."
        )
    return status


def _cannot_write(file: Path, error: OSError) -> BookendError:
    return BookendError(
        f"cannot write {file}: {error.strerror}. It is as it was; make room or allow writing, and try again."
    )
