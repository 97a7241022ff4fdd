"""Finding what the memory says: by words, by day, or by its bearing on a new entry."""

from bookend_lint.search.catching_up import (
    FOR_A_BRIEFING,
    FOR_A_PROMPT,
    FOR_A_WRITE,
    FOR_EVERYTHING,
    Patience,
)
from bookend_lint.search.consulting import consult, why_no_search
from bookend_lint.search.index import Index
from bookend_lint.search.log import LOG_LIMIT, log
from bookend_lint.search.prompt import bearing_on
from bookend_lint.search.recall import RECALL_LIMIT, recall
from bookend_lint.search.related import (
    MOST_RELATED,
    first_recorded,
    nearest_entries,
    related,
    speaks_of_change,
)
from bookend_lint.search.results import RESULT_KINDS
