"""PageRank and eigenvector centrality of a matrix of weights, which for the latter must be symmetric."""

from collections import defaultdict

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import eigsh

from kg.networks.matrices import Floats, Ints, Matrix, members, restricted

_DAMPING = 0.85
# Each step shrinks the error by the damping factor or more, so these leave under 1e-14 on any network.
_PAGERANK_STEPS = 210
_LARGEST_DENSE_COMPONENT = 64
_EIGENVECTOR_DECIMALS = 12


def pagerank(weights: Matrix) -> Floats:
    """The share of time that a random walk spends at each node (Brin and Page, 1998).

    The walk follows an edge from its row to its column, chosen by weight, with probability 0.85, and otherwise
    jumps to any node.

    >>> from scipy.sparse import csr_array
    >>> pagerank(csr_array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])).round(3).tolist()
    [0.257, 0.486, 0.257]
    """
    strengths = weights.sum(axis=1)
    passed_on = np.divide(_DAMPING, strengths, out=np.zeros(len(strengths)), where=strengths > 0)
    # Jumps, those from nodes without edges too, land evenly: they only scale the solution.
    arriving = weights.T.tocsr()
    visits: Floats = np.ones(len(strengths))
    for _ in range(_PAGERANK_STEPS):
        visits = 1 + arriving @ (visits * passed_on)
    return visits / float(visits.sum())


def eigenvector(weights: Matrix) -> Floats:
    """Each component's leading eigenvector (Bonacich, 1972), times its weight over the heaviest component's.

    The whole matrix's leading eigenvector is zero outside one component, which can be a lone pair.

    >>> from scipy.sparse import csr_array
    >>> eigenvector(csr_array([[0, 2, 0, 0], [2, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]])).round(3).tolist()
    [0.707, 0.707, 0.354, 0.354]
    """
    values = np.zeros(weights.shape[0])
    if not weights.nnz:
        return values
    _, components = connected_components(weights, directed=False)
    by_size: dict[int, list[Ints]] = defaultdict(list)
    for nodes in members(components):
        by_size[len(nodes)].append(nodes)
    for size, group in by_size.items():
        if size <= _LARGEST_DENSE_COMPONENT:
            values[np.stack(group)] = _small_eigenvectors(restricted(weights, np.concatenate(group)), size)
        else:
            for nodes in group:
                values[nodes] = _large_eigenvector(restricted(weights, nodes))
    totals = np.bincount(components, weights=weights.sum(axis=1))
    # Far from a component's centre the true values fall below the solver's noise, which must not rank them.
    scaled: Floats = np.abs(values).round(_EIGENVECTOR_DECIMALS) * (totals / totals.max())[components]
    return scaled


def _small_eigenvectors(blocks: Matrix, size: int) -> Floats:
    """A row for each of the equal blocks along the diagonal."""
    entries = blocks.tocoo()
    stack = np.zeros((blocks.shape[0] // size, size, size))
    stack[entries.row // size, entries.row % size, entries.col % size] = entries.data
    return np.linalg.eigh(stack).eigenvectors[:, :, -1]


def _large_eigenvector(weights: Matrix) -> Floats:
    _, vectors = eigsh(weights, k=1, which="LA", v0=np.ones(weights.shape[0]))
    return np.asarray(vectors[:, 0], dtype=np.float64)
