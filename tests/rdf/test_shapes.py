"""Built graphs satisfy the shapes, and broken ones do not."""

import pyshacl
import pytest
import rdflib
from pyoxigraph import Store
from rdflib import SH

from kg.assets import ONTOLOGY
from kg.rdf.namespaces import prefixes
from kg.rdf.validation import validate
from kg.schema import DEFAULT_BASE

pytestmark = pytest.mark.filterwarnings("ignore:Dataset.* is deprecated")  # between pySHACL and rdflib

SHAPES = str(ONTOLOGY / "shapes.ttl")

# An update that breaks a sound graph, and words that one of the complaints must hold.
BREAKAGES = [
    ("DELETE { ?s rdfs:label ?o } WHERE { ?s a kg:Paper ; rdfs:label ?o }", "rdfs:label"),
    ("INSERT { ?s rdfs:label 'Other' } WHERE { ?s a kg:Method }", "rdfs:label"),
    ("INSERT { ?s skos:altLabel ?o } WHERE { ?s a kg:Category ; rdfs:label ?o }", "skos:altLabel"),
    ("DELETE { ?s kg:year ?o } INSERT { ?s kg:year '2024'^^xsd:gYear } WHERE { ?s kg:year ?o }", "kg:year"),
    ("DELETE { ?s kg:doi ?o } INSERT { ?s kg:doi 'https://doi.org/10.1/a' } WHERE { ?s kg:doi ?o }", "kg:doi"),
    ("DELETE WHERE { ?s kg:position 2 }", "kg:position"),
    ("DELETE WHERE { ?s prov:wasDerivedFrom ?o }", "prov:wasDerivedFrom"),
    ("DELETE WHERE { ?s kg:line ?o }", "kg:line"),
    ("INSERT { ?s cito:cites paper:absent } WHERE { ?s a kg:Paper }", "cito:cites"),
    ("INSERT { ?s skos:broader ?o } WHERE { ?s a kg:Method . ?o a kg:Category }", "skos:broader"),
    ("INSERT { ?s dcterms:creator ?o } WHERE { ?s kg:year 2025 . ?o a kg:Author }", "byline entries"),
    ("DELETE WHERE { ?s kg:evidence ?o }", "has evidence"),
    ("INSERT { ?s kg:proposes ?o } WHERE { ?s kg:year 2025 . ?o a kg:Method }", "must also mention"),
    ("DELETE { ?s kg:role ?o } INSERT { ?s kg:role kg:Praised } WHERE { ?s kg:role ?o }", "kg:role"),
    ("DELETE { ?s kg:coauthor ?o } WHERE { ?s kg:coauthor ?o FILTER (STR(?s) < STR(?o)) }", "both ways"),
    ("INSERT { ?s kg:coauthor ?s } WHERE { ?s a kg:Author }", "kg:coauthor"),
    ("INSERT DATA { author:nobody a kg:Author }", "must have a paper"),
    ("DELETE { ?s kg:pagerank ?o } INSERT { ?s kg:pagerank 2e0 } WHERE { ?s kg:pagerank ?o }", "kg:pagerank"),
    ("INSERT DATA { <urn:sample> a kg:Sample }", "kg:sampleSize"),
]


@pytest.fixture(scope="module")
def turtle(awkward_graph, tmp_path_factory):
    return awkward_graph.export(tmp_path_factory.mktemp("shapes") / "graph.ttl")


def test_the_shapes_are_valid_shacl_and_a_built_graph_conforms(turtle):
    conforms, _, report = pyshacl.validate(str(turtle), shacl_graph=SHAPES, meta_shacl=True)
    assert conforms, report


@pytest.mark.parametrize("options", [{"year": "2023..2024"}, {"with_ontology": True, "with_alignments": True}])
def test_exports_conform_too(awkward_graph, tmp_path, options):
    file = awkward_graph.export(tmp_path / "graph.ttl", with_void=True, **options)
    conforms, _, report = pyshacl.validate(str(file), shacl_graph=SHAPES)
    assert conforms, report


def test_sampled_scores_conform(sampled_graph):
    assert sampled_graph.check()["conforms"]


def test_every_shape_has_the_one_kind_of_target_that_validation_runs():
    shapes = rdflib.Graph().parse(SHAPES)
    assert sorted(shapes.subjects(rdflib.RDF.type, SH.NodeShape)) == sorted(shapes.subjects(SH.targetClass))
    assert len(set(shapes.objects(None, SH.targetClass))) == len(set(shapes.subjects(SH.targetClass)))
    assert {link for link in shapes.predicates() if link.startswith(SH.target)} == {SH.targetClass}


@pytest.mark.parametrize(("update", "complaint"), BREAKAGES)
def test_a_broken_graph_is_rejected(turtle, update, complaint):
    store = Store()
    store.load(path=turtle)
    store.update(update, prefixes=prefixes(DEFAULT_BASE))
    _, violations = validate(store)
    assert any(complaint in f"{each.property} {each.message}" for each in violations), violations


def test_batches_find_what_one_plain_run_finds(turtle, monkeypatch):
    monkeypatch.setattr("kg.rdf.validation.BATCH", 20)
    store = Store()
    store.load(path=turtle)
    store.update("DELETE WHERE { ?s rdfs:label ?o } ; DELETE WHERE { ?s kg:line ?o }", prefixes=prefixes(DEFAULT_BASE))
    _, report, _ = pyshacl.validate(store, shacl_graph=SHAPES)
    expected = sorted(map(str, report.objects(None, SH.focusNode)))
    assert len(expected) > 20
    assert [each.node for each in validate(store)[1]] == expected


def test_a_sample_takes_in_what_its_papers_lead_to_and_no_more(turtle):
    store, names = Store(), prefixes(DEFAULT_BASE)
    store.load(path=turtle)
    store.update("INSERT { ?s rdfs:label 'Other' } WHERE { ?s kg:paperCount [] }", prefixes=names)
    (paper,) = (row["s"].value for row in store.query("SELECT ?s { ?s kg:year 2024 }", prefixes=names))
    faulty = " ".join(each.node for each in validate(store, [paper])[1])
    assert all(node in faulty for node in ("author/orsolya-venn", "method/generative-model", "category/deep-learning"))
    assert "author/mira-tarn" not in faulty
