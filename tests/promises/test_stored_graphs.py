"""Graph folders as earlier releases stored them, less their derived files. Never change these folders."""

import shutil
from pathlib import Path

import pytest

import kg
from tests.papers import contents, labels

FORMAT_1 = Path(__file__).with_name("format-1")


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return kg.open(shutil.copytree(FORMAT_1, tmp_path_factory.mktemp("stored") / "papers.kg"))


def test_format_1_opens_with_every_record_and_setting(graph):
    stats = graph.stats()
    assert [source["records"] for source in stats["sources"]] == [28, 28, 28, 1]
    assert {stats["coverage"][field] for field in ("abstract", "authors", "categories", "year", "venue")} == {84}
    assert (stats["papers"], stats["authors"], stats["categories"]) == (84, 121, 26)
    assert len(graph.query("SELECT * { ?paper kg:authorship ?entry }")) == 372
    assert graph.show("Sleeping Experts")["iri"] == "https://example.org/kept/paper/97d1854df3e4e91c"
    assert contents(FORMAT_1 / "sources") == contents(graph.path / "sources")


def test_format_1_keeps_every_kind_of_correction(graph):
    assert graph.check()["warnings"] == []
    authors, methods = labels(graph, "Author"), {row.name: row for row in graph.list_methods()}
    assert (authors.count("Orsolya Venn"), authors.count("Oskar Thimble")) == (2, 0)
    assert graph.query('ASK { [] dcterms:title "Thin Adapters Are Enough" ; kg:doi "10.5555/thin" }')
    assert "Vision · 3D Scenes" not in labels(graph, "Category")
    assert "OneLeap" in methods["LeapSolve"].aliases
    assert "TransE" not in methods
    assert methods["load balancing"].papers == 1
    assert (graph.path / "corrections.toml").read_bytes() == (FORMAT_1 / "corrections.toml").read_bytes()


def test_format_2_opens_with_its_columns_registry_triples_corrections_and_history(tmp_path):
    graph = kg.open(shutil.copytree(FORMAT_1.with_name("format-2"), tmp_path / "papers.kg"))
    [noted] = graph.query("SELECT * { ?paper my:note ?note ; my:status ?status ; dcterms:title ?title }")
    assert noted.paper == "https://example.org/kept/paper/068762c17e0400be"
    assert (noted.note, noted.status, noted.title) == ("Read it again", "read", "Thin Adapters")
    assert graph.query('ASK { [] kg:retracted true ; kg:type "review" ; kg:volume "3" ; kg:pages "11-19" }')
    assert len(graph.query("SELECT * { ?paper kg:references ?work }")) == 7
    assert graph.show("Fernhill University").ror == "https://ror.org/0fernh100"
    assert "adapters" in graph.show("ferns", kind="keyword").aliases
    assert "question answering" not in labels(graph, "Task")
    assert "twelve tasks" in labels(graph, "Dataset")
    assert "ThinBridge" in [row.name for row in graph.lineage("LoRA")]
    assert (len(graph.history()), graph.stats()["papers"], graph.undo().papers) == (8, 8, 9)
