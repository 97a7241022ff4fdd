"""MEMORY.md, the topic files and the state hold nothing that a later entry replaced.

An entry that ends in `(replaces: …)` says that the words in the brackets are no longer true. If one of
these files still has those words, whoever reads it will act on them. The rule looks for such entries in
MEMORY.md, the state and the newest 120 notes.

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
from itertools import islice

from bookend_lint.facts import Fact, Resolver, Status, Verb, read_entries, read_link
from bookend_lint.history import Subject, View
from bookend_lint.lint.rules.reading import readable
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.markdown import Document, Role
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace import Severity

_NOTES_READ = 120  # this rule is not cached; by then MEMORY.md is due for a review anyway
_HINT = "Update it with `bookend correct OLD NEW`, or retire it with `bookend forget WORDS`."


@subject_rule(Severity.WARNING, follows=["encoding", "conflict-marker"], transient=True)
def check(subject: Subject) -> Iterator[Problem]:
    paths = subject.config.paths
    replacements = _replacements(subject, [*_notes_to_read(subject), paths.memory, paths.state])
    if not replacements:
        return
    resolver = Resolver(replacements, subject.clock.today)
    for document in readable(subject, [paths.memory, paths.state, *_topic_files(subject)]):
        yield from _outdated(document, read_entries(document, subject.workspace), resolver)


def _outdated(document: Document, facts: Iterable[Fact], resolver: Resolver) -> Iterator[Problem]:
    reported = set()
    for fact in facts:
        if fact.done or fact.parent in reported:
            continue
        resolution = resolver.resolve(fact)
        if resolution.status is Status.REPLACED and resolution.by:
            reported.add(fact.says)
            old, new = excerpt(fact.says), excerpt(resolution.successor)
            message = f'"{old}" was replaced by "{new}" at {resolution.by.place}'
            yield Problem(fact.row, message, _HINT, document.path)


def _replacements(subject: Subject, paths: Iterable[str]) -> list[Fact]:
    """Return the entries that replace another. Closing a task is not that: it may be added again."""
    found = []
    for document in readable(subject, paths):
        if f"({Verb.REPLACES}:" not in document.folded:
            continue
        for fact in read_entries(document, subject.workspace):
            if read_link(fact.text).verb is Verb.REPLACES:
                found.append(fact)
    return found


def _notes_to_read(subject: Subject) -> list[str]:
    """Return the newest notes. A commit hook reads only as far back as the commit's own changes go."""
    oldest = date.min
    if subject.view is View.INDEX:
        days = [subject.workspace.layout.classify(path).day for path in subject.changes]
        oldest = min(filter(None, days), default=date.max)
    paths = []
    for day, note in islice(subject.source.notes(), _NOTES_READ):
        if day < oldest:
            break
        paths.append(note.path)
    return paths


def _topic_files(subject: Subject) -> list[str]:
    """Return the topic files, but not dated reports, which are a record of their day."""
    files = subject.source.other_than_notes()
    return [file.path for file in files if file.role is Role.TOPIC and not file.day]
