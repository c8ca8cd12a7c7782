"""Where the subject map's names stand: those of its regions, and the finer ones that appear on zooming in."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from kg.networks.communities import communities
from kg.networks.graphs import SparseGraph
from kg.networks.layout import NODE_ROOM
from kg.networks.matrices import Floats, Ints, members
from kg.networks.themes import Theme, Trait, telling_traits
from kg.schema import CATEGORY_SEPARATOR
from kg.selection import Selection
from kg.text import fold

_LEAST_REGION = 20
_LEAST_DISTRICT = 5
_LONGEST_NAME = 48
_LEAST_SHARE = 0.2  # of its papers must have what a district is named for


class District(NamedTuple):
    name: str
    group: int
    x: int
    y: int
    radius: int  # of a disc that would just hold its papers


def districts(
    selection: Selection, graph: SparseGraph, groups: Ints, positions: Floats, regions: Mapping[int, Theme]
) -> list[District]:
    """Each region under its own name, and then the communities within regions, the largest first.

    A name stands among the papers that have what it names, which may be far from the middle of their region.
    """

    def labelled(traits: Sequence[Trait]) -> dict[str, str]:
        nodes = selection.catalog.nodes(trait.node for trait in traits)
        return {trait.node: nodes[trait.node].label.rpartition(CATEGORY_SEPARATOR)[2] for trait in traits}

    def placed(name: str, labels: Mapping[str, str], places: Ints) -> District:
        papers = selection.catalog.papers_of(node for node, label in labels.items() if _key(label) == _key(name))
        having = places[np.isin(graph.numbers[places], papers)]
        x, y = map(round, _densest(positions[having if len(having) else places]))
        return District(name, int(groups[places[0]]), x, y, round(NODE_ROOM * len(places) ** 0.5))

    found, finer = [], np.zeros(len(groups), dtype=np.intp)
    for group, (places, traits) in enumerate(
        zip(members(groups), telling_traits(selection, graph, groups), strict=True)
    ):
        if group in regions:
            found.append(placed(regions[group].name_parts[0], labelled(traits), places))
            if len(places) >= _LEAST_REGION:
                finer[places] = finer.max() + communities(graph.at(places))
    taken = {_key(each.name) for each in found}
    parts = list(zip(members(finer), telling_traits(selection, graph, finer), strict=True))[1:]
    for places, traits in sorted(parts, key=lambda part: -len(part[0])):
        labels = labelled([trait for trait in traits if trait.papers >= _LEAST_SHARE * len(places)])
        names = [label for label in labels.values() if _key(label) not in taken and len(label) <= _LONGEST_NAME]
        if names and len(places) >= _LEAST_DISTRICT:
            taken.add(_key(names[0]))
            found.append(placed(names[0], labels, places))
    return found


def _densest(points: Floats) -> Floats:
    """The point that has the nearer half of the others closest to it."""
    reach = np.asarray(KDTree(points).query(points, k=[len(points) // 2 + 1])[0])
    point: Floats = points[reach.argmin()]
    return point


def _key(name: str) -> str:
    return fold(name.rpartition(CATEGORY_SEPARATOR)[2]).removesuffix("s")
