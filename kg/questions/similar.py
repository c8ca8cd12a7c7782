"""The nearest papers, and what each has in common with the one asked about."""

from kg.model import Edge
from kg.questions.nearest import shared_words
from kg.questions.subject import Subject
from kg.schema import CREATOR, MENTIONS, SPELLINGS
from kg.selection import Selection
from kg.selection.likeness import Likeness
from kg.selection.words import words
from kg.table import Row, Table

COLUMNS = (
    *("rank", "iri", "name", "score", "year", "venue", "authors"),
    *("shared_words", "shared_methods", "shared_authors", "source"),
)


def similar(selection: Selection, subject: Subject, top: int | None) -> Table:
    own, text = subject.paper, _spaced(subject.text)
    likeness = Likeness(selection)
    neighbours = subject.neighbours(likeness, top)
    papers = selection.catalog.papers([neighbour.number for neighbour in neighbours])
    bylines = selection.catalog.targets(CREATOR, (paper.id for paper in papers))
    columns = (*COLUMNS, "by_words", "by_meaning") if likeness.embeddings else COLUMNS
    its_methods, its_authors = subject.linked(selection, MENTIONS), subject.linked(selection, CREATOR)
    rows = []
    shared = shared_words(likeness, subject.text, papers)
    for rank, (neighbour, paper, in_both) in enumerate(zip(neighbours, papers, shared, strict=True), 1):
        mentions = selection.catalog.edges_from(MENTIONS, [paper.id])
        methods = [each.target for each in mentions if (each.target in its_methods if own else _is_spelt(each, text))]
        row = selection.citation(paper) | {
            "rank": rank,
            "score": round(neighbour.score, 4),
            "by_words": round(neighbour.by_words, 4),
            "by_meaning": round(neighbour.by_meaning or 0.0, 4),
            "shared_words": in_both,
            "shared_methods": selection.named(methods),
            "shared_authors": selection.named(author for author in bylines[paper.id] if author in its_authors),
        }
        rows.append(Row({column: row[column] for column in columns}))
    if not rows:
        return Table(columns, notes=[*likeness.notes, subject.why_alone(selection)])
    notes = [f'The papers nearest to "{own.label}".'] if own else []
    return Table(columns, rows, [*likeness.notes, *notes, *subject.why_doubtful(neighbours)])


def _is_spelt(mention: Edge, text: str) -> bool:
    """Whether the text spells a method as the mention's paper does."""
    return any(_spaced(name) in text for name in mention.value(SPELLINGS))


def _spaced(text: str) -> str:
    return f" {' '.join(word.removesuffix('s') for word in words(text))} "
