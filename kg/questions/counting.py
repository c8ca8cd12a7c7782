"""Rankings by shares of papers, and by the papers of corresponding authors."""

from collections import Counter
from math import fsum

from kg.errors import KgError
from kg.networks.scoring import rounded
from kg.schema import CORRESPONDING, COUNTRY, WRITTEN_AT, WRITTEN_IN, Kind
from kg.selection import Selection
from kg.selection.cited import papers_by_node
from kg.table import Row, Table
from kg.text import counted


def rank_by_shares(selection: Selection, kind: Kind, top: int | None) -> Table:
    """Fractional counting: each paper is divided equally among its nodes of the kind."""
    if kind.relation is None or kind.includes_narrower:
        raise KgError(f"{kind.plural.capitalize()} cannot be counted fractionally. Try --by papers.")
    papers = papers_by_node(selection, kind)
    sizes = Counter(paper for own in papers.values() for paper in own)
    rows = {
        node: {"score": rounded(fsum(1 / sizes[paper] for paper in own)), "papers": len(own)}
        for node, own in papers.items()
    }
    having = f"{len(sizes):,} of {counted(selection.size, 'paper')}"
    note = f"Each paper is divided equally among its {kind.plural}, so the scores sum to the {having} that have any."
    return _table(selection, ("score", "papers"), rows, top, note if rows else f"There are no {kind.plural} to rank.")


def rank_by_corresponding(selection: Selection, kind: Kind, top: int | None) -> Table:
    """A paper counts in full for each address of its corresponding authors."""
    if kind.relation is None or kind.relation not in (WRITTEN_AT, WRITTEN_IN):
        raise KgError("--by corresponding ranks institutions or countries.")
    sql = f"SELECT target, paper FROM edges WHERE relation = ? AND role = ? AND {selection.among('paper')}"
    marked = selection.catalog.rows(sql, kind.relation.name, CORRESPONDING)
    countries = Counter(paper for own in papers_by_node(selection, COUNTRY).values() for paper in own)
    abroad = Counter(node for node, paper in marked if countries[paper] > 1)
    papers = papers_by_node(selection, kind)
    rows: dict[int, dict[str, float]] = {
        node: {"score": own, "domestic": own - abroad[node], "international": abroad[node], "papers": len(papers[node])}
        for node, own in Counter(node for node, _ in marked).items()
    }
    note = (
        f"{len({paper for _, paper in marked}):,} of {counted(selection.size, 'paper')} give a corresponding author's "
        f"{kind.name}. An international one has addresses in several countries."
        if rows
        else "None of these papers marks a corresponding author's address. Web of Science, Scopus and OpenAlex do."
    )
    return _table(selection, ("score", "domestic", "international", "papers"), rows, top, note)


def _table(
    selection: Selection, columns: tuple[str, ...], rows: dict[int, dict[str, float]], top: int | None, note: str
) -> Table:
    shown = sorted(rows, key=lambda node: (-rows[node]["score"], -rows[node]["papers"], node))[:top]
    named = enumerate(zip(shown, selection.references(shown), strict=True), 1)
    ranked = [Row(rank=place, **reference, **rows[node]) for place, (node, reference) in named]
    return Table(["rank", "iri", "name", *columns], ranked, [note])


COUNTED_BY = {"fractional": rank_by_shares, "corresponding": rank_by_corresponding}
