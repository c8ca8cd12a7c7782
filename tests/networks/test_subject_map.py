import random

import numpy as np
import pytest
from scipy.spatial import KDTree

from kg import KgError
from kg.explorer.districts import districts
from kg.explorer.maps import draw
from kg.explorer.page import render
from kg.explorer.parts import whole_part
from kg.explorer.request import requested_view
from kg.model import Edge
from kg.networks import alike
from kg.networks.layout import NODE_ROOM, neighbours
from kg.networks.scoring import Networks
from kg.networks.themes import themes
from tests.catalogs import paper, selection_of

FIELDS = ("moss", "glacier", "cipher")


def field_paper(number):
    """Each field has two topics, and words of its own for both."""
    chance, field, topic = random.Random(number), FIELDS[number % 3], f"{FIELDS[number % 3]}{number % 2}"
    text = " ".join(f"{stem}x{chance.randrange(20)}" for stem in [field] * 20 + [topic] * 8)
    return paper(f"{number:03}", methods=[field, topic], abstract=text, text=text)


@pytest.fixture(scope="module")
def selection():
    return selection_of([field_paper(number) for number in range(240)])


def test_papers_of_a_field_stand_together_apart_and_always_in_the_same_place(selection):
    first, second = (draw(networks, whole_part(networks, "papers")) for networks in map(Networks, [selection] * 2))
    assert np.array_equal(first.positions, second.positions)
    distances, nearest = KDTree(first.positions).query(first.positions, 6)
    assert (nearest % 3 == nearest[:, :1] % 3).mean() > 0.98
    assert distances[:, 1].min() > NODE_ROOM
    for group, theme in first.themes.items():
        assert FIELDS[np.flatnonzero(first.groups == group)[0] % 3] in theme.name.lower()


def test_the_parts_of_a_region_are_named_for_their_own_papers(selection):
    graph, fields = Networks(selection).graph("papers"), np.arange(240) % 3
    regions = themes(selection, graph, fields, np.ones(240))
    found = districts(selection, graph, fields, np.zeros((240, 2)), regions)
    assert {(each.name, each.group) for each in found[3:]} == {(f"{FIELDS[n % 3]}{n % 2}", n % 3) for n in range(6)}


def test_the_grid_repels_as_all_pairs_do(monkeypatch):
    points = np.random.default_rng(0).normal(0, 4, (600, 2)) @ [1, 1j]
    by_grid = neighbours._repulsion(points)
    monkeypatch.setattr(neighbours, "_MOST_EXACT", 600)
    exact = neighbours._repulsion(points)
    assert np.linalg.norm(by_grid - exact) < 0.15 * np.linalg.norm(exact)


def test_nothing_else_makes_the_map():
    few = selection_of([field_paper(number) for number in range(6)])
    render(few, "methods")
    Networks(few).store_all()
    assert not list(few.catalog.generation.path.glob("word-vectors*"))
    render(few, "papers")
    assert list(few.catalog.generation.path.glob("word-vectors*"))


def test_around_a_paper_are_those_with_its_words_or_its_references(monkeypatch):
    monkeypatch.setattr(alike, "MAX_PAPERS", 5)
    papers = [field_paper(number) for number in range(9)]
    for each in papers[:2]:
        each.edges.append(Edge("references", each.node.id, "reference/classic", each.node.id))
    few = selection_of(papers)
    with pytest.raises(KgError, match="up to 5 papers"):
        render(few, "papers")
    page = requested_view(few, "papers", ["Paper 000"], 1, [], None, None)
    assert Networks(few).graph("papers").nodes == ("paper/000", "paper/001", "paper/003", "paper/006")
    assert "shared references" in " ".join(page.notes)
