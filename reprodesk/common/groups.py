"""Things that turn out to be the same: papers, people or rows."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class Groups(Generic[T]):
    """Each thing starts alone. A group's main member is the one that `rank` puts first."""

    def __init__(self, rank: Callable[[T], Any]) -> None:
        self._rank = rank
        self._parent: dict[T, T] = {}

    def main(self, member: T) -> T:
        parent = self._parent
        while member in parent:
            parent[member] = parent.get(parent[member], parent[member])  # shortens the next walk
            member = parent[member]
        return member

    def join(self, one: T, other: T) -> None:
        first, *rest = sorted({self.main(one), self.main(other)}, key=self._rank)
        self._parent |= dict.fromkeys(rest, first)
