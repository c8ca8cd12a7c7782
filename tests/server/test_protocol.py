"""The SPARQL 1.1 Protocol, with real clients."""

import socket
import subprocess
from urllib.parse import urlencode

import pytest
import rdflib
import SPARQLWrapper
from rdflib.plugins.stores.sparqlstore import SPARQLStore

from kg.questions.library import library
from kg.schema import KINDS
from kg.server.settings import LARGEST_QUERY, LARGEST_REQUEST
from tests.questions.small_field import EMIL, PAPERS
from tests.server.running import TITLES, serving, values

ALL_TITLES = [paper["title"] for paper in PAPERS]
YEARS = "CONSTRUCT WHERE { ?paper kg:year ?year }"
DIRECT = {"Content-Type": "application/sparql-query"}
SD = rdflib.Namespace("http://www.w3.org/ns/sparql-service-description#")


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.mark.parametrize(
    ("method", "encoding"), [("GET", "urlencoded"), ("POST", "urlencoded"), ("POST", "postdirectly")]
)
def test_sparqlwrapper(server, method, encoding):
    client = SPARQLWrapper.SPARQLWrapper(server.endpoint, returnFormat=SPARQLWrapper.JSON)
    client.setMethod(method)
    client.setRequestMethod(encoding)
    client.setQuery(f'SELECT ?n {{ ?author rdfs:label "{EMIL}" ; kg:paperCount ?n }}')
    assert [row["n"]["value"] for row in client.queryAndConvert()["results"]["bindings"]] == ["3"]
    client.setReturnFormat(SPARQLWrapper.XML)
    client.setQuery(YEARS)
    assert len(client.queryAndConvert()) == len(PAPERS)
    client.setQuery("SELECT nonsense")
    with pytest.raises(SPARQLWrapper.SPARQLExceptions.QueryBadFormed):
        client.query()


@pytest.mark.parametrize(("method", "result_format"), [("GET", "xml"), ("POST", "json"), ("POST_FORM", "xml")])
def test_rdflibs_store(server, graph, method, result_format):
    remote = rdflib.Graph(SPARQLStore(server.endpoint, method=method, returnFormat=result_format))
    assert sorted(map(str, remote.objects(None, rdflib.DCTERMS.title))) == ALL_TITLES
    assert (None, rdflib.RDFS.label, rdflib.Literal(EMIL)) in remote
    assert len(remote) == graph.query("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }")[0].n


def test_curl(server, program):
    command = [program("curl"), "-sS", "--fail", "-H", "Accept: text/csv", server.endpoint]
    done = subprocess.run([*command, "--data-urlencode", f"query={TITLES}"], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["title", *ALL_TITLES]


@pytest.mark.parametrize(
    ("query", "accept", "media_type", "start"),
    [
        (TITLES, "*/*", "application/sparql-results+json", '{"head"'),
        (TITLES, "", "application/sparql-results+json", '{"head"'),
        (TITLES, "Application/JSON", "application/sparql-results+json", '{"head"'),
        (TITLES, "text/html,application/xml;q=0.9,*/*;q=0.8", "application/sparql-results+xml", "<?xml"),
        (TITLES, "text/csv;q=0.2, text/tab-separated-values;q=0.3", "text/tab-separated-values", "?title"),
        (TITLES, "*/*, text/csv", "text/csv", "title"),
        (TITLES, "application/*;q=0, */*", "text/csv", "title"),
        (YEARS, "*/*", "text/turtle", "@prefix"),
        (YEARS, "application/sparql-results+json, application/n-triples", "application/n-triples", "<https"),
        (YEARS, "application/ld+json;q=nonsense", "application/ld+json", "[{"),
    ],
)
def test_content_negotiation(server, query, accept, media_type, start):
    response = server.ask(query, headers={"Accept": accept})
    assert response.headers["Content-Type"].partition(";")[0] == media_type
    assert response.headers["Vary"] == "Accept"
    assert response.text.startswith(start)


@pytest.mark.parametrize(("accept", "parser"), [("text/turtle", "turtle"), ("application/rdf+xml", "xml")])
def test_the_service_description(server, accept, parser):
    described = rdflib.Graph().parse(data=server.http.get("sparql", headers={"Accept": accept}).text, format=parser)
    service = described.value(None, SD.endpoint, rdflib.URIRef(server.endpoint))
    assert list(described.objects(service, SD.supportedLanguage)) == [SD.SPARQL11Query]
    (default,) = described.objects(service, SD.defaultDataset / SD.defaultGraph)
    counted = server.ask("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }", params={"default-graph-uri": str(default)})
    assert values(counted) == [str(described.value(default, rdflib.VOID.triples))]


@pytest.mark.parametrize(
    ("method", "request_", "status", "message"),
    [
        ("GET", {"params": {"query": "SELECT * {\n  ?s ?p }"}}, 400, "line 2, column 9"),
        ("GET", {"params": {"query": ""}}, 400, "empty"),
        ("GET", {"params": {"other": "x"}}, 400, "one query"),
        ("GET", {"params": {"query": [TITLES, TITLES]}}, 400, "one query"),
        ("GET", {"params": {"query": TITLES, "named-graph-uri": "urn:x"}}, 400, "only its default graph"),
        ("GET", {"params": {"query": "baselines"}}, 400, "Syntax error"),
        ("GET", {"params": {"query": "ontology/queries/baselines.rq"}}, 400, "Syntax error"),
        ("GET", {"params": {"query": "ASK { SERVICE <urn:x> {} }"}}, 400, "Refused"),
        ("GET", {"params": {"query": "CLEAR ALL"}}, 400, "is an update"),
        ("GET", {"params": {"query": TITLES}, "headers": {"Accept": "text/turtle"}}, 406, "text/csv"),
        ("POST", {"data": {"update": "CLEAR ALL"}}, 403, "only reads"),
        ("POST", {"content": "CLEAR ALL", "headers": {"Content-Type": "application/sparql-update"}}, 403, "only reads"),
        ("POST", {"content": TITLES}, 415, "application/sparql-query"),
        ("POST", {"content": TITLES.encode("utf-16"), "headers": DIRECT}, 400, "UTF-8"),
        ("POST", {"content": TITLES + " " * LARGEST_QUERY, "headers": DIRECT}, 413, "1 MB"),
        ("POST", {"content": iter([b" " * LARGEST_REQUEST, b" "]), "headers": DIRECT}, 413, "1 MB"),
        ("PUT", {}, 405, "Not Allowed"),
    ],
    ids=lambda value: "" if isinstance(value, dict) else None,
)
def test_a_bad_request_gets_its_status_and_a_reason(server, method, request_, status, message):
    response = server.http.request(method, "sparql", **request_)
    assert response.status_code == status
    assert response.headers["Content-Type"].startswith("text/plain")
    assert response.headers["X-Content-Type-Options"] == "nosniff"
    assert message in response.text.splitlines()[0]


@pytest.mark.parametrize(("padding", "status"), [(200_000, b"200"), (LARGEST_QUERY, b"414")])
def test_a_long_address(server, padding, status):
    target = "/sparql?" + urlencode({"query": TITLES + " " * padding})
    with socket.create_connection(("127.0.0.1", server.http.base_url.port)) as connection:
        connection.sendall(f"GET {target} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        assert connection.recv(100).split()[1] == status


def test_every_example_of_the_console_runs_as_it_stands(server):
    console = server.http.get("console.json").json()
    assert console["prefixes"]["author"] == console["base"] + "author/"
    assert {"kg:proposes", "dcterms:creator", "rdfs:label"} <= {term["name"] for term in console["terms"]}
    # The graph has only the primary kinds, so a query that takes a node of another may be left out.
    others = {kind.name for kind in KINDS if not kind.is_primary}
    offered = {example["name"] for example in console["examples"]}
    assert offered >= {query.name for query in library() if others.isdisjoint(each.type for each in query.parameters)}
    answers = {example["name"]: server.ask(example["query"]) for example in console["examples"]}
    assert {answer.status_code for answer in answers.values()} == {200}
    assert all(values(answers[name]) for name in ("who-introduced", "joint-papers", "titles-containing"))


def test_a_graph_without_methods_or_categories_gets_the_examples_that_it_can_answer(make_graph):
    with serving(make_graph([{"title": 'On "quotes" \\u000A', "authors": ["Oda Velk"]}])) as server:
        examples = {each["name"]: each["query"] for each in server.http.get("console.json").json()["examples"]}
        assert not {"who-introduced", "methods-missing", "joint-papers"} & examples.keys()
        assert {server.ask(query).status_code for query in examples.values()} == {200}
        assert values(server.ask(examples["author-papers"]))


@pytest.mark.parametrize(
    ("parameters", "clause", "counts"),
    [
        ([], "", (True, False)),
        (["default-graph-uri"], "FROM <urn:other>", (True, False)),
        (["named-graph-uri"], "", (False, True)),
        (["default-graph-uri", "named-graph-uri"], "", (True, True)),
        ([], "FROM <dataset>", (True, False)),
        ([], "FROM NAMED <dataset>", (False, True)),
    ],
)
def test_a_request_chooses_its_data_set(server, parameters, clause, counts):
    named = dict.fromkeys(parameters, "https://w3id.org/paperkg/id/dataset")
    for pattern, expected in zip(("?p a kg:Paper", "GRAPH ?g { ?p a kg:Paper }"), counts, strict=True):
        assert bool(values(server.ask(f"SELECT ?p {clause} {{ {pattern} }}", params=named))) == expected
