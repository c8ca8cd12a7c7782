"""A network as the rows that every network format is written from."""

import colorsys
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from kg.export.formats import provenance
from kg.model import Node, kind_of
from kg.networks.graphs import Link
from kg.networks.scoring import Networks, rounded
from kg.rdf.xml_safety import xml_text
from kg.runtime import collector_paused
from kg.schema import COUNTS, Measure, kind_named
from kg.selection import Selection
from kg.selection.columns import kept_columns
from kg.table import cell_text
from kg.text import printable

if TYPE_CHECKING:
    import networkx as nx

_GOLDEN_TURN = 0.381966
_BATCH = 5_000
_NAMED_COMMUNITIES = 200


class ExportedNetwork:
    """Nodes and edges name nodes by IRI. Every text is one line that XML can hold."""

    @collector_paused()
    def __init__(self, selection: Selection, name: str, base: str) -> None:
        self.selection, self.network, self.base = selection, selection.network(name), base
        self._networks = Networks(selection)
        self.graph = self._networks.graph(name)
        self.communities: list[int] = self._networks.communities(name).tolist()
        scores = {measure: self._networks.scores(name, measure) for measure in self.network.measures}
        self.values: dict[Measure, list[float]] = {measure: each.values.tolist() for measure, each in scores.items()}
        self.sampled: dict[Measure, int] = {measure: each.sampled for measure, each in scores.items() if each.sampled}

    def __len__(self) -> int:
        return len(self.graph.nodes)

    @property
    def title(self) -> str:
        return _one_line(f"{self.selection.name}: {self.network.name}")

    @property
    def direction(self) -> str:
        return "directed" if self.network.directed else "undirected"

    @property
    def estimates(self) -> list[str]:
        return [
            f"The {measure} scores are estimates, sampled from {size:,} source nodes."
            for measure, size in self.sampled.items()
        ]

    @property
    def description(self) -> str:
        return _one_line(" ".join([provenance(self.selection), *self.estimates, *self.graph.notes]))

    @cached_property
    def _kept(self) -> dict[str, type]:
        return kept_columns(self.selection.catalog) if "paper" in self.network.kinds else {}

    @property
    def columns(self) -> dict[str, type]:
        """The name and type of each attribute that `nodes` can give."""
        attributes = [each for kind in self.network.kinds for each in kind_named(kind).attributes if each.shown]
        return {
            "label": str,
            "kind": str,
            "community": int,
            **{measure: int if measure in COUNTS else float for measure in self.values},
            **dict.fromkeys(self._sample_sizes, int),
            **({"main_path": int} if self.network.has_main_path else {}),
            "aliases": str,
            **{each.name: str if each.is_list else each.type for each in attributes},
            "community_name": str,
            **{f"my_{name}": held for name, held in self._kept.items()},
            "x": float,
            "y": float,
        }

    def nodes(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each node's IRI and attributes, position included. An attribute that it lacks is left out."""
        for (iri, attributes), (x, y) in zip(self._attributes(), self._positions, strict=True):
            name = self.community_names.get(attributes["community"])
            yield iri, attributes | ({"community_name": name} if name else {}) | {"x": x, "y": y}

    def edges(self) -> Iterator[Link]:
        """In a directed network, a relation that holds both ways is two edges."""
        for source, target, weight, papers, relation, mutual in self.graph.edges():
            is_doubled = mutual and self.network.directed
            link = Link(self.base + source, self.base + target, rounded(weight), papers, relation, mutual > is_doubled)
            yield link
            if is_doubled:
                yield link._replace(source=link.target, target=link.source)

    def radius(self, attributes: Mapping[str, Any]) -> float:
        """A size by PageRank that fits the room which the layout leaves."""
        from kg.networks.layout import NODE_ROOM

        return round(float(NODE_ROOM * (0.25 + 0.75 * (attributes["pagerank"] / self._top_pagerank) ** 0.5)), 1)

    @collector_paused()
    def to_networkx(self) -> "nx.Graph[str]":
        import networkx as nx

        result: nx.Graph[str] = nx.DiGraph() if self.network.directed else nx.Graph()
        result.graph |= {"name": self.network.name, "description": self.description}
        result.add_nodes_from(self._attributes())
        result.add_edges_from(self._weighted_pairs())
        return result

    def _weighted_pairs(self) -> Iterator[tuple[str, str, dict[str, Any]]]:
        graph = self.graph
        if not graph.relations:  # straight from the matrix, which is far quicker for a large projection
            iris, entries = np.array([self.base + node for node in graph.nodes], dtype=object), graph.weights.tocoo()
            upper = entries.row < entries.col
            values = zip(entries.data[upper].tolist(), graph.shared_papers.data[upper].tolist(), strict=True)
            abouts = ({"weight": weight, "papers": papers} for weight, papers in values)
            yield from zip(iris[entries.row[upper]].tolist(), iris[entries.col[upper]].tolist(), abouts, strict=True)
            return
        for source, target, weight, papers, relation, mutual in graph.edges():
            about = {"weight": weight, "papers": papers, "relation": relation}
            yield self.base + source, self.base + target, about
            if mutual:
                yield self.base + target, self.base + source, about

    @cached_property
    def community_names(self) -> dict[int, str]:
        """Of the largest communities. Naming the rest as one saves the time."""
        from kg.networks.themes import themes

        if not self.communities:
            return {}
        groups = np.minimum(self.communities, _NAMED_COMMUNITIES + 1)
        found = themes(self.selection, self.graph, groups, np.array(self.values["pagerank"]))
        return {number: _one_line(theme.name) for number, theme in found.items() if number <= _NAMED_COMMUNITIES}

    @cached_property
    def _positions(self) -> list[list[float]]:
        from kg.networks.layout import declared_layout

        self.selection.progress("Laying out", 0, None)
        positions: list[list[float]] = declared_layout(self.selection, self.graph, self.communities)[0].tolist()
        self.selection.progress("Writing", 0, None)
        return positions

    @cached_property
    def _top_pagerank(self) -> float:
        return max(self.values["pagerank"])

    @cached_property
    def _sample_sizes(self) -> dict[str, int]:
        return {f"{measure}_sample_size": size for measure, size in self.sampled.items()}

    def _main_path(self) -> dict[int, int]:
        from kg.networks.main_path import main_path

        return {place: step for step, place in enumerate(main_path(self.selection, self.graph), 1)}

    def _attributes(self) -> Iterator[tuple[str, dict[str, Any]]]:
        types, numbers = self.columns, self.graph.numbers.tolist()
        steps = self._main_path() if self.network.has_main_path else {}
        for start in range(0, len(numbers), _BATCH):
            for place, node in enumerate(self.selection.catalog.numbered(numbers[start : start + _BATCH]), start):
                attributes = {
                    "label": _one_line(node.name),
                    "kind": kind_of(node.id),
                    "community": self.communities[place],
                    **{measure: types[measure](values[place]) for measure, values in self.values.items()},
                    **self._sample_sizes,
                    **({"main_path": steps[place]} if place in steps else {}),
                    **dict(_details(node, self._kept)),
                }
                yield self.base + node.id, attributes


def colour(attributes: Mapping[str, Any]) -> dict[str, int]:
    """Red, green and blue by community. Hues turn by the golden angle, so that the largest ones differ most."""
    channels = colorsys.hls_to_rgb((0.2 + attributes["community"] * _GOLDEN_TURN) % 1, 0.55, 0.6)
    return {name: round(255 * value) for name, value in zip("rgb", channels, strict=True)}


def _details(node: Node, kept: Mapping[str, type]) -> Iterator[tuple[str, object]]:
    shown = {each.name: node.value(each) for each in kind_named(kind_of(node.id)).attributes if each.shown}
    for name, cell in node.attributes.get("columns", {}).items():
        shown[f"my_{name}"] = cell_text(cell) if kept[name] is str else cell
    for name, value in {"aliases": [alias for alias in node.aliases if alias != node.label], **shown}.items():
        if value not in (None, "", []):
            yield name, _one_line(cell_text(value)) if isinstance(value, str | list) else value


def _one_line(text: str) -> str:
    return text if text.isprintable() else xml_text(printable(text))


def xsd_text(value: object) -> str:
    """XML Schema spells its booleans in lower case."""
    return str(value).lower() if isinstance(value, bool) else str(value)
