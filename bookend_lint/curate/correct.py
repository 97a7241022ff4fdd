"""Changing a few words in place, and keeping the rest of each entry."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.facts import (
    Fact,
    Form,
    Kind,
    Moved,
    NewEntry,
    Verb,
    archive,
    log_entries,
    read_line,
    read_unmasked,
    take,
    with_link,
)
from bookend_lint.history import Source
from bookend_lint.markdown import Edit, Role
from bookend_lint.search import Index, consult, require_every_file
from bookend_lint.text.credentials import mask
from bookend_lint.text.likeness import content_words, same_words
from bookend_lint.text.wording import count, excerpt
from bookend_lint.text.words import UNSPACED
from bookend_lint.workspace import Editor, Workspace
from bookend_lint.writing import GivenText, as_list, rewrite, write

_LOGS = (Role.NOTE, Role.LOG, Role.BUILDS, Role.ARCHIVE)
_LASTING_KINDS = (Kind.DECISION, Kind.LESSON, Kind.QUESTION, Kind.TODO)
# A match is whole words: "two" is not in "network", nor "18" in "-18" or "18.5". Chinese has no such edges.
_LETTER = rf"[^\W{UNSPACED}]"
_STARTS_A_WORD = rf"(?:(?<!{_LETTER})(?<!\d[.,:-])(?:(?<!\s-)|(?!\d))|(?!{_LETTER}))"
_ENDS_A_WORD = rf"(?:(?!{_LETTER})(?![.,:-]\d)|(?<!{_LETTER}))"


class Reworded(NamedTuple):
    """An entry that had the old words, and what it says now."""

    path: str
    line: int
    text: str


class Corrected(NamedTuple):
    """`changed` entries have the new words in place. The `replaced` ones are in notes, whose lines stay."""

    changed: Sequence[Reworded]
    replaced: Sequence[Reworded]
    note: str
    remarks: Sequence[str] = ()

    def lines(self) -> Iterator[str]:
        for change in self.changed:
            yield f"{change.path}:{change.line}: {excerpt(change.text, 300)}"
        for change in self.replaced:
            yield f"{change.path}:{change.line} stays as written, and counts as replaced."
        yield f"{self.note}: logged the correction."
        yield from self.remarks


class _Wording:
    """Finds the old words in any case and spacing, and puts the new ones in their place."""

    def __init__(self, old: str, new: str) -> None:
        self.old = old
        self._new = new
        old_words = r"\s+".join(map(re.escape, old.split()))
        # Where the new words hold the old, as "Jon Smith" holds "Jon", what is right already must stay.
        right = re.escape(new) if len(new) >= len(old) else "(?!)"
        self._pattern = re.compile(f"{_STARTS_A_WORD}(?:{right}|(?i:{old_words})){_ENDS_A_WORD}")

    def applied(self, text: str) -> str:
        return self._pattern.sub(lambda _: self._new, text)

    def is_in(self, text: str) -> bool:
        return self.applied(text) != text


def correct(
    workspace: Workspace, old: str, new: str, *, everywhere: bool = False, verbatim: bool = False
) -> Corrected:
    """Change `old` to `new` in the curated files and the state, and retire the notes' entries that have it.

    Matches in entries that have little else in common are refused, unless it is asked for `everywhere`.
    """
    given = GivenText(workspace, verbatim=verbatim)
    new = given.line(new)
    corrected, advice = write(
        workspace, lambda editor: apply_correction(editor, old, new, everywhere=everywhere), given
    )
    return corrected._replace(remarks=advice.remarks)


def apply_correction(editor: Editor, old: str, new: str, *, everywhere: bool = False) -> Corrected:
    """The work of `correct`, for a caller that has an editor and has made `new` one line."""
    workspace = editor.workspace
    if not old.strip() or old.split() == new.split():
        raise BookendError("give the old words, and then other words to take their place.")
    wording = _Wording(old, new)
    source = Source.on_disk(workspace)
    in_place = list(_curated_matches(editor, source, wording))

    def in_notes(index: Index) -> list[Fact]:
        found = _noted_matches(index, wording)
        if not in_place and not found:
            require_every_file(index)
        return found

    noted = consult(source, in_notes)
    if not in_place and not noted:
        raise BookendError(f'nothing current says "{excerpt(old)}". `bookend recall` finds the exact words.')
    if not everywhere:
        _refuse_unrelated([*in_place, *noted], wording)
    for fact in reversed(in_place):  # from the end, since a change may join two lines
        _change_in_place(editor, fact, wording)
    _log(editor, in_place, noted, wording)
    changed = [Reworded(fact.path, fact.row + 1, wording.applied(fact.text)) for fact in in_place]
    replaced = [Reworded(fact.path, fact.row + 1, wording.applied(fact.says)) for fact in noted]
    if workspace.config.preset.why_no_notes:
        return Corrected(changed, replaced, workspace.config.paths.archive)
    return Corrected(changed, replaced, workspace.layout.note_path(workspace.clock.today))


def _curated_matches(editor: Editor, source: Source, wording: _Wording) -> Iterator[Fact]:
    for file in source.files.values():
        is_curated = file.holds_facts and file.role not in _LOGS and not file.day
        if not is_curated or not wording.is_in(editor.read(file.path).text):
            continue
        for fact in read_unmasked(editor.open(file.path), editor.workspace):
            if fact.form in (Form.ENTRY, Form.HEADING) and wording.is_in(fact.says):
                yield fact


def _noted_matches(index: Index, wording: _Wording) -> list[Fact]:
    noted = [fact for fact in index.with_words(wording.old) if fact.role is Role.NOTE]
    return index.resolver.current(fact for fact in noted if wording.is_in(fact.says))


def _refuse_unrelated(facts: Sequence[Fact], wording: _Wording) -> None:
    """Two entries are related if, apart from the old words, they share half of the shorter one's words."""
    old_words = set(content_words(wording.old))
    first, *others = (set(content_words(fact.says)) - old_words for fact in facts)
    if any(2 * len(first & other) < min(len(first), len(other)) for other in others):
        listed = as_list([f"{fact.place}: {fact.says}" for fact in facts])
        raise BookendError(
            f'"{excerpt(wording.old)}" is in {count(len(facts), "entry", "entries")} that seem unrelated, '
            f"so nothing was written. Give more of the words, or --all to change them all:{listed}"
        )


def _change_in_place(editor: Editor, fact: Fact, wording: _Wording) -> None:
    document = editor.open(fact.path)
    take(document, range(fact.row, fact.end))  # refuses text that the note could not hold unchanged
    text = "\n".join(document.lines[fact.row : fact.end])
    marker = read_line(document.lines[fact.row]).marker
    lines = (marker + wording.applied(text[len(marker) :])).split("\n")
    rewrite(editor, document, document.edited([Edit(fact.row, fact.end, lines)]))


def _log(editor: Editor, in_place: Sequence[Fact], noted: Sequence[Fact], wording: _Wording) -> None:
    """Log each corrected entry with its old text. A past event is only archived: it is not news."""
    seen: set[str] = set()
    for fact in (*in_place, *reversed(noted)):
        if same_words(fact.says) in seen:
            continue
        old, new = mask(fact.says, verbatim=True), mask(wording.applied(fact.says), verbatim=True)
        if editor.workspace.config.preset.why_no_notes:
            archive(editor, Moved(old), successor=new)
        elif not fact.is_logged:
            kind = Kind.DECISION if fact.kind is Kind.DECISION else Kind.EVENT
            log_entries(editor, [NewEntry(kind, with_link(new, Verb.REPLACES, old))])
        elif fact.kind in _LASTING_KINDS or not seen:
            log_entries(editor, [NewEntry(fact.kind, with_link(new, Verb.REPLACES, old))])
        else:
            archive(editor, Moved(old), successor=new)
        seen.add(same_words(fact.says))
