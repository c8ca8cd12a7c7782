"""Pairs off the entries of two bylines that may be one paper's."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from kg.entities.names.parsing import Name, parse_name
from kg.entities.names.variants import variation
from kg.records import BylineEntry

_MAX_LOOSE_ENTRIES = 60

_parse = lru_cache(maxsize=1 << 18)(parse_name)


def name_of(entry: BylineEntry) -> Name:
    return _parse(entry.name, entry.family, is_group=entry.is_group)


def align(one: Sequence[BylineEntry], other: Sequence[BylineEntry]) -> dict[int, int]:
    """For each entry of `one` that has a counterpart in `other`, the counterpart's place."""
    names, others = [name_of(entry) for entry in one], [name_of(entry) for entry in other]
    pairs: dict[int, int] = {}
    _pair_equal(names, others, pairs, lambda name: name.key)
    if len(names) - len(pairs) > _MAX_LOOSE_ENTRIES or len(others) - len(pairs) > _MAX_LOOSE_ENTRIES:
        _pair_equal(names, others, pairs, lambda name: name.short)
    else:
        _pair_alike(names, others, pairs)
    return pairs


def _pair_equal(
    names: Sequence[Name], others: Sequence[Name], pairs: dict[int, int], key: Callable[[Name], Hashable]
) -> None:
    taken = set(pairs.values())
    free = defaultdict(list)
    for place in reversed(range(len(others))):
        if place not in taken:
            free[key(others[place])].append(place)
    for place, name in enumerate(names):
        if place not in pairs and free[key(name)]:
            pairs[place] = free[key(name)].pop()


def _pair_alike(names: Sequence[Name], others: Sequence[Name], pairs: dict[int, int]) -> None:
    free = set(range(len(others))) - set(pairs.values())
    options = sorted(
        (abs(place - other), place, other)
        for place, name in enumerate(names)
        if place not in pairs
        for other in free
        if _alike(name, others[other])
    )
    for _, place, other in options:
        if place not in pairs and other in free:
            pairs[place] = other
            free.remove(other)


def _alike(one: Name, other: Name) -> bool:
    if not one.given or not other.given:
        return one.family in other.parts or other.family in one.parts
    return variation(one, other) is not None
