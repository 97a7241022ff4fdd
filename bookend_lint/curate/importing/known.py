"""Whether the workspace has an entry already: the same words about the same subject, perhaps as imported."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from bookend_lint import facts
from bookend_lint.curate.importing.reading import Piece
from bookend_lint.curate.importing.writing import FOLDER, OUR_HEADING
from bookend_lint.facts import Fact, Form, Key, Quote, read_text
from bookend_lint.history import Source
from bookend_lint.losses import erased_mark
from bookend_lint.markdown import Role
from bookend_lint.workspace import Workspace, read_dismissed


def sort_out(workspace: Workspace, pieces: Sequence[Piece]) -> tuple[list[Piece], list[Fact]]:
    """The pieces that are new, and the entries that are known here."""
    known = _Known(workspace)
    erased = read_dismissed(workspace)
    new, left_out = [], []
    for piece in pieces:
        gone = [fact for fact in piece.fact.with_nested if erased_mark(fact.text) in erased]
        kept = [fact for fact in piece.fact.with_nested if fact not in gone]
        if piece.fact in gone or all(known.has(fact, piece) for fact in kept):
            left_out.append(piece.fact)
            continue
        new.append(piece._replace(fact=piece.fact._replace(nested=tuple(kept[1:]))))
        left_out += gone
        for fact in kept:
            known.add(fact)
    return new, left_out


class _Known:
    """What a workspace says or has retired. The same words in a note of another day are news."""

    def __init__(self, workspace: Workspace) -> None:
        self._sections = workspace.config.sections
        self._times: dict[Key, set[tuple[date | None, str] | None]] = defaultdict(set)
        self._retired: set[Key] = set()
        source = Source.on_disk(workspace)
        for file in source.files.values():
            if file.holds_facts:
                for fact in facts.read_facts(source.read_uncached(file.path), workspace):
                    if fact.form in (Form.ENTRY, Form.CODE):
                        self.add(fact)

    def add(self, fact: Fact) -> None:
        if fact.role is Role.ARCHIVE:
            self._retired.add(self._key(fact.says, fact.subject))
            return
        self._times[self._key(fact.says, fact.subject)].add(_time(fact))
        if fact.retires and fact.retires.path:
            self._retired.add(self._key(fact.retires.says, fact.retires.names))

    def has(self, fact: Fact, piece: Piece) -> bool:
        """Whether an entry of a piece is here: as it stands, or as an import would put it."""
        parents = fact.subject[len(fact.subject) - fact.depth :]
        subjects = [fact.subject, (piece.topic, *fact.context, *parents)]
        if piece.section or piece.fact.is_timed_entry:
            subjects.append(parents)
        elif fact.is_logged:
            subjects.append((*fact.context, *parents))
        keys = {self._key(fact.says, subject) for subject in subjects}
        if not keys.isdisjoint(self._retired):
            return True
        times = set().union(*(self._times[key] for key in keys))
        if fact.role is Role.ARCHIVE or not times:
            return False
        return not fact.is_logged or None in times or _time(fact) in times

    def _key(self, says: str, subject: Sequence[str]) -> Key:
        """A key without what an import adds: its folder, its headings and its dates."""
        names = []
        for name in facts.BETWEEN_NAMES.join(subject).removeprefix(f"{FOLDER}/").split(facts.BETWEEN_NAMES):
            if not re.fullmatch(OUR_HEADING, name) and not facts.names_only_a_kind(name, self._sections):
                names.append(facts.without_noted(name))
        words = read_text(facts.without_noted(says)).text or says
        return Quote(words, subject=facts.BETWEEN_NAMES.join(names)).key


def _time(fact: Fact) -> tuple[date | None, str] | None:
    return (fact.day, fact.time) if fact.is_logged else None
