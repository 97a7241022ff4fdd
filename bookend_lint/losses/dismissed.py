"""Text that was meant to go: dismissed with `restore --dismiss`, or erased with `forget --erase`."""

from collections.abc import Collection

from bookend_lint.facts import read_line, without_noted
from bookend_lint.losses.loss import Loss, Version
from bookend_lint.text.likeness import same_words
from bookend_lint.workspace import fingerprint


def without_dismissed(loss: Loss, dismissed: Collection[str]) -> Loss:
    """The loss without the lines whose hashes are among the baseline's `dismissed`."""
    if not dismissed:
        return loss
    erased = _erased_rows(loss.before, dismissed)
    if erased:
        loss = loss.without_trace_of(erased)
    return loss.without(row for row, mark in loss.fingerprints().items() if mark in dismissed)


def _erased_rows(version: Version, dismissed: Collection[str]) -> set[int]:
    rows = set()
    for row, (written, masked) in enumerate(zip(version.document.lines, version.lines, strict=True)):
        if written.strip() and any(erased_mark(line) in dismissed for line in {written, masked}):
            rows.add(row)
    for block in version.document.blocks:
        is_wrapped = block.text and block.end - block.start > 1
        if is_wrapped and erased_mark(block.text) in dismissed:
            rows.update(range(block.start, block.end))
    return rows


def erased_mark(line: str) -> str:
    """A hash of a line's words, the same in any file and behind any bullet, box, time or kind.

    `forget --erase` adds these to the baseline's `dismissed`. Such a line is never reported or brought back.
    """
    # Baselines hold these hashes, in which "/" and "!" have always been punctuation.
    text = without_noted(read_line(line).text).replace("/", " ").replace("!=", " =")
    return fingerprint("erased", same_words(text))
