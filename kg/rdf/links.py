"""The IRIs by which other catalogues know a node, so that the triples join theirs."""

from collections.abc import Iterator
from urllib.parse import quote, unquote

from kg.model import Node, kind_of

LINK = "skos:exactMatch"  # owl:sameAs would have a reasoner give a paper the properties of its catalogue entries
_NAMESPACES = {
    "doi": "https://doi.org/",
    "orcid": "https://orcid.org/",
    "ror": "https://ror.org/",
    "openalex": "https://openalex.org/",
    "dblp": "https://dblp.org/rec/",
    "wikidata": "http://www.wikidata.org/entity/",
    "arxiv": "https://arxiv.org/abs/",
    "pmid": "https://pubmed.ncbi.nlm.nih.gov/",
    "mesh": "http://id.nlm.nih.gov/mesh/",
}
_OF_PEOPLE = _NAMESPACES | {"dblp": "https://dblp.org/pid/"}


def outside_iris(node: Node) -> Iterator[str]:
    """
    >>> list(outside_iris(Node("paper/0", "Ferns", ids=("doi:10.1000/a<1>", "wos:1"))))
    ['https://doi.org/10.1000/a%3C1%3E']
    """
    namespaces = _OF_PEOPLE if kind_of(node.id) == "author" else _NAMESPACES
    for scheme, _, value in (key.partition(":") for key in sorted(set(node.ids))):
        # Where DBLP's files give no id for a person, the numbered name stands for one, and has no IRI.
        if scheme in namespaces and (scheme != "dblp" or ("/" in value and " " not in value)):
            yield namespaces[scheme] + quote(value, safe="/:;()@,=+*!$&'")


def linked_id(iri: str) -> str:
    """The id that such an IRI stands for, or nothing."""
    known = (*_NAMESPACES.items(), *_OF_PEOPLE.items())
    return next((f"{name}:{unquote(iri.removeprefix(start))}" for name, start in known if iri.startswith(start)), "")
