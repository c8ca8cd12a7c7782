"""The ontology defines what graphs use, and what it says of them is true."""

import pytest
import rdflib
from rdflib import FOAF, OWL, RDF, RDFS, SKOS

from kg.assets import ONTOLOGY
from tests.entities.context import field
from tests.questions import small_field

KG = rdflib.Namespace("https://w3id.org/paperkg/ontology#")


@pytest.fixture(scope="module")
def ontology():
    return rdflib.Graph().parse(ONTOLOGY / "kg.ttl")


@pytest.fixture(scope="module")
def data(awkward_graph, sampled_graph, make_graph):
    return (
        awkward_graph.to_rdflib()
        + sampled_graph.to_rdflib()
        + make_graph(field.PAPERS + small_field.PAPERS[:1]).to_rdflib()
    )


def terms_of(graph):
    return {term for triple in graph for term in triple if isinstance(term, rdflib.URIRef)}


def own(terms):
    return {term for term in terms if term.startswith(KG)}


def test_graphs_use_exactly_the_terms_that_it_defines(ontology, data):
    only_in_the_ontology = {KG.Role, KG.alsoStatedAs, KG.labelStatedAs}
    assert own(terms_of(data)) == own(ontology.subjects(RDF.type)) - only_in_the_ontology


def test_every_term_of_its_own_has_a_type_label_and_comment(ontology):
    shapes = rdflib.Graph().parse(ONTOLOGY / "shapes.ttl")
    for term in own(terms_of(ontology) | terms_of(shapes)):
        assert all((term, about, None) in ontology for about in (RDF.type, RDFS.label, RDFS.comment)), term


def test_every_borrowed_term_has_a_note_and_no_axiom(ontology, data):
    used = (set(data.predicates()) | set(data.objects(None, RDF.type))) - {RDF.type}
    borrowed = used - own(used)
    assert borrowed == set(ontology.subjects(SKOS.scopeNote))
    stated = {about for term in borrowed for about in ontology.predicates(term)}
    assert stated == {RDF.type, SKOS.scopeNote, KG.alsoStatedAs}


def test_domains_and_ranges_hold_without_inference(ontology, data):
    both = data + ontology
    for subject, link, value in data:
        domains = {*ontology[link : RDFS.domain], *ontology[link : rdflib.SDO.domainIncludes]}
        assert not domains or domains & set(both[subject : RDF.type]), (subject, link)
        is_literal = isinstance(value, rdflib.Literal)
        kinds = {value.datatype or rdflib.XSD.string} if is_literal else set(both[value : RDF.type])
        assert set(ontology[link : RDFS.range]) <= kinds, (link, value)
        assert (link, RDF.type, OWL.ObjectProperty if is_literal else OWL.DatatypeProperty) not in ontology


def test_aligned_terms_exist_in_their_vocabularies(ontology):
    """rdflib lists the terms of these four, which catches a misspelling."""
    for vocabulary in (FOAF, rdflib.SDO, SKOS, rdflib.PROV):
        used = {term for term in terms_of(ontology) if term.startswith(str(vocabulary))}
        assert used
        assert used <= set(dir(vocabulary))
