"""Measures, networks and the reading list, on a field small enough to work out by hand."""

import json
import random
from collections import Counter
from itertools import combinations

import networkx as nx
import pytest

from kg.errors import KgError
from kg.model import Edge
from kg.networks import pairs
from kg.networks.graphs import project
from kg.networks.main_path import main_path
from kg.questions.reading import reading_list
from kg.schema import network_named
from kg.selection.networks import adjusted
from tests.catalogs import paper, selection_of


def short(name):
    return name.removeprefix("The ").split()[0]


def scores(table):
    return {short(row.name): row.score for row in table}


def weights(graph):
    names = {node: short(label) for node, label in graph.nodes(data="label")}
    return {" ".join(sorted((names[a], names[b]))): weight for a, b, weight in graph.edges(data="weight")}


@pytest.mark.parametrize(
    ("what", "by", "options", "expected"),
    [
        ("papers", "citations", {}, {"amber": 30, "birch": 10, "dogwood": 9, "cedar": 2, "elm": 1}),
        ("papers", "local-citations", {"year": 2010}, {"amber": 3, "birch": 2}),
        ("papers", "citations-per-year", {"as_of": 2019, "year": 2010}, {"amber": 3, "birch": 1}),
        ("papers", "normalized-citations", {"year": 2020}, {"dogwood": 1.8, "elm": 0.2}),
        ("authors", "citations", {}, {"Mira": 42, "Oda": 31, "Ilvis": 11}),
        ("authors", "h-index", {}, {"Mira": 2, "Ilvis": 2, "Oda": 1}),
        ("references", None, {}, {"amber": 3, "Moss": 3, "Quorin": 3, "birch": 2, "cedar": 1, "Lone": 1}),
        ("references", None, {"missing": True, "year": 2010}, {"Moss": 2, "Quorin": 2, "Lone": 1}),
    ],
)
def test_measures(cited_graph, what, by, options, expected):
    table = cited_graph.rank(what, by, **options)
    assert scores(table) == pytest.approx(expected)
    assert [row.score for row in table] == sorted(scores(table).values(), reverse=True)


def test_an_area_counts_its_topics_papers(cited_graph):
    assert cited_graph.rank("categories", "citations")[0].score == 40


def test_each_answer_says_what_it_counts(cited_graph):
    assert "5 of 6 papers have one" in cited_graph.rank("authors", "h-index").notes[0]
    assert "5 of the graph's 6 papers" in cited_graph.rank("papers", "local-citations").notes[0]
    assert "--by citations" in cited_graph.rank("papers").notes[0]


def test_without_counts_the_local_ones_stand_in_and_without_either_nothing_is_ranked(build_from, tmp_path):
    graph = build_from(tmp_path, [{"title": "The first study", "doi": "10.5555/a"}])
    assert graph.rank("papers", "citations") == []
    assert "No paper of this graph has a citation count" in graph.rank("papers", "citations").notes[0]
    build_from(tmp_path, [{"title": "The second study", "references": ["10.5555/a"]}], "more")
    assert scores(table := graph.rank("papers", "citations")) == {"first": 1, "second": 0}
    assert table.notes[0].startswith("No source gives a citation count")


def test_the_rdf_has_the_counts_and_the_printed_reference(cited_graph):
    (row,) = cited_graph.query(
        """SELECT * { ?paper kg:doi "10.5555/birch" ; kg:citationCount ?count ; kg:localCitationCount ?local ;
            dcterms:creator/kg:hIndex ?h ; kg:references ?work ;
            kg:citation [ kg:citedWork ?work ; kg:printedReference ?text ] .
            ?work a kg:CitedWork ; kg:citedYear 1980 }"""
    )
    assert (row["count"], row.local, row.h, row.text) == (10, 2, 2, "Lone A, 1980, SPORE RES, V1, P7")
    assert cited_graph.check()["conforms"]


def test_citations_are_directed_and_pagerank_follows_them(cited_graph):
    graph = cited_graph.to_networkx("citations")
    assert graph.is_directed()
    assert graph.has_edge(*(cited_graph.show(f"10.5555/{name}").iri for name in ("birch", "amber")))
    found = {row.iri: row.score for row in cited_graph.rank("papers", "citation-pagerank")}
    assert found == pytest.approx(nx.pagerank(graph, tol=1e-13, max_iter=1000))


def test_counting_thresholds_and_association_strength(cited_graph):
    def network(name, **options):
        return weights(cited_graph.to_networkx(name, **options))

    assert network("cocitation") == {"Moss Quorin": 2, "Moss amber": 2, "Quorin amber": 2}
    assert network("cocitation", counting="fractional")["Moss Quorin"] == pytest.approx(1 + 1 / 3)
    assert network("cocitation", normalize="association")["Moss Quorin"] == pytest.approx(12 * 2 / (4 * 4))
    assert network("cocitation", min_shared=1, min_citations=3).keys() == network("cocitation").keys()
    assert network("coupling", min_shared=2) == {"amber birch": 2, "birch cedar": 2, "birch dogwood": 2}
    assert network("coupling", counting="fractional", min_citations=10) == {"amber birch": 1}


def test_exports_name_the_communities(cited_graph, tmp_path):
    graph = nx.read_gexf(cited_graph.export(tmp_path / "net.gexf", network="coupling"))
    named = {(data["community"], data["community_name"]) for _, data in graph.nodes(data=True)}
    assert named == {(row.community, row.name) for row in cited_graph.communities("coupling")}
    clusters = json.loads(cited_graph.export(tmp_path / "net.json", network="coupling").read_bytes())["network"][
        "clusters"
    ]
    assert {(each["cluster"], each["label"]) for each in clusters} == named


def test_with_adds_a_kind_to_the_whole_graph(cited_graph):
    def kinds(**options):
        return Counter(kind for _, kind in cited_graph.to_networkx("all", **options).nodes(data="kind"))

    assert kinds(with_kinds=["references", "venue"]) - kinds() == {"reference": 3, "venue": 1}
    assert "Quorin" in cited_graph.view(with_kinds="reference").html


@pytest.mark.parametrize(
    "call",
    [
        lambda graph: graph.to_networkx("citations", counting="fractional"),
        lambda graph: graph.to_networkx("coupling", with_kinds="keyword"),
        lambda graph: graph.to_networkx("coupling", min_papers=2),
        lambda graph: graph.view(min_shared=2),
        lambda graph: graph.rank("authors", missing=True),
        lambda graph: graph.rank("authors", "citations", min_shared=2),
        lambda graph: graph.rank("authors", network="coupling"),
        lambda graph: graph.rank("references", "h-index"),
    ],
)
def test_an_option_that_would_be_ignored_is_refused(cited_graph, call):
    with pytest.raises(KgError):
        call(cited_graph)


def citing(lists):
    papers = [paper(f"{n:04}") for n in range(len(lists))]
    for each, works in zip(papers, lists, strict=True):
        each.edges += [Edge("references", each.node.id, f"reference/{work:04}", each.node.id) for work in works]
    return selection_of(papers)


def test_cocitation_in_blocks_is_that_of_counting_every_pair(monkeypatch):
    monkeypatch.setattr(pairs, "_PAIRS_AT_ONCE", 50)
    shuffle = random.Random(1)
    lists = [sorted(shuffle.sample(range(60), shuffle.randint(0, 12))) for _ in range(40)]
    counts = Counter(pair for works in lists for pair in combinations(works, 2))
    graph = project(citing(lists), network_named("cocitation"))
    found = {(int(edge.source[-4:]), int(edge.target[-4:])): edge.weight for edge in graph.edges()}
    assert found == {pair: count for pair, count in counts.items() if count > 1}


def test_huge_groups_add_to_links_but_make_none():
    reviews = project(citing([range(3000), range(3000), [1, 2]]), network_named("cocitation"))
    assert [edge.weight for edge in reviews.edges()] == [3]
    assert "2 papers with over 500" in reviews.notes[0]
    classic = project(citing([[0, 1], [0, 1], *[[0]] * 1000]), adjusted("coupling", {"counting": "fractional"}))
    assert [edge.weight for edge in classic.edges()] == pytest.approx([1 + 1 / 1001])


def test_the_main_path(cited_graph):
    assert [short(row.name) for row in cited_graph.main_path()] == ["amber", "birch", "cedar", "dogwood"]
    steps = dict(cited_graph.to_networkx("citations").nodes(data="main_path"))
    assert [steps[row.iri] for row in cited_graph.main_path()] == [1, 2, 3, 4]


def test_the_main_path_survives_papers_that_cite_each_other():
    selection = selection_of(
        [paper("a", cites="b", year=2000), paper("b", cites="a", year=2001), paper("c", cites="b")]
    )
    assert main_path(selection, project(selection, network_named("citations"))) == [0, 1, 2]


def test_the_reading_list_has_each_work_once_with_its_reason(cited_graph):
    assert [(row.section, short(row.name), row.reason) for row in cited_graph.reading_list(top=1)] == [
        ("foundations", "amber", "cited by 3 of these 6 papers, and 30 times in all"),
        ("most cited", "birch", "cited 10 times"),
        ("rising", "dogwood", "cited 9 times, 1.8 times the graph's mean for 2020"),
        ("surveys", "elm", "its source calls it a review; cited 1 time"),
    ]


def test_without_citations_the_reading_list_uses_lineage_and_says_so():
    papers = [paper("a", proposes=["Zor"], year=2020), *(paper(name, methods=["Zor"], year=2021) for name in "bc")]
    rows = reading_list(selection_of(papers), 5)
    assert [(row.name, row.reason) for row in rows] == [
        ("Paper a", "introduces Zor, which 2 others of these papers name")
    ]
    assert "method lineage" in rows.notes[0]


def test_a_retracted_paper_is_marked_wherever_it_is_listed(cited_graph):
    listings = [
        cited_graph.rank("papers", "citations"),
        cited_graph.rank("references"),
        cited_graph.search("cedar"),
        cited_graph.reading_list(top=0),
        cited_graph.show("Mira Tarn").papers,
        cited_graph.show("10.5555/amber").cited_by,
    ]
    for rows in listings:
        assert [row.name for row in rows if "cedar" in row.name] == ["The cedar study of ferns (retracted)"]


def test_cited_works_stay_out_of_search_and_other_cards(cited_graph):
    assert not cited_graph.search("Quorin")
    assert "references" not in cited_graph.show("Mira Tarn")
    assert cited_graph.show("10.5555/moss").totals["papers"] == 3
