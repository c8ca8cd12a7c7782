"""Who could review a paper: the authors of the papers nearest to it, less those with a conflict of interest."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from kg.errors import NameLookupError
from kg.questions.nearest import Neighbour
from kg.questions.paths import coauthors
from kg.questions.subject import Subject
from kg.schema import CREATOR
from kg.selection import Selection, matches
from kg.selection.chosen import EVIDENCE
from kg.store.catalog import LISTED
from kg.table import Row, Table
from kg.text import counted, printable

COLUMNS = ("rank", "iri", "name", "score", "papers", "topics", "evidence")

_VOTING_PAPERS = 100
_BYLINE_POWER = 0.25
_TOPICS = 4
_BETWEEN_NAMES = re.compile(r"[;\n]| and | & ")

log = logging.getLogger("kg")


def experts(selection: Selection, subject: Subject, authors: Sequence[str], top: int | None) -> Table:
    own, notes = _people(selection, authors), []
    own.update(selection.catalog.numbers(subject.linked(selection, CREATOR)))
    close = coauthors(selection, own) - own
    if own:
        notes.append(f"Left out: {counted(len(own), 'author')} and {counted(len(close), 'coauthor')}.")

    neighbours = subject.neighbours(selection, _VOTING_PAPERS)
    written: defaultdict[str, list[Neighbour]] = defaultdict(list)
    for neighbour in neighbours:
        for author in neighbour.authors:
            written[author].append(neighbour)
    people = selection.catalog.nodes(written)
    number = dict(zip(written, selection.catalog.numbers(written), strict=True))
    barred = own | close
    scores = {
        author: round(sum(map(_vote, written[author])), 10)
        for author, person in people.items()
        if number[author] not in barred and person.attributes["subclass"] != "kg:GroupAuthor"
    }
    record = dict(selection.catalog.rows(f"SELECT id, papers FROM nodes WHERE id IN {LISTED}", set(scores)))
    best = sorted(scores, key=lambda author: (-scores[author], -record[author], author))[:top]
    rows = [
        Row(
            rank=rank,
            **reference,
            score=round(scores[author], 4),
            papers=len(written[author]),
            topics=_topics(written[author]),
            evidence=selection.references(neighbour.number for neighbour in written[author][:EVIDENCE]),
        )
        for rank, (author, reference) in enumerate(zip(best, selection.named(best), strict=True), 1)
    ]
    if not rows:
        notes.append("The nearest papers have no other authors." if neighbours else subject.why_alone(selection))
    return Table(COLUMNS, rows, [*notes, *subject.why_doubtful(neighbours)])


def _vote(neighbour: Neighbour) -> float:
    return float(neighbour.score / len(neighbour.authors) ** _BYLINE_POWER)


def _topics(neighbours: Sequence[Neighbour]) -> list[str]:
    """The shared words that the person's nearest papers rank highest, each word once."""
    weights: defaultdict[str, float] = defaultdict(float)
    for neighbour in neighbours:
        for place, topic in enumerate(neighbour.shared, 1):
            weights[topic] += _vote(neighbour) / place
    topics: list[str] = []
    for topic in sorted(weights, key=lambda topic: -weights[topic]):
        if set(topic.split()).isdisjoint(" ".join(topics).split()):
            topics.append(topic)
    return topics[:_TOPICS]


def _people(selection: Selection, bylines: Iterable[str]) -> set[int]:
    """Everyone who bears one of these names, since a missed conflict is the worse mistake.

    An unknown name is a warning and no error: a submission may be its author's first paper.
    """
    ids: list[str] = []
    names = [name.strip(" ,") for byline in bylines for name in _BETWEEN_NAMES.split(byline)]
    while names:
        name = printable(names.pop(0)).strip()
        try:
            ids += [match.id for match in matches(selection.catalog, name, ["author"])] if name else []
        except NameLookupError as unknown:
            if _is_list(name):
                names[:0] = name.split(",")
            else:
                log.warning("%s No one was left out for that name, so the list may hold a conflict.", unknown)
    return set(selection.catalog.numbers(ids))


def _is_list(name: str) -> bool:
    """
    >>> _is_list("Mira Tarn, Oda Velk"), _is_list("Tarn, Mira J.")
    (True, False)
    """
    parts = name.split(",")
    return len(parts) > 2 or (len(parts) == 2 and " " in parts[0].strip())
