"""No command but a prune destroys the only copy of anything."""

import json
import shutil

import pytest

import kg
from tests.papers import PAPERS, contents, labels, turtle_of, write_papers
from tests.promises.test_stored_graphs import FORMAT_1


@pytest.fixture
def graph(first, tmp_path):
    return kg.build(first, tmp_path / "in" / "g.kg")


def sources(graph):
    return [source["name"] for source in json.loads((graph.path / "paperkg.json").read_bytes())["sources"]]


def test_every_kind_of_change_is_listed_taken_back_and_made_again(graph, first, second):
    changes = {
        "second.jsonl: 2 records": lambda: graph.add(second),
        "Merged Oda Velk into Mira Tarn": lambda: graph.merge_authors("Mira Tarn", "Oda Velk"),
        "Set base to urn:mine:": lambda: graph.add(base="urn:mine:"),
        "second.jsonl: given 1999": lambda: graph.add(second, year=1999),
        "replacing its 2 earlier records": lambda: graph.add(write_papers(first, PAPERS[:1])),
        "first.jsonl: removed": lambda: graph.remove(first),
        "second.jsonl: dropped": lambda: graph.add(first, fresh=True),
    }
    states = [turtle_of(graph)]
    for said, change in changes.items():
        change()
        assert said in graph.history()[0].change
        states.append(turtle_of(graph))
    graph.add()
    assert [row.number for row in graph.history()] == list(range(8, 0, -1))
    first.unlink(), second.unlink()
    for state in states[-2::-1]:
        graph.undo()
        assert turtle_of(graph) == state
    assert graph.undo().papers == 0
    with pytest.raises(kg.GraphError, match="no change to take back"):
        graph.undo()
    for state in states[:3]:
        graph.undo(redo=True)
        assert turtle_of(graph) == state


def test_a_source_that_an_older_manifest_does_not_list_is_kept_reported_and_recovered(graph, second, caplog):
    older = (graph.path / "paperkg.json").read_bytes()
    graph.add(second, year=1999)
    both = turtle_of(graph)
    second.unlink()
    (graph.path / "paperkg.json").write_bytes(older)
    assert graph.stats()["papers"] == graph.add().papers == 2
    assert "1 source that paperkg.json does not list" in caplog.text
    assert graph.recover().changes == ["second.jsonl: recovered, with its 2 records"]
    assert turtle_of(graph) == both
    with pytest.raises(kg.GraphError, match="Nothing is lost"):
        graph.recover()


@pytest.mark.parametrize("damage", [None, "{"])
def test_a_lost_manifest_is_made_again_without_what_was_removed(graph, second, damage):
    graph.add(second, base="urn:mine:")
    graph.remove("first.jsonl")
    before, manifest = turtle_of(graph), graph.path / "paperkg.json"
    manifest.write_text(damage) if damage else manifest.unlink()
    for attempt in (graph.stats, lambda: graph.add(second)):
        with pytest.raises(kg.GraphError, match="kg recover"):
            attempt()
    graph.recover()
    assert turtle_of(graph) == before
    assert graph.recover("first.jsonl").papers == 4


def test_a_folder_with_no_history_is_recovered_from_its_records_alone(tmp_path):
    path = shutil.copytree(FORMAT_1, tmp_path / "old.kg")
    (path / "paperkg.json").unlink()
    assert kg.KnowledgeGraph(path).recover().papers == 84


def test_format_1_stays_as_it_is_until_it_is_changed_and_the_change_can_be_undone(tmp_path):
    graph = kg.open(shutil.copytree(FORMAT_1, tmp_path / "old.kg"))
    before = turtle_of(graph)
    assert (json.loads((graph.path / "paperkg.json").read_bytes())["format"], graph.history()) == (1, [])
    graph.ignore_methods("LoRA")
    assert json.loads((graph.path / "paperkg.json").read_bytes())["format"] == 2
    graph.undo()
    assert turtle_of(graph) == before


@pytest.mark.parametrize("rebuilt", [False, True])
@pytest.mark.parametrize("emptied", [False, True])
def test_lost_corrections_are_reported_and_come_back(graph, caplog, emptied, rebuilt):
    graph.merge_authors("Mira Tarn", "Orsolya Venn")
    file = graph.path / "corrections.toml"
    text = file.read_text()
    file.write_text("\n") if emptied else file.unlink()
    assert graph.search("noise")
    assert "missing or empty; `kg undo` restores it" in caplog.text
    if rebuilt:
        assert "its corrections no longer apply" in graph.add().warnings[-1]
    assert graph.undo().counts["authors"] == 2
    assert file.read_text() == text


def test_an_edit_that_is_taken_back_is_not_lost(graph):
    edit = '[[methods.ignore]]\nname = "LoRA"\n'
    (graph.path / "corrections.toml").write_text(edit)
    assert graph.undo().papers == 2
    graph.undo(redo=True)
    assert (graph.path / "corrections.toml").read_text() == edit
    assert "LoRA" not in labels(graph, "Method")


def test_only_a_prune_deletes_records(graph, second):
    graph.add(second, fresh=True)
    graph.add()
    assert len(list((graph.path / "sources").iterdir())) == 2
    assert graph.prune().changes == ["first.jsonl: its stored records are deleted", "Deleted the history of 2 changes"]
    assert (len(list((graph.path / "sources").iterdir())), graph.history(), graph.add().papers) == (1, [], 2)


def test_no_output_lands_on_an_input_or_on_a_graphs_own_files(graph, first, tmp_path):
    page = shutil.copy(write_papers(tmp_path / "more.jsonl", PAPERS[3:]), tmp_path / "saved.html")
    table = shutil.copy(write_papers(tmp_path / "more.jsonl", PAPERS[2:3]), tmp_path / "net.edges.csv")
    graph.add([page, table], precompute=True)
    other = shutil.copytree(graph.path, tmp_path / "other.kg")
    (tmp_path / "link.ttl").symlink_to(first)
    view, before = graph.view(), contents(tmp_path)
    own = [folder / name for folder in (graph.path, other) for name in ("paperkg.json", "corrections.toml")]
    for file in (first, tmp_path / "link.ttl", *own, next((graph.path / "sources").iterdir())):
        with pytest.raises(kg.KgError, match="nothing was written"):
            graph.export(file, "turtle")
    for attempt in (lambda: view.save(page), lambda: graph.export(tmp_path / "net.csv")):
        with pytest.raises(kg.KgError, match="the graph's input"):
            attempt()
    assert contents(tmp_path) == before


def test_the_same_path_under_another_name_is_added(graph, first):
    graph.add(write_papers(first, PAPERS[2:3]), name="tuesday")
    graph.add(write_papers(first, PAPERS[3:]), name="tuesday")
    assert (sources(graph), graph.summary.papers) == (["first.jsonl", "tuesday"], 3)


def test_a_stranger_beside_a_copy_of_the_graph_is_added(graph, tmp_path):
    copy = kg.open(shutil.copytree(graph.path, tmp_path / "elsewhere" / "g.kg"))
    assert copy.add(write_papers(tmp_path / "elsewhere" / "first.jsonl", PAPERS[2:])).papers == 4


def test_a_path_that_is_no_source_removes_nothing(graph, tmp_path):
    with pytest.raises(kg.NameLookupError, match="not a source"):
        graph.remove(tmp_path / "nowhere" / "first.jsonl")
    assert graph.remove("./first.jsonl").papers == 0


def test_check_fails_when_stored_records_are_missing(graph, run_kg):
    next((graph.path / "sources").iterdir()).unlink()
    assert "the stored records of first.jsonl" in run_kg("check", "-g", graph.path, code=1).stderr
