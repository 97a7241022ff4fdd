"""A log: the entries of many days in one file. Each counts as an entry in the note of its day."""

from collections.abc import Iterable
from datetime import date

from bookend_lint.facts.entries import Kind, read_text
from bookend_lint.facts.fact import Fact, Form
from bookend_lint.markdown import MemoryFile, Role
from bookend_lint.markdown.formats.stamped import LOG_STAMP
from bookend_lint.workspace import Preset


def is_log(file: MemoryFile, preset: Preset) -> bool:
    """Whether a file's stamped entries are records of their days, and not facts that claim to hold."""
    return file.role is Role.LOG or file.path == preset.log


def with_log_days(facts: Iterable[Fact], *, of_decisions: bool) -> list[Fact]:
    """Date a log's facts by their stamps. What follows a stamped entry, up to the next, is nested in it."""
    usual_kind = Kind.DECISION if of_decisions else Kind.EVENT
    dated = []
    entry = None
    for fact in facts:
        stamped = _read_stamp(fact, usual_kind)
        if stamped or _ends_the_entry(fact, entry):
            entry = stamped
        if stamped:
            dated.append(stamped)
        elif entry:
            dated.append(_nested_in(entry, fact))
        elif fact.day and fact.role is Role.LOG:
            kind = usual_kind if fact.kind is Kind.EVENT and not fact.depth else fact.kind
            dated.append(fact._replace(role=Role.NOTE, kind=kind))
        else:
            dated.append(fact)
    return dated


def _read_stamp(fact: Fact, usual_kind: Kind) -> Fact | None:
    """The fact as an entry of the day in its stamp, if it starts with one. A heading can be such an entry."""
    stamp = LOG_STAMP.match(fact.text)
    if not stamp or fact.form is Form.CODE or fact.depth:
        return None
    try:
        day = date.fromisoformat(stamp["day"])
    except ValueError:
        return None
    rest = fact.text[stamp.end() :]
    again = LOG_STAMP.match(rest)  # a model often puts one into the text of a record that has its own
    line = read_text(rest[again.end() :] if again else rest)
    if not line.text:
        return None
    time = stamp["time"].zfill(5) if stamp["time"] else ""
    kind = line.kind or usual_kind
    entry = Fact(fact.path, Role.NOTE, fact.row, line.text, kind, day=day, time=time, end=fact.end)
    subject = entry.retires.names if entry.retires else ()
    return entry._replace(done=fact.done, subject=subject, is_timed_entry=bool(time))


def _ends_the_entry(fact: Fact, entry: Fact | None) -> bool:
    """Whether a fact is a heading that starts the next section. Only a pure log has some inside an entry."""
    if entry is None or fact.form is not Form.HEADING:
        return False
    return fact.role is not Role.LOG or fact.day not in (None, entry.day)


def _nested_in(entry: Fact, fact: Fact) -> Fact:
    # A "Decision" heading under a decision does not make its details further decisions.
    kind = Kind.EVENT if fact.kind is entry.kind else fact.kind
    subject = (*entry.subject, entry.says, *fact.subject[len(fact.subject) - fact.depth :])
    return fact._replace(
        role=Role.NOTE, kind=kind, day=entry.day, depth=fact.depth + 1, subject=subject, context=()
    )
