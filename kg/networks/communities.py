"""Communities of high modularity, by the Louvain method (Blondel and others, 2008) with refinement at every level."""

from collections import deque

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from kg.networks.graphs import SparseGraph
from kg.networks.matrices import SEED, Floats, Ints, Matrix, contracted, without_diagonal

# A move must gain this share of the node's strength, so that rounding cannot send a node to and fro.
_LEAST_GAIN = 1e-9


def communities(graph: SparseGraph) -> Ints:
    """Each node's community, numbered from 1 by falling size and then by first node. Each is connected."""
    if not graph.nodes:
        return np.zeros(0, dtype=np.intp)
    groups = _connected_parts(graph.weights, _partition(graph.weights))
    _, firsts, sizes = np.unique(groups, return_index=True, return_counts=True)
    numbers: Ints = 1 + np.argsort(np.lexsort((firsts, -sizes)))[groups]
    return numbers


def _partition(weights: Matrix) -> Ints:
    """Group the nodes, then the groups, and so on; on the way back, let each level's nodes move once more."""
    alone = np.arange(weights.shape[0])
    strengths, links = weights.sum(axis=1).astype(float), without_diagonal(weights)
    groups = _move_nodes(links, strengths, alone)
    if groups.max() == alone[-1]:
        return groups
    return _move_nodes(links, strengths, _partition(contracted(weights, groups))[groups])


def _move_nodes(links: Matrix, strengths: Floats, start: Ints) -> Ints:
    """Move each node to the neighbouring group that gains most, looking again only at the neighbours of a mover."""
    bounds, neighbours, weights = links.indptr.tolist(), links.indices.tolist(), links.data.tolist()
    groups, strength_of, whole = start.tolist(), strengths.tolist(), float(strengths.sum())
    totals = np.bincount(start, weights=strengths).tolist()
    shuffled = np.argsort(np.random.PCG64(SEED).random_raw(len(groups)))
    queue = deque(shuffled[np.diff(links.indptr)[shuffled] > 0].tolist())
    queued = [True] * len(groups)
    while queue:
        node = queue.popleft()
        queued[node] = False
        own, strength, edges = groups[node], strength_of[node], slice(bounds[node], bounds[node + 1])
        ties = {own: 0.0}
        for neighbour, weight in zip(neighbours[edges], weights[edges], strict=True):
            group = groups[neighbour]
            ties[group] = ties.get(group, 0.0) + weight
        totals[own] -= strength
        share = strength / whole
        best, best_gain = own, ties[own] - share * totals[own] + _LEAST_GAIN * strength
        for group, tie in ties.items():
            if tie > best_gain and (gain := tie - share * totals[group]) > best_gain:
                best, best_gain = group, gain
        totals[best] += strength
        if best != own:
            groups[node] = best
            for neighbour in neighbours[edges]:
                if not queued[neighbour] and groups[neighbour] != best:
                    queued[neighbour] = True
                    queue.append(neighbour)
    return np.unique(groups, return_inverse=True)[1]


def _connected_parts(weights: Matrix, groups: Ints) -> Ints:
    """Split any group that a departing node has left in parts, which can only raise modularity."""
    edges = weights.tocoo()
    inside = groups[edges.row] == groups[edges.col]
    kept = csr_array((edges.data[inside], (edges.row[inside], edges.col[inside])), shape=weights.shape)
    return connected_components(kept, directed=False)[1]
