import random

import networkx as nx
import numpy as np
import pytest

from kg.networks.communities import communities
from kg.networks.matrices import members
from tests.networks.examples import coauthors, conference, graph_of, network_of

NETWORKS = {
    "conference": conference(600),
    "karate": network_of(nx.karate_club_graph()),
    "weighted": network_of(nx.les_miserables_graph()),
    "dense": network_of(nx.gnm_random_graph(150, 1500, seed=1)),
}


def parts(network):
    return [set(nodes.tolist()) for nodes in members(communities(network) - 1)]


def test_communities_are_numbered_by_falling_size_and_then_by_first_node():
    network = coauthors("a", "y z", "b c", "m n o", "p q r s", "o p")
    assert communities(network).tolist() == [5, 3, 3, 2, 2, 2, 1, 1, 1, 1, 4, 4]


def test_weights_decide_where_a_node_belongs():
    sides = ["a b c", "x y z", "m a", "m x"]
    for partner in "ax":
        network = coauthors(*sides * 2, f"m {partner}")
        membership = dict(zip(network.nodes, communities(network), strict=True))
        assert membership["author/m"] == membership[f"author/{partner}"]
        assert membership["author/a"] != membership["author/x"]


def test_a_ring_of_papers_gives_the_same_communities_in_any_order():
    ring = ["a b", "b c", "c d", "d e", "e f", "f a"]
    found = {tuple(communities(coauthors(*random.Random(seed).sample(ring, 6)))) for seed in range(10)}
    assert len(found) == 1
    assert max(found.pop()) in (2, 3)


def test_nodes_without_edges_stand_alone():
    assert communities(coauthors("a", "b", "c")).tolist() == [1, 2, 3]
    assert communities(coauthors()).tolist() == []


def test_planted_communities_are_found():
    graph = nx.planted_partition_graph(5, 30, 0.5, 0.02, seed=1)
    assert parts(network_of(graph)) == graph.graph["partition"]


@pytest.mark.parametrize("name", NETWORKS)
def test_communities_are_connected_and_about_as_modular_as_networkx_finds(name):
    graph, found = graph_of(NETWORKS[name]), parts(NETWORKS[name])
    assert all(nx.is_connected(graph.subgraph(nodes)) for nodes in found)
    references = [nx.community.modularity(graph, nx.community.louvain_communities(graph, seed=n)) for n in range(3)]
    assert nx.community.modularity(graph, found) >= np.mean(references) - 0.002
