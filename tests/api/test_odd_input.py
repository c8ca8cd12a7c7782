"""Odd names and numbers, from Python and from the command line."""

import json

import pytest
import rdflib

import kg
from tests.papers import PAPERS

TITLE = "A \x9b2J title"
TITLES = "SELECT ?title { ?paper dcterms:title ?title }"


@pytest.fixture(scope="module")
def graph(make_graph):
    return make_graph([*PAPERS, {"title": TITLE, "authors": ["S"]}, {"title": "???"}])


@pytest.mark.parametrize("name", ["table", "csv", "tsv", "json"])
@pytest.mark.parametrize("question", [["rank", "papers"], ["query", TITLES]])
def test_a_control_character_is_never_printed(ask, question, name):
    printed = ask(*question, "-f", name)
    assert "2J title" in printed
    assert "\x9b" not in printed


def test_an_escaped_control_character_reads_back(ask):
    answer = json.loads(ask("query", TITLES, "-f", "json"))
    assert TITLE in [row["title"]["value"] for row in answer["results"]["bindings"]]
    for name in ("turtle", "xml"):
        printed = ask("query", "CONSTRUCT WHERE { ?paper dcterms:title ?title }", "-f", name)
        assert "\x9b" not in printed
        assert rdflib.Literal(TITLE) in set(rdflib.Graph().parse(data=printed, format=name).objects())


@pytest.mark.parametrize(("name", "limit"), [("csv", "limit=2"), ("json", "?limit:integer=02")])
def test_a_row_cap_is_never_silent(ask, caplog, name, limit):
    question = ("query", "who-introduced", "-p", "method=LoRA", "-f", name)
    assert ask(*question).count("uses") == 3
    assert "limit" not in caplog.text
    assert ask(*question, "-p", limit).count("uses") == 2
    assert "limit=2" in caplog.text


def test_a_name_of_signs_alone_finds_only_its_bearer(graph):
    assert graph.show("???").name == "???"
    for name in ("!", ""):
        with pytest.raises(kg.NameLookupError):
            graph.show(name)


@pytest.mark.parametrize("method", ["rank", "list_methods", "review_authors", "review_papers"])
def test_top_may_be_huge_but_not_negative(graph, method):
    rows = getattr(graph, method)
    assert rows(top=10**30) == rows(top=0)
    with pytest.raises(kg.KgError, match="top is -1"):
        rows(top=-1)


@pytest.mark.parametrize("year", [0, "2024..0", (2025, 2020), (1, 10**30), [2023, 2024, 2025], range(2023, 2026)])
def test_what_is_no_range_of_years_is_refused(graph, year):
    with pytest.raises(kg.KgError, match="year"):
        graph.rank(year=year)


@pytest.mark.parametrize("options", [{"year": -4}, {"year": "2024"}, {"jobs": -1}, {"files": ""}, {"name": " "}])
def test_a_build_refuses_what_it_would_misread(graph, options):
    with pytest.raises(kg.KgError, match=r"whole number|is empty"):
        graph.add(**{"files": graph.path.with_suffix(".jsonl")} | options)


def test_a_view_refuses_what_it_would_pass_over(graph):
    for options in ({"around": "Mira Tarn", "hops": -1}, {"query": ""}):
        with pytest.raises(kg.KgError):
            graph.view(**options)


def test_a_network_may_follow_the_names_of_a_view(ask, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ask("view", "--only=Mira Tarn", "Oda Velk", "coauthors")
    assert "Oda Velk" in (tmp_path / "exports" / "coauthors.html").read_text(encoding="utf-8")


def test_a_lexicon_takes_no_alias(ask):
    ask("methods", "add", "--file", "mine.tsv", "--alias", "other", code=2)
