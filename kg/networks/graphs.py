"""Projects the edges of the chosen papers into a declared network, as sparse matrices."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kg.networks.matrices import Ints, Matrix, from_pairs, pattern, restricted, without_diagonal
from kg.networks.pairs import association_strength, shared_groups
from kg.schema import BROADER, REFERENCES, Alike, Bridged, Direct, Network, Relation, Shared, kind_named
from kg.selection import Selection
from kg.selection.cited import citation_counts, papers_by_node
from kg.text import counted


class Link(NamedTuple):
    """An edge of a network. Where a relation makes it, the source is that relation's, such as the citing paper."""

    source: str
    target: str
    weight: float
    papers: int  # those behind it or, where papers are linked by what they share, how much they share
    relation: str
    mutual: bool = False  # the relation holds both ways


@dataclass(frozen=True, eq=False)
class SparseGraph:
    """Nodes sorted by id, and two symmetric matrices that have their entries in the same places."""

    network: Network
    nodes: tuple[str, ...]
    numbers: Ints  # the nodes' numbers in the catalog
    weights: Matrix
    shared_papers: Matrix
    paper_counts: Ints
    arcs: "Matrix | None" = None  # of a `Direct` network: from source to target, a place in `relations` from 1
    relations: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # what was left out

    def edges(self) -> Iterator[Link]:
        """Each linked pair once, in the order of their ids."""
        entries = self.weights.tocoo()
        upper = entries.row < entries.col
        rows, columns = entries.row[upper], entries.col[upper]
        forward = backward = np.zeros(len(rows), dtype=np.intp)
        if self.arcs is not None and len(rows):
            forward, backward = np.asarray(self.arcs[rows, columns]), np.asarray(self.arcs[columns, rows])
        names = (self.network.edge, *self.relations)
        values = (rows, columns, entries.data[upper], self.shared_papers.data[upper], forward, backward)
        for first, second, weight, papers, there, back in zip(*(each.tolist() for each in values), strict=True):
            source, target = (second, first) if back and not there else (first, second)
            yield Link(self.nodes[source], self.nodes[target], weight, papers, names[there or back], bool(there * back))

    def subgraph(self, nodes: Iterable[str]) -> "SparseGraph":
        """Those of the given nodes that are in the network, and the edges among them. No weight or count changes."""
        wanted = set(nodes)
        return self.at(np.flatnonzero([node in wanted for node in self.nodes]))

    def at(self, kept: Ints) -> "SparseGraph":
        """Likewise for the nodes at these places, which are in order."""
        if len(kept) == len(self.nodes):
            return self
        return replace(
            self,
            nodes=tuple(self.nodes[place] for place in kept.tolist()),
            numbers=self.numbers[kept],
            weights=restricted(self.weights, kept),
            shared_papers=restricted(self.shared_papers, kept),
            paper_counts=self.paper_counts[kept],
            arcs=None if self.arcs is None else restricted(self.arcs, kept),
        )


def project(selection: Selection, network: Network) -> SparseGraph:
    """The network that the chosen papers make. A node to which none of them leads is left out."""
    projection = network.projection
    if isinstance(projection, Shared):
        graph = _projected(selection, network, projection)
    elif isinstance(projection, Alike):
        graph = _alike(selection, network, projection)
    else:
        graph = (
            _direct(selection, network, projection)
            if isinstance(projection, Direct)
            else _bridge(selection, network, projection)
        )
        graph = graph.at(_passing(selection, network, graph.numbers, graph.paper_counts))
    if network.linked_only:
        graph = graph.at(np.flatnonzero(np.diff(graph.weights.indptr)))
    if network.normalization == "association":
        graph = replace(graph, weights=association_strength(graph.weights))
    return graph


def _alike(selection: Selection, network: Network, projection: Alike) -> SparseGraph:
    from kg.networks.alike import alike, alike_around

    if projection.around:
        centres, references = selection.catalog.numbers(projection.around), incidence(selection.whole, REFERENCES)[1]
        numbers, weights, notes = alike_around(selection, projection, centres, references)
    else:
        numbers, weights, notes = alike(selection, projection)
    nodes, ones = tuple(selection.catalog.ids(numbers.tolist())), np.ones(len(numbers), dtype=np.intp)
    graph = SparseGraph(network, nodes, numbers, weights, pattern(weights).astype(np.int64), ones, notes=tuple(notes))
    return graph.at(_passing(selection, network, numbers, ones))


def _bridge(selection: Selection, network: Network, projection: Bridged) -> SparseGraph:
    numbers, occurs = incidence(selection, projection.relation)
    weights, shared = _bridged(occurs, incidence(selection, projection.through)[1])
    nodes = tuple(selection.catalog.ids(numbers.tolist()))
    return SparseGraph(network, nodes, numbers, weights, shared, _column_counts(occurs))


def _projected(selection: Selection, network: Network, projection: Shared) -> SparseGraph:
    numbers, groups = incidence(selection, projection.relation)
    counts = _column_counts(groups)
    if projection.side == "source":
        linked = np.flatnonzero(np.diff(groups.indptr))
        numbers, counts = np.array(selection.papers, dtype=np.intp)[linked], np.ones(len(linked), dtype=np.intp)
        groups = groups[linked].T.tocsr()
    kept = _passing(selection, network, numbers, counts)
    if network.linked_only:  # most cited works are cited once, and can be in no pair that is shared twice
        kept = kept[_column_counts(groups)[kept] >= network.min_shared]
    weights, shared, large = shared_groups(groups[:, kept], np.diff(groups.indptr), network)
    nodes = tuple(selection.catalog.ids(numbers[kept].tolist()))
    notes = (_large_groups_note(network, projection, large),) if large and network.large_groups_count else ()
    return SparseGraph(network, nodes, numbers[kept], weights, shared, counts[kept], notes=notes)


def _large_groups_note(network: Network, projection: Shared, count: int) -> str:
    groups = f"{counted(count, 'paper')} with over {network.max_group:,} of these works"
    if projection.side == "source":
        groups = f"{counted(count, 'work')} cited by over {network.max_group:,} of these papers"
    return f"To keep the network small, the {groups} can add to a link, but cannot make one."


def _passing(selection: Selection, network: Network, numbers: Ints, papers: Ints) -> Ints:
    """The places of the nodes that reach the network's thresholds."""
    passes = papers >= network.min_papers if network.min_papers > 1 else np.ones(len(numbers), dtype=bool)
    if network.min_citations and kind_named(network.kinds[0]).is_outside:
        passes &= papers >= network.min_citations
    elif network.min_citations:
        counts = citation_counts(selection)[0]
        totals = {
            n: sum(counts.get(p, 0) for p in own)
            for kind in network.kinds
            for n, own in papers_by_node(selection, kind_named(kind)).items()
        }
        passes &= np.array([totals.get(n, 0) >= network.min_citations for n in numbers.tolist()], dtype=bool)
    return np.flatnonzero(passes)


def incidence(selection: Selection, relation: Relation, numbers: Ints | None = None) -> tuple[Ints, Matrix]:
    """A matrix with a row for each chosen paper, and a one in the column of each target that the paper has.

    The columns are the nodes of these sorted `numbers`, by default all the targets, which are returned too.
    """
    # A column as one text comes out of SQLite several times faster than its rows do.
    sql = f"""SELECT group_concat(paper), group_concat(target) FROM edges
        WHERE relation = ? AND paper IS NOT NULL AND {selection.among("paper")} AND {selection.keeps}"""
    (columns,) = selection.catalog.rows(sql, relation.name)
    papers, targets = (np.fromstring(column or "", dtype=np.intp, sep=",") for column in columns)
    numbers = np.unique(targets) if numbers is None else numbers
    return numbers, _placed(papers, np.array(selection.papers, dtype=np.intp), targets, numbers)


def papers_behind(selection: Selection, graph: SparseGraph) -> Matrix:
    """For each chosen paper, the nodes that stand for it in a network: itself, or else those that it has."""
    projection, papers = graph.network.projection, np.array(selection.papers, dtype=np.intp)
    if isinstance(projection, Bridged) or (isinstance(projection, Shared) and projection.side == "target"):
        return incidence(selection, projection.relation, graph.numbers)[1]
    if "paper" in graph.network.kinds:
        return _placed(papers, papers, papers, graph.numbers)
    return _named(selection, graph.network, graph.numbers)


def _columns(selection: Selection, width: int, sql: str, *parameters: object) -> Ints:
    values = chain.from_iterable(selection.catalog.cursor(sql, *parameters))
    return np.fromiter(values, dtype=np.intp).reshape(-1, width).T


def _placed(rows: Ints, row_numbers: Ints, columns: Ints, column_numbers: Ints) -> Matrix:
    """A one for each pair of node numbers. A pair with a number that has no row or column is passed over."""
    known = np.isin(rows, row_numbers) & np.isin(columns, column_numbers)
    places = np.searchsorted(row_numbers, rows[known]), np.searchsorted(column_numbers, columns[known])
    return from_pairs(*places, (len(row_numbers), len(column_numbers)))


def _column_counts(matrix: Matrix) -> Ints:
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def _pair_sums(left: Matrix, right: Matrix) -> Matrix:
    return without_diagonal(left.T.tocsr() @ right)


def _bridged(filed: Matrix, written: Matrix) -> tuple[Matrix, Matrix]:
    """In the words of categories and authors: an edge weighs the authors shared, and counts their papers in either."""
    writes_in = pattern(written.T.tocsr() @ filed)
    one_way = _pair_sums(filed, pattern(written @ writes_in))
    signed = filed[np.flatnonzero(np.diff(written.indptr))]
    shared = without_diagonal(one_way + one_way.T - _pair_sums(signed, signed)).astype(np.int64)
    return _pair_sums(writes_in, writes_in), shared


def _direct(selection: Selection, network: Network, projection: Direct) -> SparseGraph:
    """Where the network holds papers it holds every node that they lead to; elsewhere only the linked ones."""
    relations = [(each, role) for each in projection.relations for role in ("", *each.roles)]
    names = tuple(each.roles[role].partition(":")[2] if role else each.name for each, role in relations)
    sql = f"""SELECT DISTINCT source, target, COALESCE(paper, -1), ?1 FROM edges
        WHERE relation = ?2 AND ?3 IN ('', role) AND source != target AND {selection.holds}"""
    found = [_columns(selection, 4, sql, code, each.name, role) for code, (each, role) in enumerate(relations, 1)]
    edges = np.concatenate(found, axis=1)
    if network.linked_only and not edges.size:
        none, empty = np.zeros(0, dtype=np.intp), csr_array((0, 0))
        return SparseGraph(network, (), none, empty, empty, none, empty, names)
    numbers = np.array(sorted(n for kind in network.kinds for n in selection.members(kind)), dtype=np.intp)
    edges = edges[:, np.isin(edges[0], numbers) & np.isin(edges[1], numbers)]
    if "paper" not in network.kinds:
        numbers = np.unique(edges[:2])
    edges[:2] = np.searchsorted(numbers, edges[:2])
    nodes = tuple(selection.catalog.ids(numbers.tolist()))

    named = _named(selection, network, numbers)
    under = _column_counts(_with_broader(selection, named, numbers))
    paper_counts = _column_counts(named) + np.isin(numbers, selection.papers)
    families = tuple(f"{kind}/" for kind in network.kinds if kind_named(kind).includes_narrower)
    paper_counts = np.where([node.startswith(families) for node in nodes], under, paper_counts)

    # An edge that no one paper supports counts the papers under its source.
    shape = (len(nodes), len(nodes))
    sources, targets, papers = np.unique(edges[:3], axis=1)
    support = csr_array((np.where(papers < 0, np.maximum(under[sources], 1), 1), (sources, targets)), shape=shape)
    shared = without_diagonal(support.maximum(support.T)).astype(np.int64)
    # Of several edges from one node to another, the last declared names the link.
    sources, targets, _, codes = edges[:, ::-1]
    firsts = np.unique(sources * len(nodes) + targets, return_index=True)[1]
    arcs = csr_array((codes[firsts], (sources[firsts], targets[firsts])), shape=shape)
    return SparseGraph(network, nodes, numbers, pattern(shared), shared, paper_counts, arcs, names)


def _named(selection: Selection, network: Network, numbers: Ints) -> Matrix:
    """For each chosen paper, the nodes that it has itself."""
    named: Matrix = csr_array((len(selection.papers), len(numbers)))
    for kind in map(kind_named, network.kinds):
        if kind.relation:
            named = named + incidence(selection, kind.relation, numbers)[1]
    return pattern(named)


def _with_broader(selection: Selection, named: Matrix, numbers: Ints) -> Matrix:
    narrower, broader = _columns(selection, 2, "SELECT source, target FROM edges WHERE relation = ?", BROADER.name)
    hierarchy = _placed(narrower, numbers, broader, numbers)
    while (wider := pattern(named + named @ hierarchy)).nnz > named.nnz:
        named = wider
    return named
