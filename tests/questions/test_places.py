"""Ranks, trends, filters and corrections of keywords, venues, institutions and countries."""

import pytest

from kg.errors import KgError

LEEDS, OSLO = "Fernhill University, Leeds, England", "Mosswork, Oslo, Norway"


def paper(title, year, venue, places, author="", index=""):
    people = [
        {"name": name, "affiliation": place, "corresponding": name == "Mira Tarn"}
        for name, place in zip(("Mira Tarn", "Oda Velk"), places, strict=False)
    ]
    fields = {"authors": people, "author_keywords": author, "index_terms": index}
    return {"title": title, "year": year, "venue": venue, **fields}


PAPERS = [
    paper("Spores", 2020, "Journal of Ferns", [LEEDS, OSLO], "ferns; spores", "Ferns; Soil"),
    paper("Fronds", 2020, "J. Ferns", [LEEDS], "Fern", "Soil"),
    paper("Peat", 2021, "FERN 2021", [OSLO], "moss", "Ferns"),
    paper("Bogs", 2021, "FERN 2020", [], "moss"),
]


@pytest.fixture(scope="module")
def graph(make_graph):
    return make_graph(PAPERS)


def scores(rows):
    return {row.name: row.score for row in rows}


def test_papers_are_counted_fully_fractionally_or_by_corresponding_author(graph):
    assert scores(graph.rank("countries")) == {"United Kingdom": 2, "Norway": 2}
    assert scores(graph.rank("institutions", "fractional")) == {"Fernhill University": 1.5, "Mosswork": 1.5}
    assert scores(graph.rank("countries", counting="fractional", year=2020)) == {"United Kingdom": 1.5, "Norway": 0.5}
    rows = graph.rank("countries", "corresponding")
    assert [(r.name, r.domestic, r.international) for r in rows] == [("United Kingdom", 1, 1), ("Norway", 1, 0)]
    with pytest.raises(KgError, match="institutions or countries"):
        graph.rank("keywords", "corresponding")


@pytest.mark.parametrize(
    ("filters", "titles"),
    [
        ({"keyword": "ferns"}, "Fronds Peat Spores"),
        ({"keyword": "ferns", "keyword_type": "index"}, "Peat Spores"),
        ({"country": "UK"}, "Fronds Spores"),
        ({"country": "no", "institution": "fernhill university"}, "Spores"),
        ({"author": "Oda Velk"}, "Spores"),
        ({"venue": "Journal of Ferns"}, "Fronds Spores"),
        ({"venue": "J. Ferns"}, "Fronds"),
        ({"venue": "FERN 2020"}, "Bogs"),
        ({"venue": "fern"}, "Bogs Peat"),
    ],
)
def test_filters_choose_papers(graph, filters, titles):
    assert sorted(row.name for row in graph.rank("papers", **filters)) == titles.split()


def test_one_type_of_keyword_can_be_kept_in_any_answer(graph):
    index_terms = {"Ferns (index term)": 2, "Soil (index term)": 2}
    assert scores(graph.rank("keywords", keyword_type="index")) == index_terms
    assert graph.to_networkx("keywords", keyword_type="index").number_of_edges() == 1
    assert {row.name for row in graph.show("Mira Tarn", keyword_type="index").keywords} == set(index_terms)
    types = graph.to_rdflib(keyword_type="index").query("SELECT DISTINCT ?t { [] kg:hasKeyword/kg:keywordType ?t }")
    assert [str(row.t) for row in types] == ["index"]


def test_a_trend_is_a_share_of_the_papers_that_could_have_it(graph):
    def shares(*names, **options):
        return [(row.name, row["2020"], row["2021"]) for row in graph.trends(*names, **options)]

    assert shares("Norway") == [("Norway", 0.5, 1)]
    assert shares("Ferns (index term)") == [("Ferns (index term)", 0.5, 1)]
    assert [name.lower()[:4] for name, *_ in shares("keywords")] == ["moss", "fern"]
    with pytest.raises(KgError, match="several kinds"):
        graph.trends(["Norway", "moss"])


def test_only_an_authors_own_institution_is_stated_of_them(graph):
    assert [row.name for row in graph.show("Oda Velk").institutions] == ["Mosswork"]
    rows = graph.query('SELECT ?name { [] kg:printedName "Oda Velk" ; kg:institution/rdfs:label ?name }')
    assert [row.name for row in rows] == ["Mosswork"]


def test_corrections_work_alike_for_every_kind(make_graph):
    graph = make_graph(PAPERS)
    graph.merge("institutions", "Fern Group", "Fernhill University", "Mosswork")
    graph.merge("venues", "Journal of Ferns", "FERN")
    graph.ignore("countries", "Norway")
    assert scores(graph.rank("institutions")) == {"Fern Group": 3}
    assert len(graph.rank("papers", venue="Journal of Ferns")) == 4
    assert scores(graph.rank("countries")) == {"United Kingdom": 2}
    with pytest.raises(KgError, match="one already"):
        graph.merge("institutions", "Mosswork", "Fern Group")
