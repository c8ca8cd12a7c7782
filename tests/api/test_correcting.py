import shutil

import pytest

import kg
from tests.papers import PAPERS, contents, labels, write_papers


@pytest.fixture(scope="module")
def original(make_graph):
    return make_graph(PAPERS)


@pytest.fixture
def graph(original, tmp_path):
    return kg.open(shutil.copytree(original.path, tmp_path / "papers.kg"))


def test_a_merge_of_authors_is_readable_and_holds_when_files_are_added(graph, tmp_path):
    graph.merge_authors("mira tarn", "Oda Velk")
    assert 'names = ["Mira Tarn", "Oda Velk"]' in (graph.path / "corrections.toml").read_text()
    graph.add(write_papers(tmp_path / "more.jsonl", [{"title": "Another Note", "authors": ["Oda Velk"]}]))
    assert "Oda Velk" not in labels(graph, "Author")
    assert [(row.name, row.score) for row in graph.rank(by="papers", top=1)] == [("Mira Tarn", 3)]


def test_an_author_is_split_told_apart_and_joined_again(graph):
    graph.split_author("Orsolya Venn", "Why Noise Helps")
    assert len({row.name for row in graph.rank(top=None) if row.name.startswith("Orsolya Venn (")}) == 2
    assert graph.merge_authors("Orsolya Venn").warnings == []
    assert labels(graph, "Author").count("Orsolya Venn") == 1


def test_papers_that_print_a_name_in_two_ways_are_split_off_as_one_person(make_graph):
    names = {"A": "Mira Tarn", "B": "Mira Tarn", "C": "Mira K. Tarn"}
    graph = make_graph([{"title": title, "authors": [name, "Oda Velk"]} for title, name in names.items()])
    assert graph.stats()["authors"] == 2
    graph.split_author("Mira Tarn", ["B", "C"])
    assert [row.score for row in graph.rank(by="papers")] == [3, 2, 1]


def test_an_initial_that_fits_two_people_is_listed_for_review(make_graph):
    bylines = [["Mira Tarn", "Oda Velk"], ["Milo Tarn"], ["M. Tarn"]]
    graph = make_graph([{"title": title, "authors": names} for title, names in zip("ABC", bylines, strict=True)])
    assert {tuple(sorted(row.names)) for row in graph.review_authors()} == {
        ("M. Tarn", "Mira Tarn"),
        ("M. Tarn", "Milo Tarn"),
    }
    graph.merge_authors("Mira Tarn", "M. Tarn")
    assert labels(graph, "Author") == ["Milo Tarn", "Mira Tarn", "Oda Velk"]


def test_papers_are_merged_and_split_again(graph):
    assert graph.merge_papers("p3", "A Note Alone").papers == 3
    summary = graph.split_papers("p3")
    assert (summary.papers, summary.warnings) == (4, [])


def test_categories_are_merged_under_the_first_name(graph):
    with pytest.raises(kg.KgError, match="name it first"):
        graph.merge_categories("efficiency", "Deep Learning")
    assert not (graph.path / "corrections.toml").exists()
    graph.merge_categories("Theory", "efficiency")
    assert {row.name: row.score for row in graph.rank("categories", "papers")}["Theory"] == 2


def test_methods_are_added_merged_and_ignored(graph, tmp_path):
    lexicon = tmp_path / "mine.tsv"
    lexicon.write_text("cloud painting\tpaint convincing clouds\n")
    graph.add(lexicon=lexicon)
    graph.add_method("glimmer loss")
    graph.merge_methods("LoRA", "ThinBridge")
    graph.ignore_methods("SGD")
    lexicon.unlink()
    graph.add()
    found = {row.name: row for row in graph.list_methods()}
    assert {"cloud painting", "glimmer loss"} <= found.keys()
    assert "ThinBridge" in found["LoRA"].aliases
    assert not any("SGD" in (name, *row.aliases) for name, row in found.items())


def test_a_correction_that_matches_nothing_warns(graph):
    (graph.path / "corrections.toml").write_text('[[authors.merge]]\nnames = ["Mira Tarn", "Nobody Here"]\n')
    assert "Nobody Here" in graph.add().warnings[0]


def test_a_mistyped_file_stops_a_build_and_is_left_as_it_is(graph, caplog):
    (graph.path / "corrections.toml").write_text('[[authors.merge]]\nnames = ["Mira Tarn"\n')
    before = contents(graph.path)
    with pytest.raises(kg.InputError, match=r"corrections\.toml:2"):
        graph.merge_authors("Mira Tarn", "Oda Velk")
    assert contents(graph.path) == before
    assert graph.stats()["papers"] == 4
    assert "has changed since the last build" in caplog.text


def test_parting_one_record_leaves_the_rest_of_a_merge(graph):
    key = graph.show("p4").iri.rpartition("/")[2]
    assert graph.merge_papers("p2", "p3", "p4").papers == 2
    with pytest.raises(kg.KgError, match="one paper at a time"):
        graph.split_papers("p1", "p2", records=[key])
    summary = graph.split_papers("p2", records=[key])
    assert (summary.papers, summary.warnings) == (3, [])
    assert graph.show("p2").iri == graph.show("p3").iri


def test_a_method_typed_in_another_encoding_is_saved_as_valid_text(graph):
    graph.add_method("caf\udce9 loss", " glimmer loss ")
    assert 'name = "caf? loss"\naliases = ["glimmer loss"]' in (graph.path / "corrections.toml").read_text()


def test_a_correction_of_one_sense_leaves_the_others(make_graph):
    senses = {"Quick Boosting": "for trees", "Quiet Bootstrap": "for survey statistics"}
    papers = [{"title": use, "abstract": f"We propose QuiBo ({sense}) {use}."} for sense, use in senses.items()]
    graph = make_graph([*papers, {"title": "Speech", "abstract": "We use Low-Rank Adaptation (LoRA)."}])
    assert graph.merge_methods("LoRA", "Quick Boosting").warnings == []
    assert [(row.name, row.papers) for row in graph.list_methods()] == [("LoRA", 2), ("QuiBo (Quiet Bootstrap)", 1)]
    (graph.path / "corrections.toml").unlink()
    graph.add()
    graph.ignore_methods("Quick Boosting")
    assert [row.name for row in graph.list_methods()] == ["LoRA", "QuiBo (Quiet Bootstrap)"]


def test_one_name_joins_all_its_senses_under_its_printed_spelling(make_graph):
    senses = {"Sharpness-Aware Minimization": "for flat minima", "Segment Anything Model": "to segment images"}
    graph = make_graph([{"title": use, "abstract": f"We use {sense} (SAM) {use}."} for sense, use in senses.items()])
    assert graph.merge_methods("sam").warnings == []
    assert [(row.name, row.papers) for row in graph.list_methods()] == [("SAM", 2)]
