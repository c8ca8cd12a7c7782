"""Who and what is most central."""

from collections.abc import Iterable
from typing import NamedTuple

from kg.networks.scoring import Networks
from kg.schema import COUNTS, MEASURES, PAPER, Kind, Measure, kind_with_plural
from kg.selection import Selection
from kg.selection.arguments import check_choice, check_number
from kg.store.catalog import of_kind
from kg.table import Row, Table


class _Ranked(NamedTuple):
    node: int
    score: float
    papers: float


def rank(selection: Selection, what: str, measure: Measure, top: int | None, *, exact: bool, jobs: int | None) -> Table:
    """The nodes of a kind, given by its plural, on the network that the chosen papers make."""
    kind = kind_with_plural(what)
    check_choice(measure, MEASURES)
    check_number("jobs", jobs, 1)
    networks = Networks(selection, exact=exact, jobs=jobs)
    if selection.filters or exact:
        entries, sampled = _computed(networks, kind, measure, top)
    else:
        entries, sampled = _stored(networks, kind, measure, top)
    return _table(selection, entries, kind, measure, sampled)


def _stored(networks: Networks, kind: Kind, measure: Measure, top: int | None) -> tuple[list[_Ranked], int | None]:
    sampled = networks.store(kind.network, measure, "papers")[measure]
    rows = networks.selection.catalog.rows(
        f"""SELECT node, own.value, papers.value FROM scores own JOIN scores papers USING (network, node)
        WHERE network = ? AND own.measure = ? AND papers.measure = 'papers' AND node IN (
            SELECT n FROM nodes WHERE {of_kind(kind.name)}
        ) ORDER BY 2 DESC, 3 DESC, node LIMIT ?""",
        kind.network,
        measure,
        top or -1,
    )
    return list(map(_Ranked._make, rows)), sampled


def _computed(networks: Networks, kind: Kind, measure: Measure, top: int | None) -> tuple[list[_Ranked], int | None]:
    graph, scores = networks.graph(kind.network), networks.scores(kind.network, measure)
    columns = zip(graph.nodes, graph.numbers.tolist(), scores.values.tolist(), graph.paper_counts.tolist(), strict=True)
    entries = [_Ranked(*values) for node, *values in columns if node.startswith(f"{kind.name}/")]
    entries.sort(key=lambda entry: (-entry.score, -entry.papers, entry.node))
    return entries[:top], scores.sampled


def _table(selection: Selection, entries: Iterable[_Ranked], kind: Kind, by: Measure, sampled: int | None) -> Table:
    columns = ["rank", "iri", "name", "score"] + ["papers"] * (kind is not PAPER) + ["sampled"] * bool(sampled)
    entries, rows = list(entries), []
    for place, (entry, node) in enumerate(zip(entries, selection.references(e.node for e in entries), strict=True), 1):
        score = int(entry.score) if by in COUNTS else entry.score
        row = node | {"rank": place, "score": score, "papers": int(entry.papers), "sampled": sampled}
        rows.append(Row({column: row[column] for column in columns}))
    notes = [] if rows else [f"There are no {kind.plural} to rank."]
    if sampled:
        notes.append(
            f"These scores are estimates, sampled from {sampled:,} source nodes. --exact computes them in full."
        )
    return Table(columns, rows, notes)
