"""The four query forms, as Python values and in the W3C's formats, which rdflib reads back."""

import csv
import io
import json

import pytest
import rdflib
from rdflib.query import Result

import kg
from kg.rdf.sparql.result import Iri

PAPERS = "SELECT ?title ?year { ?paper rdfs:label ?title ; kg:year ?year } ORDER BY ?year"
ROWS = [("Customer service", 2023), ("Paper boats", 2024)]
YEARS = "CONSTRUCT WHERE { ?paper kg:year ?year }"


def streamed(graph, query, result_format):
    return b"".join(graph.stream_query(query, format=result_format))


def test_select_gives_python_values(graph):
    (row,) = graph.query('SELECT ?i ?n ?d ?b ?s ?u { VALUES (?i ?n ?d ?b ?s) { (<urn:x> 1 2.5 true "周"@zh) } }')
    assert row == {"i": "urn:x", "n": 1, "d": 2.5, "b": True, "s": "周", "u": None}
    assert [type(value) for value in row.values()] == [Iri, int, float, bool, str, type(None)]


def test_ask_is_true_or_false(graph):
    assert graph.query("ASK { ?paper kg:year 2023 }")
    assert not graph.query("ask{?paper kg:year 1999}")


def test_construct_and_describe_give_triples(graph):
    assert sorted(row.object for row in graph.query(YEARS)) == [2023, 2024]
    assert len(graph.query(YEARS.replace(" WHERE", "WHERE"))) == 2
    described = graph.query('DESCRIBE ?author { ?author rdfs:label "Zélia Quorín" }')
    assert "Zélia Quorín" in [row.object for row in described]
    assert len({row.subject for row in described}) == 1


def test_a_query_may_declare_a_predeclared_prefix_anew(graph):
    assert graph.query("PREFIX kg: <urn:x:> SELECT (kg:a AS ?iri) {}")[0].iri == "urn:x:a"
    assert graph.query("PREFIX ask: <urn:x:> PREFIX add: <urn:y:> SELECT (add:a AS ?iri) {}")[0].iri == "urn:y:a"


@pytest.mark.parametrize("result_format", ["json", "xml", "csv", "tsv"])
def test_formats_of_rows(graph, result_format):
    content = streamed(graph, PAPERS, result_format)
    read = Result.parse(io.BytesIO(content), format=result_format)
    assert [(str(title), int(year)) for title, year in read] == ROWS
    assert graph.query(PAPERS).serialize(result_format) == content.decode()


@pytest.mark.parametrize(
    ("result_format", "parser"), [("turtle", "turtle"), ("ntriples", "nt"), ("json", "json-ld"), ("xml", "xml")]
)
@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
def test_formats_of_triples(graph, result_format, parser):
    for content in (streamed(graph, YEARS, result_format), graph.query(YEARS).serialize(result_format)):
        assert sorted(year.value for year in rdflib.Graph().parse(data=content, format=parser).objects()) == [
            2023,
            2024,
        ]


def test_a_format_of_the_other_kind_is_refused(graph):
    with pytest.raises(kg.QueryError, match="use one of json, xml, csv, tsv"):
        streamed(graph, PAPERS, "turtle")


def test_a_csv_cell_is_never_a_formula(graph):
    content = streamed(graph, r'SELECT ?a ?b ?c { VALUES (?a ?b ?c) { ("=SUM(A1)" -2 "x,\n\"y\"") } }', "csv")
    assert list(csv.reader(io.StringIO(content.decode())))[1] == ["'=SUM(A1)", "-2", 'x,\n"y"']


def test_a_control_character_does_not_break_xml(graph):
    content = streamed(graph, r'SELECT ("a\u000Bb\u0000<\uFFFF\r." AS ?text) {}', "xml")
    assert [str(row.text) for row in Result.parse(io.BytesIO(content), format="xml")] == ["a b < \r."]


def test_the_command_reads_text_a_file_or_standard_input(graph, run_kg, tmp_path):
    file = tmp_path / "papers.rq"
    file.write_text(PAPERS, encoding="utf-8-sig")
    table = run_kg("query", "-g", graph.path, file).stdout
    assert table.splitlines() == ["title             year", "Customer service  2023", "Paper boats       2024"]
    assert json.loads(run_kg("query", "-g", graph.path, "-", "-f", "json", input="ASK {}").stdout)["boolean"] is True
    assert "rdf:type" in run_kg("query", "-g", graph.path, "SELECT ?p { ?s ?p kg:Paper }").stdout
    assert "missing.rq" in run_kg("query", "-g", graph.path, "missing.rq", code=1).stderr
