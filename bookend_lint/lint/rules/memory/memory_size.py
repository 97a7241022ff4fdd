"""MEMORY.md is short enough for a host to load all of it.

A host cuts a long file without telling the model, so a late correction goes while the wrong fact stays. The
finding points at the first entry past the limit.

The `bookend` preset has `limits.memory_lines` (100) and `limits.memory_chars` (20,000). Under `openclaw` and
`marvin` only the characters count, as an error too. Other layouts warn at their own host's limits, which for
Hermes also cover USER.md.

Bad:

    --- MEMORY.md (ends with)
    - Water at dawn, because less evaporates.  <90 times>

Good:

    --- MEMORY.md (ends with)
    - Water at dawn, because less evaporates.
"""

from collections.abc import Iterator

from bookend_lint.facts import Budget, as_loaded, budget, row_past
from bookend_lint.lint.rules.rule import Problem, file_rule
from bookend_lint.markdown import BlockKind, Document, Role
from bookend_lint.workspace import Severity, Workspace

_EFFECT = "and a host may not load it from here on"
_HINT = "Merge entries, or move some to a topic file with `bookend remember --move WORDS --topic NAME`."


@file_rule(
    Severity.ERROR,
    elsewhere=Severity.WARNING,
    reads=[Role.MEMORY, Role.PERSONA],
    follows=["encoding", "conflict-marker"],
)
def check(memory: Document, workspace: Workspace) -> Iterator[Problem]:
    if memory.file.role is Role.PERSONA and memory.path != workspace.config.preset.preferences:
        return
    used = budget(memory, workspace.config.limits)
    if used.chars > used.max_chars:
        size = f"has {used.chars:,} {used.unit}; the limit is {used.max_chars:,}"
        # Where another tool keeps the file, its size is that tool's business, and must not block a commit.
        severity = None if workspace.config.preset.adopted else Severity.ERROR
        row = _first_entry_cut(memory, _row_cut(as_loaded(memory), used))
        yield Problem(row, f"{size}, {_EFFECT}", _HINT, severity=severity, key="characters")
    elif used.lines > used.max_lines:
        size = f"has {used.lines:,} lines; the limit is {used.max_lines:,}"
        yield Problem(_first_entry_cut(memory, used.max_lines), f"{size}, {_EFFECT}", _HINT, key="lines")


def _row_cut(loaded: Document, used: Budget) -> int:
    if used.unit == "bytes":
        return row_past(loaded, len(loaded.data[: used.max_chars].decode(errors="ignore")))
    return row_past(loaded, used.max_chars)


def _first_entry_cut(memory: Document, cut: int) -> int:
    """Return the row of the first entry that reaches the row where a host would cut what it loads."""
    for skipped in sorted(memory.file.format.rows_not_loaded(memory)):
        if skipped <= cut:
            cut += 1
    entries = [block for block in memory.blocks if block.kind in (BlockKind.ITEM, BlockKind.PARAGRAPH)]
    return next((entry.start for entry in entries if entry.end > cut), cut)
