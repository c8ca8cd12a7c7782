"""Scores, Turtle and the SPARQL store are made when first needed, by any reader, also of a read-only folder."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import kg
from kg.rdf.stored import StoredRdf
from tests.papers import PAPERS, contents, turtle_of
from tests.promises.test_stored_graphs import FORMAT_1

TOP = "SELECT ?name { [] a kg:Author ; rdfs:label ?name ; kg:betweenness ?score } ORDER BY DESC(?score) ?name LIMIT 1"


def caches(graph):
    return {path.name for path in graph.path.glob("generations/*/*")} & {"scores.sqlite", "turtle", "store"}


def test_each_cache_is_made_when_first_needed_and_only_once(make_graph):
    graph, stages = make_graph(PAPERS), []
    graph.progress = lambda stage, *_: stages.append(stage)
    assert graph.search("noise")
    assert caches(graph) == set()
    assert stages == ["Indexing the text"]
    assert graph.rank()
    assert caches(graph) == {"scores.sqlite"}
    turtle = turtle_of(graph)
    assert caches(graph) == {"scores.sqlite", "turtle"}
    assert graph.query(TOP)[0].name == "Orsolya Venn"
    assert {"Scoring coauthors", "Writing the triples of papers", "Loading the SPARQL store"} <= set(stages)
    stages.clear()
    assert (graph.rank() and graph.query(TOP) and turtle_of(graph), stages) == (turtle, [])

    eager = make_graph(PAPERS, precompute=True)
    assert caches(eager) == {"scores.sqlite", "turtle", "store"}
    assert turtle_of(eager) == turtle
    eager.progress = graph.progress
    assert eager.search("noise")
    assert eager.similar(text="noise")
    assert stages == []


@pytest.mark.parametrize("stored", [False, True])
def test_several_readers_at_once_get_the_same_answer(make_graph, run_kg, tmp_path, stored):
    path = shutil.copytree(FORMAT_1, tmp_path / "old.kg") if stored else make_graph(PAPERS).path
    commands = [("query", TOP), ("rank", "--by", "betweenness")] * 2
    with ThreadPoolExecutor(len(commands)) as pool:
        answers = [done.stdout for done in pool.map(lambda command: run_kg(*command, "-g", path), commands)]
    assert answers[:2] == answers[2:]
    assert answers[0].splitlines()[1] in answers[1]
    assert len(list((path / "generations").iterdir())) == 1


def test_a_cache_that_fails_half_made_leaves_nothing_and_says_why(make_graph, monkeypatch):
    def fill_the_disk(self, folder):
        (folder / "graph.ttl").write_text("half")
        raise OSError(28, "No space left on device")

    graph = make_graph(PAPERS)
    with monkeypatch.context() as patch:
        patch.setattr(StoredRdf, "_write_turtle", fill_the_disk)
        with pytest.raises(kg.GraphError, match="No space left"):
            graph.query(TOP)
    assert caches(graph) == set()
    assert graph.query(TOP)[0].name == "Orsolya Venn"


@pytest.mark.skipif(sys.platform != "linux", reason="drops root's right to write with Linux's setpriv")
@pytest.mark.parametrize("stored", [False, True])
def test_a_read_only_folder_answers_and_is_left_as_it_is(make_graph, program, tmp_path, stored):
    built = FORMAT_1 if stored else make_graph(PAPERS).path
    path, expected = (shutil.copytree(built, tmp_path / name) for name in ("frozen.kg", "copy.kg"))
    for each in (path, *path.rglob("*")):
        each.chmod(each.stat().st_mode & 0o555)
    before = contents(path)
    plain_user = [program("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []

    def run(*arguments):
        command = [*plain_user, sys.executable, "-m", "kg", *arguments, "-g", path]
        return subprocess.check_output(command, env=os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")})

    assert run("export", "-o", "-") == turtle_of(kg.open(expected))
    assert kg.open(expected).query(TOP)[0].name.encode() in run("query", TOP)
    assert json.loads(run("rank", "-f", "json")) == kg.open(expected).rank()
    assert json.loads(run("search", "adapters", "-f", "json")) == kg.open(expected).search("adapters") != []
    assert contents(path) == before
    assert len(list((tmp_path / "cache").rglob("graph.ttl"))) == 1
