import pytest
from scipy.stats import pearsonr

from kg import KgError
from kg.questions.trends import trend_statistic
from tests.questions.field import graph_from, names

USES = {2020: (1, 8), 2021: (4, 4), 2022: (9, 1)}  # of 12 abstracts: diffusion models, and LSTMs


@pytest.fixture(scope="module")
def graph(make_graph):
    papers = [
        {
            "title": f"Study {year}-{n}",
            "year": year,
            "abstract": f"We count {year + n} ferns with Low-Rank Adaptation (LoRA)."
            + " We train a diffusion model." * (n < rising)
            + " We train an LSTM." * (n < fading),
        }
        for year, (rising, fading) in USES.items()
        for n in range(12)
    ]
    papers += [{"title": f"An LSTM for moss {year}-{n}", "year": year} for year in (2022, 2023) for n in range(20)]
    papers += [{"title": "Stray", "year": 2010, "abstract": "We train a diffusion model."}, {"title": "Undated"}]
    return make_graph(papers)


def test_shares_are_of_the_papers_that_have_abstracts(graph):
    rows = graph.trends()
    assert rows.columns == ("trend", "iri", "name", "papers", "z", "2020", "2021", "2022", "evidence")
    rising, fading = (graph.trends(name)[0] for name in ("diffusion models", "LSTM"))
    assert rows == [rising, fading]
    assert (rising.trend, rising.papers, rising["2022"]) == ("rising", 14, 0.75)
    assert (fading.trend, fading.papers, fading["2022"]) == ("fading", 13, pytest.approx(1 / 12, abs=1e-6))
    assert ({paper.year for paper in rising.evidence}, {paper.year for paper in fading.evidence}) == ({2022}, {2020})


def test_what_is_left_out_is_said(graph):
    assert graph.trends().notes == (
        "Shares of the 36 papers of 2020–2022 that have abstracts.",
        "Left out for having too few abstracts: 2010, 2023.",
        "Left out for having no year: 1 paper.",
    )


def test_a_level_method_shows_only_when_named(graph):
    assert "LoRA" not in names(graph.trends(top=0))
    assert [(row.trend, row.z) for row in graph.trends("lora")] == [("level", 0)]


def test_a_weak_trend_is_called_so(graph):
    assert "could well be chance" in graph.trends(year="2020..2021").notes[-1]


def test_the_statistic_is_the_correlation_with_the_year_times_the_root_of_n():
    counts, totals = {2015: 3, 2019: 9}, {2015: 40, 2016: 7, 2019: 31}
    points = [(year, n < counts.get(year, 0)) for year, total in totals.items() for n in range(total)]
    years, uses = zip(*points, strict=True)
    assert trend_statistic(counts, totals) == pytest.approx(pearsonr(years, uses).statistic * len(points) ** 0.5)


def test_one_year_makes_no_trend(make_graph):
    with pytest.raises(KgError, match="all those with year 2024 are from 2024"):
        graph_from(make_graph).trends(year=2024)


def test_papers_without_years_are_told_how_to_get_one(founding_graph):
    with pytest.raises(KgError, match=r"0 of 40 papers have a year.*--year"):
        founding_graph.trends()


def test_two_papers_make_no_trend_whatever_their_z(make_graph):
    years = [2020] * 6 + [2021] * 20 + [2022] * 40
    papers = [
        {"title": f"Study {n}", "year": year, "keywords": ["ferns" if n < 2 else f"moss {n}"]}
        for n, year in enumerate(years)
    ]
    rows = make_graph(papers).trends("keywords")
    assert [(row.name, row.trend, row.z < -2) for row in rows] == [("ferns", "unclear", True)]
    assert "fewer than 5 papers" in rows.notes[-1]
