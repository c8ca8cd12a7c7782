"""The people found so far, and what forbids two of them to be one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from kg.entities.authors.entries import Entry
from kg.entities.bylines import name_of
from kg.entities.names.parsing import Name
from kg.entities.names.variants import variation


def scheme_of(person_id: str) -> str:
    return person_id.partition(":")[0]


class Person:
    """Byline entries held to be one person's. `number` orders people, the same way for the same papers."""

    __slots__ = ("entries", "ids", "is_sealed", "label", "names", "number", "papers", "successor")

    def __init__(self, number: int, entries: list[Entry]) -> None:
        self.number = number
        self.entries = entries
        self.papers = {entry.paper for entry in entries}
        self.names = {entry.name.key: entry.name for entry in entries}
        for entry in entries:
            for name in map(name_of, entry.also_printed):
                self.names.setdefault(name.key, name)
        self.ids = frozenset(entries[0].printed.ids)
        self.is_sealed = False  # the user has said that no other entry is this person
        self.label = ""  # the user's choice
        self.successor: Person | None = None

    @property
    def current(self) -> "Person":
        """This person, or the one that they have become part of."""
        person = self
        while person.successor:
            person = person.successor
        return person

    def telling_names(self) -> list[Name]:
        """The names that are written out, or else the initials."""
        return [name for name in self.names.values() if name.first] or list(self.names.values())


def join(one: Person, other: Person) -> Person:
    """Make two people one, and return that one."""
    if one is other:
        return one
    kept, gone = sorted((one, other), key=lambda person: (-len(person.entries), person.number))
    kept.entries += gone.entries
    kept.papers |= gone.papers
    kept.names = gone.names | kept.names
    kept.ids |= gone.ids
    kept.label = kept.label or gone.label
    gone.successor = kept
    return kept


def remaining(people: Iterable[Person]) -> list[Person]:
    """Those whom these people now are, each once."""
    return sorted({person.current for person in people}, key=lambda person: person.number)


def conflicting_schemes(one: Person, other: Person) -> set[str]:
    """The schemes in which both have ids, and none in common."""
    if not one.ids or not other.ids:
        return set()
    both = set(map(scheme_of, one.ids)) & set(map(scheme_of, other.ids))
    return both - set(map(scheme_of, one.ids & other.ids))


def are_apart(one: Person, other: Person) -> bool:
    """Whether the two cannot be one, however alike their work is."""
    return (
        one.is_sealed
        or other.is_sealed
        or not one.papers.isdisjoint(other.papers)
        or bool(conflicting_schemes(one, other))
        or _names_clash(one, other)
    )


def _names_clash(one: Person, other: Person) -> bool:
    """Mira Tarn and Milo Tarn do not become one by way of M. Tarn."""
    if len(one.names) == len(other.names) == 1:
        return False
    names = list((one.names | other.names).values())
    own = [name for key, name in one.names.items() if key not in other.names]
    theirs = [name for key, name in other.names.items() if key not in one.names]
    for left, right in product(own, theirs):
        if variation(left, right) is None:
            links = list(_links(left, right, names))
            if links and all(link.fullness <= max(left.fullness, right.fullness) for link in links):
                return True
    return False


def _links(left: Name, right: Name, names: Sequence[Name]) -> Iterator[Name]:
    return (name for name in names if variation(name, left) is not None and variation(name, right) is not None)
