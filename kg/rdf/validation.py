"""Runs ontology/shapes.ttl over a triple store with pySHACL, a batch of nodes at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

import pyshacl
import rdflib
from pyoxigraph import NamedNode, Quad, Store
from rdflib import SH

from kg.assets import ONTOLOGY
from kg.files import utf8_path
from kg.rdf.namespaces import compact
from kg.rdf.triples import term
from kg.runtime import Progress, no_progress
from kg.schema import ANY, NETWORKS, RELATIONS

BATCH = 500
# Following these would lead from any paper to most of the graph.
_NOT_FOLLOWED = (
    *(network.rdf for network in NETWORKS if network.rdf),
    *(each.rdf for each in RELATIONS if each.source == "paper" and each.target in ("paper", ANY)),
)


@dataclass(frozen=True, slots=True, order=True)
class Violation:
    node: str
    property: str  # a prefixed name; empty where the fault is not one property's
    message: str


def validate(
    store: Store | Path, starts: Iterable[str] | None = None, progress: Progress = no_progress
) -> tuple[int, list[Violation]]:
    """How many nodes of the store were checked, and their faults: all nodes, or `starts` and what they lead to.

    Each node is seen with the whole graph around it, so neither a sample nor a batch cuts a link.
    """
    if isinstance(store, Path):
        store = Store.read_only(utf8_path(store))
    shapes = rdflib.Graph().parse(ONTOLOGY / "shapes.ttl")
    shape_of: dict[Any, Any] = {NamedNode(str(kind)): shape for shape, kind in shapes.subject_objects(SH.targetClass)}
    targets = [
        (shape_of[quad.object], SH.targetNode, rdflib.URIRef(cast(NamedNode, quad.subject).value))
        for quad in _types(store, starts)
        if quad.object in shape_of
    ]
    # Batches are set by naming targets. With pySHACL's own `use_shapes`, named property shapes go unchecked.
    shapes.remove((None, SH.targetClass, None))
    violations: list[Violation] = []
    for start in range(0, len(targets), BATCH):
        progress("Checking shapes", start, len(targets))
        shapes.remove((None, SH.targetNode, None))
        shapes += targets[start : start + BATCH]
        # pySHACL reads a pyoxigraph store in place, though its annotations do not say so.
        _, report, _ = pyshacl.validate(cast(Any, store), shacl_graph=shapes)
        violations += _violations(report)
    return len(targets), sorted(violations)


def _types(store: Store, starts: Iterable[str] | None) -> Iterator[Quad]:
    """The rdf:type triples of all nodes, or of `starts` and all that they lead to."""
    rdf_type, ignored = term("rdf:type"), set(map(term, _NOT_FOLLOWED))
    if starts is None:
        yield from store.quads_for_pattern(None, rdf_type, None)
        return
    waiting = [NamedNode(start) for start in starts]
    seen = set(waiting)
    while waiting:
        for quad in store.quads_for_pattern(waiting.pop(), None, None):
            link, value = quad.predicate, quad.object
            if link == rdf_type:
                yield quad
            elif isinstance(value, NamedNode) and link not in ignored and value not in seen:
                seen.add(value)
                waiting.append(value)


def _violations(report: rdflib.Graph) -> Iterator[Violation]:
    for result in report.objects(None, SH.result):
        path = report.value(result, SH.resultPath)
        name = compact(str(path)) if isinstance(path, rdflib.URIRef) else ""
        yield Violation(str(report.value(result, SH.focusNode)), name, str(report.value(result, SH.resultMessage)))
