import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.errors import KgError
from kg.export.network import ExportedNetwork
from kg.networks.graphs import project
from kg.networks.scoring import Networks
from kg.schema import CITES, MAX_LINKED_BYLINE, MENTIONS, NETWORK_NAMES, Direct, Network, Shared
from kg.selection import Filters
from tests.catalogs import paper, selection_of
from tests.networks.examples import coauthors

PAPERS = [
    paper(1, "ann bo", categories=["Theory · Bandits"], methods=["UCB"], proposes=["LoRA"], cites=[2, 1]),
    paper(2, "bo cy", categories=["Vision"], methods=["LoRA", "UCB", "ViT"], cites=[1]),
    paper(3, "dee", categories=["Theory · Games"], year=2024),
    paper(4),
]
FAMILIES = [("method/LoRA", "method/PEFT")]
CORPUS = selection_of(PAPERS, broader=FAMILIES)


def build_network(selection, name):
    return Networks(selection).graph(name)


def edges(graph):
    return [edge[:4] for edge in graph.edges()]


def some_of(letters):
    return st.lists(st.sampled_from(letters), max_size=4, unique=True)


corpora = st.lists(st.tuples(some_of("abcdefg"), some_of("WXYZ"), some_of("mnopq")), max_size=8).map(
    lambda rows: [paper(n, " ".join(a), categories=c, methods=m) for n, (a, c, m) in enumerate(rows)]
)


def test_a_paper_shares_one_unit_of_weight_among_each_authors_coauthors():
    network = coauthors("ann bo cy", "ann bo", "dee")
    assert edges(network) == [
        ("author/ann", "author/bo", 1.5, 2),
        ("author/ann", "author/cy", 0.5, 1),
        ("author/bo", "author/cy", 0.5, 1),
    ]
    assert network.nodes == ("author/ann", "author/bo", "author/cy", "author/dee")
    assert network.paper_counts.tolist() == [2, 2, 1, 1]


def test_two_authors_in_either_order_make_one_edge():
    assert edges(coauthors("ann bo", "bo ann")) == [("author/ann", "author/bo", 2.0, 2)]


def test_a_name_twice_in_a_byline_makes_no_loop_and_counts_once():
    network = coauthors("ann bo ann")
    assert edges(network) == [("author/ann", "author/bo", 1.0, 1)]
    assert network.paper_counts.tolist() == [1, 1]


@pytest.mark.parametrize(("extra", "linked"), [(0, True), (1, False)])
def test_a_byline_past_the_limit_keeps_its_authors_and_makes_no_pairs(extra, linked):
    length = MAX_LINKED_BYLINE + extra
    network = coauthors(" ".join(f"a{number}" for number in range(length)))
    assert network.paper_counts.tolist() == [1] * length
    assert network.weights.nnz == (length * (length - 1) if linked else 0)


def test_methods_are_linked_by_occurring_together():
    assert edges(build_network(CORPUS, "methods")) == [
        ("method/LoRA", "method/UCB", 1.5, 2),
        ("method/LoRA", "method/ViT", 0.5, 1),
        ("method/UCB", "method/ViT", 0.5, 1),
    ]


def test_nodes_that_are_only_broader_stay_out_of_their_own_kinds_network():
    assert "method/PEFT" not in build_network(CORPUS, "methods").nodes
    assert "category/Theory" not in build_network(CORPUS, "categories").nodes


@given(corpora)
def test_categories_are_linked_by_shared_authors_and_their_papers(linked):
    network, papers = build_network(selection_of(linked), "categories"), [{e.target for e in p.edges} for p in linked]
    authors = {
        node: {a for each in papers if node in each for a in each if a.startswith("author/")} for node in network.nodes
    }
    expected = []
    for first, second in combinations(network.nodes, 2):
        if shared := authors[first] & authors[second]:
            theirs = [each for each in papers if {first, second} & each and shared & each]
            expected.append((first, second, len(shared), len(theirs)))
    assert edges(network) == expected


@given(corpora, st.sampled_from(NETWORK_NAMES))
def test_matrices_are_symmetric_aligned_and_the_same_in_any_order_of_papers(papers, kind):
    network = build_network(selection_of(papers), kind)
    weights, shared = network.weights.toarray(), network.shared_papers.toarray()
    assert list(network.nodes) == sorted(network.nodes)
    assert np.array_equal(weights, weights.T)
    assert np.array_equal(shared, shared.T)
    assert np.array_equal(weights > 0, shared > 0)
    assert np.array_equal(network.weights.indices, network.shared_papers.indices)
    assert not weights.diagonal().any()
    backwards = build_network(selection_of(papers[::-1]), kind)
    assert edges(backwards) == edges(network)


def test_the_typed_network_names_each_relation():
    graph = ExportedNetwork(CORPUS, "all", "").to_networkx()
    assert Counter(relation for _, _, relation in graph.edges(data="relation")) == {
        "creator": 5,
        "subject": 3,
        "mentions": 4,
        "proposes": 1,
        "cites": 1,
        "broader": 3,
    }
    assert graph.edges["paper/1", "method/LoRA"] == {"weight": 1.0, "papers": 1, "relation": "proposes"}
    assert graph.edges["method/PEFT", "method/LoRA"] == {"weight": 1.0, "papers": 2, "relation": "broader"}
    assert graph.edges["paper/1", "paper/2"]["papers"] == 1
    assert graph.nodes["category/Theory"].items() >= {"label": "Theory", "kind": "category", "papers": 2}.items()
    assert graph.nodes["paper/2"]["papers"] == 1
    assert list(nx.isolates(graph)) == ["paper/4"]


def test_the_typed_network_of_some_papers_has_only_what_they_lead_to():
    network = build_network(selection_of(PAPERS, broader=FAMILIES, filters=Filters.of(year=2024)), "all")
    assert network.nodes == ("author/dee", "category/Theory", "category/Theory · Games", "paper/3")


def test_methods_that_are_broader_than_each_other_make_one_edge():
    corpus = selection_of([paper(1, methods=["A"])], broader=[("method/A", "method/B"), ("method/B", "method/A")])
    assert [edge[:2] for edge in build_network(corpus, "all").edges()] == [
        ("method/A", "method/B"),
        ("paper/1", "method/A"),
    ]


def test_a_subgraph_keeps_a_node_that_has_no_edge_in_it():
    whole = coauthors("ann bo cy", "ann bo", "dee cy")
    network = whole.subgraph(["author/dee", "author/bo", "author/ann", "author/bo", "author/nobody"])
    assert network.nodes == ("author/ann", "author/bo", "author/dee")
    assert edges(network) == [("author/ann", "author/bo", 1.5, 2)]
    assert network.paper_counts.tolist() == [2, 2, 1]
    assert whole.subgraph([]).nodes == ()


def test_networkx_nodes_are_iris_with_plain_attributes():
    graph = ExportedNetwork(CORPUS, "coauthors", "urn:x:").to_networkx()
    assert graph.nodes["urn:x:author/bo"].items() >= {"label": "bo", "kind": "author", "papers": 2}.items()
    edge = graph.edges["urn:x:author/bo", "urn:x:author/ann"]
    assert [(key, type(value)) for key, value in edge.items()] == [("weight", float), ("papers", int)]


def test_analysis_loads_without_networkx():
    modules = ", ".join(f"kg.networks.{name}" for name in ("centrality", "communities", "themes"))
    script = f"import sys, {modules}; sys.exit('networkx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_an_unknown_network_is_an_error():
    with pytest.raises(KgError, match="'citation' is not one of coauthors"):
        build_network(CORPUS, "citation")


def test_papers_can_be_linked_by_what_they_share_and_weak_pairs_dropped():
    papers = [paper(1, methods="ABC"), paper(2, methods="AB"), paper(3, methods="C"), paper(4)]
    coupling = Network("coupling", Shared(MENTIONS, side="source"), ("paper",), "", "")
    assert edges(project(selection_of(papers), coupling)) == [
        ("paper/1", "paper/2", 2, 2),
        ("paper/1", "paper/3", 1, 1),
    ]
    strong = project(selection_of(papers), replace(coupling, min_shared=2))
    assert (strong.nodes, edges(strong)) == (("paper/1", "paper/2", "paper/3"), [("paper/1", "paper/2", 2, 2)])


def test_a_directed_network_is_ranked_along_its_edges():
    selection = selection_of([paper(1, cites=[2, 3]), paper(2, cites=[3]), paper(3), paper(4, cites=[1], year=2024)])
    citations = Network("cited", Direct((CITES,)), ("paper",), "", "", directed=True)
    expected = nx.pagerank(nx.DiGraph([(1, 2), (1, 3), (2, 3), (4, 1)]), tol=1e-12, max_iter=1000)
    assert Networks(selection).scores(citations, "pagerank").values == pytest.approx(
        [expected[n] for n in (1, 2, 3, 4)]
    )
