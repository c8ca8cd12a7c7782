"""A real `kg mcp`, asked by the SDK's own client."""

import json
import os
import sys

import pytest
from anyio.from_thread import start_blocking_portal

from tests.papers import contents


@pytest.fixture(scope="module")
def client(library, demo_graph):
    mcp = library("mcp")
    command = mcp.StdioServerParameters(
        command=sys.executable, args=["-m", "kg", "mcp", "-g", str(demo_graph.path)], env=dict(os.environ)
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(mcp.Client(command)) as session:
        yield lambda method, *arguments: portal.call(getattr(session, method), *arguments)


@pytest.fixture
def call(client):
    def run(tool, fails=False, **arguments):
        result = client("call_tool", tool, arguments)
        assert result.is_error == fails, result.content[0].text
        return result.content[0].text if fails else json.loads(result.content[0].text)

    return run


def test_the_tools_are_few_described_and_read_only(client):
    tools = {tool.name: tool for tool in client("list_tools").tools}
    assert set(tools) == {"search", "show", "rank", "lineage", "similar", "path", "list_queries", "run_query", "sparql"}
    assert all(tool.description and tool.annotations.read_only_hint for tool in tools.values())
    assert "datasets" in tools["rank"].input_schema["properties"]["what"]["enum"]
    vocabulary = client("read_resource", "kg://vocabulary").contents[0].text
    assert "PREFIX kg:" in vocabulary
    assert "kg:buildsOn" in vocabulary


def test_answers_are_those_of_the_graph_and_carry_their_papers(call, demo_graph):
    def plain(rows):
        return json.loads(json.dumps(rows))

    assert call("search", text="adapters", filters={"year": 2024})["rows"] == plain(
        demo_graph.search("adapters", year=2024)
    )
    assert call("similar", text="low-rank adapters", top=2)["rows"] == plain(
        demo_graph.similar(None, 2, text="low-rank adapters")
    )
    assert call("lineage", method="LoRA")["rows"] == plain(demo_graph.lineage("LoRA", 2))
    assert call("show", name="lora")["papers"][0]["sentence"]
    assert call("path", first="Mira Tarn", second="Orsolya Venn")["rows"][0]["evidence"]
    [first] = call("rank", what="authors", by="papers", top=1)["rows"]
    assert (first["name"], len(first["evidence"])) == (demo_graph.rank("authors", "papers")[0].name, 2)
    assert "coauthors" in [row["name"] for row in call("list_queries")["rows"]]
    asked = call("run_query", name="coauthors", params={"author": "Mira Tarn"})["rows"]
    assert asked == plain(demo_graph.query("coauthors", {"author": "Mira Tarn"}))
    assert call("sparql", query="ASK { ?p a kg:Paper }")["answer"] is True


def test_a_long_answer_is_cut_and_says_so_and_a_warning_becomes_a_note(call):
    answer = call("sparql", query="SELECT ?text { ?p dcterms:abstract ?text ; dcterms:creator ?author }")
    assert answer["cut"]
    assert len(json.dumps(answer, ensure_ascii=False)) <= 30_000
    assert f"Only the first {len(answer['rows'])} of" in answer["notes"][-1]
    assert "No paper has year 1900." in call("show", name="LoRA", filters={"year": 1900})["notes"]


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("show", {"name": "Mira Tran"}, 'Did you mean "Mira Tarn"'),
        ("rank", {"what": "authors", "by": "fame"}, "betweenness"),
        ("search", {"text": "a", "filters": {"colour": "red"}}, "The filters are category"),
        ("search", {"text": "a", "filters": {"method": 3}}, "takes a name"),
        ("search", {"text": "a", "top": 5000}, "100"),
        ("run_query", {"name": "coauthors"}, "needs --param author"),
        ("run_query", {"name": "ontology/queries/baselines.rq"}, "The names are"),
        ("sparql", {"query": "ontology/queries/baselines.rq"}, "Syntax error at line 1"),
        ("sparql", {"query": "CLEAR ALL"}, "queries only read"),
        ("sparql", {"query": "ASK { SERVICE <urn:x> {} }"}, "Refused"),
    ],
)
def test_an_error_says_how_to_fix_the_call_and_nothing_changes(call, demo_graph, tool, arguments, advice):
    before = contents(demo_graph.path / "sources")
    assert advice in call(tool, fails=True, **arguments)
    assert contents(demo_graph.path / "sources") == before
