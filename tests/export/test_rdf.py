"""Every RDF export is read back by rdflib and, where it knows the syntax, by rapper."""

import gzip
import io
import json
import subprocess
from collections import Counter

import pytest
import rdflib
from pyoxigraph import Literal, NamedNode, Triple
from rdflib import DCTERMS, FOAF, OWL, RDF, RDFS, SKOS, VOID, URIRef

from kg.assets import ONTOLOGY
from kg.errors import DamagedGraphError, KgError
from kg.rdf.syntaxes import SYNTAXES
from kg.schema import DEFAULT_BASE
from tests.export.awkward import FORMULA, MARKUP
from tests.papers import PAPERS, rot

KG = rdflib.Namespace("https://w3id.org/paperkg/ontology#")
FABIO = rdflib.Namespace("http://purl.org/spar/fabio/")
PARSERS = {".ttl": "turtle", ".nt": "nt", ".jsonld": "json-ld", ".rdf": "xml"}
EXTRAS = {"with_ontology": True, "with_alignments": True, "with_void": True}

pytestmark = pytest.mark.filterwarnings("ignore:ConjunctiveGraph is deprecated")  # in rdflib's JSON-LD parser


def read(file):
    return rdflib.Graph().parse(file, format=PARSERS[file.suffix])


def read_by_rapper(rapper, file):
    syntax = {".ttl": "turtle", ".nt": "ntriples", ".rdf": "rdfxml"}[file.suffix]
    done = subprocess.run([rapper, "--quiet", "-i", syntax, "-o", "ntriples", file], capture_output=True, check=True)
    assert not done.stderr
    return rdflib.Graph().parse(data=done.stdout, format="nt")


def named(graph, label):
    (node,) = graph.subjects(RDFS.label, rdflib.Literal(label))
    return node


@pytest.fixture(scope="module")
def plain(awkward_graph):
    return awkward_graph.to_rdflib()


def test_the_turtle_is_what_the_store_holds(awkward_graph, plain, tmp_path):
    assert len(plain) == awkward_graph.stats()["triples"]
    assert len(plain) == awkward_graph.query("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }")[0].n
    assert {FORMULA, MARKUP, "周 勋", "Oda (Odie) Velk Jr."} <= set(map(str, plain.objects()))
    assert not any(isinstance(node, rdflib.BNode) for node in plain.all_nodes())
    assert "dcterms:creator author:" in awkward_graph.export(tmp_path / "graph.ttl").read_text(encoding="utf-8")


@pytest.mark.parametrize("suffix", PARSERS)
def test_rdflib_reads_the_same_triples(awkward_graph, plain, tmp_path, suffix):
    assert set(read(awkward_graph.export(tmp_path / f"graph{suffix}"))) == set(plain)


@pytest.mark.parametrize("suffix", [".ttl", ".nt", ".rdf"])
@pytest.mark.parametrize("options", [{}, {**EXTRAS, "base": "urn:example:a.b(c)&d:"}])
def test_rapper_reads_the_same_triples(awkward_graph, program, tmp_path, suffix, options):
    expected = read(awkward_graph.export(tmp_path / "expected.jsonld", **options))
    file = awkward_graph.export(tmp_path / f"graph{suffix}", **options)
    assert set(read_by_rapper(program("rapper"), file)) == set(expected)


def test_both_parsers_agree_on_real_papers(founding_graph, program, tmp_path):
    file = founding_graph.export(tmp_path / "graph.ttl")
    triples = set(read(file))
    assert triples == set(read_by_rapper(program("rapper"), file))
    assert len(triples) == founding_graph.stats()["triples"]


def test_jsonld_has_its_context_inline_and_a_node_for_each_subject(awkward_graph, plain, tmp_path):
    document = json.loads(awkward_graph.export(tmp_path / "graph.jsonld").read_bytes())
    assert document["@context"]["kg"] == str(KG)
    assert sorted(node["@id"] for node in document["@graph"]) == sorted(map(str, set(plain.subjects())))


def test_rdfxml_keeps_carriage_returns_and_blanks_what_xml_cannot_hold():
    output, original = io.BytesIO(), "a\r\nb\x1bc" + "\uffff" * 10_000  # so that blocks end inside a character
    SYNTAXES["rdfxml"]([Triple(NamedNode("urn:a"), NamedNode(KG.venue), Literal(original))], "urn:", output)
    (text,) = rdflib.Graph().parse(data=output.getvalue(), format="xml").objects()
    assert str(text) == "a\r\nb c" + " " * 10_000


def test_gzip_holds_the_same_bytes_and_no_name_or_time(awkward_graph, tmp_path):
    packed = awkward_graph.export(tmp_path / "graph.nt.gz").read_bytes()
    assert gzip.decompress(packed) == awkward_graph.export(tmp_path / "graph.nt").read_bytes()
    assert packed[3:8] == bytes(5)
    assert packed == awkward_graph.export(tmp_path / "other.nt.gz").read_bytes()


def test_another_base_equals_a_build_under_it(make_graph, tmp_path):
    # The first base holds the ontology's namespace, which must not move with it.
    graph, moved = (
        make_graph(PAPERS, base="https://w3id.org/paperkg/"),
        make_graph(PAPERS, base="https://example.org/x"),
    )
    exported = graph.export(tmp_path / "moved.nt", base="https://example.org/x").read_bytes()
    assert exported == moved.export(tmp_path / "built.nt").read_bytes()


@pytest.mark.parametrize("base", ["papers/", "https://example.org/a b", "kg:mine/"])
def test_a_bad_base_is_refused(awkward_graph, tmp_path, base):
    with pytest.raises(KgError, match="cannot be a base"):
        awkward_graph.export(tmp_path / "graph.ttl", base=base)
    assert not list(tmp_path.iterdir())


def test_with_ontology_adds_exactly_the_ontology(awkward_graph, plain, tmp_path):
    exported = read(awkward_graph.export(tmp_path / "graph.ttl", with_ontology=True))
    assert set(exported) == set(plain) | set(read(ONTOLOGY / "kg.ttl"))


def test_void_counts_are_true(awkward_graph, plain, tmp_path):
    described = read(awkward_graph.export(tmp_path / "graph.ttl", with_void=True))
    dataset = URIRef(DEFAULT_BASE + "dataset")

    def partitions(link, key, count):
        return {described.value(part, key): int(described.value(part, count)) for part in described[dataset:link]}

    assert int(described.value(dataset, VOID.triples)) == len(plain)
    assert int(described.value(dataset, VOID.distinctSubjects)) == len(set(plain.subjects()))
    assert partitions(VOID.classPartition, VOID["class"], VOID.entities) == Counter(plain.objects(None, RDF.type))
    assert partitions(VOID.propertyPartition, VOID.property, VOID.triples) == Counter(plain.predicates())
    assert (dataset, VOID.vocabulary, URIRef("https://w3id.org/paperkg/ontology")) in described


def test_alignments_are_stated_outright(awkward_graph, plain, tmp_path):
    file = awkward_graph.export(tmp_path / "graph.nt", with_alignments=True)
    graph = read(file)
    assert set(plain) < set(graph)
    assert len(graph) == file.read_bytes().count(b"\n")
    paper, person, group = (named(graph, label) for label in ("Thin Adapters", "Mira Tarn", "Moss and Fern Lab"))
    assert {FABIO.Expression, rdflib.SDO.ScholarlyArticle, FOAF.Document} < set(graph[paper : RDF.type])
    assert {FOAF.Person, rdflib.SDO.Person} < set(graph[person : RDF.type])
    assert (group, RDF.type, FOAF.Group) in graph
    assert (group, RDF.type, FOAF.Person) not in graph
    assert graph[paper : rdflib.SDO.author : person]
    assert graph[paper : FOAF.maker : person]
    assert str(graph.value(person, FOAF.name)) == "Mira Tarn"
    assert graph.value(paper, FABIO.hasPublicationYear) == rdflib.Literal("2023", datatype=rdflib.XSD.gYear)
    assert str(graph.value(named(graph, "Theory"), SKOS.prefLabel)) == "Theory"
    (untitled,) = set(graph.subjects(RDF.type, KG.Paper)) - set(graph.subjects(DCTERMS.title))
    assert graph.value(untitled, rdflib.SDO.name) is None


def test_alignments_hold_all_that_a_reasoner_would_infer(awkward_graph, tmp_path):
    graph = read(awkward_graph.export(tmp_path / "graph.ttl", with_alignments=True, with_ontology=True))
    assert (KG.Paper, RDF.type, OWL.Class) in graph
    assert not graph.query("ASK { ?node a/rdfs:subClassOf+ ?class FILTER NOT EXISTS { ?node a ?class } }")
    assert not graph.query("ASK { ?p rdfs:subPropertyOf+ ?q . ?s ?p ?o FILTER NOT EXISTS { ?s ?q ?o } }")


@pytest.mark.parametrize("suffix", PARSERS)
def test_filters_choose_papers_and_scores_follow(awkward_graph, tmp_path, suffix):
    part = read(awkward_graph.export(tmp_path / f"part{suffix}", year=2024))
    assert [str(part.value(paper, RDFS.label)) for paper in part.subjects(RDF.type, KG.Paper)] == [
        "Painting with Noise"
    ]
    assert [float(part.value(author, KG.pagerank)) for author in part.subjects(RDF.type, KG.Author)] == [0.5, 0.5]
    assert set(part) == set(awkward_graph.to_rdflib(year=2024))


def test_the_data_set_says_which_scores_are_sampled(sampled_graph):
    graph = sampled_graph.to_rdflib()
    samples = graph.query("SELECT * { [] kg:sampled [ kg:network 'coauthors' ; kg:measure ?what ; kg:sampleSize ?n ] }")
    assert [(row.what, int(row.n)) for row in samples] == [(KG.betweenness, 4)]


def test_damaged_turtle_is_never_converted(make_graph, tmp_path):
    graph = make_graph(PAPERS[3:], precompute=True)
    (stored,) = graph.path.glob("generations/*/turtle/graph.ttl")
    rot(stored, stored.read_bytes().replace(b"Alone", b"Amiss"))
    with pytest.raises(DamagedGraphError):
        graph.export(tmp_path / "graph.nt")
    assert not list(tmp_path.iterdir())
