"""The marked block in AGENTS.md is the current protocol.

`copier update` writes the newest text to `.bookend/protocol.md`, and never changes your AGENTS.md. `bookend
check --fix` replaces all between the markers, so keep your own instructions outside them.

Bad:

    --- .bookend/protocol.md
    ## Bookend Protocol (second edition)
    --- AGENTS.md
    <!-- bookend:start -->
    ## Bookend Protocol
    <!-- bookend:end -->

Good:

    --- .bookend/protocol.md
    ## Bookend Protocol
    --- AGENTS.md
    <!-- bookend:start -->
    ## Bookend Protocol
    <!-- bookend:end -->
"""

from collections.abc import Iterator

from bookend_lint.history import Subject
from bookend_lint.lint.rules.rule import Fix, Problem, subject_rule
from bookend_lint.workspace import PROTOCOL, Severity, protocol


@subject_rule(Severity.WARNING, elsewhere=Severity.OFF, follows=["protocol-missing", "conflict-marker"])
def check(subject: Subject) -> Iterator[Problem]:
    agents = subject.source.document(subject.config.paths.agents)
    current = subject.source.document(PROTOCOL)
    if agents is None or current is None:
        return
    found = protocol.find(agents)
    if found is None:
        return
    if protocol.has_stray_markers(agents):
        hint = protocol.FIX_MARKERS
        yield Problem(found.start, "the protocol's markers do not pair up", hint, agents.path, key="markers")
        return

    edit = protocol.install(agents, current.lines)
    if edit:
        message = f"the protocol differs from {PROTOCOL}"
        hint = f"Move your own lines out of the block, then run `bookend check --fix` or paste {PROTOCOL} in."
        yield Problem(found.start, message, hint, agents.path, fix=Fix([edit]), key=current.text)
