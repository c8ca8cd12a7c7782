"""Small corpora and networks, made from a few words or from a NetworkX graph."""

import random

import networkx as nx
import numpy as np
from scipy.sparse import csr_array

from kg.networks.graphs import SparseGraph
from kg.networks.scoring import Networks
from kg.schema import network_named
from tests.catalogs import paper, selection_of


def coauthors(*bylines):
    return Networks(selection_of([paper(number, byline) for number, byline in enumerate(bylines)])).graph("coauthors")


def conference(papers, seed=0):
    """A coauthor network with hubs, twins, cut vertices and many components."""
    chance = random.Random(seed)
    regulars = [f"r{number}" for number in range(papers)]
    fame = [1 / (rank + 20) for rank in range(papers)]
    bylines = [
        chance.choices(regulars, fame, k=chance.randint(0, 3)) + [f"n{number}-{n}" for n in range(chance.randint(0, 3))]
        for number in range(papers)
    ]
    return coauthors(*map(" ".join, bylines))


def network_of(graph):
    weights = csr_array(nx.to_scipy_sparse_array(graph, dtype=float))
    nodes = tuple(f"author/{number:06}" for number in range(len(graph)))
    shared, counts = (weights > 0).astype(int), np.ones(len(graph), dtype=int)
    return SparseGraph(network_named("coauthors"), nodes, np.arange(len(graph)), weights, shared, counts)


def graph_of(network):
    """The network in NetworkX, with its nodes' places as their names."""
    return nx.from_scipy_sparse_array(network.weights)
