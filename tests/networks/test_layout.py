from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from scipy.spatial import KDTree

from kg.networks.communities import communities
from kg.networks.layout import NODE_ROOM, layout
from tests.networks.examples import coauthors, conference, network_of


def nearest_distances(positions):
    return KDTree(positions).query(positions, k=2)[0][:, 1]


@pytest.fixture(scope="module")
def laid_out():
    network = conference(900)
    membership = communities(network)
    return network, membership, layout(network, membership)


def test_no_nodes_and_one_node():
    assert layout(coauthors(), []).shape == (0, 2)
    assert np.isfinite(layout(coauthors("alone"), [1])).all()


def test_the_same_input_gives_the_same_positions(laid_out):
    network, membership, positions = laid_out
    assert np.array_equal(positions, layout(network, membership))


def test_nodes_keep_their_room(laid_out):
    distances = nearest_distances(laid_out[2])
    assert distances.min() > NODE_ROOM
    assert np.median(distances) > 1.8 * NODE_ROOM


def test_communities_do_not_reach_into_each_other(laid_out):
    _, membership, positions = laid_out
    groups = [positions[membership == number] for number in np.unique(membership)]
    discs = [(group.mean(axis=0), np.linalg.norm(group - group.mean(axis=0), axis=1).max()) for group in groups]
    assert all(np.linalg.norm(a - b) > r + s for (a, r), (b, s) in combinations(discs, 2))


def test_small_components_lie_outside_the_large_one(laid_out):
    network, _, positions = laid_out
    distances = np.hypot(positions[:, 0] / 1.3, positions[:, 1])
    core = list(max(nx.connected_components(nx.from_scipy_sparse_array(network.weights)), key=len))
    assert distances[np.diff(network.weights.indptr) == 0].min() > distances[core].max()


def test_a_grid_is_untangled():
    network = network_of(nx.grid_2d_graph(15, 15))
    positions = layout(network, np.ones(225))
    first, second = network.weights.nonzero()
    assert np.linalg.norm(positions[first] - positions[second], axis=1).mean() < np.ptp(positions, axis=0).max() / 8


@pytest.mark.parametrize(
    ("graph", "groups"),
    [(nx.empty_graph(600), 600), (nx.star_graph(499), 1), (nx.complete_graph(120), 1), (nx.path_graph(1000), 500)],
    ids=["no edges", "star", "clique", "more linked groups than the core holds"],
)
def test_extreme_shapes_leave_no_node_on_another(graph, groups):
    positions = layout(network_of(graph), np.arange(len(graph)) * groups // len(graph))
    assert nearest_distances(positions).min() > NODE_ROOM
