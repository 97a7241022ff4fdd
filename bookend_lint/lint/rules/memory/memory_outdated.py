"""MEMORY.md, the topic files and the state hold nothing that a later entry replaced.

An entry that ends in `(replaces: …)` says that those words are no longer true, and yet a reader of one of
these files would act on them. Such entries count in MEMORY.md, the state and the newest 120 notes. The rule
also reports an entry that `forget` or `remember --replaces` archived, and an old copy brought back.

Bad:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Decision: Postgres for readings (replaces: SQLite for readings)

Good:

    --- memory/2031-04-09.md (ends with)
    - 14:40 Decision: Postgres for readings (replaces: SQLite for readings)
    --- MEMORY.md (line 21)
    - Postgres for readings, because two greenhouses now write at once.
"""

from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache
from itertools import chain, islice

from bookend_lint.facts import Fact, Resolver, Status, Verb, read_entries, read_facts
from bookend_lint.history import Subject, View
from bookend_lint.lint.rules.reading import readable
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.markdown import Role
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Severity

_NOTES_READ = 120  # this rule is not cached; by then MEMORY.md is due for a review anyway


@subject_rule(Severity.WARNING, follows=["encoding", "conflict-marker"], transient=True)
def check(subject: Subject) -> Iterator[Problem]:
    paths, workspace = subject.config.paths, subject.workspace
    memory, archive = subject.source.with_parts(paths.memory), subject.source.with_parts(paths.archive)
    standing = [*memory, paths.state, *_topic_files(subject)]
    notes = _notes_to_read(subject)
    records = []
    for document in readable(subject, [*notes, *memory, paths.state, *archive]):
        if f"({Verb.REPLACES}:" in document.folded or document.file.role is Role.ARCHIVE:
            records += read_facts(document, workspace)
    if not any(record.retires for record in records):
        return

    @cache
    def entries(path: str) -> list[Fact]:
        return [entry for file in readable(subject, [path]) for entry in read_entries(file, workspace)]

    resolver = Resolver(records, subject.clock.today, lambda text: chain(*map(entries, [*standing, *notes])))
    for path in standing:
        yield from _outdated(path, entries(path), resolver)


def _outdated(path: str, facts: Iterable[Fact], resolver: Resolver) -> Iterator[Problem]:
    reported = set()
    for fact in facts:
        if fact.done or fact.parent in reported:
            continue
        status, by = resolver.resolve(fact)
        old, record = excerpt(fact.says), resolver.brought_back(fact)
        if status is Status.REPLACED and by:
            message = f'"{old}" was replaced by "{excerpt(by.successor)}" at {by.place}'
        elif record:
            message = f'"{old}" was retired at {record.place}, and is back'
        else:
            continue
        reported.add(fact.says)
        hint = f"Remove it with `bookend forget {fact.id}`. If it holds again, `bookend remember` it."
        yield Problem(fact.row, message, hint, path)


def _notes_to_read(subject: Subject) -> list[str]:
    """Return the newest notes. A commit hook reads only as far back as the commit's own changes go."""
    oldest = date.min
    if subject.view is View.INDEX:
        days = [subject.workspace.layout.classify(path).day for path in subject.changes]
        oldest = min(filter(None, days), default=date.max)
    return [note.path for day, note in islice(subject.source.notes(), _NOTES_READ) if day >= oldest]


def _topic_files(subject: Subject) -> list[str]:
    """Return the topic files, but not dated reports, which are a record of their day."""
    files = subject.source.other_than_notes()
    return [file.path for file in files if file.role is Role.TOPIC and not file.day]
