from dataclasses import replace

import numpy as np
from scipy.spatial.distance import pdist

from kg.networks.graphs import project
from kg.networks.layout import declared_layout
from kg.schema import CITES, Direct, network_named
from tests.catalogs import paper, selection_of

DATED_PAPERS = replace(network_named("all"), projection=Direct((CITES,)), kinds=("paper",), layout="years")


def laid_out(papers, network=DATED_PAPERS):
    selection = selection_of(papers)
    graph = project(selection, network)
    positions, axis = declared_layout(selection, graph, np.zeros(len(graph.nodes), dtype=int))
    return {node.partition("/")[2]: tuple(xy) for node, xy in zip(graph.nodes, positions, strict=True)}, axis


def year_at(axis, x):
    return next(band.year for band in axis if band.left < x < band.right)


def test_each_node_stands_in_its_years_band_and_clear_of_the_others():
    years = {f"p{n}": 2018 + n * n % 7 for n in range(200)}
    at, axis = laid_out([paper(name, year=year, cites=["p0"]) for name, year in years.items()] + [paper("undated")])
    assert [band.year for band in axis] == [0, *sorted(set(years.values()))]
    assert {name: year_at(axis, x) for name, (x, _) in at.items()} == years | {"undated": 0}
    assert pdist(list(at.values())).min() > 40


def test_within_a_year_the_cited_paper_comes_first():
    at, _ = laid_out([paper("a", year=2020, cites=["b"]), paper("b", year=2020)])
    assert at["b"][0] < at["a"][0]


def test_a_method_stands_at_its_proposal_or_else_at_its_first_paper():
    papers = [paper("a", year=2019, methods=["X", "Y"]), paper("b", year=2020, proposes=["X"], methods=["Y"])]
    at, axis = laid_out(papers, replace(network_named("methods"), layout="years"))
    assert {name: year_at(axis, x) for name, (x, _) in at.items()} == {"X": 2020, "Y": 2019}


def test_without_any_year_there_is_no_axis():
    at, axis = laid_out([paper("a", cites=["b"]), paper("b")])
    assert (len(at), axis) == (2, [])
