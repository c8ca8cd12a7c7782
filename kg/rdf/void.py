"""Describes a stream of triples in VoID, the W3C's vocabulary for data sets."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from pyoxigraph import NamedNode

from kg.rdf.namespaces import DATASET, compact
from kg.rdf.ontology import all_vocabularies
from kg.rdf.streams import Fact, by_subject
from kg.rdf.triples import Statements, describe, term


def described(facts: Iterable[Fact], base: str, title: str, description: str) -> Iterator[Fact]:
    """The facts, and then their description. Its counts leave out the description itself."""
    rdf_type = term("rdf:type")
    classes: Counter[Any] = Counter()
    properties: Counter[NamedNode] = Counter()
    subjects = 0
    for _, about in by_subject(facts):
        subjects += 1
        for fact in about:
            yield fact
            predicate = fact.predicate
            properties[predicate] += 1
            if predicate == rdf_type:
                classes[fact.object] += 1

    namespaces = all_vocabularies()
    partitions: dict[NamedNode, Statements] = {}
    links, vocabularies = [], set()
    for kind, counts, counted in (("class", classes, "void:entities"), ("property", properties, "void:triples")):
        for used in sorted(counts, key=str):
            prefix, _, name = compact(used.value, namespaces).partition(":")
            partition = NamedNode(f"{base}{DATASET}/{kind}-{prefix}-{name}")
            partitions[partition] = [(f"void:{kind}", used), (counted, counts[used])]
            links.append((f"void:{kind}Partition", partition))
            vocabularies.add(namespaces[prefix].removesuffix("#"))
    statements: Statements = [
        ("dcterms:title", title),
        ("dcterms:description", description),
        ("void:uriSpace", base),
        ("void:triples", properties.total()),
        ("void:distinctSubjects", subjects),
        ("void:classes", len(classes)),
        ("void:properties", len(properties)),
        *(("void:vocabulary", NamedNode(vocabulary)) for vocabulary in sorted(vocabularies)),
        *links,
    ]
    yield from describe(NamedNode(base + DATASET), statements)
    for partition, counts_of_one in partitions.items():
        yield from describe(partition, counts_of_one)
