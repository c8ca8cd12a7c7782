import pytest

import kg
from tests.questions.field import graph_from, names

NORTH, SOUTH = "University of Tarnby, Oslo, Norway", "Velk Institute of Technology, Lima, Peru"
TEXT = "moss on granite"


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    bylines = [
        ("Tarn, Mira", f"[Tarn, Mira] {NORTH}"),
        ("Velk, Oda; Wick, Juna", f"[Velk, Oda] {NORTH}; [Wick, Juna] {SOUTH}"),
        ("Yarrow, Zed; Brill, Anso", NORTH),
        ("Ostrel, Pell", ""),
    ]
    rows = [
        f"J\t{people}\t{people}\tMoss on granite at site {n}\t{at}\t202{n}" for n, (people, at) in enumerate(bylines)
    ]
    file = tmp_path_factory.mktemp("conflicts") / "savedrecs.txt"
    file.write_text("\n".join(["PT\tAU\tAF\tTI\tC1\tPY", *rows]), encoding="utf-8")
    return kg.build(file, file.with_name("papers.kg"))


def test_people_of_the_authors_institutions_are_left_out_on_request(graph):
    assert len(graph.experts(TEXT, "Mira Tarn")) == 5
    rows = graph.experts(TEXT, "Mira Tarn", other_institutions=True)
    assert set(names(rows)) == {"Juna Wick", "Pell Ostrel"}
    assert "3 other people known to be at University of Tarnby" in rows.notes[1]
    assert names(graph.experts(paper="Moss on granite at site 0", other_institutions=True)) == names(rows)


def test_an_institution_may_be_named(graph):
    assert set(names(graph.experts(TEXT, not_at="University of Tarnby"))) == {"Juna Wick", "Pell Ostrel"}


def test_an_unknown_institution_is_not_passed_over_in_silence(graph, make_graph):
    assert (
        "no one was left out" in graph_from(make_graph).experts("adapter", "Oda Velk", other_institutions=True).notes[1]
    )
    assert "Pell Ostrel" in graph.experts(TEXT, "Mira Tarn; Pell Ostrel", other_institutions=True).notes[1]
    with pytest.raises(kg.KgError, match="needs the text's --authors"):
        graph.experts(TEXT, other_institutions=True)
