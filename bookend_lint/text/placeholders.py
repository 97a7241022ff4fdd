"""Text that only holds a place in a list, and says nothing."""

import re

from bookend_lint.text.languages import any_of

PLACEHOLDER = "- (none yet)"

# Spaces and punctuation. A symbol or an emoji is not among them: it may be all that somebody had to say.
_FILLING = r"[\s*_.…。:!?~/()（）\[\]—–-]*"
_NOTHING = rf"(?i){_FILLING}(?:(?:none|nothing|n/a|tbd|empty)(?: yet| so far| today)?{_FILLING})?"
_LONGEST = 23

_NO_SOMETHING = rf"{any_of('no')} ?(?:{any_of('no_which')} ?)*{any_of('no_what')}?"
_DENIAL = rf"(?i){_FILLING}(?:{_NO_SOMETHING}|none|nothing(?: new)?)(?: {any_of('no_when')})*{_FILLING}"
_LONGEST_DENIAL = 60


def is_placeholder(text: str) -> bool:
    """Whether an item only holds a place, as an empty bullet or "(none yet)" does."""
    return len(text) <= _LONGEST and bool(re.fullmatch(_NOTHING, text))


def says_there_is_none(text: str) -> bool:
    """Whether an entry only says that its section has nothing, as "No new decisions." does."""
    return len(text) <= _LONGEST_DENIAL and bool(re.fullmatch(_DENIAL, text))
