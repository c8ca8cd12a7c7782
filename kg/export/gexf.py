"""GEXF 1.2, Gephi's own format, with each node's place, size and colour."""

from collections.abc import Iterator, Mapping
from html import escape

from kg.export.network import ExportedNetwork, colour, xsd_text

_TYPES = {str: "string", int: "integer", float: "double", bool: "boolean"}
_BUILT_IN = ("label", "x", "y")


def lines(network: ExportedNetwork) -> Iterator[str]:
    columns = {name: kind for name, kind in network.columns.items() if name not in _BUILT_IN}
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<gexf xmlns="http://www.gexf.net/1.2draft" xmlns:viz="http://www.gexf.net/1.2draft/viz" version="1.2">'
    description = escape(f"{network.title}. {network.description}")
    yield f"<meta><creator>paperkg</creator><description>{description}</description></meta>"
    yield f'<graph mode="static" defaultedgetype="{network.direction}">'
    yield from _declarations("node", columns)
    yield from _declarations("edge", {"papers": int, "relation": str})
    yield "<nodes>"
    for iri, node in network.nodes():
        values = _values({name: node[name] for name in columns if name in node})
        look = (
            '<viz:color r="{r}" g="{g}" b="{b}"/>'.format_map(colour(node))
            + f'<viz:position x="{node["x"]}" y="{node["y"]}" z="0.0"/><viz:size value="{network.radius(node)}"/>'
        )
        yield f'<node id="{escape(iri)}" label="{escape(node["label"])}">{values}{look}</node>'
    yield "</nodes>"
    yield "<edges>"
    for number, edge in enumerate(network.edges()):
        ends = f'source="{escape(edge.source)}" target="{escape(edge.target)}"'
        values = _values({"papers": edge.papers, "relation": edge.relation})
        yield f'<edge id="{number}" {ends} weight="{edge.weight}">{values}</edge>'
    yield "</edges>"
    yield "</graph>"
    yield "</gexf>"


def _declarations(owner: str, columns: Mapping[str, type]) -> Iterator[str]:
    yield f'<attributes class="{owner}">'
    for name, kind in columns.items():
        yield f'<attribute id="{name}" title="{name}" type="{_TYPES[kind]}"/>'
    yield "</attributes>"


def _values(values: Mapping[str, object]) -> str:
    listed = "".join(f'<attvalue for="{name}" value="{escape(xsd_text(value))}"/>' for name, value in values.items())
    return f"<attvalues>{listed}</attvalues>"
