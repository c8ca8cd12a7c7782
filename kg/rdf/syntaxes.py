"""Writes a stream of triples as Turtle, N-Triples, RDF/XML or JSON-LD."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import IO, Any, cast

import msgspec
from pyoxigraph import NamedNode, RdfFormat, Triple, serialize

from kg.rdf.namespaces import compact, prefixes
from kg.rdf.ontology import all_vocabularies
from kg.rdf.streams import Fact, by_subject
from kg.rdf.triples import term
from kg.rdf.xml_safety import XmlOutput


def _turtle(facts: Iterable[Fact], base: str, output: IO[bytes]) -> None:
    serialize(cast(Iterable[Triple], facts), output, RdfFormat.TURTLE, prefixes=all_vocabularies() | prefixes(base))


def _ntriples(facts: Iterable[Fact], base: str, output: IO[bytes]) -> None:
    serialize(cast(Iterable[Triple], facts), output, RdfFormat.N_TRIPLES)


def _rdfxml(facts: Iterable[Fact], base: str, output: IO[bytes]) -> None:
    mended = cast(IO[bytes], XmlOutput(output))
    serialize(cast(Iterable[Triple], facts), mended, RdfFormat.RDF_XML, prefixes=all_vocabularies())
    output.write(b"\n")


def _jsonld(facts: Iterable[Fact], base: str, output: IO[bytes]) -> None:
    """One node a line under an inline context. pyoxigraph writes only the expanded form, which has no context."""
    context = all_vocabularies()
    name = cache(lambda node: compact(node.value, context))
    rdf_type = term("rdf:type")
    output.write(b'{"@context":' + msgspec.json.encode(context) + b',\n"@graph":[')
    separator = b"\n"
    for subject, about in by_subject(facts):
        node: dict[str, list[object]] = {"@id": [subject.value]}
        for fact in about:
            if fact.predicate == rdf_type:
                node.setdefault("@type", []).append(name(fact.object))
            else:
                node.setdefault(name(fact.predicate), []).append(_json_value(fact.object, name))
        output.write(separator)
        output.write(msgspec.json.encode({key: each[0] if len(each) == 1 else each for key, each in node.items()}))
        separator = b",\n"
    output.write(b"\n]}\n")


def _json_value(value: Any, name: Callable[[NamedNode], str]) -> object:
    if isinstance(value, NamedNode):
        return {"@id": value.value}
    if value.language:
        return {"@language": value.language, "@value": value.value}
    datatype = name(value.datatype)
    if datatype == "xsd:string":
        return value.value
    # A double is not a JSON number, because JSON-LD would read 1.0 as an integer.
    is_integer = datatype == "xsd:integer" and re.fullmatch("0|-?[1-9][0-9]{0,14}", value.value)
    return int(value.value) if is_integer else {"@type": datatype, "@value": value.value}


SYNTAXES: Mapping[str, Callable[[Iterable[Fact], str, IO[bytes]], None]] = {
    "turtle": _turtle,
    "ntriples": _ntriples,
    "rdfxml": _rdfxml,
    "jsonld": _jsonld,
}
