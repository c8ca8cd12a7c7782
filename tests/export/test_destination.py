"""Choosing the format and the files, writing all or nothing, and the command."""

import gzip
import os
import subprocess
import sys
from pathlib import Path

import pytest

from kg.errors import KgError
from kg.export import tables
from kg.export.destination import Destination
from kg.export.formats import FORMATS, ExportUsageError
from tests.papers import contents


@pytest.mark.parametrize(
    ("path", "name", "network", "chosen", "files"),
    [
        ("a.TTL", None, None, "turtle", ["a.TTL"]),
        ("a.nt.gz", None, None, "ntriples", ["a.nt.gz"]),
        ("a.json", None, None, "vosviewer", ["a.json"]),
        ("a.json", "JSON-LD", None, "jsonld", ["a.json"]),
        ("a.graphml.xml", None, None, "graphml", ["a.graphml.xml"]),
        ("a.csv", None, None, "csv", ["a.nodes.csv", "a.edges.csv"]),
        ("a.csv.gz", "neo4j", None, "neo4j", ["a.nodes.csv.gz", "a.relationships.csv.gz"]),
        ("new/", None, None, "turtle", ["new/graph.ttl"]),
        ("new/", "gexf", "methods", "gexf", ["new/methods.gexf"]),
        (".", "neo4j", None, "neo4j", ["all.neo4j.nodes.csv", "all.neo4j.relationships.csv"]),
        ("-", None, None, "turtle", []),
    ],
)
def test_format_and_files(path, name, network, chosen, files):
    destination = Destination.of(path, name, network)
    assert destination.format.name == chosen
    assert list(destination.files) == list(map(Path, files))


@pytest.mark.parametrize(
    ("path", "options", "message"),
    [
        ("a.pdf", {}, "a.pdf: the suffix names no format"),
        ("a.ttl", {"format": "dot"}, "'dot' is not a format"),
        ("a.ttl", {"network": "methods"}, "--network does not apply to turtle"),
        ("a.gexf", {"with_ontology": True}, "--with-ontology does not apply to gexf"),
        ("a.csv", {"with_void": True}, "--with-void does not apply to csv"),
        ("a.json", {"with_alignments": True}, "--with-alignments does not apply to vosviewer"),
        ("-", {"format": "csv"}, "cannot go to standard output"),
    ],
)
def test_bad_usage_is_refused(awkward_graph, tmp_path, monkeypatch, path, options, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ExportUsageError, match=message):
        awkward_graph.export(path, **options)
    assert not list(tmp_path.iterdir())


def test_a_set_replaces_the_old_one_and_leaves_nothing_else(awkward_graph, tmp_path):
    awkward_graph.export(tmp_path / "net.csv.gz")
    awkward_graph.export(tmp_path / "net.csv.gz", network="methods")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["net.edges.csv.gz", "net.nodes.csv.gz"]
    assert all(b"/method/" in gzip.decompress(content) for content in contents(tmp_path).values())


def test_an_interrupted_set_leaves_the_old_one(awkward_graph, tmp_path, monkeypatch):
    def interrupt(network):
        raise KeyboardInterrupt

    awkward_graph.export(tmp_path / "net.neo4j.csv")
    before = contents(tmp_path)
    monkeypatch.setattr(tables, "_relationships", interrupt)
    with pytest.raises(KeyboardInterrupt):
        awkward_graph.export(tmp_path / "net.neo4j.csv", network="methods")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("failing", ["leaves", "arrives"])
def test_a_file_that_cannot_be_replaced_leaves_the_old_set(awkward_graph, tmp_path, monkeypatch, failing):
    """As on Windows, where a spreadsheet has the second file open."""
    awkward_graph.export(tmp_path / "net.csv")
    before, locked, replace = contents(tmp_path), tmp_path / "net.edges.csv", Path.replace

    def refuse(source, target):
        if source == locked if failing == "leaves" else target == locked and source.name == locked.name:
            raise PermissionError(13, "in use")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(KgError, match="cannot be written: in use"):
        awkward_graph.export(tmp_path / "net.csv", network="methods")
    assert contents(tmp_path) == before


def test_a_folder_in_the_way_of_one_file_stops_both(awkward_graph, tmp_path):
    (tmp_path / "net.edges.csv").mkdir()
    with pytest.raises(KgError, match=r"net\.edges\.csv: cannot be written"):
        awkward_graph.export(tmp_path / "net.csv")
    assert [file.name for file in tmp_path.iterdir()] == ["net.edges.csv"]


@pytest.mark.parametrize("name", ["net.gexf", "net.csv"])
def test_a_failed_export_leaves_no_new_folder(awkward_graph, tmp_path, name):
    (tmp_path / "old").mkdir()
    with pytest.raises(KgError, match="Nowhere"):
        awkward_graph.export(tmp_path / "old" / "new" / "newer" / name, category="Nowhere")
    assert list(tmp_path.rglob("*")) == [tmp_path / "old"]


def test_another_process_writes_the_same_bytes(awkward_graph, tmp_path):
    script = "import kg, sys\nfor name in sys.argv[3:]: kg.open(sys.argv[1]).export(sys.argv[2], name)"
    names = [each.name for each in FORMATS]
    command = [sys.executable, "-c", script, awkward_graph.path, f"{tmp_path}/there/", *names]
    subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "1"}, check=True)
    for name in names:
        awkward_graph.export(f"{tmp_path}/here/", name)
    assert len(contents(tmp_path / "here")) == len(FORMATS) + 2
    assert contents(tmp_path / "here") == contents(tmp_path / "there")


def test_the_command_writes_into_exports_and_names_each_file(awkward_graph, run_kg, tmp_path):
    done = run_kg("export", "-g", awkward_graph.path, "--format", "csv", "--network", "methods", cwd=tmp_path)
    files = [Path("exports", f"methods.{part}.csv") for part in ("nodes", "edges")]
    assert (done.stdout, done.stderr.splitlines()) == ("", [f"Wrote {file}" for file in files])
    assert set(contents(tmp_path)) == set(files)


def test_the_command_passes_its_options_and_writes_to_standard_output(awkward_graph, run_kg, tmp_path):
    flags = ["--with-ontology", "--with-alignments", "--with-void", "--base", "urn:x:", "--year", "2024"]
    done = run_kg("export", "-g", awkward_graph.path, "-o", "-", "-f", "nt", *flags)
    extras = {"with_ontology": True, "with_alignments": True, "with_void": True}
    expected = awkward_graph.export(tmp_path / "part.nt", base="urn:x:", year=2024, **extras)
    assert (done.stdout, done.stderr) == (expected.read_text(encoding="utf-8"), "")


def test_the_command_exits_2_on_an_option_that_does_not_apply(awkward_graph, run_kg, tmp_path):
    done = run_kg("export", "-g", awkward_graph.path, "--network", "all", code=2, cwd=tmp_path)
    assert "--network does not apply to turtle" in done.stderr
