"""The index names every topic file.

Claude Code loads only MEMORY.md of its auto memory, so a topic file that neither this index nor an
instruction file such as CLAUDE.md names is never read again. A name in capitals, such as README.md, passes.
The rule runs only under the `claude-memory` preset: in other layouts a search finds the file.

Bad:

    --- .bookend/config.yml
    preset: claude-memory
    --- valves.md
    - Valve 3 sticks.

Good:

    --- .bookend/config.yml
    preset: claude-memory
    --- valves.md
    - Valve 3 sticks.
    --- MEMORY.md (line 10)
    - [Valves](valves.md): which ones stick
"""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from bookend_lint.history import Subject
from bookend_lint.lint.rules.pointers import wiki_key, wiki_links
from bookend_lint.lint.rules.reading import readable
from bookend_lint.lint.rules.rule import Problem, subject_rule
from bookend_lint.markdown import Role
from bookend_lint.workspace import Severity

_LOADED = (Role.MEMORY, Role.AGENTS, Role.INSTRUCTIONS)


@subject_rule(Severity.OFF)
def check(subject: Subject) -> Iterator[Problem]:
    index = subject.source.document(subject.config.paths.memory)
    if index is None or not subject.config.preset.is_index:
        return
    loaded = readable(subject, subject.workspace.layout.named)
    text = unquote("\n".join(document.text for document in loaded if document.file.role in _LOADED))
    linked = set(map(wiki_key, wiki_links(text)))
    for file in subject.source.other_than_notes():
        path = file.path
        name = posixpath.basename(path)
        is_in_capitals = name.removesuffix(".md").isupper()
        if file.role is not Role.TOPIC or is_in_capitals or wiki_key(name) in linked:
            continue
        if not re.search(rf"(?<![\w.-]){re.escape(name)}", text):
            link = posixpath.relpath(path, posixpath.dirname(index.path) or ".").replace(" ", "%20")
            hint = f"Add a line such as `- [Title]({link}): what it holds` there, or delete the file."
            yield Problem(0, f"{index.path} does not name it, so it is never loaded", hint, path, key="")
