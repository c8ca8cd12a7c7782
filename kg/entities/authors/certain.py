"""Joins the entries that need no weighing: by the user's corrections, by ids, and by a name that is one person's."""

import difflib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import combinations

from kg.corrections import AuthorMerge, Corrections
from kg.entities.authors.entries import Entry
from kg.entities.authors.people import Person, conflicting_schemes, join, remaining
from kg.entities.bylines import name_of
from kg.records import BylineEntry, MergedPaper

_SUREST_SCHEME = "orcid"
_MAX_NAMESAKES_JOINED = 50


class Corrected:
    """The entries that each correction means."""

    def __init__(self, papers: Sequence[MergedPaper], entries: Sequence[Entry], corrections: Corrections) -> None:
        self.warnings: list[str] = []
        self.split_of: dict[Entry, int] = {}
        self.merges: list[tuple[AuthorMerge, list[Entry]]] = []
        self._papers = papers
        self._named: defaultdict[str, list[Entry]] = defaultdict(list)
        if corrections.authors_merge or corrections.authors_split:
            for entry in entries:
                for key in {name_of(spelling).key for spelling in (*entry.spellings, *self._former_names(entry))}:
                    self._named[key].append(entry)
        for number, split in enumerate(corrections.authors_split):
            for name in (split.name, *split.aliases):
                self.split_of |= dict.fromkeys(self._find("authors.split", name, split.records), number)
        for merge in corrections.authors_merge:
            found = [entry for name in merge.names for entry in self._find("authors.merge", name, merge.records)]
            self.merges.append((merge, found))

    def _former_names(self, entry: Entry) -> list[BylineEntry]:
        """How an earlier reader read the entry, which is how an earlier correction names it."""
        renamed = (pair for record in self._papers[entry.paper].records for pair in record.former_names)
        return [BylineEntry(old) for old, new in renamed if any(new == each.name for each in entry.spellings)]

    def _find(self, table: str, name: str, records: Sequence[str]) -> list[Entry]:
        keys = {name_of(BylineEntry(name, is_group=is_group)).key for is_group in (False, True)}
        wanted = set(records)
        found = [entry for key in sorted(keys) for entry in self._entries(key, wanted)]
        if not found:
            where = "of the listed records " * bool(records)
            self.warnings.append(f'{table}: no byline {where}has the name "{name}"{self._suggestion(name, wanted)}')
        return found

    def _entries(self, key: str, records: set[str]) -> list[Entry]:
        """Those of one name, on the given records if any are given."""
        entries = self._named.get(key, [])
        if not records:
            return entries
        return [entry for entry in entries if any(r.key in records for r in self._papers[entry.paper].records)]

    def _suggestion(self, name: str, records: set[str]) -> str:
        keys = [key for key in self._named if self._entries(key, records)]
        close = difflib.get_close_matches(name_of(BylineEntry(name)).key, keys, n=1, cutoff=0.75)
        return f'; did you mean "{self._entries(close[0], records)[0].printed.name}"?' if close else ""


def certain_people(
    entries: Sequence[Entry], corrected: Corrected, sure_name: Callable[[Entry], Hashable | None]
) -> tuple[list[Person], list[str]]:
    """People and warnings. Entries for which `sure_name` gives one value are one person, unless ids part them."""
    merges_of = defaultdict(list)
    for number, (_, found) in enumerate(corrected.merges):
        for entry in found:
            merges_of[entry].append(number)
    seeds: defaultdict[Hashable, list[Entry]] = defaultdict(list)
    for entry in entries:
        name = entry.name.key if entry.printed.ids else sure_name(entry) or (entry.paper, entry.position)
        marks = (corrected.split_of.get(entry), *merges_of.get(entry, ())) if merges_of or corrected.split_of else ()
        seeds[name, entry.printed.ids, marks].append(entry)
    people = [Person(number, seed) for number, seed in enumerate(seeds.values())]
    warnings = _apply_corrections(people, corrected)
    _join_by_id(remaining(people))
    _join_by_name(remaining(people), sure_name)
    return remaining(people), [*corrected.warnings, *warnings]


def _apply_corrections(people: Sequence[Person], corrected: Corrected) -> list[str]:
    if not corrected.merges and not corrected.split_of:
        return []
    person_of = {entry: person for person in people for entry in person.entries}
    sealed: dict[int, Person] = {}
    for entry, number in corrected.split_of.items():
        person = person_of[entry].current
        sealed[number] = join(sealed.get(number, person), person)
        sealed[number].is_sealed = True
    warnings = []
    for merge, found in corrected.merges:
        meant = remaining(person_of[entry] for entry in found)
        free = [person for person in meant if not person.is_sealed] if len(meant) > 1 else meant
        if len(free) < 2 <= len(meant):
            warnings.append(
                f'authors.merge: the merge of "{merge.names[0]}" has no effect, because an authors.split undoes it. '
                "To clear this warning, delete that [[authors.merge]] entry from corrections.toml."
            )
            continue
        for person in free:
            join(free[0].current, person).label = merge.names[0]
    return warnings


def _sharing(people: Iterable[Person], keys: Callable[[Person], Iterable[Hashable]]) -> list[list[Person]]:
    holders = defaultdict(list)
    for person in people:
        for key in () if person.is_sealed else keys(person):
            holders[key].append(person)
    return [sharers for sharers in holders.values() if len(sharers) > 1]


def _join_by_id(people: Sequence[Person]) -> None:
    """A shared id joins, unless the two stand in one byline or have different ORCIDs."""
    for first, *others in _sharing(people, lambda person: sorted(person.ids)):
        for person in others:
            one, other = first.current, person.current
            if one.papers.isdisjoint(other.papers) and _SUREST_SCHEME not in conflicting_schemes(one, other):
                join(one, other)


def _join_by_name(people: Sequence[Person], sure_name: Callable[[Entry], Hashable | None]) -> None:
    def names(person: Person) -> Iterable[Hashable]:
        return filter(None, dict.fromkeys(map(sure_name, person.entries)))

    for sharers in _sharing(people, names):
        namesakes = remaining(sharers)
        if len(namesakes) > _MAX_NAMESAKES_JOINED or any(
            conflicting_schemes(*two) for two in combinations(namesakes, 2)
        ):
            namesakes = [person for person in namesakes if not person.ids]
        for person in namesakes:
            join(namesakes[0].current, person)
