"""Projects the edges of the chosen papers into a declared network, as sparse matrices."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kg.networks.matrices import Ints, Matrix, from_pairs, pattern, restricted, with_row_values, without_diagonal
from kg.schema import BROADER, Bridged, Direct, Network, Relation, Shared, kind_named
from kg.selection import Selection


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
        kept = np.flatnonzero([node in wanted for node in self.nodes])
        return replace(
            self,
            nodes=tuple(node for node in self.nodes if node in wanted),
            numbers=self.numbers[kept],
            weights=restricted(self.weights, kept),
            shared_papers=restricted(self.shared_papers, kept),
            paper_counts=self.paper_counts[kept],
            arcs=None if self.arcs is None else restricted(self.arcs, kept),
        )


def project(selection: Selection, network: Network) -> SparseGraph:
    """The network that the chosen papers make. A node to which none of them leads is left out."""
    projection = network.projection
    if isinstance(projection, Direct):
        return _direct(selection, network, projection)
    numbers, occurs = incidence(selection, projection.relation)
    counts = _column_counts(occurs)
    if isinstance(projection, Bridged):
        weights, shared = _bridged(occurs, incidence(selection, projection.through)[1])
    elif projection.side == "target":
        weights, shared = _shared(occurs, network)
    else:
        linked = np.flatnonzero(np.diff(occurs.indptr))
        numbers, counts = np.array(selection.papers, dtype=np.intp)[linked], np.ones(len(linked), dtype=np.intp)
        weights, shared = _shared(occurs[linked].T.tocsr(), network)
    return SparseGraph(network, tuple(selection.catalog.ids(numbers.tolist())), numbers, weights, shared, counts)


def incidence(selection: Selection, relation: Relation, numbers: Ints | None = None) -> tuple[Ints, Matrix]:
    """A matrix with a row for each chosen paper, and a one in the column of each target that the paper has.

    The columns are the nodes of these sorted `numbers`, by default all the targets, which are returned too.
    """
    sql = f"SELECT paper, target FROM edges WHERE relation = ? AND paper IS NOT NULL AND {selection.among('paper')}"
    papers, targets = _columns(selection, 2, sql, relation.name)
    numbers = np.unique(targets) if numbers is None else numbers
    return numbers, _placed(papers, np.array(selection.papers, dtype=np.intp), targets, numbers)


def papers_behind(selection: Selection, graph: SparseGraph) -> Matrix:
    """For each chosen paper, the nodes that stand for it in a network: itself, or else those that it has."""
    projection, papers = graph.network.projection, np.array(selection.papers, dtype=np.intp)
    if not isinstance(projection, Direct) and not (isinstance(projection, Shared) and projection.side == "source"):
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


def _shared(groups: Matrix, network: Network) -> tuple[Matrix, Matrix]:
    """The weight of each pair of columns that have a row in common, and how many they have."""
    sizes = np.diff(groups.indptr)
    linking = np.flatnonzero((sizes > 1) & (sizes <= (network.max_group or sizes)))
    linked = groups[linking]
    weights = _pair_sums(linked, with_row_values(linked, network.weight(sizes[linking].astype(float))))
    shared = _pair_sums(linked, linked).astype(np.int64)
    if network.min_shared > 1:
        for matrix in (weights, shared):
            matrix.data[shared.data < network.min_shared] = 0
        weights.eliminate_zeros()
        shared.eliminate_zeros()
    return weights, shared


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
