import gzip
import shutil

import pytest

import kg
from tests.papers import PAPERS, contents, labels, turtle_of, write_papers


@pytest.fixture
def graph(first, tmp_path):
    return kg.build(first, tmp_path / "g.kg")


def source_names(graph):
    return [source["name"] for source in graph.stats()["sources"]]


def test_the_order_of_adding_does_not_change_a_byte(graph, first, second, tmp_path):
    summary = graph.add(second)
    assert (summary.read, summary.extracted, summary.papers) == (2, 2, 4)
    assert turtle_of(graph) == turtle_of(kg.build([second, first], tmp_path / "other.kg"))


def test_the_same_content_changes_nothing_however_it_is_packed(graph, first, tmp_path):
    packed = tmp_path / "copy.gz"
    packed.write_bytes(gzip.compress(first.read_bytes().replace(b"\n", b"\r\n")))
    before = contents(graph.path)
    summary = graph.add([first, packed])
    assert (summary.read, summary.papers) == (0, 2)
    assert "copy.gz: already in the graph as first.jsonl" in summary.changes
    assert contents(graph.path) == before


def test_new_content_from_the_same_path_replaces_the_source(graph, first):
    summary = graph.add(write_papers(first, PAPERS[3:]))
    assert summary.changes == ["first.jsonl: 1 record, replacing its 2 earlier records"]
    assert labels(graph, "Paper") == ["A Note Alone"]


def test_a_file_is_known_again_after_moving_with_its_graph(tmp_path):
    kg.build(write_papers(tmp_path / "old" / "a.jsonl", PAPERS), tmp_path / "old" / "g.kg")
    moved = shutil.move(tmp_path / "old", tmp_path / "new")
    assert kg.build(write_papers(moved / "a.jsonl", PAPERS[:1]), moved / "g.kg").stats()["papers"] == 1


def test_the_same_name_from_another_path_is_added_beside_and_removed_by_path(graph, tmp_path):
    namesake = write_papers(tmp_path / "elsewhere" / "first.jsonl", PAPERS[3:])
    assert graph.add(namesake).papers == 3
    with pytest.raises(kg.NameLookupError, match="several sources"):
        graph.remove("first.jsonl")
    assert graph.remove(namesake).papers == 2


def test_removing_gives_the_graph_without_the_file_and_at_last_an_empty_one(graph, second):
    before = turtle_of(graph)
    graph.add(second)
    graph.remove("second.jsonl")
    assert turtle_of(graph) == before
    graph.remove(graph.stats()["sources"][0]["hash"])
    assert graph.stats()["papers"] == 0
    assert graph.rank() == []


def test_a_rebuild_needs_no_input_file_and_extracts_nothing_again(graph, first):
    before = turtle_of(graph)
    first.unlink()
    summary = graph.add()
    assert (summary.read, summary.extracted) == (2, 0)
    assert turtle_of(graph) == before


def test_a_duplicate_is_counted_with_its_reason(graph, tmp_path):
    summary = graph.add(write_papers(tmp_path / "again.jsonl", [PAPERS[0] | {"doi": "10.1000/thin"}, PAPERS[2]]))
    assert (summary.read, summary.merged, summary.papers) == (2, 1, 3)
    assert summary.merge_reasons.total() == 1
    rows = graph.query('SELECT ?file { [] kg:doi "10.1000/thin" ; prov:wasDerivedFrom/kg:file ?file } ORDER BY ?file')
    assert [row.file for row in rows] == ["again.jsonl", "first.jsonl"]
    assert len(graph.query("SELECT * { ?paper owl:sameAs ?own }")) == 2


def test_a_year_fills_only_what_is_missing_and_can_be_given_later(second, tmp_path):
    graph = kg.build(second, tmp_path / "g.kg")
    graph.add(second, year=1999, venue="Notes")
    rows = graph.query("SELECT ?year ?venue { [] kg:year ?year ; kg:venue ?venue } ORDER BY ?year")
    assert [tuple(row.values()) for row in rows] == [(1999, "Notes"), (2025, "Example Workshop")]


def test_a_folder_is_read_whole_and_what_holds_no_papers_is_reported(first, second, tmp_path):
    (first.parent / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\0")
    (first.parent / ".hidden").write_text("x")
    graph = kg.build(first.parent, first.parent / "g.kg")
    assert [notice.file for notice in graph.summary.notices] == ["photo.png"]
    graph.add(first.parent)
    assert source_names(graph) == ["first.jsonl", "second.jsonl"]


def test_fresh_starts_over_and_keeps_corrections(graph, second):
    graph.merge_authors("Mira Tarn", "Orsolya Venn")
    graph.add(second, fresh=True, name="named")
    assert source_names(graph) == ["named"]
    assert "Mira Tarn" in labels(graph, "Author")


def test_strict_refuses_a_file_with_a_broken_record(graph, second):
    second.write_text(second.read_text() + '{"title": "cut\n')
    before = contents(graph.path)
    with pytest.raises(kg.KgError, match=r"second\.jsonl:3"):
        graph.add(second, strict=True)
    assert contents(graph.path) == before
    assert graph.add(second).skipped == 1


def test_a_base_is_remembered_and_no_folder_reaches_the_turtle(graph, second, tmp_path):
    graph.add(base="https://example.org/mine")
    graph.add(second)
    assert graph.rank()[0].iri.startswith("https://example.org/mine/author/")
    assert tmp_path.name.encode() not in turtle_of(graph)
    with pytest.raises(kg.KgError, match="cannot be a base"):
        graph.add(base="not an iri")


def test_a_byline_of_thousands_is_kept_without_coauthor_links(make_graph):
    names = [f"{given}ra {family}vik" for given in map(chr, range(65, 91)) for family in "ABCDEFGHIJ"]
    graph = make_graph([{"title": "A Large Collaboration", "authors": names}], infer_authors=False)
    assert graph.stats()["authors"] == 260
    assert not graph.query("ASK { ?a kg:coauthor ?b }")
    assert "papers.jsonl:1: a byline of 260 names" in graph.summary.warnings[0]


def test_a_file_that_is_added_again_is_built_again_only_by_another_release(graph, first, monkeypatch):
    def generation():
        graph.add(first)
        return next((graph.path / "generations").iterdir())

    assert (earlier := generation()) == generation()
    monkeypatch.setattr(kg, "__version__", "99")
    assert generation() != earlier
