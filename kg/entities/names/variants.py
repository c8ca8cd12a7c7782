"""Whether two different names may be one person's, and in what way they differ."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import combinations, product

from kg.entities.names.parsing import PARTICLES, Name, is_initial
from kg.entities.names.tables import formal_names, tradition_of

_MAX_BLOCK = 400


class Variation(IntEnum):
    """How two names differ, from the least doubtful to the most."""

    SAME = 0
    SPELLING = 1  # Schölkopf, Schoelkopf; with and without "Jr." or a nickname in brackets
    MIDDLE_NAME = 2
    NICKNAME = 3
    ORDER = 4
    PART = 5  # a second family name, or a first given name, is left out
    INITIALS = 6


def variation(one: Name, other: Name) -> Variation | None:
    """How the names differ, or None if they cannot be one person's.

    >>> from kg.entities.names.parsing import parse_name
    >>> variation(parse_name("Mira Tarn"), parse_name("Mira K. Tarn")).name
    'MIDDLE_NAME'
    """
    if one.key == other.key:
        return Variation.SAME
    if one.suffix and other.suffix and one.suffix != other.suffix:
        return None
    found = _compare(one, other)
    if found is None and (one.transcribed or other.transcribed):
        return _compare(one.transcribed or one, other.transcribed or other)
    return found


def _compare(one: Name, other: Name) -> Variation | None:
    if not one.given or not other.given:
        return None
    if one.family == other.family:
        found = _compare_given(one, other)
        if found is not None:
            return found
    if _reordered(one, other):
        return Variation.ORDER if one.first and other.first else Variation.INITIALS
    if _adds_family_name(one, other) or _adds_family_name(other, one):
        return Variation.PART if one.first and other.first else Variation.INITIALS
    return None


def _compare_given(one: Name, other: Name) -> Variation | None:
    written_out = bool(one.first and other.first)
    if one.given == other.given:
        return Variation.SPELLING
    if _middles_agree(one.given[1:], other.given[1:]):
        if one.given[0] == other.given[0] and not is_initial(one.given[0]):
            return Variation.MIDDLE_NAME
        if _same_word(one.given[0], other.given[0]) and _initials_fit(one, other) and _initials_fit(other, one):
            if is_initial(one.given[0]) or is_initial(other.given[0]):
                return Variation.INITIALS
            return Variation.NICKNAME
    if not written_out:
        return None
    return _goes_by(one, other) or _goes_by(other, one)


def _goes_by(full: Name, short: Name) -> Variation | None:
    """The short name starts with the full one's nickname or second given name."""
    if short.given[0] in full.nicknames and len(short.given) == 1:
        return Variation.NICKNAME
    if full.given[1:] == short.given:
        return Variation.MIDDLE_NAME if is_initial(full.given[0]) else Variation.PART
    return None


def _same_word(one: str, other: str) -> bool:
    if is_initial(one) or is_initial(other):
        return one[0] == other[0]
    return not formal_names(one).isdisjoint(formal_names(other))


def _initials_fit(short: Name, full: Name) -> bool:
    """X. M. Wang may be Xiaoming Wang, but X. L. Wang may not."""
    if short.first or len(short.given) != 2 or len(full.given) != 1 or not full.first:
        return True
    return not tradition_of(full.family).syllabic or short.given[1] in full.first[1:]


def _middles_agree(one: Sequence[str], other: Sequence[str]) -> bool:
    names = ([word for word in words if word not in PARTICLES] for words in (one, other))
    return all(map(_same_word, *names))


def _reordered(one: Name, other: Name) -> bool:
    if one.family == other.family and not (one.first and other.first and tradition_of(one.family).syllabic):
        return False
    return sorted(one.parts) == sorted(other.parts) or _turned(one) == _whole(other) or _turned(other) == _whole(one)


def _whole(name: Name) -> tuple[str, str]:
    return "".join(name.given), name.family


def _turned(name: Name) -> tuple[str, str]:
    return "".join(name.parts[1:]), name.parts[0]


def _adds_family_name(long: Name, short: Name) -> bool:
    return (
        len(long.given) > 1
        and long.given[-1] == short.family
        and not is_initial(short.family)
        and short.family not in PARTICLES
        and _same_word(long.given[0], short.given[0])
        and _middles_agree(long.given[1:-1], short.given[1:])
    )


def find_variants(names: Sequence[Name]) -> Iterator[tuple[int, int, Variation]]:
    """The places of each pair of names that may be one person's, found without comparing all pairs."""
    written_out: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    abbreviated: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for place, name in enumerate(names):
        for block in _word_blocks(name):
            written_out[block].append(place)
        if name.given and is_initial(name.given[0]):
            for start in _initial_blocks(name):
                abbreviated[start].append(place)
    blocks = (places for places in written_out.values() if 1 < len(places) <= _MAX_BLOCK)
    pairs = {pair for places in blocks for pair in combinations(places, 2)}
    families = {family for _, family in abbreviated}
    for place, name in enumerate(names):
        if len(name.given) == 1 and name.family not in families and not name.transcribed:
            continue
        for start in _initial_blocks(name) if name.given else ():
            shorts = abbreviated.get(start, ())[:_MAX_BLOCK]
            pairs.update((min(place, short), max(place, short)) for short in shorts if short != place)
    for one, other in sorted(pairs):
        found = variation(names[one], names[other])
        if found is not None:
            yield one, other, found


def _family_names(name: Name) -> set[str]:
    families = {name.family, name.transcribed.family} if name.transcribed else {name.family}
    if len(name.given) > 1 and not is_initial(name.given[-1]):
        families.add(name.given[-1])
    return families


def _initial_blocks(name: Name) -> set[tuple[str, str]]:
    return {(name.given[0][0], family) for family in _family_names(name)}


def _word_blocks(name: Name) -> set[tuple[str, ...]]:
    if not name.given:
        return set()
    if len(name.parts) == 2 and name.first and not name.nicknames and not name.transcribed:
        return {name.parts, name.parts[::-1], *((formal, name.family) for formal in formal_names(name.first))}
    words = [word for word in (*name.given[:2], *name.nicknames) if not is_initial(word)]
    calls = {formal for word in words for formal in formal_names(word)}
    if name.transcribed:
        calls.add(name.transcribed.first)
    blocks: set[tuple[str, ...]] = set(product(calls, _family_names(name)))
    return blocks | {tuple(sorted(name.parts)), _whole(name), _turned(name)}
