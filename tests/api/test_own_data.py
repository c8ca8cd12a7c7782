"""Kept columns, DataFrames, the user's triples, reading an export back, and list parameters."""

import csv
import json
import os

import networkx as nx
import pytest
import rdflib
from typer.testing import CliRunner

import kg
from kg.cli import app
from tests.export.awkward import AWKWARD
from tests.papers import write_papers

TABLE = """title,authors,year,doi,Read status,score,code
Ferns on cliffs,Mira Tarn; Oda Velk,2020,10.5555/1,read,10,007
Mosses in caves,Mira Tarn,2021,10.5555/2,To read,4,008
Lichens at sea,Ilvis Moss,,10.5555/3,,,009
"""
NOTED = "SELECT ?label ?note { ?node my:note ?note ; rdfs:label ?label } ORDER BY ?note"


def build(folder):
    (folder / "papers.csv").write_text(TABLE)
    return kg.build(folder / "papers.csv", folder / "g.kg", keep=["Read status", "score", "code"])


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return build(tmp_path_factory.mktemp("own"))


def test_a_kept_column_is_a_typed_property(graph, ask):
    rows = graph.query(
        "SELECT ?status ?code { ?p my:score ?score ; my:Read_status ?status ; my:code ?code FILTER(?score > 5) }"
    )
    assert rows == [{"status": "read", "code": "007"}]
    assert graph.show("Mosses in caves").columns == {"Read_status": "To read", "code": "008", "score": 4}
    assert "To read" in ask("show", "Mosses in caves")
    assert not any("Read status" in str(notice) for notice in graph.summary.notices)


@pytest.mark.parametrize(
    ("where", "titles"),
    [
        (["read status=READ"], "Ferns"),
        (["Read_status=read", "Read_status=to read"], "Ferns Mosses"),
        (["score>=4", "score<10"], "Mosses"),
        (["Read_status!=read"], "Lichens Mosses"),
        (["score="], "Lichens"),
        ({"score": [4.0, 10]}, "Ferns Mosses"),
    ],
)
def test_where_chooses_papers(graph, where, titles):
    assert " ".join(sorted(row.name.split()[0] for row in graph.rank("papers", where=where))) == titles


def test_a_wrong_column_is_an_error(graph, tmp_path):
    assert "--keep" in str(CliRunner().invoke(app, ["rank", "--where", "mood=1", "-g", str(graph.path)]).exception)
    with pytest.raises(kg.KgError, match="holds numbers"):
        graph.rank(where="score>high")
    with pytest.raises(kg.KgError, match="No file has a column or key called mood"):
        kg.build(graph.path.with_name("papers.csv"), tmp_path / "g.kg", keep="mood")


def test_exports_have_the_kept_columns(graph, tmp_path):
    graph.export(tmp_path / "all.graphml", network="all")
    assert {node.get("my_score") for node in nx.read_graphml(tmp_path / "all.graphml").nodes.values()} == {4, 10, None}
    graph.export(tmp_path / "papers.csv", format="papers-csv", where="score=4")
    with (tmp_path / "papers.csv").open(encoding="utf-8-sig") as file:
        assert [row["Read_status"] for row in csv.DictReader(file)] == ["To read"]


def test_an_edited_file_keeps_its_columns_and_its_iris(tmp_path):
    graph = build(tmp_path)
    before = graph.show("Mosses in caves").iri
    (tmp_path / "papers.csv").write_text(TABLE.replace("To read", "read"))
    graph.add(tmp_path / "papers.csv")
    assert before in [row.iri for row in graph.rank("papers", where="Read_status=read")]


def test_a_dataframe_gives_the_graph_of_its_file(graph, library, tmp_path):
    frame = library("pandas").read_csv(graph.path.with_name("papers.csv"), dtype={"code": str}).set_index("title")
    other = kg.build(frame, tmp_path / "g.kg", keep=["Read status", "score", "code"], name="mine")
    for title in frame.index:
        assert other.show(title) | {"source": []} == graph.show(title) | {"source": []}
    assert other.add({"title": "Algae", "authors": ["Mira Tarn"]}, name="mine").papers == 1


def test_rows_become_flat_frames(graph, library):
    library("pandas")
    frame = graph.search("ferns OR lichens").to_pandas().sort_values("name")
    assert (list(frame["authors"]), str(frame["year"].dtype)) == (["Mira Tarn; Oda Velk", "Ilvis Moss"], "Int64")
    assert list(graph.query("SELECT ?a ?b { ?a my:none ?b }").to_pandas().columns) == ["a", "b"]


@pytest.mark.parametrize(
    ("query", "params", "count"),
    [
        ("SELECT ?p { ?p kg:year ?year }", {"year": [2020, 2021, 2021]}, 2),
        ("SELECT ?p { ?p kg:year ?year }", {"year": []}, 0),
        ("SELECT ?p { ?p kg:year ?y FILTER(?y NOT IN (?years)) }", {"years": (2020, 1999)}, 1),
        ("SELECT ?p { { SELECT ?p { ?p dcterms:creator ?author } } }", {"author": ["Oda Velk", "Ilvis Moss"]}, 2),
        ("SELECT ?p { ?p a kg:Paper FILTER NOT EXISTS { ?p kg:doi ?doi } }", {"doi": ["10.5555/1", '" }']}, 2),
        ("SELECT ?n (COUNT(*) AS ?c) { ?p a kg:Paper } GROUP BY ?n", {"n": [1, 2]}, 2),
        ("CONSTRUCT { ?p my:y ?year } { ?p kg:year ?year }", {"year": [2020]}, 1),
        ("CONSTRUCT WHERE { ?p kg:year ?year }", {"year": [2020]}, None),
    ],
)
def test_a_parameter_may_be_a_list(graph, query, params, count):
    if count is None:
        with pytest.raises(kg.QueryError):
            graph.query(query, params)
    else:
        assert len(graph.query(query, params)) == count


def test_a_list_is_refused_where_it_would_count_a_paper_twice(graph, ask):
    with pytest.raises(kg.QueryError, match="count twice"):
        graph.query("coauthors", {"author": ["Mira Tarn", "Oda Velk"]})
    assert ask("query", "SELECT ?y { ?p kg:year ?y }", "-p", "y=2020", "-p", "y=2021", "-f", "csv").count("202") == 2


def test_triples_follow_their_nodes_through_merges_removals_and_a_new_base(tmp_path):
    graph = build(tmp_path)
    paper, person = graph.show("Lichens at sea").iri, graph.show("Ilvis Moss").iri
    (tmp_path / "notes.ttl").write_text(
        f'<{paper}> my:note "a" . <{person}> my:note "b"@en ; my:met [ my:at "FERN" ] .'
    )
    graph.add(tmp_path / "notes.ttl")
    twin = {
        "title": "Lichens at sea",
        "authors": [{"name": "Ilvis K. Moss", "orcid": "0000-0002-1825-0097"}],
        "year": 2019,
    }
    graph.add(write_papers(tmp_path / "more.jsonl", [twin]))
    assert (graph.show("Lichens at sea").iri, graph.show("Ilvis K. Moss").iri) != (paper, person)
    expected = [{"label": "Lichens at sea", "note": "a"}, {"label": "Ilvis K. Moss", "note": "b"}]
    assert graph.query(NOTED) == expected
    graph.remove("papers.csv")
    graph.add(base="https://example.org/")
    assert graph.query(NOTED) == expected
    graph.export(tmp_path / "g.jsonld")
    assert rdflib.Literal("b", lang="en") in set(rdflib.Graph().parse(tmp_path / "g.jsonld").objects())
    assert "your triples name 2 nodes that the graph lacks" in graph.remove("more.jsonl").warnings[0]


def test_bad_turtle_names_its_line_and_an_import_is_not_fetched(tmp_path, services):
    (tmp_path / "a.ttl").write_text('my:a my:b "c" .\nmy:a my:b .\n')
    with pytest.raises(kg.InputError, match=r"a\.ttl:2: not valid Turtle"):
        kg.build(tmp_path / "a.ttl", tmp_path / "g.kg")
    (tmp_path / "a.ttl").write_text(f"<> owl:imports <{os.environ['KG_OPENALEX_URL']}/works> .")
    assert kg.build(tmp_path / "a.ttl", tmp_path / "g.kg").query("ASK { ?s owl:imports ?o }")
    assert services.requests == []


@pytest.mark.parametrize("options", [{}, {"base": "https://example.org/", "with_void": True, "with_ontology": True}])
def test_an_export_reads_back_as_the_same_papers(tmp_path, options):
    first = build(tmp_path)
    (tmp_path / "notes.ttl").write_text(f'<{first.show("Ferns on cliffs").iri}> my:note "a"@en .')
    first.add([tmp_path / "notes.ttl", write_papers(tmp_path / "awkward.jsonl", AWKWARD)])
    first.export(tmp_path / "export.ttl", **options)
    second = kg.build(tmp_path / "export.ttl", tmp_path / "again.kg")
    facts = """SELECT ?label ?p ?o { ?s a kg:Paper ; rdfs:label ?label ; ?p ?value
        OPTIONAL { ?value rdfs:label ?name }
        BIND(COALESCE(?name, ?value) AS ?o) FILTER(?p NOT IN (kg:pagerank, dcterms:identifier) && isLiteral(?o)) }"""
    one, other = ({json.dumps(row) for row in each.query(facts)} for each in (first, second))
    assert one == other
    assert (second.summary.counts, second.summary.warnings) == (first.summary.counts, [])
    assert len(second._reader.folder.manifest().sources) == 1
    assert second._reader.folder.manifest().sources[0].records == first.summary.papers + 1
