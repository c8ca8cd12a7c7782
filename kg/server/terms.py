"""The terms that the console completes, each with its meaning."""

import re
from collections import Counter

from kg.questions.library import library
from kg.rdf.namespaces import compact, expand
from kg.rdf.ontology import ontology_triples
from kg.schema import KINDS, RELATIONS
from kg.store.catalog import Catalog

_EXPLANATIONS = {expand("rdfs:comment"), expand("skos:scopeNote")}


def vocabulary_terms(catalog: Catalog) -> list[dict[str, str]]:
    """The commonest come first: those that the query library uses most, then those of the graph's commonest edges.

    A class or a relation of which the graph has nothing comes last, and says so.
    """
    explained = {"rdf:type": "A node's class."}
    for term, link, text, *_ in ontology_triples():
        if link.value in _EXPLANATIONS and (name := compact(term.value)) != term.value:
            explained[name] = text.value
    uses = Counter(name for query in library() for name in set(re.findall(r"\w+:\w+", query.sparql)))
    edges = dict(catalog.rows("SELECT relation, COUNT(*) FROM edges GROUP BY relation"))
    sizes = Counter({kind.rdf_class: catalog.fact("counts").get(kind.plural, 0) for kind in KINDS})
    for relation in RELATIONS:
        sizes[relation.rdf] += edges.get(relation.name, 0)
    absent = {name for name, size in sizes.items() if not size}
    names = sorted(explained, key=lambda name: (name in absent, -uses[name], -sizes[name], name))
    return [{"name": name, "comment": "None in this graph. " * (name in absent) + explained[name]} for name in names]
