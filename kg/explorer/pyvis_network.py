"""Hands a map to pyvis."""

import webbrowser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from pyvis.network import Network as PyvisNetwork
from pyvis.utils import check_html

from kg.explorer.maps import NO_COLOUR, Map, draw, palettes
from kg.explorer.parts import Part
from kg.model import kind_of
from kg.networks.scoring import Networks
from kg.schema import kind_named
from kg.selection import Selection


class _Utf8Network(PyvisNetwork):  # type: ignore[misc]
    def write_html(self, name: str, local: bool = True, notebook: bool = False, open_browser: bool = False) -> None:
        """pyvis writes in the locale's encoding, which on Windows cannot hold even its own script."""
        check_html(name)
        self.html = self.generate_html(notebook=notebook)
        Path(name).write_text(self.html, encoding="utf-8")
        if open_browser:
            webbrowser.open(name)


def to_pyvis(selection: Selection, network: str = "coauthors") -> PyvisNetwork:
    """A whole network, positioned, coloured by community and sized by PageRank, whose node ids are IRIs."""
    networks = Networks(selection)
    whole = networks.graph(network)
    places = np.arange(len(whole.nodes))
    drawn = draw(networks, Part(whole, places, networks.communities(network)))
    result = filled(selection, drawn, places.tolist(), selection.base)
    result.toggle_physics(False)
    result.toggle_hide_edges_on_drag(True)
    result.options.edges.smooth.enabled = False
    return result


def filled(selection: Selection, drawn: Map, places: Sequence[int], base: str = "") -> PyvisNetwork:
    """A pyvis network of some of a map's nodes, and the edges among them.

    Its lists are filled directly, because `add_node` and `add_edge` take quadratic time. No node gets a `title`:
    one that contains "href" makes pyvis's own template write every tooltip as HTML.
    """
    graph = drawn.part.graph
    names = selection.references(graph.numbers[list(places)].tolist())
    sizes = 4 + 26 * np.sqrt(drawn.pagerank / drawn.pagerank.max(initial=1e-300))
    result = _Utf8Network(cdn_resources="in_line")
    for place, named in zip(places, names, strict=True):
        node, (x, y) = graph.nodes[place], drawn.positions[place].tolist()
        options: dict[str, Any] = {"id": base + node, "label": named.name, "x": x, "y": y}
        options |= {
            "shape": kind_named(kind_of(node)).shape,
            "size": round(sizes[place], 1),
            "color": _colour(drawn, place),
        }
        result.nodes.append(options)
        result.node_ids.append(options["id"])
        result.node_map[options["id"]] = options
    result.edges = [
        {"id": f"{base}{first} {base}{second}", "from": base + first, "to": base + second, "papers": papers}
        for first, second, _, papers, *_ in graph.subgraph(graph.nodes[place] for place in places).edges()
    ]
    return result


def _colour(drawn: Map, place: int) -> str:
    palette, colour = palettes()["light"], drawn.colours[drawn.groups[place]]
    return str(palette["muted"] if colour == NO_COLOUR else palette["groups"][colour])
