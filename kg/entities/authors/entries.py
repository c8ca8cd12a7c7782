"""Every byline entry of the graph, with the names that its paper's other records print for it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from kg.entities.bylines import align, name_of
from kg.entities.names.parsing import Name
from kg.records import BylineEntry, MergedPaper


class Entry(NamedTuple):
    paper: int  # a place in the list of papers
    position: int
    printed: BylineEntry
    name: Name
    also_printed: tuple[BylineEntry, ...] = ()

    @property
    def spellings(self) -> tuple[BylineEntry, ...]:
        return (self.printed, *self.also_printed)


def read_entries(papers: Sequence[MergedPaper]) -> list[Entry]:
    """Entries whose names have one key get one `Name`, so that "Szu-Ting Yi" is read as "Szuting Yi" is."""
    parsed = [[name_of(printed) for printed in paper.authors] for paper in papers]
    names: dict[str, Name] = {}
    for name in chain.from_iterable(parsed):
        held = names.setdefault(name.key, name)
        if held is not name and _plainness(name) < _plainness(held):
            names[name.key] = name
    entries = []
    for place, paper in enumerate(papers):
        others = _other_spellings(paper) if len(paper.records) > 1 else {}
        for position, (printed, name) in enumerate(zip(paper.authors, parsed[place], strict=True)):
            entries.append(Entry(place, position, printed, names[name.key], others.get(position, ())))
    return entries


def _plainness(name: Name) -> tuple[int, str, bool, tuple[str, ...]]:
    return len(name.parts), name.first, name.transcribed is None, name.parts


def _other_spellings(paper: MergedPaper) -> dict[int, tuple[BylineEntry, ...]]:
    others: defaultdict[int, dict[str, BylineEntry]] = defaultdict(dict)
    for byline in dict.fromkeys(record.authors for record in paper.records):
        for position, place in align(paper.authors, byline).items():
            if byline[place].name != paper.authors[position].name:
                others[position].setdefault(byline[place].name, byline[place])
    return {position: tuple(spellings.values()) for position, spellings in others.items()}
