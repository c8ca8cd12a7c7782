"""A bound variable has its value everywhere in the query, in two engines, and a value is only ever a value."""

import pytest
import rdflib
from hypothesis import example, given
from hypothesis import strategies as st
from pyoxigraph import Store

from kg.errors import QueryError
from kg.rdf.sparql.binding import bind, iri_term, literal_term

NUMBERS = "VALUES ?n { 1 2 3 }"


def answers(query):
    """The rows as text, on which pyoxigraph and rdflib must agree."""
    rows = [[term and term.value for term in row] for row in Store().query(query)]
    assert [[None if term is None else str(term) for term in row] for row in rdflib.Graph().query(query)] == rows
    return rows


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("SELECT ?x {}", [["2"]]),
        ("SELECT ?x { SELECT $x {} }", [["2"]]),
        (f"SELECT ?n {{ {NUMBERS} FILTER(?n=$x) }}", [["2"]]),
        (f"SELECT ?n {{ {NUMBERS} FILTER(?n<?x&&?n>0) }}", [["1"]]),
        (f"SELECT ?n {{ {NUMBERS} FILTER(?n<3&&?x>?n) }}", [["1"]]),
        (f"SELECT ?n {{ {NUMBERS} FILTER(?n<5-$x&&?n>$x-1) }}", [["2"]]),
        (f"SELECT ?n {{ {NUMBERS} FILTER(ABS(?n)<ABS($x)&&?n>0) }}", [["1"]]),
        (f"SELECT ?n {{ {NUMBERS} BIND(?n<3-1||$x>2 AS ?b) FILTER(?b) }}", [["1"]]),
        ("SELECT ?n { VALUES (?m ?n) { (1 <urn:a?x>) } FILTER(?n=<urn:a?x>) }", [["urn:a?x"]]),
        (f"SELECT (?n -?x AS ?d) {{ {NUMBERS} FILTER(?n=3) }}", [["1"]]),
        (f"SELECT ?n {{ {{ SELECT ?n {{ {NUMBERS} FILTER (?n > ?x) }} }} }}", [["3"]]),
        (f"SELECT (SUM(?n) AS ?sum) {{ {NUMBERS} }} HAVING (COUNT(?n) > ?x)", [["6"]]),
        (f"SELECT ?x (COUNT(?n) AS ?all) {{ {NUMBERS} }} GROUP BY ?x ORDER BY ?x", [["2", "3"]]),
        (f"SELECT ?n {{ {NUMBERS} }} ORDER BY ?n LIMIT ?x OFFSET ?x", [["3"]]),
        ("SELECT ?x {} ORDER BY ?x VALUES ?y { 1 }", [["2"]]),
        ("SELECT (1 AS ?n) { FILTER BOUND(?x) }", [["1"]]),
        ('SELECT ("?x" AS ?text) (<urn:a?x> AS ?iri) ?xy ?x {} # ?x', [["?x", "urn:a?x", None, "2"]]),
    ],
)
def test_the_value_reaches_every_clause(query, expected):
    assert answers(bind(query, {"x": "2"})) == expected


@pytest.mark.parametrize("removed", ["?x <urn:cites> ?other", "SELECT ?x { ?x <urn:cites> ?other }"])
@pytest.mark.parametrize(("paper", "years"), [("<urn:a>", []), ("<urn:b>", ["2"])])
def test_minus_still_removes_where_a_bound_variable_is_all_that_its_sides_share(removed, paper, years):
    store = Store()
    store.update("INSERT DATA { <urn:a> <urn:year> 1 ; <urn:cites> <urn:b> . <urn:b> <urn:year> 2 }")
    query = bind(f"SELECT ?year {{ ?x <urn:year> ?year MINUS {{ {removed} }} }}", {"x": paper})
    assert [row["year"].value for row in store.query(query)] == years


@pytest.mark.parametrize("pattern", ["BIND (1 AS ?x)", "VALUES ?x { 1 }", "VALUES (?y ?x) { (1 2) }"])
def test_a_variable_that_the_query_assigns_cannot_be_bound(pattern):
    with pytest.raises(QueryError, match="gives it a value itself"):
        bind(f"SELECT * {{ {pattern} }}", {"x": "2"})


@given(st.text(st.sampled_from("\\\"'uU0025Cc{}#\n\r\t ?x<>é😀")))
@example('" } SERVICE <urn:x> { ?s ?p "')
@example(r"\u0022 \\U00000022 \u005C")
def test_text_stays_text(text):
    assert answers(bind("SELECT (CONCAT('-', ?x) AS ?y) {}", {"x": literal_term(text)})) == [["-" + text]]


@pytest.mark.parametrize("iri", ["urn:a> <urn:b", "urn:a b", "relative", r"urn:\u003E", ""])
def test_what_is_no_iri_is_refused(iri):
    with pytest.raises(ValueError):
        iri_term(iri)
