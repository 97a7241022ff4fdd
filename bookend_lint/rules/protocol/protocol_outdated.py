"""The marked block in AGENTS.md is the current protocol.

`copier update` brings new text to `.bookend/protocol.md` and never touches AGENTS.md, which is
yours. The block's own instructions are Bookend's: keep yours outside the markers.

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

from bookend_lint.rules.rule import Fix, Problem, rule
from bookend_lint.workspace import protocol
from bookend_lint.workspace.config import OFF, PROTOCOL, WARNING
from bookend_lint.workspace.subject import Subject


@rule(WARNING, elsewhere=OFF, follows=["protocol-missing", "conflict-marker"])
def check(subject: Subject) -> Iterator[Problem]:
    agents, text = subject.source.document(subject.config.paths.agents), subject.source.document(PROTOCOL)
    found = protocol.find(agents) if agents else None
    if not (agents and text and found):
        return
    if protocol.has_stray_markers(agents):
        hint = protocol.MEND_MARKERS
        yield Problem(found.start, "the protocol's markers do not pair up", hint, agents.path, key="markers")
    elif edit := protocol.install(agents, text.lines):
        hint = f"Move your own lines out of the block, then run `bookend check --fix` or paste {PROTOCOL} in."
        yield Problem(
            found.start,
            f"the protocol differs from {PROTOCOL}",
            hint,
            agents.path,
            fix=Fix([edit]),
            key=text.text,
        )
