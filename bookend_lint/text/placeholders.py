"""Text that only holds a place in a list, and says nothing."""

import re

PLACEHOLDER = "- (none yet)"

# Spaces and punctuation. A symbol or an emoji is not among them: it may be all that somebody had to say.
_FILLING = r"[\s*_.…。:!?~/()（）\[\]—–-]*"
_NOTHING = re.compile(rf"(?i){_FILLING}(?:(?:none|nothing|n/a|tbd|empty)(?: yet| so far| today)?{_FILLING})?")
_LONGEST = 23

_NO = r"no|keine|aucune?|pas de|ningun[ao]?|sin|нет|没有|暂无|无"
_WHICH = (
    r"new|major|open|significant|specific|explicit|further|pending|key|outstanding|immediate"
    r"|neuen|offenen|wichtigen|nouvelle|nueva|новых|新的?|重大|重要"
)
_WHAT = (
    r"decisions?|lessons?|learnings?|questions?|blockers?|tasks?|action items?|next steps?|to-?dos?"
    r"|entscheidung(?:en)?|fragen|erkenntnisse|décisions?|decisi[oó]n(?:es)?|решений|вопросов|决策|决定|问题|待办"
)
_WHEN = r"were|made|taken|learned|recorded|today|yet|so far|this session|at this time|getroffen|heute"
_THERE_IS_NONE = (
    rf"(?i){_FILLING}(?:(?:{_NO}) ?(?:(?:{_WHICH}) ?)*(?:{_WHAT})?|none|nothing(?: new)?|(?:特に)?なし)"
    rf"(?: (?:{_WHEN}))*{_FILLING}"
)
_LONGEST_DENIAL = 60


def is_placeholder(text: str) -> bool:
    """Whether an item only holds a place, as an empty bullet or "(none yet)" does."""
    return len(text) <= _LONGEST and bool(_NOTHING.fullmatch(text))


def says_there_is_none(text: str) -> bool:
    """Whether an entry only says that its section has nothing, as "No new decisions." does."""
    return len(text) <= _LONGEST_DENIAL and bool(re.fullmatch(_THERE_IS_NONE, text))
