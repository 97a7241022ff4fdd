"""Changing a few words in place, and keeping the rest of each entry."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from bookend_lint import facts
from bookend_lint.core.errors import BookendError
from bookend_lint.curate.curated import rewrite
from bookend_lint.curate.rewording import Rewording
from bookend_lint.facts import Archived, Fact, Form, Kind, NewEntry, Outcome, Quote, Verb
from bookend_lint.history import Source
from bookend_lint.markdown import Edit, Role, marker_in
from bookend_lint.schedule import dated, redated
from bookend_lint.search import Index, consult, nearest_entries
from bookend_lint.text.credentials import mask
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Editor, Workspace
from bookend_lint.writing import GivenText, as_list, copies_of, distinct, none_fits, write

_LOGS = (Role.NOTE, Role.LOG, Role.BUILDS, Role.ARCHIVE)
_LASTING_KINDS = (Kind.DECISION, Kind.LESSON, Kind.QUESTION, Kind.TODO)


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


def correct(
    workspace: Workspace,
    old: str,
    new: str,
    *,
    within: str | None = None,
    everywhere: bool = False,
    verbatim: bool = False,
) -> Corrected:
    """Change `old` to `new` in one fact or, if asked to, `everywhere`. `old` may be an id, for a whole text.

    `within` is the id of the fact, or the path of its file.
    """
    given = GivenText(workspace, verbatim=verbatim)
    new = given.line(new)
    change = partial(apply_correction, old=old, new=new, within=within, everywhere=everywhere)
    corrected, advice = write(workspace, change, given)
    return corrected._replace(remarks=advice.remarks)


def apply_correction(
    editor: Editor, old: str, new: str, *, within: str | None = None, everywhere: bool = False
) -> Corrected:
    """The work of `correct`, for a caller that has an editor and has made `new` one line."""
    workspace = editor.workspace
    if not old.strip() or old.split() == new.split():
        raise BookendError("give the old words, and then other words to take their place.")

    def find(index: Index) -> tuple[Rewording, list[Fact]]:
        named = index.with_id(facts.read_id(old))
        rewording = Rewording(named[0].says if named else old, new)
        matches = _matches(editor, index, rewording)
        wanted = _within(index, matches, old if named else within)
        return rewording, _chosen(workspace, matches, wanted, rewording, everywhere)

    rewording, chosen = consult(Source.on_disk(workspace), find)
    texts = {fact: _corrected(fact, fact.says, rewording, workspace.clock.today) for fact in chosen}
    log = _log(editor, texts)
    standing = sorted((fact for fact in chosen if not fact.is_logged), key=lambda fact: fact.path)
    for path, in_file in groupby(standing, key=lambda fact: fact.path):
        _change_in_place(editor, path, in_file, rewording)
    changed = [Reworded(fact.path, fact.row + 1, texts[fact]) for fact in standing]
    replaced = [Reworded(fact.path, fact.row + 1, texts[fact]) for fact in chosen if fact.is_logged]
    return Corrected(changed, replaced, log)


def _matches(editor: Editor, index: Index, rewording: Rewording) -> list[Fact]:
    """The facts that have the old words and claim to hold. What happened stays true, and is left out."""
    workspace = editor.workspace
    standing: list[Fact] = []
    for file in Source.on_disk(workspace).files.values():
        if file.holds_facts and file.role not in _LOGS and not file.day:
            standing += _claims(editor, file.path, rewording)
    noted = [fact for fact in index.with_words(rewording.old) if fact.role is Role.NOTE]
    noted = index.resolver.current(fact for fact in noted if rewording.is_in(fact.says))
    matches = standing + [fact for fact in noted if fact.kind in _LASTING_KINDS]
    if matches:
        return matches
    index.require_every_file()
    if noted:
        raise BookendError(
            f'"{excerpt(rewording.old)}" is only in records of what happened, and they stay. If one is '
            f"wrong, note the right text with `bookend note TEXT --replaces ID`:{as_list(noted)}"
        )
    what = "current facts (an address or a path must be given whole)"
    raise none_fits(rewording.old, nearest_entries(index, rewording.old), what)


def _claims(editor: Editor, path: str, rewording: Rewording) -> list[Fact]:
    """A file's matches. They are masked, as the index has them, unless the words are in a credential."""
    workspace = editor.workspace
    if not rewording.is_in(editor.read(path).text):
        return []
    document = editor.open(path)
    recent = facts.read_state(document, workspace).recent if document.file.role is Role.STATE else []
    past = {fact.row for item in recent for fact in item.with_nested}
    # Nothing would know a table's password for one in the record of the change.
    unmasked = [fact for fact in facts.read_unmasked(document, workspace) if not fact.is_table_row]
    by_row = {}
    for fact in [*unmasked, *facts.read_facts(document, workspace)]:
        is_past = fact.done or fact.is_logged or fact.row in past
        is_a_claim = fact.form in (Form.ENTRY, Form.HEADING) or facts.summarised(fact, workspace)
        if is_a_claim and not is_past and rewording.is_in(fact.says):
            by_row[fact.row] = fact
    return [by_row[row] for row in sorted(by_row)]


def _within(index: Index, matches: list[Fact], place: str | None) -> list[Fact]:
    """The matches in the file at this path, or those that are the fact with this id."""
    if place is None:
        return matches
    copies = {copy for named in index.with_id(facts.read_id(place)) for copy in copies_of(named, matches)}
    wanted = [fact for fact in matches if fact in copies or fact.path == place]
    if not wanted:
        raise BookendError(
            f"the words are not in {excerpt(place)}, so nothing was written. They are in:{as_list(matches)}"
        )
    return wanted


def _chosen(
    workspace: Workspace, matches: list[Fact], wanted: list[Fact], rewording: Rewording, everywhere: bool
) -> list[Fact]:
    """One of the `wanted` matches or all, with their copies and any summaries of their topic files."""
    wanted = [fact for fact in wanted if rewording.is_in_its_case(fact.says)] or wanted
    paths = {fact.path for fact in wanted if not facts.summarised(fact, workspace)}
    summaries = [fact for fact in matches if facts.summarised(fact, workspace) in paths]
    chosen = distinct([fact for fact in wanted if facts.summarised(fact, workspace) not in paths])
    if len(chosen) > 1 and not everywhere:
        raise BookendError(
            f'"{excerpt(rewording.old)}" is in {len(chosen):,} facts, so nothing was written. '
            f"Add --in ID to change one, or --all to change them all:{as_list(chosen)}"
        )
    by_key = defaultdict(list)
    for fact in matches:
        by_key[fact.key].append(fact)
    copies = [copy for fact in chosen for copy in copies_of(fact, by_key[fact.key])]
    return list(dict.fromkeys([*copies, *summaries]))


def _corrected(fact: Fact, text: str, rewording: Rewording, today: date) -> str:
    """A fact's text, on one line or several, with the new words and with the dates that they give."""
    is_task = fact.kind is Kind.TODO
    if fact.is_logged and fact.day:  # it moves to today's note, where "Friday" would be another day
        text = dated(text, fact.day, is_task=True) if is_task else facts.with_expiry(text, fact.day)
    new = rewording.applied(text)
    if is_task or fact.role is Role.STATE:
        return redated(text, new, today, is_task=is_task)
    return facts.with_expiry(new, today, formerly=text)


def _change_in_place(editor: Editor, path: str, entries: Iterable[Fact], rewording: Rewording) -> None:
    document = editor.open(path)
    edits = []
    for fact in entries:
        facts.take(document, range(fact.row, fact.end))  # refuses text that the note could not hold unchanged
        text = "\n".join(document.lines[fact.row : fact.end])
        marker = marker_in(document.lines[fact.row])
        own = facts.read_link(text[len(marker) :]).says
        new = _corrected(fact, own, rewording, editor.workspace.clock.today)
        edits.append(Edit(fact.row, fact.end, (marker + new + text[len(marker + own) :]).split("\n")))
    rewrite(editor, document, document.edited(edits))


def _log(editor: Editor, texts: dict[Fact, str]) -> str:
    """Log each corrected fact with its old text, and return where. One of a note brings what is nested in it.

    The record of a team's fact goes to the archive, so that it is merged and reverted with the change.
    """
    workspace = editor.workspace
    read = cache(editor.read)
    entries_in = cache(lambda path: {entry.row: entry for entry in facts.read_entries(read(path), workspace)})
    entries, records = [], []
    for fact in distinct(list(texts)):
        new = mask(texts[fact], verbatim=True)
        old = Quote(*(mask(part, verbatim=True) for part in fact.quote))
        below: Sequence[str] = ()
        if fact.is_logged and fact.row in entries_in(fact.path):
            rows = facts.rows_of(read(fact.path), entries_in(fact.path)[fact.row])
            below = facts.take(read(fact.path), rows).below[fact.end - fact.row - 1 :]
        kind = fact.kind if fact.is_logged or fact.kind is Kind.DECISION else Kind.EVENT
        if workspace.config.preset.why_no_notes or workspace.layout.is_shared(fact.path):
            records.append((Archived(Outcome.REPLACED, old, new), ()))
        else:
            entries.append(NewEntry(kind, facts.with_link(new, Verb.REPLACES, old), below))
    archived_in = facts.archive(editor, records)
    if not entries:
        return archived_in
    facts.log_entries(editor, entries)
    return workspace.layout.note_path(workspace.clock.today)
