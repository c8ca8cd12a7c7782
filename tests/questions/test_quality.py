"""kg check."""

import csv
import json

import pytest
from pyoxigraph import Store

import kg
from kg.questions import quality
from kg.rdf.namespaces import prefixes
from kg.rdf.stored import StoredRdf
from kg.schema import DEFAULT_BASE
from kg.store.seals import seal
from tests.papers import PAPERS, write_papers

DOUBTFUL = [
    {"title": "Counting Herons", "authors": ["Milo Tarn"]},
    {"title": "Weighing Moss", "authors": ["M. Tarn"]},
    {"title": "Annual Report on the Ferns of the Northern Valley", "authors": ["Oda Velk"], "year": 2020},
    {
        "title": "Annual Report on the Ferns of the Northern Valley",
        "authors": ["Oda Velk"],
        "year": 2021,
        "doi": "10.1000/b",
    },
]


@pytest.fixture(scope="module")
def untidy_graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("untidy")
    file = write_papers(folder / "papers.jsonl", [*PAPERS, *DOUBTFUL])
    file.write_text(file.read_text(encoding="utf-8") + '{"title": "Cut off\n', encoding="utf-8")
    graph = kg.build(file, folder / "papers.kg")
    (graph.path / "corrections.toml").write_text('[[authors.merge]]\nnames = ["No One", "Nobody"]\n', encoding="utf-8")
    graph.add()
    return graph


def test_the_report_holds_what_is_missing_skipped_and_doubtful(untidy_graph):
    report = untidy_graph.check()
    assert report["conforms"]
    assert report["shapes"]["papers"] == report["papers"] == 8
    assert not report["shapes"]["sampled"]
    assert report["missing"]["title"] == {"papers": 0, "examples": []}
    assert report["missing"]["year"] == {"papers": 3, "examples": [f"papers.jsonl:{line}" for line in (4, 5, 6)]}
    assert report["missing"]["categories"]["papers"] == 5
    assert len(report["missing"]["categories"]["examples"]) == 3
    assert report["skipped"] == [{"source": "papers.jsonl", "records": 1}]
    assert [len(doubt["iris"]) for doubt in report["likely_duplicates"]] == [2]
    assert any("M. Tarn" in doubt["names"] for doubt in report["doubtful_authors"])
    assert any("Nobody" in warning for warning in report["warnings"])


def test_untidy_data_is_no_failure_and_points_to_the_remedies(untidy_graph, run_kg):
    done = run_kg("check", "-g", untidy_graph.path, "--format", "csv")
    rows = {row["check"]: row for row in csv.DictReader(done.stdout.splitlines())}
    assert rows["shapes"]["status"] == rows["papers without title"]["status"] == "ok"
    assert (rows["skipped records"]["status"], rows["skipped records"]["count"]) == ("note", "1")
    assert "--year" in rows["papers without year"]["detail"]
    assert "kg papers review" in rows["likely duplicates"]["detail"]
    assert "kg authors review" in rows["doubtful authors"]["detail"]
    assert "authors.merge" in rows["warning"]["detail"]


def test_a_large_graph_is_sampled_the_same_way_each_time_and_says_so(untidy_graph, monkeypatch):
    monkeypatch.setattr(quality, "MOST_IN_FULL", 7)
    monkeypatch.setattr(quality, "SAMPLED_PAPERS", 2)
    report, whole = untidy_graph.check(), untidy_graph.check(all=True)
    assert report == untidy_graph.check()
    assert (report["shapes"]["papers"], whole["shapes"]["papers"]) == (2, 8)
    assert 2 < report["shapes"]["nodes"] < whole["shapes"]["nodes"]
    assert "a sample of 2 of 8 papers (seed 0)" in quality.findings(report)[0].detail
    assert "sample" not in quality.findings(whole)[0].detail


def test_progress_is_reported(untidy_graph, monkeypatch):
    steps = []
    monkeypatch.setattr("kg.rdf.validation.BATCH", 25)
    monkeypatch.setattr(untidy_graph, "progress", lambda stage, done, total: steps.append((done, total)))
    nodes = untidy_graph.check()["shapes"]["nodes"]
    assert len(set(steps)) > 1
    assert steps == sorted(steps)
    assert {total for _, total in steps} == {nodes}


def test_a_store_that_breaks_the_shapes_fails(make_graph, run_kg):
    graph = make_graph(PAPERS[:1])
    with graph._reader.select() as whole:
        folder = StoredRdf(whole).store()
    store = Store(folder)
    store.update("DELETE WHERE { ?s kg:position 2 }", prefixes=prefixes(DEFAULT_BASE))
    store.flush()
    del store
    (folder / "seal.json").unlink()
    seal(folder)

    done = run_kg("check", "-g", graph.path, "--json", code=1)
    report = json.loads(done.stdout)
    assert "breaks its shapes" in done.stderr
    assert not report["conforms"]
    assert [violation["property"] for violation in report["shapes"]["violations"]] == ["kg:position"]
    assert [(row.check, row.status) for row in quality.findings(report)[:2]] == [
        ("shapes", "failed"),
        ("violation", "failed"),
    ]


def test_real_papers_conform(founding_graph):
    report = founding_graph.check()
    assert report["conforms"], report["shapes"]
    assert report["missing"]["title"]["papers"] == 40
