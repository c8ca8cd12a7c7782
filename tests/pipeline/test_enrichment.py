import pytest

import kg
from tests.services import work

ABSTRACT = (
    "Ferns are hard to count from orbit because their fronds hide under taller plants for most of the year and "
    "we describe a method that finds them in winter images of forty forests in three countries"
)
TITLE = "Counting ferns from orbit in winter"
PEOPLE = ["Mira Tarn", "Oda Velk"]
JOURNAL = {"primary_location": {"source": {"display_name": "Fern Letters"}}}
PREPRINT = {"doi": "https://doi.org/10.48550/arxiv.1901.00001", "publication_year": 2019}


def test_gaps_are_filled_own_values_stay_and_undo_takes_it_back(make_graph, services):
    services.works = [work(1, TITLE.title(), PEOPLE, ABSTRACT, referenced_works=[work(2)["id"]], **JOURNAL), work(2)]
    own = {"title": TITLE, "authors": ["M. Tarn", "O. Velk"], "year": 2021, "doi": "10.5555/1"}
    graph = make_graph([own, {"title": "Ferns of valley 2", "doi": "10.5555/2"}])
    before = graph.show(TITLE)
    assert "Enriched 2 of 2 papers" in graph.enrich().changes[0]
    card = graph.show(TITLE)
    assert len(services.requests) == 1
    assert (card.iri, card.name, card.year, card.venue) == (before.iri, TITLE, 2021, "Fern Letters")
    assert (card.abstract, card.cites[0].name) == (ABSTRACT, "Ferns of valley 2")
    assert [author.printed_name for author in card.authors] == own["authors"]
    assert any("openalex: enrichment" in str(source) for source in card.source)
    assert graph.enrich().changes == ["These papers already have what OpenAlex says of them."]
    graph.undo()
    assert graph.show(TITLE) == before


def test_an_untitled_paper_is_found_by_its_abstract_and_takes_the_published_version(make_graph, services):
    services.works = [work(1, "Fern counts", PEOPLE, ABSTRACT, **PREPRINT), work(2, TITLE, PEOPLE, ABSTRACT, **JOURNAL)]
    graph = make_graph([{"abstract": ABSTRACT, "authors": PEOPLE}])
    graph.enrich(search=False)
    assert services.requests == []
    graph.enrich()
    assert graph.show(TITLE).year == 2020
    assert graph.remove("papers.jsonl").papers == 0


def test_a_preprint_does_not_date_a_published_paper(make_graph, services):
    services.works = [work(1, TITLE, PEOPLE, ABSTRACT, **PREPRINT)]
    graph = make_graph([{"title": TITLE, "authors": PEOPLE, "venue": "Fern Letters"}])
    graph.enrich()
    card = graph.show(TITLE)
    assert (card.abstract, card.year, card.doi) == (ABSTRACT, None, "")


@pytest.mark.parametrize(
    ("own", "works"),
    [
        ({"title": TITLE, "authors": PEOPLE}, [work(1, TITLE, ["Ilvis Moss"])]),
        ({"title": TITLE, "authors": PEOPLE, "year": 2005}, [work(1, TITLE, PEOPLE)]),
        ({"title": TITLE}, [work(1, TITLE, PEOPLE), work(2, TITLE, ["Ilvis Moss"])]),
        ({"title": TITLE, "authors": PEOPLE, "doi": "10.5555/1"}, [work(1, "Rust in bridges", ["Ilvis Moss"])]),
        ({"title": TITLE, "authors": PEOPLE}, [work(1, f"Erratum to {TITLE}", PEOPLE)]),
        ({"abstract": ABSTRACT, "authors": PEOPLE}, [work(1, ABSTRACT[:110], PEOPLE)]),
    ],
)
def test_a_doubtful_match_is_left_alone(make_graph, services, own, works):
    services.works = works
    summary = make_graph([own]).enrich()
    assert summary.changes == ["Enriched 0 of 1 paper from OpenAlex."]
    assert "no sure match for 1 paper" in summary.warnings[0]


def test_what_was_found_before_the_budget_ended_is_kept(make_graph, services):
    titles = ["Mosses on granite walls", "Lichens beside mountain roads", "Horsetails under railway bridges"]
    services.works = [work(number, title, PEOPLE) for number, title in enumerate(titles)]
    services.script[2] = 429, {"X-RateLimit-Remaining": 0}, ""
    graph = make_graph([{"title": title, "authors": PEOPLE} for title in titles])
    with pytest.raises(kg.FetchError, match="2 papers of 3 were enriched"):
        graph.enrich()
    graph.enrich()
    assert ([graph.show(title).year for title in titles], len(services.requests)) == ([2020] * 3, 4)


def test_only_an_author_without_an_affiliation_gains_one(make_graph, services):
    place = {"display_name": "Fernhill University", "country_code": "NO"}
    signed = [{"author": {"display_name": name}, "institutions": [place]} for name in PEOPLE]
    services.works = [work(1, TITLE, authorships=signed)]
    authors = [{"name": PEOPLE[0], "affiliations": ["Mossford University"]}, {"name": PEOPLE[1]}]
    graph = make_graph([{"title": TITLE, "authors": authors, "doi": "10.5555/1"}])
    assert "affiliations of 1" in graph.enrich().changes[0]
    places = [[row.name for row in graph.show(name).institutions] for name in PEOPLE]
    assert places == [["Mossford University"], ["Fernhill University"]]
