"""Bibliographies are read back by paperkg, BibTeX and pandoc."""

import json
import re
import subprocess

import openpyxl
import pytest

from kg.errors import KgError
from kg.records import Record
from kg.sources import read_file

SIGNS = "=Ferns & moss: 50% of LoRA_2 {open, #1 for $5 ~ Zürich"
PAPERS = [
    {
        "title": SIGNS,
        "authors": ["García Tärn, Mira", "van Velk, Jr., Oda", {"literal": "Moss and Fern Lab"}],
        "year": 2020,
        "venue": "Ferns & Moss",
        "volume": "12",
        "issue": "3",
        "pages": "101-109",
        "doi": "10.5555/a_b",
        "abstract": "One line.\nER  - \n@article{x, and a brace }",
    },
    {
        "title": "Editorial",
        "authors": ["Mira Tarn"],
        "year": 2021,
        "venue": "Ferns",
        "doi": "10.5555/one",
        "pages": "1",
    },
    {
        "title": "Editorial",
        "authors": ["Mira Tarn"],
        "year": 2021,
        "venue": "Ferns",
        "doi": "10.5555/two",
        "pages": "99",
    },
    {"title": "蕨类研究", "authors": ["周勋"], "year": 2022, "venue": "Fern Meeting", "type": "inproceedings"},
]


@pytest.fixture(scope="module")
def graph(tmp_path_factory, build_from):
    return build_from(tmp_path_factory.mktemp("bibliography"), PAPERS)


def keys(file):
    return re.findall(r"^@\w+\{(.+),$", file.read_text(encoding="utf-8"), re.MULTILINE)


@pytest.mark.parametrize("suffix", ["bib", "ris", "csl.json", "papers.csv", "xlsx"])
def test_every_format_reads_back(graph, tmp_path, suffix):
    read = read_file(graph.export(tmp_path / f"out.{suffix}"), f"out.{suffix}")
    first, *others = (each for each in read if isinstance(each, Record))
    assert len(others) == 3
    assert first.title.removeprefix("'") == SIGNS
    assert [entry.name for entry in first.authors] == ["Mira García Tärn", "Oda van Velk Jr.", "Moss and Fern Lab"]
    assert (first.year, first.venue, first.volume, first.issue) == (2020, "Ferns & Moss", "12", "3")
    assert (first.pages, first.doi) == ("101-109", "10.5555/a_b")
    assert others[-1].title == "蕨类研究"


def test_bibtex_takes_every_entry(graph, program, tmp_path):
    graph.export(tmp_path / "out.bib")
    (tmp_path / "paper.aux").write_text("\\citation{*}\n\\bibstyle{plain}\n\\bibdata{out}\n")
    done = subprocess.run([program("bibtex"), "paper"], cwd=tmp_path, capture_output=True, check=True)
    assert b"Warning" not in done.stdout
    assert (tmp_path / "paper.bbl").read_bytes().count(b"\\bibitem") == len(PAPERS)


@pytest.mark.parametrize(("suffix", "syntax"), [("bib", "bibtex"), ("csl.json", "csljson")])
def test_pandoc_reads_the_same_keys_and_names(graph, program, tmp_path, suffix, syntax):
    command = [program("pandoc"), graph.export(tmp_path / f"out.{suffix}"), "-f", syntax, "-t", "csljson"]
    items = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert [item["id"] for item in items] == keys(graph.export(tmp_path / "keys.bib"))
    assert (items[0]["author"][0]["family"], len(items[0]["author"])) == ("García Tärn", 3)
    assert "50% of LoRA_2" in items[0]["title"]


def test_a_workbook_holds_no_formula(graph, tmp_path):
    cell = openpyxl.load_workbook(graph.export(tmp_path / "out.xlsx")).active["B2"]
    assert (cell.value, cell.data_type) == (SIGNS, "s")


def test_keys_are_distinct_and_outlast_other_papers_and_filters(graph, build_from, tmp_path):
    every = keys(graph.export(tmp_path / "all.bib"))
    assert len(set(every)) == len(PAPERS)
    assert every[0].startswith("garciatarn2020ferns-")
    assert keys(graph.export(tmp_path / "some.bib", year=2021)) == every[1:3]
    alone = build_from(
        tmp_path, [PAPERS[0], PAPERS[1], PAPERS[0] | {"title": "Ferns again", "doi": "10.5555/b", "pages": "7"}]
    )
    assert set(every[:2]) < set(keys(alone.export(tmp_path / "other.bib")))


def test_a_paper_keeps_the_key_of_its_bibtex_file(build_from, tmp_path):
    graph = build_from(tmp_path, PAPERS[:1])
    (tmp_path / "mine.bib").write_text("@book{Velk:Lore, title={Fern lore}, author={Velk, Oda}, year=1999}")
    graph.add(tmp_path / "mine.bib", jobs=1)
    assert keys(graph.export(tmp_path / "out.bib"))[0] == "Velk:Lore"


def test_rows_are_written_in_their_order_with_their_reasons(cited_graph, tmp_path):
    rows = cited_graph.reading_list(top=0)
    table = openpyxl.load_workbook(cited_graph.export(tmp_path / "list.xlsx", papers=rows)).active
    assert [row[-1] for row in table.values] == ["reason", *(row.reason for row in rows)]
    items = json.loads(cited_graph.export(tmp_path / "list.json", papers=rows).read_text(encoding="utf-8"))
    assert [item.get("DOI", "") for item in items] == [row.doi for row in rows]
    assert [item["note"] for item in items if "cedar" in item["id"]] == ["Retracted"]
    with pytest.raises(KgError, match="cannot hold a list of papers"):
        cited_graph.export(tmp_path / "list.ttl", papers=rows)


def test_the_commands_write_their_rows(cited_graph, run_kg, tmp_path):
    run_kg("search", "birch", "-o", "found.bib", "-g", cited_graph.path, cwd=tmp_path)
    assert [key.partition("-")[0] for key in keys(tmp_path / "found.bib")] == ["tarn2010birch"]
    done = run_kg("reading-list", "-o", "list.ris", "-g", cited_graph.path, cwd=tmp_path)
    assert (tmp_path / "list.ris").read_text(encoding="utf-8").count("ER  -") == len(done.stdout.splitlines()) - 1


def test_a_paper_of_no_stated_type_is_typed_by_its_venue(build_from, tmp_path):
    venues = ["ICML 2024", "ACL", "Workshop on Ferns", "Journal of the Fern Congress", "Chi Studies"]
    papers = [{"title": f"Ferns at {venue}", "venue": venue, "year": 2000 + n} for n, venue in enumerate(venues)]
    text = build_from(tmp_path, papers).export(tmp_path / "out.bib").read_text(encoding="utf-8")
    assert set(re.findall(r"booktitle = \{(.*)\}", text)) == set(venues[:3])
    assert set(re.findall(r"journal = \{(.*)\}", text)) == set(venues[3:])
