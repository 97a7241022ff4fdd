"""One list from the results of two workspaces."""

from collections.abc import Sequence

from bookend_lint.search.results import Result
from bookend_lint.text.keywords import stem
from bookend_lint.text.words import words


def merge_results(own: list[Result], personal: list[Result], looked_for: Sequence[str]) -> list[Result]:
    """Results with more of the words come first, and equal ones take turns. Each list keeps its order.

    The scores cannot be used, since a word's weight depends on what else its workspace holds.
    """
    wanted = set(map(stem, looked_for))
    places: dict[Result, tuple[int, int]] = {}
    for results in (own, personal):
        most_words = 0
        # From the end, so that a result counts for at least as much as those that it was ranked above.
        for position, result in reversed(list(enumerate(results))):
            most_words = max(most_words, len(wanted.intersection(map(stem, words(result.text)))))
            places[result] = (-most_words, position)
    return sorted(own + personal, key=lambda result: places[result])
