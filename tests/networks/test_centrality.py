import threading
import time
from typing import get_args

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from kg.networks import betweenness, centrality, harmonic, searches
from kg.networks.centrality import centralities
from kg.schema import Measure
from tests.networks.examples import coauthors, conference, graph_of, network_of

MEASURES = get_args(Measure)
SEARCHED = ["betweenness", "harmonic"]


def eigenvector_by_component(graph):
    parts = [graph.subgraph(nodes) for nodes in nx.connected_components(graph) if len(nodes) > 1]
    heaviest = max((part.size("weight") for part in parts), default=0)
    scores = dict.fromkeys(graph, 0.0)
    for part in parts:
        if len(part) > 2:
            vector = nx.eigenvector_centrality_numpy(part, weight="weight", max_iter=10_000)
        else:  # too small for NetworkX's solver
            vector = dict.fromkeys(part, 0.5**0.5)
        scores |= {node: value * part.size("weight") / heaviest for node, value in vector.items()}
    return scores


REFERENCES = {
    "degree": lambda graph: graph.degree(),
    "strength": lambda graph: graph.degree(weight="weight"),
    "pagerank": lambda graph: nx.pagerank(graph, tol=1e-15, max_iter=1000),
    "betweenness": nx.betweenness_centrality,
    "harmonic": nx.harmonic_centrality,
    "eigenvector": eigenvector_by_component,
}
SHAPES = {
    "one node": nx.empty_graph(1),
    "no edges": nx.empty_graph(4),
    "pair": nx.path_graph(2),
    "path": nx.path_graph(70),
    "ring": nx.cycle_graph(131),
    "star": nx.star_graph(80),
    "clique": nx.complete_graph(70),
    "grid": nx.grid_2d_graph(9, 11),
    "windmill": nx.windmill_graph(4, 4),
    "ring of cliques": nx.ring_of_cliques(6, 4),
    "weighted": nx.les_miserables_graph(),
    "disconnected": nx.disjoint_union_all([nx.karate_club_graph(), nx.empty_graph(2), *[nx.petersen_graph()] * 2]),
}


def assert_matches_networkx(network, measures=tuple(REFERENCES)):
    graph = graph_of(network)
    for measure, scores in centralities(network, measures).items():
        expected = REFERENCES[measure](graph)
        noise = 1e-10 if measure == "eigenvector" else 0
        assert_allclose(scores.values, [expected[node] for node in graph], rtol=1e-9, atol=noise, err_msg=measure)
        assert scores.sampled is None


@pytest.mark.parametrize("shape", SHAPES)
def test_every_measure_matches_networkx(shape):
    assert_matches_networkx(network_of(SHAPES[shape]))


@given(st.lists(st.lists(st.sampled_from("abcdefghijklmnopqrst"), min_size=1, max_size=4), min_size=1, max_size=14))
def test_every_measure_matches_networkx_on_any_bylines(bylines):
    assert_matches_networkx(coauthors(*map(" ".join, bylines)))


@pytest.mark.parametrize("piece_size", [4, 1024])
def test_every_measure_matches_networkx_on_a_conference_however_it_is_divided(piece_size, monkeypatch):
    monkeypatch.setattr(searches, "_PIECE_SIZE", piece_size)
    assert_matches_networkx(conference(200))


def test_an_empty_network_has_no_scores():
    assert [len(scores.values) for scores in centralities(coauthors(), MEASURES).values()] == [0] * len(MEASURES)


def test_papers_are_counted():
    assert centralities(coauthors("ann bo", "ann"), ["papers"])["papers"].values.tolist() == [2, 1]


def leaders(network, measure, count):
    values = centralities(network, [measure])[measure].values
    return [network.nodes[place].removeprefix("author/") for place in np.argsort(-values, kind="stable")[:count]]


def test_one_huge_byline_does_not_fill_the_default_ranking():
    crowd = " ".join(["ann", *(f"crowd{number}" for number in range(68))])
    network = coauthors(crowd, "ann bo cy", "bo dee", "cy dee eli", "eli fay", "fay ann gus")
    assert set(leaders(network, "pagerank", 6)) == {"ann", "bo", "cy", "dee", "eli", "fay"}
    assert leaders(network, "degree", 2)[1].startswith("crowd")


@pytest.mark.parametrize("measure", ["eigenvector", "harmonic", "pagerank"])
def test_a_prolific_lone_pair_does_not_outrank_the_centre_of_the_main_component(measure):
    network = coauthors(*["yan zed"] * 4, *(f"hub a{number} b{number}" for number in range(6)))
    assert leaders(network, measure, 1) == ["hub"]


@pytest.fixture(scope="module")
def large():
    return conference(2500)


@pytest.fixture
def small_budgets(monkeypatch):
    for module in (betweenness, harmonic):
        monkeypatch.setattr(module, "BUDGET", searches.Budget(exact=1e5, sampled=0, fewest_sources=400))


@pytest.fixture
def sampling(small_budgets, monkeypatch):
    monkeypatch.setattr(centrality, "ALWAYS_EXACT_NODES", 0)


def test_a_network_of_conference_size_is_exact_whatever_it_costs(large, small_budgets):
    assert [scores.sampled for scores in centralities(large, SEARCHED).values()] == [None, None]


@pytest.mark.parametrize(("measure", "tolerance"), [("betweenness", 0.25), ("harmonic", 1e-12)])
def test_a_sample_is_declared_and_scores_the_leaders_well(large, sampling, measure, tolerance):
    estimate, truth = (centralities(large, [measure], exact=exact)[measure] for exact in (False, True))
    assert truth.sampled is None
    assert 300 < estimate.sampled <= 400
    top = np.argsort(-truth.values)[:10]
    assert not np.allclose(estimate.values, truth.values)
    assert_allclose(estimate.values[top], truth.values[top], rtol=tolerance)
    assert estimate.values.sum() == pytest.approx(truth.values.sum(), rel=0.02)


def test_small_components_stay_exact_beside_a_sampled_one(large, sampling):
    outside = np.ones(len(large.nodes), dtype=bool)
    outside[list(max(nx.connected_components(graph_of(large)), key=len))] = False
    estimates, truths = centralities(large, SEARCHED), centralities(large, SEARCHED, exact=True)
    for measure in SEARCHED:
        assert truths[measure].values[outside].any()
        assert np.array_equal(estimates[measure].values[outside], truths[measure].values[outside])


@pytest.mark.parametrize("exact", [False, True])
def test_the_number_of_jobs_changes_no_bit(large, sampling, exact):
    one, three = (centralities(large, MEASURES, jobs=jobs, exact=exact) for jobs in (1, 3))
    for measure in MEASURES:
        assert one[measure].values.tobytes() == three[measure].values.tobytes()


def test_progress_counts_up_to_its_total(large):
    reports = []
    centralities(large, ["betweenness"], jobs=2, progress=lambda *report: reports.append(report))
    assert len(reports) > 1
    assert reports == [("Measuring betweenness", done + 1, len(reports)) for done in range(len(reports))]


def test_an_interrupt_drops_the_waiting_searches_and_leaves_no_thread():
    started, interrupted = [], threading.Event()

    def search(checkpoint):
        started.append(True)
        if len(started) > 1:
            interrupted.wait(10)
            threading.Event().wait(0.01)
        return np.zeros(1)

    def interrupt(*_):
        interrupted.set()
        raise KeyboardInterrupt

    threads = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        searches.add_up("", [(np.array([0]), search)] * 1000, 1, searches.Effort(progress=interrupt))
    assert len(started) < 1000
    assert set(threading.enumerate()) <= threads


@pytest.mark.parametrize("measure", SEARCHED)
def test_an_interrupt_stops_the_search_under_way(measure, monkeypatch):
    length, searched, slowed = 3 * searches.BATCH, [], threading.Event()

    def frontiers(piece, sources):
        searched.append(0)
        for frontier in searches.frontiers(piece, sources):
            if len(searched) > 1:
                slowed.set()
                time.sleep(0.05)
            searched[-1] += 1
            yield frontier

    def interrupt(*_):
        assert slowed.wait(60)
        raise KeyboardInterrupt

    monkeypatch.setattr(f"kg.networks.{measure}.frontiers", frontiers)
    with pytest.raises(KeyboardInterrupt):
        centralities(network_of(nx.cycle_graph(length)), [measure], progress=interrupt)
    whole, stopped = searched
    assert stopped < whole
