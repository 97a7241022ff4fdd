"""What the page shows: the open work, the facts by subject, the diary, and what is no longer true."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from bookend_lint.briefing import OpenWork, open_work, statements
from bookend_lint.facts import (
    ERASED,
    Fact,
    Key,
    Kind,
    Lasts,
    Resolver,
    Status,
    Verb,
    is_a_session_dump,
    is_bookkeeping,
    nest,
    read_link,
)
from bookend_lint.history import Source, Subject
from bookend_lint.markdown import BlockKind, Role
from bookend_lint.search import Index
from bookend_lint.writing import distinct

# Ten years of notes would take a browser many seconds. The page says when it has only the latest so many.
MOST = 2_000
_DIARY = (Role.NOTE, Role.LOG, Role.BUILDS)
_TITLE_BY_KIND = {Kind.DECISION: "Decisions in the notes", Kind.LESSON: "Lessons in the notes"}
_TITLE_BY_ROLE = {Role.ROUTINES: "Your routines", Role.BACKLOG: "Overnight work"}
_ORDER = (Role.MEMORY, Role.TOPIC, Role.NOTE, Role.STATE)


class Retired(NamedTuple):
    """The words of a fact that no longer holds, and the entry that ended it, if one did."""

    says: str
    about: str
    status: Status
    by: Fact | None


class Contents(NamedTuple):
    """`facts` are all that the others hold, without nesting. A list that `is_cut` lacks its oldest."""

    work: OpenWork
    subjects: dict[str, list[Fact]]
    diary: list[Fact]
    retired: list[Retired]
    facts: list[Fact]
    subjects_are_cut: bool
    diary_is_cut: bool


def contents(subject: Subject, index: Index) -> Contents:
    """Each fact is in one place only: the open work, or else a subject, or else the diary."""
    index.require_every_file()
    work = open_work(subject, index)
    listed = [*(dated.fact for dated in work.timeline), *work.threads, *work.tasks, *work.possibly_done]
    open_facts = [fact for entry in (*listed, *work.questions) for fact in entry.with_nested]
    rules, conclusions = (index.lasting(why, MOST) for why in (Lasts.RULE, Lasts.CONCLUSION))
    curated, logged, has_older = _read(subject.source)
    lasting = _without([*curated, *_newest_first([*rules, *conclusions])], open_facts)
    logged = _without(_newest_first(logged), [*open_facts, *lasting])

    current = index.resolver.current(lasting)
    one_of_each = set(distinct(current))
    current = [fact for fact in current if fact in one_of_each]
    diary = [fact for fact in logged if fact.kind is Kind.FORMERLY or index.resolver.is_current(fact)]
    return Contents(
        work,
        _by_subject(current),
        diary[:MOST],
        _retired([*lasting, *logged], index.resolver),
        [*open_facts, *current, *diary[:MOST]],
        subjects_are_cut=MOST in (len(rules), len(conclusions)),
        diary_is_cut=has_older or len(diary) > MOST,
    )


def _read(source: Source) -> tuple[list[Fact], list[Fact], bool]:
    """The curated facts, the latest of those in notes, logs and reports, and whether there are older ones."""
    curated: list[Fact] = []
    logged: list[Fact] = []
    files = [file for file in source.files.values() if file.holds_facts]
    in_dated_files = 0
    for file in sorted(files, key=lambda file: file.day or date.max, reverse=True):
        if in_dated_files >= MOST:
            return curated, logged, True
        document = source.read_uncached(file.path)
        if file.role is Role.NOTE and is_a_session_dump(document):
            continue
        for fact in statements(document, source.workspace):
            if _explains_its_file(fact):
                continue
            if not file.day and fact.role not in _DIARY:
                curated.append(fact)
            elif not is_bookkeeping(fact.text):
                logged.append(fact)
                in_dated_files += bool(file.day)
    return curated, logged, False


def _explains_its_file(fact: Fact) -> bool:
    """The template starts these files with a paragraph on how to use them."""
    is_preface = fact.block.kind is BlockKind.PARAGRAPH and not (fact.context or fact.depth or fact.day)
    return is_preface and fact.role in (Role.ROUTINES, Role.BACKLOG, Role.BUILDS)


def _without(facts: Iterable[Fact], others: Iterable[Fact]) -> list[Fact]:
    taken = {fact.place for fact in others}
    return [fact for fact in facts if fact.place not in taken]


def _newest_first(facts: Iterable[Fact]) -> list[Fact]:
    """The days run backwards, and each is in the order in which it was written."""
    return sorted(facts, key=lambda fact: (-(fact.day or date.min).toordinal(), fact.path, fact.row))


def _by_subject(facts: Sequence[Fact]) -> dict[str, list[Fact]]:
    def position(fact: Fact) -> int:
        return _ORDER.index(fact.role) if fact.role in _ORDER else len(_ORDER)

    subjects: dict[str, list[Fact]] = defaultdict(list)
    for entry in sorted(nest(facts), key=position):
        subjects[_title(entry)] += entry.with_nested
    return subjects


def _title(fact: Fact) -> str:
    """A topic file is a subject, and so is a section of MEMORY.md or of the state."""
    if fact.role is Role.NOTE:
        return _TITLE_BY_KIND.get(fact.kind, "Rules in the notes")
    name = next(iter(fact.subject[: len(fact.subject) - fact.depth] or fact.context), "")
    if fact.role is Role.TOPIC and name.islower():
        return name.capitalize()
    return _TITLE_BY_ROLE.get(fact.role) or name or "Other facts"


def _retired(facts: Sequence[Fact], resolver: Resolver) -> list[Retired]:
    """Newest first. A corrected fact is gone from its file, and only the link to it has its words."""
    retired: dict[Key, Retired] = {}
    current = set()
    for fact in facts:
        status, by = resolver.resolve(fact)
        link = read_link(fact.text)
        if link.retires and link.verb is Verb.REPLACES and fact.role is not Role.ARCHIVE:
            old = link.retires
            retired.setdefault(old.key, Retired(old.says, old.subject, Status.REPLACED, fact))
        if status is Status.CURRENT:
            current.add(fact.key)
        elif fact.kind is not Kind.FORMERLY:
            retired[fact.key] = Retired(fact.says, fact.quote.subject, status, by)
    wanted = [one for key, one in retired.items() if key not in current and one.says != ERASED]
    return sorted(wanted, key=lambda one: (one.by and one.by.day) or date.min, reverse=True)
