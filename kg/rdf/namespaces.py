"""The prefixes that Turtle is written with, and that every query may use undeclared."""

import re
from collections.abc import Mapping

from kg.errors import KgError
from kg.schema import KIND_NAMES, RELATIONS

VOCABULARIES = {
    "kg": "https://w3id.org/paperkg/ontology#",
    "cito": "http://purl.org/spar/cito/",
    "dcterms": "http://purl.org/dc/terms/",
    "fabio": "http://purl.org/spar/fabio/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "my": "https://w3id.org/paperkg/my#",  # the user's own columns and properties
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "https://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "void": "http://rdfs.org/ns/void#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
INSTANCE_KINDS = tuple(
    dict.fromkeys([*KIND_NAMES, *(each.evidence.name for each in RELATIONS if each.evidence), "record"])
)
DATASET = "dataset"  # the id of the node that stands for the graph itself

_BASE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:(?:[A-Za-z0-9._~:/@!$&'()*+,;=-]|%[0-9A-Fa-f]{2})*#?")


def prefixes(base: str) -> dict[str, str]:
    return VOCABULARIES | {kind: f"{base}{kind}/" for kind in INSTANCE_KINDS}


def expand(name: str) -> str:
    """The IRI of a prefixed vocabulary term.

    >>> expand("rdfs:label")
    'http://www.w3.org/2000/01/rdf-schema#label'
    """
    prefix, _, local = name.partition(":")
    return VOCABULARIES[prefix] + local


def compact(iri: str, namespaces: Mapping[str, str] = VOCABULARIES) -> str:
    """A prefixed name for the IRI, or the IRI itself if it is in none of the namespaces.

    >>> compact("http://www.w3.org/2000/01/rdf-schema#label")
    'rdfs:label'
    """
    for prefix, namespace in namespaces.items():
        if iri.startswith(namespace):
            return f"{prefix}:{iri.removeprefix(namespace)}"
    return iri


def checked_base(base: str) -> str:
    """A base for instance IRIs, given a closing slash if it has no closing separator."""
    from pyoxigraph import NamedNode

    closed = base if base.endswith(("/", "#", ":")) else base + "/"
    try:
        # JSON-LD would take a scheme such as "kg:" for the prefix of that name.
        if _BASE.fullmatch(closed) and closed.partition(":")[0] not in VOCABULARIES and NamedNode(closed + "paper/0"):
            return closed
    except ValueError:
        pass
    raise KgError(f"{base!r} cannot be a base: give an absolute IRI in ASCII, such as https://example.org/papers/")
