"""The endpoint's account of itself, by the W3C's SPARQL 1.1 Service Description."""

from kg.rdf.sparql.binding import bind, iri_term, literal_term

# As a query, it is written in every format that the endpoint has for triples.
_DESCRIPTION = """
PREFIX sd: <http://www.w3.org/ns/sparql-service-description#>
PREFIX formats: <http://www.w3.org/ns/formats/>
CONSTRUCT {
  $endpoint a sd:Service ;
    sd:endpoint $endpoint ;
    sd:supportedLanguage sd:SPARQL11Query ;
    sd:resultFormat formats:SPARQL_Results_JSON, formats:SPARQL_Results_XML, formats:SPARQL_Results_CSV,
      formats:SPARQL_Results_TSV, formats:Turtle, formats:N-Triples, formats:JSON-LD, formats:RDF_XML ;
    sd:defaultDataset [ a sd:Dataset ; sd:defaultGraph $graph ] .
  $graph a sd:Graph, void:Dataset ; void:sparqlEndpoint $endpoint ; void:triples $triples .
} WHERE {}
"""


def description_query(endpoint: str, graph: str, triples: int) -> str:
    terms = {"endpoint": iri_term(endpoint), "graph": iri_term(graph), "triples": literal_term(triples)}
    return bind(_DESCRIPTION, terms)
