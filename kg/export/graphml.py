"""GraphML, for Gephi, Cytoscape, igraph and NetworkX. It is streamed; NetworkX would build the whole tree first."""

from collections.abc import Iterator, Mapping
from html import escape

from kg.export.network import ExportedNetwork, colour, xsd_text

_TYPES = {str: "string", int: "int", float: "double", bool: "boolean"}
# Gephi takes a node's look from the keys of these names, as it takes its place from x and y.
_LOOK: dict[str, type] = {"size": float, "r": int, "g": int, "b": int}


def lines(network: ExportedNetwork, *, strict: bool = False) -> Iterator[str]:
    """Node ids are IRIs. GraphML's XSD forbids their slashes, so the `strict` form numbers the nodes instead."""
    numbers = {network.base + node: f"n{place}" for place, node in enumerate(network.graph.nodes)} if strict else {}
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    yield from _keys("graph", "graph_", {"name": str, "description": str})
    yield from _keys("node", "", network.columns | _LOOK | ({"iri": str} if strict else {}))
    yield from _keys("edge", "", {"weight": float, "relation": str})
    yield from _keys("edge", "edge_", {"papers": int})
    yield f'<graph id="{network.network.name}" edgedefault="{network.direction}">'
    yield _data({"graph_name": network.title, "graph_description": network.description})
    for iri, node in network.nodes():
        data = _data(node | {"size": network.radius(node)} | colour(node) | ({"iri": iri} if strict else {}))
        yield f'<node id="{escape(numbers.get(iri, iri))}">{data}</node>'
    for edge in network.edges():
        data = _data({"weight": edge.weight, "relation": edge.relation, "edge_papers": edge.papers})
        source, target = (escape(numbers.get(end, end)) for end in (edge.source, edge.target))
        yield f'<edge source="{source}" target="{target}">{data}</edge>'
    yield "</graph>"
    yield "</graphml>"


def _keys(owner: str, prefix: str, columns: Mapping[str, type]) -> Iterator[str]:
    for name, kind in columns.items():
        yield f'<key id="{prefix}{name}" for="{owner}" attr.name="{name}" attr.type="{_TYPES[kind]}"/>'


def _data(values: Mapping[str, object]) -> str:
    return "".join(f'<data key="{key}">{escape(xsd_text(value), quote=False)}</data>' for key, value in values.items())
