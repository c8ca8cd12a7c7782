"""A query's answer as Python values."""

import json
from collections.abc import Callable
from typing import Any

from kg.rdf.namespaces import VOCABULARIES
from kg.rdf.sparql.formats import check_format, gives_triples
from kg.rdf.sparql.syntax import Form
from kg.table import Row, Table

_XSD_TYPES: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("integer", "int", "long"), int),
    **dict.fromkeys(("decimal", "double", "float"), float),
    "boolean": lambda text: text in ("true", "1"),
}
_PYTHON_TYPES = {VOCABULARIES["xsd"] + name: convert for name, convert in _XSD_TYPES.items()}


class Iri(str):
    """An IRI in an answer, as opposed to text."""

    __slots__ = ()


def carrier_format(form: Form) -> str:
    """The format from which a `QueryResult` is made."""
    return "ntriples" if gives_triples(form) else "json"


class QueryResult(Table):
    """The rows of a SELECT, or the `subject`, `predicate` and `object` of each triple of a CONSTRUCT or DESCRIBE.

    An ASK has no rows, and is true or false. An unbound variable is None.
    """

    def __init__(self, form: Form, payload: bytes, prefixes: dict[str, str]) -> None:
        self.form = form
        self.prefixes = prefixes
        self._payload = payload
        self._truth: bool | None = None
        if gives_triples(form):
            columns = ["subject", "predicate", "object"]
            super().__init__(columns, (Row(zip(columns, triple, strict=True)) for triple in _triples(payload)))
            return
        answer = json.loads(payload)
        self._truth = answer.get("boolean")
        columns = answer["head"].get("vars", [])
        bindings = answer.get("results", {}).get("bindings", [])
        super().__init__(columns, (Row({name: _value(row.get(name)) for name in columns}) for row in bindings))

    def __bool__(self) -> bool:
        return len(self) > 0 if self._truth is None else self._truth

    def __repr__(self) -> str:
        return super().__repr__() if self._truth is None else repr(self._truth)

    def serialize(self, format: str) -> str:
        """The answer as json, xml, csv or tsv; or, for triples, as turtle, ntriples, json or xml."""
        from pyoxigraph import QueryResultsFormat, RdfFormat, parse, parse_query_results

        from kg.rdf.sparql.serialization import write_answer

        check_format(self.form, format)
        blocks: list[bytes] = []
        if gives_triples(self.form):
            write_answer(parse(self._payload, RdfFormat.N_TRIPLES), format, self.prefixes, blocks.append)
        else:
            write_answer(
                parse_query_results(self._payload, QueryResultsFormat.JSON), format, self.prefixes, blocks.append
            )
        return b"".join(blocks).decode()


def _value(term: dict[str, Any] | None) -> object:
    if term is None:
        return None
    if term["type"] == "uri":
        return Iri(term["value"])
    return f"_:{term['value']}" if term["type"] == "bnode" else _literal(term["value"], term.get("datatype", ""))


def _literal(text: str, datatype: str) -> object:
    try:
        return _PYTHON_TYPES[datatype](text)
    except (KeyError, ValueError):
        return text


def _triples(payload: bytes) -> list[list[object]]:
    from pyoxigraph import Literal, NamedNode, RdfFormat, parse

    def value(term: object) -> object:
        if isinstance(term, Literal):
            return _literal(term.value, term.datatype.value)
        return Iri(term.value) if isinstance(term, NamedNode) else str(term)

    return [[value(term) for term in quad.triple] for quad in parse(payload, RdfFormat.N_TRIPLES)]
