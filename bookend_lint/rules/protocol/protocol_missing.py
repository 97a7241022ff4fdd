"""AGENTS.md holds the protocol, where a host will read it.

The marked block counts, and so does a section headed "Bookend Protocol" that was pasted by hand.
Hosts cut the file at `limits.protocol_chars` (20,000).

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

from bookend_lint.rules.absence import missing_file
from bookend_lint.rules.rule import Fix, Problem, rule
from bookend_lint.workspace import protocol
from bookend_lint.workspace.budget import row_past
from bookend_lint.workspace.config import ERROR, OFF, PROTOCOL
from bookend_lint.workspace.subject import Subject


@rule(ERROR, elsewhere=OFF, follows=["encoding"])
def check(subject: Subject) -> Iterator[Problem]:
    path, limit = subject.config.paths.agents, subject.config.limits.protocol_chars
    agents, text = subject.source.document(path), subject.source.document(PROTOCOL)
    if agents and (found := protocol.find(agents)):
        if row_past(agents, limit) < found.end:
            message = f"the protocol reaches past character {limit:,}, where hosts cut the file"
            yield Problem(found.start, message, "Move it nearer to the top.", path, key="cut")
        return
    fix: Fix | None = Fix()  # with no text here, `check --fix` brings the template's
    hint = f"Run `bookend check --fix`, or paste in {PROTOCOL if text else 'references/AGENTS-snippet.md'}."
    if agents and protocol.has_stray_markers(agents):
        fix, hint = None, protocol.MEND_MARKERS
    elif text and (edit := protocol.install(subject.source.glance(path), text.lines)):
        fix = Fix([edit])
    if agents:
        yield Problem(0, "lacks the Bookend Protocol", hint, path, fix=fix, key="")
    else:
        yield from (problem._replace(fix=fix) for problem in missing_file(subject, path, hint))
