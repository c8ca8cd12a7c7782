"""Chooses the part of a network that a page draws: what was asked for, and no more than a browser can show."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kg.model import kind_of
from kg.networks.communities import communities
from kg.networks.graphs import SparseGraph
from kg.networks.matrices import Floats, Ints, from_pairs, pattern, restricted, without_diagonal
from kg.networks.scoring import Networks
from kg.schema import Network, kind_named
from kg.selection import Selection
from kg.text import counted

MAX_NODES = 20_000
MAX_EDGES = 120_000
# A network past either limit is cut well below them, to leave room in the file for its papers.
CUT_NODES = 6_000
CUT_EDGES = 50_000


@dataclass(frozen=True, eq=False)
class Part:
    """The nodes to draw, with their places in the whole network, from which their scores come."""

    graph: SparseGraph
    places: Ints
    membership: Ints
    notes: tuple[str, ...] = ()


def whole_part(networks: Networks, network: str) -> Part:
    """A network, cut down to its most central nodes if it is too large."""
    whole = networks.graph(network)
    if not whole.nodes:
        return _part(whole, np.arange(0), np.arange(0), [_why_empty(networks.selection, whole.network)])
    places, notes = _bounded(networks, whole, np.zeros(len(whole.nodes)))
    return _part(whole, places, networks.communities(network)[places], notes)


def asked_part(
    networks: Networks,
    network: str,
    around: Sequence[str],
    hops: int,
    only: Sequence[str],
    links: Sequence[tuple[str, str]],
) -> Part:
    """The `only` nodes and those within `hops` of the `around` ones, with `links` added to their edges."""
    whole = networks.graph(network)
    place_of = {node: place for place, node in enumerate(whole.nodes)}
    distance = _distances(whole, [place_of[node] for node in around if node in place_of], hops)
    distance[[place_of[node] for node in only if node in place_of]] = 0
    places, notes = _bounded(networks, whole, distance)
    asked = {*around, *only}
    if absent := len(asked - place_of.keys()):
        wanted = count_nodes(len(asked), whole.network)
        notes.append(f"Not in this network of the chosen papers: {absent:,} of the {wanted} asked for.")
    graph = _with_links(whole.subgraph(whole.nodes[place] for place in places), links)
    return Part(graph, places, communities(graph), (*notes, *_edge_notes(graph)))


def _part(whole: SparseGraph, places: Ints, membership: Ints, notes: list[str]) -> Part:
    graph = whole if len(places) == len(whole.nodes) else whole.subgraph(whole.nodes[place] for place in places)
    return Part(graph, places, membership, (*notes, *_edge_notes(graph)))


def count_nodes(number: int, network: Network) -> str:
    """A number with the noun for that network's nodes."""
    kind, *others = map(kind_named, network.kinds)
    return counted(number, "node") if others else counted(number, kind.name, kind.plural)


def _why_empty(selection: Selection, network: Network) -> str:
    if selection.size:
        return network.no_nodes
    return f"No paper has {selection.filters}." if selection.filters else "The graph holds no papers."


def _edge_notes(graph: SparseGraph) -> list[str]:
    return [graph.network.no_edges] if len(graph.nodes) > 1 and not graph.weights.nnz else []


def _distances(graph: SparseGraph, starts: list[int], hops: int) -> Floats:
    """Hops from the nearest start, and infinity beyond the limit."""
    distance = np.full(len(graph.nodes), np.inf)
    frontier = np.array(starts, dtype=np.intp)
    for hop in range(hops + 1):
        if not len(frontier):
            break
        distance[frontier] = hop
        reached = np.unique(graph.weights[frontier].indices)
        frontier = reached[np.isinf(distance[reached])]
    return distance


def _bounded(networks: Networks, whole: SparseGraph, distance: Floats) -> tuple[Ints, list[str]]:
    """The places at a finite distance or, if they are too many, the nearest and most central of them."""
    wanted = np.flatnonzero(np.isfinite(distance))
    if len(wanted) <= MAX_NODES and restricted(whole.weights, wanted).nnz <= 2 * MAX_EDGES:
        return wanted, []
    standing = _standing(whole, networks.scores(whole.network, "pagerank").values, wanted)
    order = wanted[np.lexsort((standing, distance[wanted]))][:CUT_NODES]
    edges = restricted(whole.weights, order).tocoo()
    edges_so_far = np.cumsum(np.bincount(edges.row[edges.row > edges.col], minlength=len(order)))
    kept = np.sort(order[edges_so_far <= CUT_EDGES])
    note = (
        f"The map draws the {len(kept):,} most central of {count_nodes(len(wanted), whole.network)}. "
        "To draw the others, write a page with filters or around a name."
    )
    return kept, [note]


def _standing(whole: SparseGraph, pagerank: Floats, wanted: Ints) -> Ints:
    """Each wanted node's turn to be drawn. Papers take every other turn: they alone tie the typed graph together."""
    is_paper = np.array([kind_of(whole.nodes[place]) == "paper" for place in wanted])
    others, papers = wanted[~is_paper], wanted[is_paper]
    others = others[np.argsort(-pagerank[others], kind="stable")]
    ties = whole.weights[papers][:, others[: CUT_NODES // 2]].sum(axis=1)
    turns = np.zeros(len(whole.nodes), dtype=np.intp)
    turns[others] = np.arange(len(others))
    turns[papers[np.lexsort((-pagerank[papers], -ties))]] = np.arange(len(papers))
    return turns[wanted]


def _with_links(graph: SparseGraph, links: Sequence[tuple[str, str]]) -> SparseGraph:
    """Add an edge with no papers behind it for each link that is not an edge already."""
    place_of = {node: place for place, node in enumerate(graph.nodes)}
    pairs = np.array([(place_of[a], place_of[b]) for a, b in links if a in place_of and b in place_of], dtype=np.intp)
    if not len(pairs):
        return graph
    asked = without_diagonal(from_pairs(pairs.ravel(), pairs[:, ::-1].ravel(), graph.weights.shape))
    weights = without_diagonal(graph.weights + asked - asked.multiply(pattern(graph.weights)))
    shared = without_diagonal(graph.shared_papers + pattern(weights)).astype(np.int64)
    shared.data -= 1
    return replace(graph, weights=weights, shared_papers=shared)
