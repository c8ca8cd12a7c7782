"""A source that is added again keeps its corrections, and one that release 1 read keeps its papers' IRIs too."""

import gzip
import shutil
from pathlib import Path

import networkx as nx
import pytest

import kg
from tests.papers import labels

# Built by release 1 from reading.csv, which it misread, and then corrected. Never change it.
RELEASE_1 = Path(__file__).parents[1] / "promises" / "format-1-misread"
PAPERS = "SELECT ?paper ?title { ?paper dcterms:title ?title }"


def iris(graph):
    return sorted((row.title, row.paper) for row in graph.query(PAPERS))


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


@pytest.fixture
def old(tmp_path):
    return kg.open(shutil.copytree(RELEASE_1 / "graph", tmp_path / "papers.kg"))


@pytest.fixture
def text():
    return (RELEASE_1 / "reading.csv").read_text(encoding="utf-8")


def test_a_release_1_source_from_another_path_replaces_its_old_copy_and_keeps_iris_and_corrections(old, text, tmp_path):
    before = iris(old)
    assert old.check()["outdated_sources"] == ["reading.csv"]
    old.add(write(tmp_path / "elsewhere" / "renamed.csv", text))
    report = old.check()
    assert (report["outdated_sources"], report["warnings"], report["conforms"]) == ([], [], True)
    assert [source["name"] for source in old.stats()["sources"]] == ["renamed.csv"]
    assert iris(old) == before
    card = old.show("Spore drift in fern canopies")
    assert (card.venue, card.volume, card.pages, card.type) == ("Journal of Fern Studies", "12", "1-9", "review")
    assert old.query('ASK { [] dcterms:title "Rhizomes under snow" ; kg:retracted true }')
    assert old.show("Lan Holm").totals["papers"] == 2  # merged under a name that release 1 misread
    assert labels(old, "Author").count("Oda Velk") == 2

    summary = old.add(write(tmp_path / "third" / "renamed.csv", text))
    assert summary.changes == ["renamed.csv: already in the graph"]
    assert len(list((old.path / "sources").iterdir())) == 2


@pytest.mark.parametrize(
    "change",
    [lambda text: text.replace(",Year,", ",Cohort,"), lambda text: "\n".join(text.splitlines()[:-1])],
    ids=["without years", "without a paper"],
)
def test_another_file_of_the_same_papers_replaces_nothing(old, text, tmp_path, change):
    old.add(write(tmp_path / "elsewhere" / "reading.csv", change(text)))
    assert len(old.stats()["sources"]) == 2


def test_corrections_hold_when_a_file_gains_a_column_and_other_records_are_keyed_as_in_a_fresh_build(tmp_path):
    rows = ["Title,Authors", "Fronds,Mira Tarn", "On curled leaves,Oda Velk", "Spores,Ilvis Moss"]
    file = write(tmp_path / "a.csv", "\n".join(rows))
    graph = kg.build(file, tmp_path / "a.kg")
    graph.merge_papers("Fronds", "On curled leaves")
    merged = graph.show("On curled leaves").iri
    for column, value in (("Year", "2020"), ("Venue", "Fern Notes")):
        rows = [f"{rows[0]},{column}", *(f"{row},{value}" for row in rows[1:])]
        graph.add(write(file, "\n".join(rows)))
        assert (graph.stats()["papers"], graph.check()["warnings"]) == (2, [])
        assert graph.show("On curled leaves").iri == merged
    assert graph.show("Spores").iri == kg.build(file, tmp_path / "b.kg").show("Spores").iri


def test_stored_records_leave_out_empty_fields(tmp_path):
    graph = kg.build(write(tmp_path / "a.csv", "Title,Authors\nFronds,Mira Tarn"), tmp_path / "a.kg")
    [stored] = (graph.path / "sources").iterdir()
    line = gzip.decompress(stored.read_bytes()).decode()
    assert line.startswith('{"line":2,"title":"Fronds","authors":[{"name":"Mira Tarn"}],"key":"')
    assert line.count(":") == 5


def test_a_retraction_reaches_network_exports_as_a_boolean(tmp_path):
    file = write(tmp_path / "a.csv", "Title,Authors,Retracted\nFronds,Mira Tarn,yes\nSpores,Mira Tarn,no")
    graph = kg.build(file, tmp_path / "a.kg")
    for suffix, read in ((".graphml", nx.read_graphml), (".gexf", nx.read_gexf)):
        graph.export(tmp_path / f"all{suffix}", network="all")
        marks = nx.get_node_attributes(read(tmp_path / f"all{suffix}"), "retracted")
        assert marks == {graph.show("Fronds").iri: True}


def test_the_same_papers_of_other_years_under_another_name_replace_nothing(old, text, tmp_path):
    old.add(write(tmp_path / "other.csv", text.replace("2020", "2019")))
    assert len(old.stats()["sources"]) == 2
