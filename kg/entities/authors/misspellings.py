"""Finds people whose names are one letter apart and who share a coauthor."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from kg.entities.authors.context import Context
from kg.entities.authors.people import Person, are_apart
from kg.entities.names.parsing import Name
from kg.entities.names.tables import tradition_of
from kg.entities.words import is_one_edit_apart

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
            if is_one_edit_apart(word, other_word) and not are_apart(one, other):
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


def _coauthors(person: Person, context: Context) -> set[str]:
    own = {entry.name.core for entry in person.entries}
    return {name for entry in person.entries for name in context.coauthors(entry)} - own
