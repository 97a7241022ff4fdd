"""Searching the turns that the hooks have kept. They are few, and are in no index."""

from collections.abc import Sequence

from bookend_lint.facts import Status
from bookend_lint.search.index import Filter
from bookend_lint.search.results import SAID, Result, around
from bookend_lint.text.keywords import keywords, stem
from bookend_lint.text.words import words
from bookend_lint.workspace import Workspace

_PLACE = "(a conversation)"


def said(workspace: Workspace, looked_for: Sequence[str], wanted: Filter) -> dict[Result, float]:
    """Each prompt and reply that passes the filter, oldest first, with the share of the words that it has."""
    stems = set(map(stem, looked_for))
    found = {}
    for turn in workspace.turns().read() if wanted.kind in (None, SAID) else ():
        day = workspace.clock.from_timestamp(turn.began).date()
        for speaker, text in (("the user", turn.prompt), ("the assistant", turn.reply)):
            if text and (wanted.since or day) <= day <= (wanted.until or day):
                shared = stems.intersection(map(stem, {*words(text), *keywords(text)}))
                shown = around(text, looked_for)
                result = Result("", _PLACE, turn.number, day, SAID, speaker, shown, False, Status.CURRENT)
                found[result] = len(shared) / len(stems) if stems else 1
    return found
