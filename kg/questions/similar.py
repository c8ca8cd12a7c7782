"""The nearest papers, and what each has in common with the one asked about."""

from kg.model import Edge
from kg.questions.subject import Subject
from kg.questions.words import words
from kg.schema import CREATOR, MENTIONS, SPELLINGS
from kg.selection import Selection
from kg.table import Row, Table

COLUMNS = (
    *("rank", "iri", "name", "score", "year", "venue", "authors"),
    *("shared_words", "shared_methods", "shared_authors", "source"),
)


def similar(selection: Selection, subject: Subject, top: int | None) -> Table:
    own, text = subject.paper, _spaced(subject.text)
    neighbours = subject.neighbours(selection, top)
    its_methods, its_authors = subject.linked(selection, MENTIONS), subject.linked(selection, CREATOR)
    rows = []
    for rank, neighbour in enumerate(neighbours, 1):
        paper = neighbour.paper
        mentions = selection.catalog.edges_from(MENTIONS, [paper.id])
        methods = [each.target for each in mentions if (each.target in its_methods if own else _is_spelt(each, text))]
        row = selection.citation(paper) | {
            "rank": rank,
            "score": round(neighbour.score, 4),
            "shared_words": neighbour.shared,
            "shared_methods": selection.named(methods),
            "shared_authors": selection.named(author for author in neighbour.authors if author in its_authors),
        }
        rows.append(Row({column: row[column] for column in COLUMNS}))
    if not rows:
        return Table(COLUMNS, notes=[subject.why_alone(selection)])
    notes = [f'The papers nearest to "{own.label}".'] if own else []
    return Table(COLUMNS, rows, [*notes, *subject.why_doubtful(neighbours)])


def _is_spelt(mention: Edge, text: str) -> bool:
    """Whether the text spells a method as the mention's paper does."""
    return any(_spaced(name) in text for name in mention.value(SPELLINGS))


def _spaced(text: str) -> str:
    return f" {' '.join(word.removesuffix('s') for word in words(text))} "
