import random

import networkx as nx
import pytest

from kg import NameLookupError
from kg.schema import MAX_LINKED_BYLINE
from tests.questions.field import graph_from, names


@pytest.fixture
def graph(make_graph):
    return graph_from(make_graph)


def test_of_the_shortest_chains_the_closest_is_given(graph):
    steps = graph.shortest_path("mira tarn", "Ilvis Drasek")
    assert [(step["from"], step.to, names(step.evidence)) for step in steps] == [
        ("Mira Tarn", "Oda Velk", ["Pruning adapter matrices", "Thrifty adapters for translation"]),
        ("Oda Velk", "Zélia Quorín", ["Memory of adapter matrices"]),
        ("Zélia Quorín", "Ilvis Drašek", ["Painting glaciers"]),
    ]
    assert graph.shortest_path("Ilvis Drašek", "Mira Tarn")[1].to == "Oda Velk"


def test_filters_choose_the_papers_that_link(graph):
    assert graph.shortest_path("Mira Tarn", "Zélia Quorín", year=2022)[0].to == "Anso Brill"


@pytest.mark.parametrize(
    ("other", "note"),
    [
        ("Juna Wick", "Juna Wick is linked to only 1 other person"),
        ("周 勋", "周 勋 has no coauthors"),
        ("Tarn, Mira", "Both names are Mira Tarn"),
    ],
)
def test_no_chain_is_explained(graph, other, note):
    steps = graph.shortest_path("Mira Tarn", other)
    assert steps == []
    assert note in steps.notes[0]


def test_an_unknown_name_gets_suggestions(graph):
    with pytest.raises(NameLookupError, match='Did you mean "Mira Tarn"'):
        graph.shortest_path("Mira Tarm", "Oda Velk")


def test_lengths_agree_with_networkx(make_graph):
    chance = random.Random(3)
    people = [f"{a}{b}la {b.upper()}o{a.lower()}sk" for a in "BCDFGHJKLMNPRSTV" for b in "bcdfghjklmnprstv"]
    papers = [{"title": f"Study {n}", "authors": chance.sample(people[:70], chance.randint(2, 3))} for n in range(45)]
    papers.append({"title": "Everyone", "authors": people[: MAX_LINKED_BYLINE + 1]})
    graph = make_graph(papers)
    network = graph.to_networkx("coauthors")
    linked = [node for node in network if network.degree(node)]
    lengths = set()
    for first, second in (chance.sample(linked, 2) for _ in range(40)):
        steps = graph.shortest_path(first, second)
        lengths.add(len(steps))
        assert len(steps) == nx.single_source_shortest_path_length(network, first).get(second, 0)
        assert all(network[step.from_iri][step.to_iri]["papers"] == step.papers for step in steps)
    assert max(lengths) >= 5
