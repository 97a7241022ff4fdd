"""AGENTS.md holds the protocol, where a host will read it.

The protocol tells an assistant when to read and write its memory. It is between two `bookend:` markers, or
under a heading "Bookend Protocol", and must end within `limits.protocol_chars` (20,000) characters.

Bad:

    --- AGENTS.md
    # Instructions

Good:

    --- AGENTS.md
    # Instructions

    ## Bookend Protocol

    Read the state first.
"""

from collections.abc import Iterator

from bookend_lint.facts import row_past
from bookend_lint.history import Subject
from bookend_lint.lint.rules.absence import missing_file
from bookend_lint.lint.rules.rule import Fix, Problem, subject_rule
from bookend_lint.workspace import PROTOCOL, Severity, protocol

_LACKS_IT = "lacks the Bookend Protocol"


@subject_rule(Severity.ERROR, elsewhere=Severity.OFF, follows=["encoding"])
def check(subject: Subject) -> Iterator[Problem]:
    path = subject.config.paths.agents
    agents = subject.source.document(path)
    if agents is None:
        yield from missing_file(subject, path, _hint(subject), _fix(subject, path))
        return

    found = protocol.find(agents)
    limit = subject.config.limits.protocol_chars
    if found is None and protocol.has_stray_markers(agents):
        yield Problem(0, _LACKS_IT, protocol.FIX_MARKERS, path, key="")
    elif found is None:
        yield Problem(0, _LACKS_IT, _hint(subject), path, fix=_fix(subject, path), key="")
    elif row_past(agents, limit) < found.end:
        message = f"the protocol reaches past character {limit:,}, where hosts cut the file"
        yield Problem(found.start, message, "Move it nearer to the top.", path, key="cut")


def _hint(subject: Subject) -> str:
    if subject.source.has(PROTOCOL):
        return f"Run `bookend check --fix`, or paste in {PROTOCOL}."
    return "Run `bookend init`, or paste in references/AGENTS-snippet.md."


def _fix(subject: Subject, path: str) -> Fix | None:
    text = subject.source.document(PROTOCOL)
    if text is None:
        return None
    edit = protocol.install(subject.source.read_uncached(path), text.lines)
    return Fix([edit]) if edit else None
