"""Places a network's nodes so that its communities stand apart.

Each community is laid out inside a disc of its own, and the discs are packed so that linked ones are neighbours.
The cost grows with the number of nodes and edges, and not with their square.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from threadpoolctl import threadpool_limits

from kg.networks.graphs import SparseGraph
from kg.networks.layout.forces import Floats, Partition, arrange
from kg.networks.layout.packing import pack
from kg.networks.layout.years import NO_YEAR, Band, along_years, years_of
from kg.selection import Selection

# The radius kept free around the smallest node, in the pixel-like units that vis-network and Gephi expect.
NODE_ROOM = 16.0


def declared_layout(selection: Selection, graph: SparseGraph, membership: ArrayLike) -> tuple[Floats, list[Band]]:
    """Positions by the layout that the network declares, and its time axis, if it has one and the years differ."""
    if graph.network.layout == "years" and len(set((years := years_of(selection, graph)).tolist()) - {NO_YEAR}) > 1:
        return along_years(graph, years, membership)
    if graph.network.layout == "neighbours":
        from kg.networks.layout.neighbours import near_neighbours

        with threadpool_limits(1):
            return near_neighbours(graph.weights, NODE_ROOM), []
    return layout(graph, membership), []


def layout(graph: SparseGraph, membership: ArrayLike) -> Floats:
    """An (n, 2) array of positions in the order of `graph.nodes`. The same input gives the same positions."""
    if not graph.nodes:
        return np.zeros((0, 2))
    groups = Partition(membership)
    edges = sparse.coo_array(graph.weights)
    inside = groups.of[edges.row] == groups.of[edges.col]
    inner = sparse.csr_array((edges.data[inside], (edges.row[inside], edges.col[inside])), shape=edges.shape)
    rows, columns, weights = edges.row[~inside], edges.col[~inside], edges.data[~inside]
    between = sparse.csr_array((weights, (groups.of[rows], groups.of[columns])), shape=(groups.count, groups.count))

    room = _room(np.bincount(edges.row, edges.data, len(graph.nodes)).astype(np.float64))
    # The matrices are too small to gain from threads, and one thread always sums in the same order.
    with threadpool_limits(1):
        local = arrange(inner, groups, room)
    centres = pack(groups.largest(np.abs(local) + room), groups.sizes, between)

    # Turning each disc to face its neighbours shortens the links between discs.
    pull = (centres[groups.of[columns]] - centres[groups.of[rows]]) * np.conj(local[rows]) * weights
    turn = np.zeros(groups.count, complex)
    np.add.at(turn, groups.of[rows], pull)
    places = NODE_ROOM * (centres[groups.of] + local * np.exp(1j * np.angle(turn))[groups.of])
    return np.column_stack([places.real, places.imag]).round(1)


def _room(strength: Floats) -> Floats:
    """Strong nodes are drawn larger, so they get up to three times the radius of the weakest."""
    excess = strength - strength.min()
    room: Floats = 1 + 2 * np.sqrt(excess / max(excess.max(), 8))
    return room
