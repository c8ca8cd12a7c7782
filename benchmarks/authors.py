"""Author resolution on long bylines, as a ratio to ordinary ones for each name: `python -m benchmarks.authors`.

The long bylines are synthetic: people with the given and family names of ICML's authors, drawn with a fixed seed.
"""

import random
import time
from collections.abc import Sequence

from benchmarks.common import DATA, command_line
from kg.corrections import Corrections
from kg.entities.authors import resolve_authors
from kg.records import BylineEntry, MergedPaper
from kg.runtime import collector_paused
from training.authors.cases import read_papers


def long_bylines(names: Sequence[str], people: int, papers: int, *, initials: bool) -> list[MergedPaper]:
    draw = random.Random(0)
    given, family = ([draw.choice(names).split()[end] for _ in range(people)] for end in (0, -1))
    pool = [
        BylineEntry(f"{one[0]}. {two}" if initials else f"{one} {two}") for one, two in zip(given, family, strict=True)
    ]
    bylines = (draw.sample(pool, draw.randint(150, 200)) for _ in range(papers))
    return [MergedPaper(f"paper/{at}", (), f"Result {at}", authors=tuple(byline)) for at, byline in enumerate(bylines)]


@collector_paused()
def resolve(papers: Sequence[MergedPaper]) -> tuple[float, int]:
    """CPU seconds for each byline entry, and the number of authors."""
    start = time.process_time()
    authors = len(resolve_authors(papers, Corrections()).authors)
    return (time.process_time() - start) / sum(len(paper.authors) for paper in papers), authors


def main() -> None:
    command_line(__doc__).parse_args()
    icml = read_papers(DATA / "corpora" / "icml2020-2025.jsonl.gz")
    names = [entry.name for paper in icml for entry in paper.authors]
    ordinary, _ = resolve(icml)
    print(f"ICML: {ordinary * 1e6:.0f} µs for each byline entry")
    for people in (200, 2000, 20_000):
        for initials in (True, False):
            for papers in (75, 300):
                seconds, authors = resolve(long_bylines(names, people, papers, initials=initials))
                case = f"{papers} papers by {people:,} people, {'as initials' if initials else 'in full'}"
                print(f"{case:46}{authors:7,} authors {seconds / ordinary:5.1f} times ICML", flush=True)


if __name__ == "__main__":
    main()
