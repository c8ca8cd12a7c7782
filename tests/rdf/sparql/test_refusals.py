"""Syntax errors, updates and SERVICE."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import kg


@pytest.mark.parametrize(
    ("query", "line", "column", "cause"),
    [
        ("SELECT ?x {\n ?x a kg:Paper\n ?y a kg:Paper }", 3, 2, "unexpected ?y"),
        ("SELECT ?x {\r\n\t?x a foo:bar }", 2, 7, "the prefix foo: is not declared"),
        ("SELECT ?x {\r ?x a foo:bar }", 2, 7, "the prefix foo: is not declared"),
        ("# a } comment\nSELEC ?x {}", 2, 1, "unexpected SELEC"),
        ('SELECT ?x { ?x ?p "é周😀" . } }', 1, 29, "unexpected }"),
        ('SELECT * { ?s ?p """a\nb""" ?x }', 2, 6, "unexpected ?x"),
        ('SELECT ?x { ?x ?p "abc }', 1, 19, "no closing quote"),
        ("SELECT ?x { ?x ?p ?o ", 1, 21, "ends too early"),
        ("SELECT ?x { ?x rdfs:label “Mira” }", 1, 27, "left double quotation mark"),
        ("SELECT\u00a0?x {}", 1, 7, "no-break space"),
        ("PREFIX a: <urn:a>\nSELECT ?x (COUNT(?y) AS ?n) { ?x ?p ?y }", 2, 1, "neither in GROUP BY"),
        ("SELECT * { ?s ?p ?o } GROUP BY ?s", 1, 34, "SELECT * is not authorized with GROUP BY"),
        ('SELECT ?service { ?service ?p "service" ! }', 1, 41, "unexpected !"),
    ],
)
def test_a_syntax_error_points_at_its_place(graph, query, line, column, cause):
    with pytest.raises(kg.QueryError) as raised:
        graph.query(query)
    heading, _, caret = str(raised.value).split("\n")
    assert heading.startswith(f"Syntax error at line {line}, column {column}: ")
    assert cause in heading
    assert caret == "  " + " " * (column - 1) + "^"


@pytest.mark.parametrize("query", ["", " \n", "# nothing"])
def test_an_empty_query(graph, query):
    with pytest.raises(kg.QueryError, match="empty"):
        graph.query(query)


def test_a_failure_leaves_nothing_in_the_next_answer(graph):
    failing = "SELECT * { { ?s ?p ?o } UNION { SERVICE ?unbound { ?s ?p ?o } } UNION { ?s ?p ?o } }"
    with pytest.raises(kg.QueryError, match="failed"):
        graph.query(failing, allow_service=True)
    assert graph.query("SELECT (1 AS ?n) {}") == [{"n": 1}]


@pytest.mark.parametrize(
    "update",
    [
        "INSERT DATA { <urn:a> <urn:b> <urn:c> }",
        "# SELECT\nPREFIX x: <urn:x> delete where { ?s ?p ?o }",
        "WITH <urn:g> DELETE { ?s ?p ?o } WHERE { SELECT * { ?s ?p ?o } }",
        "CLEAR ALL",
    ],
)
def test_an_update_is_refused(graph, update):
    with pytest.raises(kg.QueryError, match="is an update"):
        graph.query(update)
    assert graph.query("ASK { ?paper a kg:Paper }")


class OtherEndpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.calls.append(self.rfile.read(int(self.headers["Content-Length"])))
        answer = {"head": {"vars": ["o"]}, "results": {"bindings": [{"o": {"type": "literal", "value": "far"}}]}}
        body = json.dumps(answer).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/sparql-results+json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def other():
    with HTTPServer(("127.0.0.1", 0), OtherEndpoint) as server:
        server.calls, server.iri = [], f"<http://127.0.0.1:{server.server_port}/>"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    "pattern",
    [
        "SERVICE IRI { ?s ?p ?o }",
        "sErViCe SILENT IRI { ?s ?p ?o }",
        "?s ?p 1.SERVICEIRI{ ?s ?p ?o }",
        "FILTER (1<2) # '\n SERVICE # a comment\n IRI { ?s ?p ?o }",
        "FILTER NOT EXISTS { SERVICE IRI { ?s ?p ?o } }",
        r"\u0053ERVICE IRI { ?s ?p ?o }",
    ],
)
def test_service_is_refused(graph, other, pattern):
    with pytest.raises(kg.QueryError, match=r"(Refused|Syntax error) at line"):
        graph.query(f"ASK {{ {pattern.replace('IRI', other.iri)} }}")
    assert other.calls == []


@pytest.mark.parametrize("letters", ["Q", "ABDEFGHIJKLMNOPQRSTUVWXYZ"])
def test_service_is_refused_where_its_misspelling_is_a_declared_prefix(graph, other, letters):
    declared = " ".join(f"PREFIX trueSERVI{letter}E: <urn:x:>" for letter in letters)
    with pytest.raises(kg.QueryError, match=r"(Refused|Syntax error) at line"):
        graph.query(f"PREFIX : {other.iri} {declared} ASK {{ ?s ?p trueSERVICE:x {{ ?a ?b ?c }} }}")
    assert other.calls == []


def test_service_runs_when_it_is_asked_for(graph, other, run_kg):
    query = f"SELECT ?o {{ SERVICE {other.iri} {{ ?s ?p ?o }} }}"
    assert "--allow-service" in run_kg("query", "-g", graph.path, query, code=1).stderr
    assert run_kg("query", "-g", graph.path, query, "--allow-service").stdout.split() == ["o", "far"]
    assert len(other.calls) == 1


def test_from_fetches_nothing(graph, other):
    assert graph.query(f"SELECT * FROM {other.iri} {{ ?s ?p ?o }}") == []
    assert other.calls == []


@pytest.mark.parametrize(
    "query",
    [
        'ASK { ?paper rdfs:label "Customer service" }',
        "ASK { ?service a kg:Paper } # SERVICE <urn:x> {}",
        "ASK { BIND (1 AS ?service) BIND (2 AS ?serviqe) }",
        "PREFIX service: <urn:service#> ASK { FILTER (service:a = <urn:service#a>) }",
        r"ASK { FILTER (STRLEN('C:\\u0073ervice') = 14) }",
        "ASK { FILTER (CONTAINS('''\nINSERT SERVICE <urn:x> {}''', 'SERVICE')) }",
    ],
)
def test_the_word_service_is_no_reason_to_refuse(graph, query):
    assert graph.query(query)
