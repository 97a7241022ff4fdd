"""What the state and MEMORY.md point to is there.

That is each relative link, and each path in backticks that starts with `memory/` or `state/`.
Patterns such as `memory/YYYY-MM-DD.md`, and files that git ignores, pass.

Bad:

    --- MEMORY.md (line 10)
    - The valves are listed in `memory/valves.md`.

Good:

    --- MEMORY.md (line 10)
    - The valves are listed in `memory/2031-04-09.md`.
"""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from bookend_lint.rules.rule import Problem, rule
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.config import WARNING
from bookend_lint.workspace.subject import Subject

_CODE_SPAN = r"`([^`]+)`"
_LINK = r"\]\((?:<([^<>]{1,300})>|((?:[^\s()]|\([^\s()]{0,50}\)){1,300}))(?: \"[^\"]{0,300}\")?\)"
_NO_PATH = (
    r"(?i)^(?:[a-z][\w+.-]*:|[/~#$]|www\.|(?:url|link|path)$)"
    r"|[*{<\[…\0]|\.\.\.|yyyy|mm-dd|xx\b|(?-i:\bDATE\b)"
)


@rule(WARNING)
def check(subject: Subject) -> Iterator[Problem]:
    for path in (subject.config.paths.state, subject.config.paths.memory):
        if not (document := subject.source.document(path)):
            continue
        links = [
            (row, link, _meanings(path, link))
            for row, line in document.prose()
            for link in _links(subject, line)
        ]
        missing = subject.lacks({target for *_, targets in links for target in targets})
        for row, link, targets in links:
            if targets and targets <= missing:
                yield Problem(
                    row, f"{excerpt(link)} does not exist", "Correct the path, or remove the reference.", path
                )


def _links(subject: Subject, line: str) -> Iterator[str]:
    folders = tuple(f"{folder}/" for folder in ("memory", "state", *subject.workspace.layout.folders))
    quoted = (span for span in re.findall(_CODE_SPAN, line) if span.startswith(folders) and " " not in span)
    linked = (unquote(one or other) for one, other in re.findall(_LINK, re.sub(_CODE_SPAN, "", line)))
    return (link for link in dict.fromkeys((*quoted, *linked)) if not re.search(_NO_PATH, link))


def _meanings(source: str, link: str) -> set[str]:
    """Assistants write paths from the root as often as from the file. Empty if it leads outside."""
    target = re.sub(r"[#?].*|:\d+(?:-\d+)?$", "", link)
    meanings = {posixpath.normpath(posixpath.join(base, target)) for base in (posixpath.dirname(source), "")}
    leaves = posixpath.normpath(posixpath.join(posixpath.dirname(source), target)).startswith("..")
    return set() if leaves else {meaning for meaning in meanings if not meaning.startswith("..")}
