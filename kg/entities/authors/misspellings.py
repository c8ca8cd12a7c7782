"""Finds people whose names are one letter apart and who share a coauthor."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from kg.entities.authors.context import Context
from kg.entities.authors.people import Person, are_apart
from kg.entities.names.parsing import Name
from kg.entities.names.tables import tradition_of

# Short names, and given names made of syllables, are often one letter from another real name.
_MIN_LETTERS = 5


def misspelt_pairs(people: Iterable[Person], context: Context) -> list[tuple[Person, Person]]:
    """Each pair once, the more prolific first."""
    blocks: defaultdict[str, list[tuple[str, Person]]] = defaultdict(list)
    for person in people:
        for name in person.names.values():
            for rest, word in _open_to_a_slip(name):
                blocks[rest].append((word, person))
    pairs = {}
    for block in blocks.values():
        for (word, one), (other_word, other) in _neighbours(block) if len(block) > 1 else ():
            if _one_slip_apart(word, other_word) and not are_apart(one, other):
                lesser, greater = sorted((one, other), key=lambda person: (len(person.papers), person.number))
                pairs[greater, lesser] = not _coauthors(one, context).isdisjoint(_coauthors(other, context))
    return [pair for pair, shares_coauthor in pairs.items() if shares_coauthor]


def _neighbours(block: list[tuple[str, Person]]) -> Iterator[tuple[tuple[str, Person], tuple[str, Person]]]:
    """A slip leaves most of one end of a word as it was, so the two tend to adjoin when sorted from that end."""
    yield from pairwise(sorted(block, key=lambda item: item[0]))
    yield from pairwise(sorted(block, key=lambda item: item[0][::-1]))


def _open_to_a_slip(name: Name) -> Iterator[tuple[str, str]]:
    """The rest of the name, and a word that may be misspelt."""
    if name.first and len(name.family) >= _MIN_LETTERS:
        yield f"{name.first} ", name.family
    if len(name.first) >= _MIN_LETTERS and not tradition_of(name.family).syllabic:
        yield f" {name.family}", name.first


def _one_slip_apart(one: str, other: str) -> bool:
    """A letter is changed, added or dropped, or two change places."""
    if one == other or abs(len(one) - len(other)) > 1:
        return False
    start = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
    one, other = one[start:], other[start:]
    return one[1:] in (other, other[1:]) or one in (other[1:], other[1::-1] + other[2:])


def _coauthors(person: Person, context: Context) -> set[str]:
    own = {entry.name.core for entry in person.entries}
    return {name for entry in person.entries for name in context.coauthors(entry)} - own
