import json
import shutil

import pytest

import kg
from kg.records import BylineEntry, Record
from kg.store.folder import GraphFolder
from kg.store.records import record_key
from tests.papers import PAPERS, contents, rot, turtle_of, write_papers

COUNT = "SELECT (COUNT(*) AS ?n) { ?paper a kg:Paper }"


@pytest.fixture(scope="module")
def built(make_graph):
    return make_graph(PAPERS[:2], precompute=True)


@pytest.fixture
def graph(built, tmp_path_factory):
    """A copy to spoil."""
    return kg.open(shutil.copytree(built.path, tmp_path_factory.mktemp("copy") / "papers.kg"))


@pytest.fixture
def more(tmp_path):
    return write_papers(tmp_path / "more.jsonl", PAPERS[2:])


def generations(graph):
    return list((graph.path / "generations").iterdir())


def test_during_a_build_readers_get_the_earlier_graph_and_writers_a_message(graph, more):
    seen = {}

    def meanwhile(stage, done, total):
        if stage not in seen:
            other = kg.open(graph.path)
            seen[stage] = other.query(COUNT)[0].n
            with pytest.raises(kg.GraphError, match="another kg command is writing"):
                other.add(more)

    graph.add(more, progress=meanwhile)
    assert seen["Indexing"] == 2
    assert set(seen.values()) == {2}
    assert graph.query(COUNT)[0].n == 4


def test_a_generation_is_cleared_away_only_when_nobody_reads_it(graph, more):
    with GraphFolder(graph.path).reading() as (_, held):
        graph.add(more)
        assert b"Thin Adapters" in held.catalog.read_bytes()
    graph.add()
    assert len(generations(graph)) == 1


def test_a_build_that_fails_late_leaves_the_earlier_graph_and_no_litter(graph, more):
    def fail(stage, done, total):
        if stage == "Indexing":
            raise KeyboardInterrupt

    before = turtle_of(graph)
    with pytest.raises(KeyboardInterrupt):
        graph.add(more, progress=fail)
    assert turtle_of(graph) == before
    assert len(generations(graph)) == len(list((graph.path / "sources").iterdir())) == 1


def test_a_first_build_that_fails_leaves_no_folder(tmp_path):
    (tmp_path / "empty.txt").touch()
    with pytest.raises(kg.InputError):
        kg.build(tmp_path / "empty.txt", tmp_path / "g.kg")
    assert not (tmp_path / "g.kg").exists()


def test_a_folder_that_is_not_a_graph_is_refused_and_untouched(more):
    before = contents(more.parent)
    for attempt in (lambda: kg.build(more, more.parent), lambda: kg.open(more.parent), lambda: kg.build(more, more)):
        with pytest.raises(kg.GraphError, match="not a paperkg graph"):
            attempt()
    assert contents(more.parent) == before


@pytest.mark.parametrize(("text", "message"), [(json.dumps({"format": 99, "sources": 1}), "newer"), ("{", "damaged")])
def test_a_newer_or_damaged_manifest_is_refused_and_untouched(graph, more, text, message):
    (graph.path / "paperkg.json").write_text(text)
    before = contents(graph.path)
    for attempt in (graph.stats, graph.add, lambda: graph.add(more, fresh=True)):
        with pytest.raises(kg.GraphError, match=message):
            attempt()
    assert contents(graph.path) == before


@pytest.mark.parametrize("lost", ["", "store", "catalog.sqlite", "turtle/graph.ttl", "seal.json", "scores.sqlite"])
def test_missing_derived_files_are_remade(graph, lost, caplog):
    before = turtle_of(graph)
    target = generations(graph)[0] / lost
    shutil.rmtree(target) if target.is_dir() else target.unlink()
    assert graph.query(COUNT)[0].n == 2
    assert turtle_of(graph) == before
    assert ("remaking" in caplog.text) == (lost not in ("store", "scores.sqlite"))  # those may never have been made


def test_an_overwritten_store_is_remade_and_a_copied_one_is_not(graph, caplog):
    files = list(generations(graph)[0].glob("store/*.sst"))
    for file in files:
        file.write_bytes(file.read_bytes())
    assert graph.query(COUNT)[0].n == 2
    assert "remaking" not in caplog.text
    files[0].write_bytes(files[0].read_bytes()[::-1])
    assert graph.query(COUNT)[0].n == 2
    assert "remaking" in caplog.text


def test_silent_rot_is_reported_when_it_is_met_and_a_build_mends_it(graph, tmp_path):
    generation = generations(graph)[0]
    store = list(generation.glob("store/*.sst"))
    attempts = [
        ([generation / "turtle" / "graph.ttl"], lambda: graph.export(tmp_path / "out.ttl")),
        (store, lambda: graph.query(COUNT)),
        ([generation / "catalog.sqlite", graph.path / "cache" / "findings.sqlite"], graph.rank),
    ]
    for files, attempt in attempts:
        for file in files:
            rot(file, b"x" * file.stat().st_size)
        with pytest.raises(kg.GraphError, match="kg build"):
            attempt()
    assert not (tmp_path / "out.ttl").exists()
    assert graph.add().papers == 2


def test_damaged_records_are_named_and_adding_the_file_again_mends_them(graph, built):
    [stored] = (graph.path / "sources").iterdir()
    stored.write_bytes(stored.read_bytes()[:-20])
    with pytest.raises(kg.GraphError, match=r"records of papers\.jsonl are damaged"):
        graph.add()
    graph.add(built.path.parent / "papers.jsonl")
    assert graph.add().papers == 2


def test_a_build_clears_away_only_its_own_files(graph):
    mine = write_papers(graph.path / "sources" / "mine.jsonl", PAPERS[2:])
    (graph.path / ".killed-export.partial").mkdir()
    assert graph.add(mine).papers == 4
    assert mine.is_file()


def test_record_keys_never_change():
    """Corrections name records by these keys, also after their files are added again."""
    record = Record(7, "Thin  Adapters", "On\nadapters.", (BylineEntry("Mira Tarn"),), year=2024, doi="10.1000/thin")
    assert record_key(record) == "d5637e5e1b042b19"
