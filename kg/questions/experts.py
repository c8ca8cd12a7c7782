"""Who could review a paper: the authors of the papers nearest to it, less those with a conflict of interest."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kg.questions.conflicts import conflicts
from kg.questions.nearest import Neighbour, shared_words
from kg.questions.subject import Subject
from kg.schema import CREATOR
from kg.selection import Selection
from kg.selection.chosen import EVIDENCE
from kg.selection.likeness import Likeness
from kg.store.catalog import LISTED, Catalog
from kg.table import Row, Table

COLUMNS = ("rank", "iri", "name", "score", "papers", "topics", "evidence")

VOTING_PAPERS = 1_000
BYLINE_POWER = 0.25
# The power of a paper's score in a vote, by words and with meaning. Any two papers of a field are somewhat alike,
# above all in meaning, and that must not add up to expertise.
SHARPNESS = 2, 4

_NEAR_PAPERS = 100
_TOPICS = 4


class Vote(NamedTuple):
    weight: float
    paper: int


def experts(
    selection: Selection,
    subject: Subject,
    authors: Sequence[str],
    top: int | None,
    other_institutions: bool,
    not_at: Sequence[str],
) -> Table:
    catalog, likeness = selection.catalog, Likeness(selection)
    barred, notes = conflicts(selection, subject, authors, other_institutions, not_at)
    neighbours = subject.neighbours(likeness, VOTING_PAPERS)
    sharpness = SHARPNESS[likeness.embeddings is not None]
    votes = votes_for(neighbours, bylines_of(catalog, (neighbour.number for neighbour in neighbours)), sharpness)
    sql = f"""SELECT n, papers FROM nodes
        WHERE n IN {LISTED} AND json_extract(NULLIF(attributes, ''), '$.subclass') IS NOT 'kg:GroupAuthor'"""
    record = dict(catalog.rows(sql, votes.keys() - barred))
    scores = {author: expertise(votes[author], sharpness) for author in record}
    best = sorted(scores, key=lambda author: (-scores[author], -record[author], author))[:top]

    near = {neighbour.number for neighbour in neighbours[:_NEAR_PAPERS]}
    shown = {author: [vote for vote in votes[author] if vote.paper in near] or votes[author][:1] for author in best}
    papers = sorted({vote.paper for each in shown.values() for vote in each})
    shared = dict(zip(papers, shared_words(likeness, subject.text, catalog.papers(papers)), strict=True))
    rows = [
        Row(
            rank=rank,
            **reference,
            score=round(scores[author], 4),
            papers=len(shown[author]),
            topics=_topics(shown[author], shared),
            evidence=selection.references(vote.paper for vote in shown[author][:EVIDENCE]),
        )
        for rank, (author, reference) in enumerate(zip(best, selection.references(best), strict=True), 1)
    ]
    if not rows:
        notes.append("The nearest papers have no other authors." if neighbours else subject.why_alone(selection))
    return Table(COLUMNS, rows, [*likeness.notes, *notes, *subject.why_doubtful(neighbours)])


def bylines_of(catalog: Catalog, papers: Iterable[int]) -> Mapping[int, list[int]]:
    bylines: defaultdict[int, list[int]] = defaultdict(list)
    sql = f"SELECT DISTINCT paper, target FROM edges WHERE relation = '{CREATOR.name}' AND paper IN {LISTED}"
    for paper, author in catalog.cursor(sql, list(papers)):
        bylines[paper].append(author)
    return bylines


def votes_for(
    neighbours: Iterable[Neighbour], bylines: Mapping[int, list[int]], sharpness: float, power: float = BYLINE_POWER
) -> dict[int, list[Vote]]:
    """For each author of these papers, a vote from each of theirs, the nearest paper's first."""
    votes: dict[int, list[Vote]] = {}
    for neighbour in neighbours:
        byline = bylines[neighbour.number]
        for author in byline:
            votes.setdefault(author, []).append(
                Vote(neighbour.score**sharpness / len(byline) ** power, neighbour.number)
            )
    return votes


def expertise(votes: Iterable[Vote], sharpness: float) -> float:
    """On the scale of a paper's score."""
    return round(float(sum(vote.weight for vote in votes) ** (1 / sharpness)), 10)


def _topics(votes: Sequence[Vote], shared: Mapping[int, list[str]]) -> list[str]:
    """The shared words that the person's nearest papers rank highest, each word once."""
    weights: defaultdict[str, float] = defaultdict(float)
    for vote in votes:
        for place, topic in enumerate(shared[vote.paper], 1):
            weights[topic] += vote.weight / place
    topics: list[str] = []
    for topic in sorted(weights, key=lambda topic: -weights[topic]):
        if set(topic.split()).isdisjoint(" ".join(topics).split()):
            topics.append(topic)
    return topics[:_TOPICS]
