"""Characters that a model reads and a person does not see."""

import re

_TAGS = "[\U000e0000-\U000e007f]+"
# A regional flag such as Scotland's is the one honest use of tag characters.
_FLAG = "\U0001f3f4[\U000e0061-\U000e007a]{2}[\U000e0030-\U000e0039\U000e0061-\U000e007a]{1,3}\U000e007f"
# An override and the mark that closes it. Embeddings and isolates are ordinary right-to-left text.
_OVERRIDE = "[\u202d\u202e](?:(?P<shown>[^\u202a-\u202e\r\n]*)\u202c)?"
_HIDDEN = f"(?P<flag>{_FLAG})|{_TAGS}|{_OVERRIDE}"


def without_hidden(text: str) -> str:
    """The text without tag characters and bidirectional overrides."""
    if text.isascii():
        return text
    return re.sub(_HIDDEN, _visible_part, text)


def _visible_part(match: re.Match[str]) -> str:
    return match["flag"] or without_hidden(match["shown"] or "")
