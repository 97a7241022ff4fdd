"""What a search for credentials finds."""

from typing import NamedTuple

PASSWORD = "a password"
KEY = "a key or token"


class Credential(NamedTuple):
    """Where a credential is in a text. It is `certain` if it has a vendor's shape, and otherwise a guess."""

    start: int
    end: int
    kind: str
    certain: bool = False
