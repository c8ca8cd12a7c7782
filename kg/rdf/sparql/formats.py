"""The formats that an answer can have, by name and media type."""

from kg.errors import QueryError
from kg.rdf.sparql.syntax import Form

SOLUTION_FORMATS = {
    "json": "application/sparql-results+json",
    "xml": "application/sparql-results+xml",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
}
GRAPH_FORMATS = {
    "turtle": "text/turtle",
    "ntriples": "application/n-triples",
    "json": "application/ld+json",
    "xml": "application/rdf+xml",
}


def gives_triples(form: Form) -> bool:
    return form in ("construct", "describe")


def formats_of(form: Form) -> dict[str, str]:
    """The formats of a query form's answer, the usual one first."""
    return GRAPH_FORMATS if gives_triples(form) else SOLUTION_FORMATS


def check_format(form: Form, result_format: str) -> None:
    if result_format not in formats_of(form):
        choices = ", ".join(formats_of(form))
        raise QueryError(f"The answer to {form.upper()} cannot be written as {result_format}; use one of {choices}.")
