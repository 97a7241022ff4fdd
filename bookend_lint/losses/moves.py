"""When text is not lost because it only moved. There are two ways, and the state never counts as a home.

Another Markdown file gained most of the line in the same change, as when it is archived or summarised.
Or another memory file holds it word for word, unless that is an earlier day's note: the same chore on
another day is that day's fact, and not this one's.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date

from bookend_lint.core.errors import LimitError, UnreadableError
from bookend_lint.history import ON_DISK, Change, Source, Subject, View
from bookend_lint.losses import open_items
from bookend_lint.losses.loss import Loss, Origin
from bookend_lint.losses.policy import STATE, policy_for
from bookend_lint.losses.wording import Haystack
from bookend_lint.markdown import Document, MemoryFile, Role
from bookend_lint.markdown.formats.json_lines import JSON_LINES
from bookend_lint.workspace import written_lines

Text = tuple[MemoryFile, Sequence[str]]  # a file, and all or some of its lines


def haystack(texts: Iterable[Text], losses: Iterable[Loss]) -> Haystack[MemoryFile]:
    """The texts, ready to be searched for the lines of these losses."""
    return Haystack(texts, (line for loss in losses for line in loss.lines.values()))


def gains(source: Source, changes: Iterable[Change]) -> Iterator[Text]:
    """The lines that these changes add to files in which text lasts."""
    for path, before, after in changes:
        if before != after and after and is_lasting(source, path):
            with suppress(LimitError, UnreadableError):
                old_lines = set(_as_read(source.read(path, before)))
                new = source.read(path, after)
                yield new.file, [line for line in _as_read(new) if line not in old_lines]


def memory_texts(source: Source, versions: Mapping[str, str | None]) -> Iterator[Text]:
    """These versions of the memory files among them, newest first: a search for a routine line ends early."""
    for path in sorted(versions, reverse=True):
        file = source.workspace.layout.classify(path)
        if policy_for(file) and is_lasting(source, path):
            with suppress(LimitError, UnreadableError):
                yield file, _as_read(source.read(path, versions[path]))


def is_lasting(source: Source, path: str) -> bool:
    """Whether text can move to this path. What is only in the state is gone after a few checkpoints."""
    if path in source.workspace.layout.named:
        return path != source.workspace.config.paths.state
    return path.lower().endswith((".md", ".markdown"))


def _as_read(document: Document) -> list[str]:
    """A file's lines. Those of JSON are spelt as in Markdown, from which nanobot moves its history there."""
    return [block.text for block in document.blocks] if document.file.format is JSON_LINES else document.lines


def own_changes(subject: Subject) -> Iterator[Change]:
    """A subject's changes. In a working tree, all that git does not track counts as new."""
    if not subject.repository:
        yield from (Change(path, None, ON_DISK) for path in subject.source.files)
        return
    yield from subject.changes.values()
    if subject.view is View.TREE:
        ignored = subject.source.files.keys() - subject.git.index(subject.workspace.layout.roots).keys()
        untracked = ignored.union(subject.git.untracked([""])) - subject.changes.keys()
        yield from (Change(path, None, ON_DISK) for path in untracked)


def uncommitted_gains(subject: Subject) -> Iterator[Text]:
    """What a working tree has gained, except the entries that were simply noted on their own day."""
    versions = subject.workspace.versions()
    for file, lines in gains(subject.source, own_changes(subject)):
        written = written_lines(versions.of(file.path))
        yield file, [line for line in lines if line not in written or written[line].date() != file.day]


def without_moved(loss: Loss, gained: Haystack[MemoryFile], *, within_memory: bool = False) -> Loss:
    """The loss without the lines that another file gained: any file, or only one `within_memory`."""

    def is_new_home(file: MemoryFile) -> bool:
        return file.path != loss.path and (not within_memory or policy_for(file) is not None)

    return loss.without_lines(lambda line: any(map(is_new_home, gained.with_most_of(line))))


def without_copies_in(loss: Loss, texts: Haystack[MemoryFile]) -> Loss:
    """The loss without the lines that one of these memory files holds word for word."""
    return loss.without_lines(
        lambda line: any(_can_hold_copy(file, loss) for file in texts.with_all_of(line))
    )


def not_elsewhere(
    source: Source, losses: Sequence[Loss], gained: Iterable[Text] = (), leaving_out: Collection[str] = ()
) -> list[Loss]:
    """What is left of the losses after a search of the `gained` lines, and then of the whole memory."""
    new_homes = haystack(gained, losses)
    losses = [_without_closed(source, without_moved(loss, new_homes)) for loss in losses]
    versions = {path: version for path, version in source.versions.items() if path not in leaving_out}
    everywhere = haystack(memory_texts(source, versions), losses)
    return [without_copies_in(loss, everywhere) for loss in losses]


def _without_closed(source: Source, loss: Loss) -> Loss:
    if loss.policy is not STATE or not loss.lost:
        return loss
    notes = [note.path for _, note in source.notes() if _can_hold_copy(note, loss)]
    return open_items.without_closed(source.workspace, loss, map(source.read_uncached, notes))


def _can_hold_copy(file: MemoryFile, loss: Loss) -> bool:
    """Any other file can, except the note of a day before the lost text was written."""
    written = loss.before.file.day or date.min
    if loss.policy is STATE and loss.cause.origin is Origin.UNCOMMITTED and loss.cause.when:
        written = loss.cause.when.date()
    is_earlier_note = file.role is Role.NOTE and (file.day or date.max) < written
    return file.path != loss.path and not is_earlier_note
