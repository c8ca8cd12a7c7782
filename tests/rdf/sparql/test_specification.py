"""Queries that SPARQL 1.1 allows are answered as it says."""

import gzip
import json
import os
import shutil

import pytest

from kg.rdf.namespaces import VOCABULARIES
from kg.rdf.sparql.parsing import syntax_fault
from kg.rdf.sparql.syntax import has_keyword, query_form, tokens


def test_every_positive_syntax_test_of_the_w3c_parses(real_data):
    """They are only parsed, on an empty store, with SERVICE made a word that calls nothing."""
    with gzip.open(real_data / "sparql" / "w3c-syntax.jsonl.gz", "rt", encoding="utf-8") as lines:
        valid = [case for case in map(json.loads, lines) if case["valid"]]
    assert len(valid) == 215
    faults = {}
    for case in valid:
        query = case["query"]
        assert query_form(query)
        if has_keyword(query, "SERVICE"):  # GRAPH has the same grammar, but for SILENT
            query = " ".join({"SERVICE": "GRAPH", "SILENT": ""}.get(word[0].upper(), word[0]) for word in tokens(query))
        if fault := syntax_fault(query, VOCABULARIES, allow_service=False):
            faults[case["file"]] = str(fault)
    assert faults == {}


def test_a_relative_iri_is_resolved_against_the_graphs_base(graph):
    author = graph.show("Mira Tarn").iri.partition("/id/")[2]
    assert graph.query(f"SELECT ?name {{ <{author}> rdfs:label ?name }}")[0].name == "Mira Tarn"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("SELECT ?y (COUNT(*) AS ?n) { ?p kg:year ?y } GROUP BY (?y)", [2024, 1]),
        ("SELECT (COUNT(*) AS ?n) { ?p kg:year ?y } GROUP BY (?y) HAVING (?y) ORDER BY (?y)", [1]),
        ("SELECT ?z { ?p kg:year ?y } GROUP BY (?y AS ?z)", [2024]),
        (
            "CONSTRUCT { <urn:a> kg:year ?y } { ?p kg:year ?y } ORDER BY ?y ?p",
            ["urn:a", VOCABULARIES["kg"] + "year", 2024],
        ),
    ],
)
def test_a_parameter_may_be_a_key_of_a_group_or_an_order(graph, query, expected):
    assert [list(row.values()) for row in graph.query(query, {"y": 2024})] == [expected]


def test_csv_keeps_a_numbers_lexical_form_and_guards_text_that_looks_like_one(graph):
    query = 'SELECT * { VALUES ?v { -0.00001 -1234567890.123456789 "-INF"^^xsd:double "-1" "-1+A1"^^xsd:integer } }'
    answer = b"".join(graph.stream_query(query, format="csv")).decode().split()
    assert answer[1:] == ["-0.00001", "-1234567890.123456789", "-INF", "'-1", "'-1+A1"]


def test_a_folder_with_an_accent_works_where_file_names_are_said_to_be_ascii(graph, run_kg, tmp_path):
    folder = tmp_path / "é"
    shutil.copytree(graph.path, folder / "papers.kg")
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for command in (["build"], ["query", "SELECT * { [] rdfs:label ?name }"], ["rank"], ["check"]):
        done = run_kg(*command, cwd=folder, env=plain)
        assert ("Zélia Quorín" in done.stdout) == (command[0] in ("query", "rank"))
