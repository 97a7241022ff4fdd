"""The three versions that a merge starts from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

_Value = TypeVar("_Value")
_Other = TypeVar("_Other")


@dataclass(frozen=True)
class Sides(Generic[_Value]):
    """Something as it was in the common ancestor, and as each side has it now."""

    base: _Value
    ours: _Value
    theirs: _Value

    def __iter__(self) -> Iterator[_Value]:
        return iter((self.base, self.ours, self.theirs))

    def map(self, function: Callable[[_Value], _Other]) -> "Sides[_Other]":
        return Sides(function(self.base), function(self.ours), function(self.theirs))

    @property
    def both_changed(self) -> bool:
        """Whether each side changed it, and not in the same way."""
        return self.base not in (self.ours, self.theirs) and self.ours != self.theirs

    @property
    def changed(self) -> _Value:
        """The value of the side that changed it. Ours, if both did or neither."""
        return self.theirs if self.ours == self.base else self.ours
