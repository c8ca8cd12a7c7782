"""Graphs in which the person behind some byline entries is known."""

import random
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from kg.corrections import Corrections
from kg.entities.bylines import name_of
from kg.entities.groups import joined
from kg.entities.names.frequency import NameFrequency
from kg.entities.names.tables import tradition_of
from kg.entities.papers import merge_papers
from kg.records import BylineEntry, MergedPaper, Record
from kg.sources import read_file
from kg.store.records import record_key
from training.data import read_rows

Half = Literal["tune", "test"]
Place = tuple[str, int]  # a paper's id, and a position in its byline

_RARE_SHARE = 8e-6
_COMMON_SHARE = 3e-5
_DRAWS = 200


@dataclass(frozen=True)
class Case:
    papers: Sequence[MergedPaper]
    people: Mapping[Place, str]

    def renamed(self, rename: Callable[[MergedPaper, BylineEntry], str]) -> "Case":
        def paper_renamed(paper: MergedPaper) -> MergedPaper:
            authors = tuple(BylineEntry(rename(paper, entry)) for entry in paper.authors)
            # Further records would print the former names beside the new.
            return replace(paper, authors=authors, records=paper.records[:1])

        return replace(self, papers=list(map(paper_renamed, self.papers)))


def read_records(*paths: Path) -> list[Record]:
    found = ((path.name, item) for path in paths for item in read_file(path, path.name))
    return [replace(item, source=name, key=record_key(item)) for name, item in found if isinstance(item, Record)]


def read_papers(path: Path) -> Sequence[MergedPaper]:
    return merge_papers(read_records(path), Corrections()).papers


def _half_of(text: str) -> Half:
    return "test" if zlib.crc32(unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore")) % 2 else "tune"


def profiled(data: Path) -> dict[Half, Case]:
    """The papers whose authors have OpenReview profiles. The halves go by family name, so namesakes stay together."""
    known = {row["id"]: row["people"] for row in read_rows(data / "authors" / "people.jsonl.gz")}
    papers = read_papers(data / "authors" / "papers.jsonl.gz")
    people: dict[Half, dict[Place, str]] = {"tune": {}, "test": {}}
    for paper in papers:
        for record in paper.records:
            for position, (entry, person) in enumerate(zip(paper.authors, known[record.identifier], strict=False)):
                if person is not None:
                    people[_half_of(entry.name.split()[-1])][paper.id, position] = person
    return {half: Case(papers, labelled) for half, labelled in people.items()}


def identified(*paths: Path) -> Case:
    """Exports whose authors' ids say who they are, with those ids hidden. Entries that share any id are one person."""
    papers = merge_papers(read_records(*paths), Corrections()).papers
    ids = {(paper.id, at): entry.ids for paper in papers for at, entry in enumerate(paper.authors) if entry.ids}
    links = [(own[0], found) for own in ids.values() for found in own]
    person = {found: min(group) for group in joined(sorted({found for _, found in links}), links) for found in group}
    hidden = [replace(paper, authors=tuple(replace(entry, ids=()) for entry in paper.authors)) for paper in papers]
    return Case(hidden, {place: person[own[0]] for place, own in ids.items()})


def with_initials(case: Case, every: int = 1) -> Case:
    """Given names are cut to an initial on one paper in `every`."""

    def shortened(paper: MergedPaper, entry: BylineEntry) -> str:
        given, *rest = entry.name.split()
        return f"{given[0]}. {rest[-1]}" if rest and zlib.crc32(paper.id.encode()) % every == 0 else entry.name

    return case.renamed(shortened)


def planted(papers: Sequence[MergedPaper], half: Half, seed: int = 0) -> Case:
    """Makes namesakes: people with rare Chinese or Korean names, each taken to be one person, get common ones.

    A name gets about as many bearers as its frequency predicts, and its real bearers take the first one's name.
    No person is planted in both halves.
    """
    generator = random.Random(seed)
    names = {entry.name: name_of(entry) for paper in papers for entry in paper.authors}
    frequency = NameFrequency(names.values())
    printed = Counter(names[entry.name].core for paper in papers for entry in paper.authors)
    syllabic = [name for name in names.values() if name.first and tradition_of(name.family).syllabic]
    shares = {name.core: frequency.core_share(name) for name in syllabic}
    rare = sorted(core for core, share in shares.items() if share < _RARE_SHARE and _half_of(core) == half)
    generator.shuffle(rare)

    given: dict[str, str] = {}
    for core in sorted(core for core, share in shares.items() if share > _COMMON_SHARE):
        bearers = 1 + sum(generator.random() < shares[core] * len(printed) / _DRAWS for _ in range(_DRAWS))
        given |= dict.fromkeys(rare[len(given) : len(given) + bearers], core)
    swapped = given | {common: former for former, common in reversed(given.items())}
    people = {
        (paper.id, position): names[entry.name].core
        for paper in papers
        for position, entry in enumerate(paper.authors)
        if names[entry.name].core in given
    }
    return Case(papers, people).renamed(lambda _, entry: swapped.get(names[entry.name].core, "").title() or entry.name)
