import gzip
import json
import logging
import time
from dataclasses import replace

import pytest
from typer.testing import CliRunner

import kg
from kg.cli import app
from kg.pipeline import fetching
from kg.sources.fetching import client
from kg.sources.fetching.services import ARXIV, SERVICES
from tests.services import feed, work

KEY = "s3cret-key-0123"
SPENT = 429, {"Retry-After": 7200}, json.dumps({"error": "Rate limit exceeded", "message": f"No budget for {KEY}"})
each_service = pytest.mark.parametrize("service", SERVICES)


@pytest.fixture
def graph(tmp_path, services):
    return kg.KnowledgeGraph(tmp_path / "g.kg")


@each_service
def test_all_pages_become_one_source_that_can_be_refreshed(graph, services, service):
    assert graph.fetch(service, "ferns").papers == 25
    assert len(services.requests) == 3
    services.works[0] = work(99)
    services.works.append(work(100))
    assert graph.refresh().papers == 26
    [source] = graph._reader.folder.manifest().sources
    assert (source.name, source.query.text, source.fetched) == (f"{service}: ferns", "ferns", fetching.today())
    assert graph.undo().papers == 25


@each_service
def test_ids_that_are_not_found_are_named(graph, service, tmp_path):
    known, unknown = ("arXiv: 2001.00003v2", "2001.99999") if service == "arxiv" else ("doi:10.5555/3", "10.5555/none")
    (tmp_path / "ids.txt").write_text(f"id\r\n{known}\r\n\r\n{unknown}\r\n", encoding="utf-8-sig")
    summary = graph.fetch(service, ids=tmp_path / "ids.txt")
    assert summary.papers == 1
    assert "no paper for 1 of 2 ids" in summary.warnings[0]
    assert unknown in summary.warnings[0]


def test_an_orcid_is_told_from_words(graph, services):
    services.works[4]["authorships"][0]["author"]["orcid"] = "https://orcid.org/0000-0002-1825-0097"
    assert graph.fetch("openalex", "0000-0002-1825-0097").papers == 1


def test_a_large_fetch_needs_a_number_and_a_cut_one_says_so(graph, services, monkeypatch):
    monkeypatch.setattr(fetching, "LARGE", 20)
    with pytest.raises(kg.FetchError, match="25 papers match on OpenAlex"):
        graph.fetch("openalex", "ferns")
    result = CliRunner().invoke(app, ["fetch", "openalex", "ferns", "--max", "12", "-g", str(graph.path)])
    assert "only the first 12 of 25" in result.stderr
    assert len(services.requests) == 2
    assert fetching.today() in CliRunner().invoke(app, ["stats", "-g", str(graph.path)]).stdout


def test_a_spent_budget_keeps_the_pages_and_the_key_stays_secret(graph, services, monkeypatch, tmp_path, caplog):
    monkeypatch.setenv("OPENALEX_API_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    services.script[2] = SPENT
    with pytest.raises(kg.FetchError, match=r"daily budget is used up.*2\.0 hours.*20 papers so far") as raised:
        graph.fetch("openalex", "ferns")
    assert not graph.path.exists()
    assert graph.fetch("openalex", "ferns").papers == 25
    assert [(each["cursor"], each["api_key"]) for each in services.requests[2:]] == [("20", KEY)] * 2
    assert "HTTP Request" in caplog.text
    assert KEY not in f"{raised.value} {caplog.text}"
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    contents = [gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes() for file in files]
    assert not any(KEY.encode() in content for content in contents)


def test_passing_faults_are_tried_again_after_the_pause_that_is_asked_for(graph, services, monkeypatch):
    monkeypatch.setattr(client, "SILENCE", 1)
    services.script = {
        1: (429, {"Retry-After": 1}, ""),
        2: (503, {}, "<html>Down</html>"),
        4: lambda: time.sleep(1.5) or (200, {}, ""),
        5: (200, {"Content-Length": 500}, '{"meta":'),
    }
    assert graph.fetch("openalex", "ferns").papers == 25
    assert services.times[2] - services.times[1] >= 1


@each_service
@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((200, {}, "<!DOCTYPE html><html>Log in</html>"), "a web page"),
        ((302, {"Location": "/elsewhere"}, ""), "answered 302"),
        ((500, {}, ""), "tried 5 times"),
    ],
)
def test_a_failure_leaves_no_graph(graph, services, service, reply, message):
    services.script = dict.fromkeys(range(9), reply)
    with pytest.raises(kg.FetchError, match=message):
        graph.fetch(service, "ferns")
    assert not graph.path.exists()


@each_service
def test_a_short_result_is_reported(graph, services, service):
    empty = {
        "openalex": '{"meta": {"count": 25}, "results": []}',
        "crossref": '{"message": {"total-results": 25, "items": []}}',
        "arxiv": feed([], 0),
    }
    services.script = dict.fromkeys(range(2, 12), (200, {}, empty[service]))
    assert "counted 25 papers and sent 20" in graph.fetch(service, "ferns").warnings[0]


def test_arxiv_is_paced_asked_again_for_an_empty_page_and_capped(graph, services, monkeypatch):
    assert (ARXIV.interval, ARXIV.most_results) == (3, 30_000)
    monkeypatch.setitem(SERVICES, "arxiv", replace(SERVICES["arxiv"], interval=0.2, most_results=15))
    services.script[1] = 200, {}, feed([], 0)
    summary = graph.fetch("arxiv", "tree ferns")
    assert (summary.papers, services.requests[0]["search_query"]) == (15, "all:tree AND all:ferns")
    assert "arXiv stops at 15" in summary.warnings[0]
    assert services.times[2] - services.times[1] >= 0.2


def test_an_entry_that_is_an_error_is_no_paper(graph, services):
    entry = "<entry><id>http://arxiv.org/api/errors#bad</id><title>Error</title><summary>bad id</summary></entry>"
    services.script[0] = 200, {}, feed([entry], 1)
    with pytest.raises(kg.FetchError, match="arXiv answered with an error: bad id"):
        graph.fetch("arxiv", "ferns")


@pytest.mark.parametrize("scrolled", [None, 20])
def test_crossref_starts_again_if_its_cursor_has_expired_or_lost_a_page(graph, services, monkeypatch, scrolled):
    monkeypatch.setenv("KG_MAILTO", "mira@example.org")
    services.script[1] = SPENT
    with pytest.raises(kg.FetchError):
        graph.fetch("crossref", "ferns")
    services.scrolled = scrolled
    summary = graph.fetch("crossref", "ferns")
    assert (summary.papers, summary.warnings) == (25, [])
    assert {each["mailto"] for each in services.requests} == {"mira@example.org"}


def test_the_most_cited_and_the_citing_works_are_added(graph, services):
    for citing, cited in {0: [5, 6], 1: [6, 7], 20: [0], 21: [1], 22: [9]}.items():
        services.works[citing]["referenced_works"] = [work(each)["id"] for each in cited]
    graph.fetch("openalex", "10.5555/0 10.5555/1")
    assert graph.fetch("openalex", citing=True, max=1).papers == 3
    assert graph.fetch("openalex", cited=True, max=1).papers == 4
    assert [graph.show(f"10.5555/{number}").kind for number in (21, 6)] == ["paper", "paper"]


@pytest.mark.parametrize(
    ("service", "file", "rows", "papers"),
    [("arxiv", "arxiv-pages", slice(6), 60), ("crossref", "crossref-cursor-pages", slice(3), 60)],
)
def test_recorded_pages_are_followed(graph, services, real_data, service, file, rows, papers):
    with gzip.open(real_data / "api" / f"{file}.jsonl.gz") as lines:
        services.script = dict(enumerate((200, {}, json.loads(line)["body"]) for line in list(lines)[rows]))
    summary = graph.fetch(service, "testing", max=papers)
    assert (summary.read + len(summary.notices), len(services.requests)) == (papers, rows.stop)


def test_openalexs_recorded_replies(graph, services, real_data):
    def replies(file):
        with gzip.open(real_data / "api" / f"openalex-{file}.jsonl.gz") as lines:
            return [(int(each["status"]), {}, each["body"]) for each in map(json.loads, lines)]

    services.script = {0: replies("401")[0], 1: replies("cursor-pages")[0]}
    with pytest.raises(kg.FetchError, match=r"API key not found.*OPENALEX_API_KEY"):
        graph.fetch("openalex", "W3045921891 W3046863325")
    summary = graph.fetch("openalex", "W3045921891 W3046863325")
    assert (summary.papers, summary.warnings) == (2, [])
