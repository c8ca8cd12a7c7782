"""Turns the tables into triples as the schema declares them, always in the same order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, TypeAlias

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, parse

from kg.model import Edge, Node, Origin, Paper, kind_of
from kg.networks.scoring import COMMUNITY, Networks
from kg.rdf.links import LINK, outside_iris
from kg.rdf.namespaces import DATASET, expand
from kg.records import NODE_MARK
from kg.schema import (
    AUTHOR,
    COUNTS,
    KINDS,
    MEASURES,
    NETWORKS,
    PAPER,
    POSITION,
    RELATIONS,
    ROLE,
    Attribute,
    Evidence,
    Kind,
    Relation,
    relations_from,
)
from kg.selection import Selection
from kg.text import digest

Value: TypeAlias = NamedNode | str | int | float | None
Statements: TypeAlias = Iterable[tuple[str, Value]]
_Part: TypeAlias = tuple[str, NamedNode, list[tuple[str, Value]]]  # the link from a paper, the node, and what it says

_BATCH = 2_000


@cache
def term(name: str) -> NamedNode:
    """The vocabulary term with a prefixed name."""
    return NamedNode(expand(name))


def score_property(measure: str) -> str:
    return "kg:paperCount" if measure == "papers" else f"kg:{measure}"


def describe(subject: NamedNode, statements: Statements) -> list[Triple]:
    """A triple for each prefixed property and value. An empty string or None is no value."""
    return [
        Triple(subject, term(name), value if isinstance(value, NamedNode) else Literal(value))
        for name, value in statements
        if isinstance(value, NamedNode) or value not in ("", None)
    ]


def graph_triples(selection: Selection, base: str) -> Iterator[Triple]:
    """Every triple of the chosen papers, grouped by subject, and then the user's own."""
    writer = _Describer(selection, base)
    yield from writer.dataset()
    for kind in sorted(KINDS, key=lambda kind: (kind is PAPER, kind is AUTHOR)):
        yield from writer.nodes(kind)
    yield from writer.users_triples()


class _Describer:
    def __init__(self, selection: Selection, base: str) -> None:
        self._selection, self._catalog, self._base = selection, selection.catalog, base
        self._networks = Networks(selection)

    def dataset(self) -> Iterator[Triple]:
        scored = {(kind.network, each) for kind in KINDS for each in kind.rdf_scores if each in MEASURES}
        samples = {
            self._iri(f"{DATASET}/{network}-{measure}"): (network, measure, size)
            for network, measure in sorted(scored)
            if (size := self._networks.scores(network, measure).sampled)
        }
        sampled = [("kg:sampled", sample) for sample in samples]
        yield from describe(self._iri(DATASET), [("rdf:type", term("void:Dataset")), *sampled])
        for sample, (network, measure, size) in samples.items():
            statements: Statements = [
                ("rdf:type", term("kg:Sample")),
                ("kg:network", network),
                ("kg:measure", term(score_property(measure))),
                ("kg:sampleSize", size),
            ]
            yield from describe(sample, statements)

    def nodes(self, kind: Kind) -> Iterator[Triple]:
        numbers = self._selection.members(kind.name)
        scores = _Scores(self._networks, kind, self._base)
        for start in range(0, len(numbers), _BATCH):
            self._selection.progress(f"Writing the triples of {kind.plural}", start, len(numbers))
            nodes = self._catalog.numbered(numbers[start : start + _BATCH])
            links = self._links(kind, [node.id for node in nodes])
            parts = self._evidence(numbers[start : start + _BATCH]) if kind is PAPER else {}
            for node in nodes:
                statements = [*_own_statements(kind, node), *links[node.id], *scores.of(node.id)]
                own = [*parts.get(node.id, ()), *self._records(node)]
                statements += [*self._former_iris(node), *((link, part) for link, part, _ in own)]
                yield from describe(self._iri(node.id), statements)
                for _, part, about in own:
                    yield from describe(part, about)

    def users_triples(self) -> Iterator[Triple]:
        """Under filters, those that name a node which is left out are left out too."""
        triples = self._catalog.fact("statements")
        if triples and self._selection.filters:
            named = {term[1:] for triple in triples for term in triple if term.startswith(NODE_MARK)}
            kinds = [kind.name for kind in KINDS if kind.name in set(map(kind_of, named))]
            shown = {node for kind in kinds for node in self._catalog.ids(self._selection.members(kind))}
            hidden = {NODE_MARK + node for node in named - shown if kind_of(node) in kinds}
            triples = [triple for triple in triples if hidden.isdisjoint(triple)]
        terms = ((f"<{self._base}{each[1:]}>" if each[0] == NODE_MARK else each for each in row) for row in triples)
        return (quad.triple for quad in parse("".join(f"{' '.join(row)} .\n" for row in terms), RdfFormat.N_TRIPLES))

    def _iri(self, node: str) -> NamedNode:
        return NamedNode(self._base + node)

    def _links(self, kind: Kind, sources: Sequence[str]) -> defaultdict[str, list[tuple[str, Value]]]:
        links: defaultdict[str, list[tuple[str, Value]]] = defaultdict(list)
        for relation in relations_from(kind):
            if relation.stated_on:
                continue
            edges = self._catalog.edges_from(relation, sources, self._selection.holds)
            for role, name in [("", relation.rdf), *relation.roles.items()]:
                pairs = dict.fromkeys((edge.source, edge.target) for edge in edges if role in ("", edge.role))
                for source, target in pairs if relation.ordered else sorted(pairs):
                    links[source].append((name, self._iri(target)))
        return links

    def _evidence(self, papers: Sequence[int]) -> dict[str, list[_Part]]:
        """For each paper, the nodes that say more of the edges which it supports."""

        def supported(relation: Relation) -> list[Edge]:
            condition = f"paper IN (SELECT value FROM json_each(?)) AND {self._selection.holds}"
            return self._catalog.edges(relation, condition, papers)

        parts: defaultdict[str, list[_Part]] = defaultdict(list)
        for relation in RELATIONS:
            if not (evidence := relation.evidence):
                continue
            further: defaultdict[tuple[str, int], list[tuple[str, Value]]] = defaultdict(list)
            for other in (each for each in RELATIONS if each.stated_on is relation):
                for edge in supported(other):
                    further[edge.paper, edge.position].append((other.rdf, self._iri(edge.target)))
            for edge in supported(relation):
                about = [*self._about(relation, evidence, edge), *further.get((edge.paper, edge.position), ())]
                parts[edge.paper].append((evidence.link, self._iri(_evidence_id(evidence, edge)), about))
        return parts

    def _about(self, relation: Relation, evidence: Evidence, edge: Edge) -> Iterator[tuple[str, Value]]:
        yield "rdf:type", term(evidence.rdf_class)
        if evidence.source:
            yield evidence.source, self._iri(edge.source)
        if evidence.predicate:
            yield evidence.predicate, term(relation.rdf)
        yield evidence.target, self._iri(edge.target)
        for attribute in evidence.attributes:
            yield from _stated(attribute, f"kg:{edge.role.title()}" if attribute is ROLE else edge.value(attribute))

    def _former_iris(self, node: Node) -> list[tuple[str, Value]]:
        """The IRIs that a merged paper's records would have alone."""
        own = {f"paper/{origin.record}" for origin in _origins(node)} - {node.id}
        return [("owl:sameAs", self._iri(each)) for each in sorted(own)]

    def _records(self, node: Node) -> Iterator[_Part]:
        for record, origin in {_record_id(origin): origin for origin in _origins(node)}.items():
            about: list[tuple[str, Value]] = [
                ("rdf:type", term("kg:Record")),
                ("kg:file", origin.source),
                ("kg:line", origin.line),
                ("kg:recordKey", origin.record),
            ]
            yield "prov:wasDerivedFrom", self._iri(record), about


class _Scores:
    """A kind's scores in its own network, and its neighbours in any network that the RDF states."""

    def __init__(self, networks: Networks, kind: Kind, base: str) -> None:
        self._kind, self._base = kind, base
        nodes = networks.graph(kind.network).nodes if kind.rdf_scores else ()
        self._places = {node: place for place, node in enumerate(nodes)}
        self._columns = {score_property(each): self._column(networks, each) for each in kind.rdf_scores}
        stated = [networks.graph(each.name) for each in NETWORKS if each.rdf and kind.name in each.kinds]
        self._stated = [(graph, {node: place for place, node in enumerate(graph.nodes)}) for graph in stated]

    def _column(self, networks: Networks, measure: Any) -> list[Any]:
        if measure == COMMUNITY:
            return list(networks.communities(self._kind.network).tolist())
        values = networks.scores(self._kind.network, measure).values
        return list((values.astype(int) if measure in COUNTS else values).tolist())

    def of(self, node: str) -> Iterator[tuple[str, Value]]:
        if node in self._places:
            yield from ((name, column[self._places[node]]) for name, column in self._columns.items())
        elif "papers" in self._kind.rdf_scores and not self._kind.includes_narrower:
            yield score_property("papers"), 0
        for graph, places in self._stated:
            if node in places:
                start, end = graph.weights.indptr[places[node] : places[node] + 2]
                for other in graph.weights.indices[start:end].tolist():
                    yield graph.network.rdf, NamedNode(self._base + graph.nodes[other])


def _own_statements(kind: Kind, node: Node) -> Iterator[tuple[str, Value]]:
    stated = [statement for each in kind.attributes for statement in _stated(each, node.value(each))]
    yield from (statement for statement in stated if statement[0] == "rdf:type")
    yield "rdf:type", term(kind.rdf_class)
    yield "rdfs:label", node.label
    yield from (("skos:altLabel", alias) for alias in sorted(set(node.aliases) - {node.label}))
    yield "kg:disambiguation", node.hint
    yield from (statement for statement in stated if statement[0] != "rdf:type")
    yield from ((LINK, NamedNode(iri)) for iri in outside_iris(node))
    for name, cell in node.attributes.get("columns", {}).items():
        yield from ((f"my:{name}", value) for value in (cell if isinstance(cell, list) else [cell]))


def _stated(attribute: Attribute, value: Any) -> list[tuple[str, Value]]:
    if not attribute.rdf or value is None:
        return []
    values = sorted(set(value)) if attribute.is_list else [value]
    return [(attribute.rdf, term(each) if attribute.is_term else each) for each in values]


def _origins(node: Node) -> Sequence[Origin]:
    return node.origins if isinstance(node, Paper) else ()


def _evidence_id(evidence: Evidence, edge: Edge) -> str:
    ends = (edge.source, edge.relation, edge.target) if evidence.source else (edge.target,)
    mark = edge.position if POSITION in evidence.attributes else digest(*ends, length=8)
    return f"{evidence.name}/{edge.paper.partition('/')[2]}-{mark}"


def _record_id(origin: Origin) -> str:
    return f"record/{origin.record}-{digest(origin.source, str(origin.line), length=8)}"
