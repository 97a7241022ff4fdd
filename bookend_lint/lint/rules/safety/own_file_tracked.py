"""In a team's workspace, git tracks nobody's state or notes.

Git ignores a file only while it does not track it. Once a branch from before the team, or `git add -f`,
has brought one back, each teammate's next commit would publish what they wrote there for themselves.

Bad:

    --- .bookend/config.yml
    team: true

Good:

    --- .bookend/config.yml
    team: false
"""

import shlex
from collections.abc import Iterator

from bookend_lint.history import Subject
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.workspace import Severity


@subject_rule(Severity.ERROR, transient=True)
def check(subject: Subject) -> Iterator[Problem]:
    layout = subject.workspace.layout
    if not subject.config.team or not subject.repository:
        return
    for path in filter(layout.is_own, subject.tracked(layout.roots)):
        command = f"git rm --cached {shlex.quote(path)}"
        hint = f"Run `{command}`, or `bookend init` for all. The file stays on disk."
        yield Problem(0, "it is each person's own, but git tracks it", hint, path, key="")
