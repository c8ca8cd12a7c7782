"""Disjoint sets, the structure under every merge."""

from collections import defaultdict
from collections.abc import Iterable


class Groups:
    """The numbers below `size`, in groups that can be joined. A group is known by its least member.

    >>> groups = Groups(3)
    >>> groups.join(2, 0), groups.members()
    (0, {0: [0, 2], 1: [1]})
    """

    def __init__(self, size: int) -> None:
        self._parent = list(range(size))

    def find(self, item: int) -> int:
        parent = self._parent
        while parent[item] != item:
            parent[item] = parent[parent[item]]
            item = parent[item]
        return item

    def join(self, one: int, other: int) -> int:
        kept, gone = sorted((self.find(one), self.find(other)))
        self._parent[gone] = kept
        return kept

    def members(self) -> dict[int, list[int]]:
        members = defaultdict(list)
        for item in range(len(self._parent)):
            members[self.find(item)].append(item)
        return dict(members)


def joined(keys: Iterable[str], pairs: Iterable[tuple[str, str]]) -> list[list[str]]:
    """The keys in the groups that these pairs make, sorted."""
    ordered = sorted(keys)
    numbers, groups = {key: n for n, key in enumerate(ordered)}, Groups(len(ordered))
    for one, other in pairs:
        groups.join(numbers[one], numbers[other])
    return [[ordered[n] for n in members] for members in groups.members().values()]
