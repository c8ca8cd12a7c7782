"""What a user should look over: doubtful authors and papers, and the methods that were found."""

from typing import cast

from kg.model import Doubt, Paper
from kg.networks.scoring import Networks
from kg.schema import AUTHOR, BROADER
from kg.selection import Selection
from kg.store.catalog import LISTED, Catalog
from kg.table import Row, Table
from kg.text import counted


def doubtful_authors(selection: Selection, top: int | None) -> Table:
    """Those first that would move the default ranking most."""
    catalog = selection.catalog
    doubts = catalog.doubts("author")
    Networks(selection).store(AUTHOR.network, "pagerank")
    ranked = {
        node: (pagerank, papers)
        for node, pagerank, papers in catalog.rows(
            f"SELECT id, value, papers FROM nodes CROSS JOIN scores ON node = n "
            f"WHERE network = '{AUTHOR.network}' AND measure = 'pagerank' AND id IN {LISTED}",
            {node for doubt in doubts for node in doubt.nodes},
        )
    }

    def at_stake(doubt: Doubt) -> float:
        """The score that would change hands, weighted by the PageRank of the person whom it would move."""
        scores = sorted(ranked[node][0] for node in doubt.nodes)
        moved = sum(scores[:-1]) if doubt.question == "merge" else scores[0] / ranked[doubt.nodes[0]][1]
        return float(moved * sum(scores))

    shown = sorted(doubts, key=lambda doubt: -at_stake(doubt))[:top]
    people = catalog.nodes(node for doubt in shown for node in doubt.nodes)
    rows = [
        Row(
            question=doubt.question,
            names=[people[node].name for node in doubt.nodes],
            papers=[ranked[node][1] for node in doubt.nodes],
            evidence=doubt.evidence,
            ids=list(doubt.nodes),
        )
        for doubt in shown
    ]
    how = "Settle one with `kg authors merge NAME NAME` or `kg authors split NAME --paper PAPER`."
    return Table(["question", "names", "papers", "evidence", "ids"], rows, _notes(len(rows), len(doubts), how))


def doubtful_papers(catalog: Catalog, top: int | None) -> Table:
    doubts = catalog.doubts("paper")
    shown = doubts[:top]
    papers = cast(dict[str, Paper], catalog.nodes(node for doubt in shown for node in doubt.nodes))
    rows = [
        Row(
            question=doubt.question,
            names=[papers[node].label for node in doubt.nodes],
            places=[str(papers[node].origins[0]) for node in doubt.nodes],
            evidence=doubt.evidence,
            ids=list(doubt.nodes),
        )
        for doubt in shown
    ]
    how = "Join a pair with `kg papers merge ID ID`, or keep it apart for good with `kg papers split ID ID`."
    return Table(["question", "names", "places", "evidence", "ids"], rows, _notes(len(rows), len(doubts), how))


def doubtful_references(catalog: Catalog, top: int | None) -> Table:
    """The most cited first, since they would move a ranking."""
    doubts = catalog.doubts("reference")
    sql = f"SELECT id, name, papers FROM nodes WHERE id IN {LISTED}"
    works = {row[0]: row[1:] for row in catalog.rows(sql, {node for doubt in doubts for node in doubt.nodes})}
    shown = sorted(doubts, key=lambda doubt: (-sum(works[node][1] for node in doubt.nodes), doubt.nodes))[:top]
    rows = [
        Row(
            question=doubt.question,
            names=[works[node][0] for node in doubt.nodes],
            papers=[works[node][1] for node in doubt.nodes],
            evidence=doubt.evidence,
            ids=list(doubt.nodes),
        )
        for doubt in shown
    ]
    how = "Join a pair with `kg references merge ID ID`, or keep it apart for good with `kg references split ID ID`."
    return Table(["question", "names", "papers", "evidence", "ids"], rows, _notes(len(rows), len(doubts), how))


def found_methods(selection: Selection, top: int | None) -> Table:
    """The methods that the chosen papers name, the commonest first."""
    catalog = selection.catalog
    counts = catalog.rows(
        f"""SELECT id, COUNT(*), SUM(role = 'proposed') FROM edges CROSS JOIN nodes ON n = target
        WHERE relation = 'mentions' AND {selection.among("paper")} GROUP BY target ORDER BY 2 DESC, n"""
    )
    shown = counts[:top]
    methods = catalog.nodes(row[0] for row in shown)
    broader = catalog.targets(BROADER, methods)
    parents = catalog.nodes(parent for own in broader.values() for parent in own)
    base = catalog.fact("base")
    rows = [
        Row(
            iri=base + node,
            name=methods[node].name,
            papers=count,
            proposed=proposed,
            aliases=list(methods[node].aliases),
            broader=[parents[parent].label for parent in broader[node]],
        )
        for node, count, proposed in shown
    ]
    notes = [f"{len(rows):,} of {len(counts):,} methods; --top 0 lists all."] if len(rows) < len(counts) else []
    if not selection.filters and (families := catalog.fact("counts")["methods"] - len(counts)):
        unnamed = counted(families, "family", "families")
        notes.append(f"Papers name {counted(len(counts), 'method')}. The graph also counts {unnamed} that none names.")
    return Table(["iri", "name", "papers", "proposed", "aliases", "broader"], rows, notes if rows else ["No methods."])


def _notes(shown: int, total: int, how: str) -> list[str]:
    if not total:
        return ["Nothing is in doubt."]
    return [f"{shown:,} of {counted(total, 'doubtful case')}{'; --top 0 lists all' * (shown < total)}. {how}"]
