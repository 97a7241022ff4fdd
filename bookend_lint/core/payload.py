"""Reading JSON that may hold anything: what a host sends, or a local file that may be damaged."""

from __future__ import annotations

import json

_LARGEST_NUMBER = 1e12  # also keeps out infinity and NaN


class Payload:
    """A JSON object. A field that is missing, or of another type, reads as empty."""

    def __init__(self, value: object = None) -> None:
        self.fields = value if isinstance(value, dict) else {}

    @classmethod
    def parse(cls, text: str | bytes) -> Payload | None:
        """None if the text is not JSON."""
        try:
            return cls(json.loads(text))
        except (ValueError, RecursionError):
            return None

    def has(self, key: str) -> bool:
        return bool(self.fields.get(key))

    def first_text(self, *keys: str) -> str | None:
        """The first of these fields that is a string, even an empty one."""
        return next((value for value in map(self.fields.get, keys) if isinstance(value, str)), None)

    def text(self, key: str) -> str:
        return self.first_text(key) or ""

    def number(self, key: str) -> float:
        value = self.fields.get(key)
        if isinstance(value, int | float) and abs(value) < _LARGEST_NUMBER:
            return value
        return 0

    def part(self, key: str) -> Payload:
        return Payload(self.fields.get(key))

    def parts(self, key: str) -> list[Payload]:
        return list(map(Payload, self._items(key)))

    def texts(self, key: str) -> list[str]:
        return [item for item in self._items(key) if isinstance(item, str)]

    def _items(self, key: str) -> list[object]:
        value = self.fields.get(key)
        return value if isinstance(value, list) else []
