"""The base of the enums whose values are printed or stored."""

from enum import Enum


class TextEnum(str, Enum):
    """An enum that formats as its value, like `enum.StrEnum`, which Python 3.10 lacks."""

    def __str__(self) -> str:
        return str(self.value)
