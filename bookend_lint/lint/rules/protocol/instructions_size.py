"""AGENTS.md is short enough for each of the workspace's assistants to load all of it.

Codex cuts it at 32,768 bytes, and OpenClaw at 20,000 characters. An assistant counts if it is wired here, or
if its own files are here.

Bad:

    --- SOUL.md
    # Soul
    --- AGENTS.md (ends with)
    ## The greenhouses
    - Check the vents in every house before you report on the temperature of any of them.  <250 times>

Good:

    --- SOUL.md
    # Soul
    --- AGENTS.md (ends with)
    ## The greenhouses
    - Check the vents in every house before you report on the temperature of any of them.
"""

from collections.abc import Iterator

from bookend_lint.facts import row_past
from bookend_lint.history import Subject
from bookend_lint.hosts import all_hosts
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.workspace import Severity

_PATH = "AGENTS.md"


@subject_rule(Severity.WARNING, follows=["encoding", "protocol-missing"])
def check(subject: Subject) -> Iterator[Problem]:
    agents = subject.source.document(_PATH)
    if agents is None:
        return
    for name, host in all_hosts().items():
        if not host.instructions_limit:
            continue
        limit, unit = host.instructions_limit
        loaded = agents.data[:limit].decode(errors="ignore") if unit == "bytes" else agents.text[:limit]
        size = len(agents.data if unit == "bytes" else agents.text)
        signs = {*host.wiring, *host.traces}
        if size > limit and subject.lacks(signs) != signs:
            message = f"has {size:,} {unit}, and {host.title} cuts it at {limit:,}"
            hint = "Shorten it. Facts can go to the memory with `bookend remember`."
            yield Problem(row_past(agents, len(loaded)), message, hint, _PATH, key=name)
