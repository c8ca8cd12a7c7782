"""Every network export is read back, by NetworkX or the standard library, to the network that it was made from."""

import csv
import json
import os
import subprocess
import sys

import networkx as nx
import pytest

from kg.errors import KgError
from kg.export import vosviewer
from kg.export.network import ExportedNetwork
from kg.export.writing import write_network
from kg.model import Node
from kg.schema import NETWORK_NAMES, network_named
from tests.catalogs import paper, selection_of
from tests.export.awkward import FORMULA, MARKUP

XML_READERS = {"graphml": nx.read_graphml, "gexf": nx.read_gexf}
SUFFIXES = ("graphml", "gexf", "json", "csv", "neo4j.csv")


def rows(file):
    with file.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def edges_of(graph, *names):
    return {frozenset(ends): [data[name] for name in names] for *ends, data in graph.edges(data=True)}


def test_networkx_nodes_carry_the_scores_and_community(awkward_graph):
    graph = awkward_graph.to_networkx()
    assert dict(graph.nodes(data="pagerank")) == pytest.approx(nx.pagerank(graph, tol=1e-13, max_iter=1000))
    assert dict(graph.nodes(data="betweenness")) == pytest.approx(nx.betweenness_centrality(graph))
    assert dict(graph.nodes(data="degree")) == dict(graph.degree())
    stored = awkward_graph.query("SELECT * { ?iri a kg:Author ; kg:community ?community }")
    assert dict(graph.nodes(data="community")) == {row.iri: row.community for row in stored}


def test_namesakes_have_different_labels(awkward_graph):
    labels = [label for _, label in awkward_graph.to_networkx().nodes(data="label") if "Drašek" in label]
    assert len(set(labels)) == 2


@pytest.mark.parametrize("network", NETWORK_NAMES)
@pytest.mark.parametrize("suffix", XML_READERS)
def test_xml_reads_back_to_the_same_network(awkward_graph, tmp_path, suffix, network):
    expected = awkward_graph.to_networkx(network)
    graph = XML_READERS[suffix](awkward_graph.export(tmp_path / f"net.{suffix}", network=network))
    assert type(graph) is (nx.DiGraph if network_named(network).directed else nx.Graph)
    assert list(graph) == list(expected)
    for node, attributes in expected.nodes(data=True):
        assert {name: graph.nodes[node][name] for name in attributes} == attributes
    edges = edges_of(graph, "weight", "papers")
    assert edges
    assert edges == {ends: pytest.approx(data) for ends, data in edges_of(expected, "weight", "papers").items()}


def test_every_format_has_the_same_distinct_positions(awkward_graph, tmp_path):
    graphml, gexf, items, table = (awkward_graph.export(tmp_path / f"net.{suffix}") for suffix in SUFFIXES[:4])
    places = {node: (data["x"], data["y"]) for node, data in nx.read_graphml(graphml).nodes(data=True)}
    assert len(set(places.values())) == len(places)
    looks = dict(nx.read_gexf(gexf).nodes(data="viz"))
    assert places == {node: (look["position"]["x"], look["position"]["y"]) for node, look in looks.items()}
    assert places == {item["id"]: (item["x"], item["y"]) for item in json.loads(items.read_bytes())["network"]["items"]}
    assert places == {row["id"]: (float(row["x"]), float(row["y"])) for row in rows(table)}


@pytest.mark.parametrize("suffix", XML_READERS)
def test_control_characters_markup_and_lists_do_not_break_xml(tmp_path, suffix):
    author = Node("author/a", "Bell\x07\uffff\nRinger", aliases=(MARKUP, "B\x00R"))
    selection = selection_of([paper("a", "a")], [author], name="<\x1b>")
    with (tmp_path / "net").open("wb") as output:
        write_network(ExportedNetwork(selection, "coauthors", "urn:a&b:"), suffix, [output])
    node = XML_READERS[suffix](tmp_path / "net").nodes["urn:a&b:author/a"]
    assert node["label"].split() == ["Bell", "Ringer"]
    assert node["aliases"] == f"{MARKUP}; B R"


def test_csv_holds_the_network_and_no_formula(awkward_graph, tmp_path):
    expected = awkward_graph.to_networkx("all")
    nodes, edges = rows(awkward_graph.export(tmp_path / "net.csv", network="all")), rows(tmp_path / "net.edges.csv")
    assert {row["id"]: float(row["pagerank"]) for row in nodes} == dict(expected.nodes(data="pagerank"))
    found = {frozenset((row["source"], row["target"])): [row["relation"]] for row in edges}
    assert found == edges_of(expected, "relation")
    texts = {row[name] for row in nodes for name in ("label", "venue")}
    assert {f"'{FORMULA}", "'@home {label}", MARKUP} < texts


def test_csv_keeps_its_cells_where_a_semicolon_also_separates(awkward_graph, tmp_path):
    file = awkward_graph.export(tmp_path / "net.csv", network="methods")
    assert any(";" in row["aliases"] for row in rows(file))
    outside_quotes = file.read_text(encoding="utf-8").split('"')[::2]
    assert ";" not in "".join(outside_quotes)


def test_neo4j_relationships_point_as_the_triples_do(awkward_graph, tmp_path):
    nodes = rows(awkward_graph.export(tmp_path / "graph.neo4j.csv"))
    assert {row[":LABEL"] for row in nodes} == {"Paper", "Author", "Category", "Method"}
    assert {row["iri:ID"] for row in nodes} == set(awkward_graph.to_networkx("all"))
    assert {int(row["year:long"]) for row in nodes if row["year:long"]} == {2023, 2024, 2025}
    assert f"'{FORMULA}" in {row["label"] for row in nodes}
    links = awkward_graph.query(
        """SELECT ?start ?end (UCASE(REPLACE(STR(?link), ".*[/#]", "")) AS ?type) {
            VALUES ?link { dcterms:creator dcterms:subject kg:mentions kg:proposes cito:cites skos:broader }
            ?start ?link ?end FILTER (?link != kg:mentions || NOT EXISTS { ?start kg:proposes ?end })
            ?start a ?class VALUES ?class { kg:Paper kg:Category kg:Method }
        }"""
    )
    found = [
        (row[":START_ID"], row[":END_ID"], row[":TYPE"]) for row in rows(tmp_path / "graph.neo4j.relationships.csv")
    ]
    assert sorted(found) == sorted((row.start, row.end, row.type) for row in links)
    assert [kind for *_, kind in found].count("CITES") == 3


def test_vosviewer_items_follow_its_format_and_text_stays_text(awkward_graph, tmp_path):
    expected = awkward_graph.to_networkx("all")
    network = json.loads(awkward_graph.export(tmp_path / "net.json", network="all").read_bytes())["network"]
    items = network["items"]
    assert {item["id"]: item["cluster"] for item in items} == dict(expected.nodes(data="community"))
    assert {item["id"]: item["weights"]["PageRank"] for item in items} == dict(expected.nodes(data="pagerank"))
    links = {frozenset((link["source_id"], link["target_id"])): [link["strength"]] for link in network["links"]}
    assert links == edges_of(expected, "weight")
    descriptions = "".join(item["description"] for item in items)
    assert "&lt;img" in descriptions
    assert not any(risk in descriptions for risk in ("<img", "{"))
    assert [item["url"] for item in items if "url" in item] == ["https://example.org/?a=1&b=2"]


def test_vosviewer_gathers_communities_past_its_limit(awkward_graph, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(vosviewer, "MOST_CLUSTERS", 2)
    network = json.loads(awkward_graph.export(tmp_path / "net.json").read_bytes())["network"]
    assert {item["cluster"] for item in network["items"]} == {1, 2}
    assert network["clusters"][1:] == [{"cluster": 2, "label": "Smaller communities"}]
    assert "share the last one" in caplog.text


def test_vosviewer_needs_three_items(awkward_graph, tmp_path):
    with pytest.raises(KgError, match="needs 3 items or more, and the coauthors network has 2"):
        awkward_graph.export(tmp_path / "net.json", year=2024)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_filters_and_base_apply_to_every_format(awkward_graph, tmp_path, suffix):
    file = awkward_graph.export(tmp_path / f"net.{suffix}", category="Deep Learning", base="urn:mine:")
    text = file.read_text(encoding="utf-8")
    assert "urn:mine:author/orsolya-venn" in text
    assert "Aurelian" not in text
    assert "w3id" not in text


@pytest.mark.parametrize("suffix", XML_READERS)
def test_an_empty_network_is_a_valid_file_and_a_warning(awkward_graph, tmp_path, suffix, caplog):
    assert not XML_READERS[suffix](awkward_graph.export(tmp_path / f"net.{suffix}", year=1999))
    assert "No paper has year 1999" in caplog.text


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_format_says_which_scores_are_sampled(awkward_graph, sampled_graph, tmp_path, suffix, caplog):
    def export(graph):
        return graph.export(tmp_path / f"net.{suffix}", network="coauthors").read_text(encoding="utf-8")

    assert "sample" not in export(awkward_graph) + caplog.text
    assert ("Betweenness (sampled)" if suffix == "json" else "betweenness_sample_size") in export(sampled_graph)
    assert "betweenness scores are estimates, sampled from 4 source nodes" in caplog.text


def test_strict_graphml_has_ids_that_are_xml_name_tokens_and_the_same_network(awkward_graph, tmp_path):
    usual, strict = (
        nx.read_graphml(awkward_graph.export(tmp_path / name, network="all"))
        for name in ("a.graphml", "a.strict.graphml")
    )
    assert all(node.isalnum() for node in strict)
    renamed = nx.relabel_nodes(strict, {node: data.pop("iri") for node, data in strict.nodes(data=True)})
    assert nx.utils.graphs_equal(usual, renamed)


def test_pyvis_writes_its_page_whatever_the_locales_encoding(awkward_graph, tmp_path):
    script = "import kg, sys; kg.open(sys.argv[1]).to_pyvis().write_html('page.html')"
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run([sys.executable, "-c", script, awkward_graph.path], env=plain, cwd=tmp_path, check=True)
    assert "Mira Tarn" in (tmp_path / "page.html").read_text(encoding="utf-8")
