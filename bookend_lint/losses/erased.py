"""How an erased entry is recognised without keeping its words."""

from bookend_lint.facts.entries import read_line, without_noted
from bookend_lint.text.likeness import same_words
from bookend_lint.workspace.baseline import fingerprint


def erased_mark(line: str) -> str:
    """A hash of a line's words, the same in any file and behind any bullet, box, time or kind.

    `forget --erase` adds these to the baseline's `dismissed`. Such a line is never reported or brought back.
    """
    return fingerprint("erased", same_words(without_noted(read_line(line).text)))
