"""The parts of the subject map's regions, whose names appear on zooming in."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from kg.networks.communities import communities
from kg.networks.graphs import SparseGraph
from kg.networks.matrices import Floats, Ints, members
from kg.networks.themes import Theme, telling_traits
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
    radius: int  # that holds half of its papers


def districts(
    selection: Selection, graph: SparseGraph, groups: Ints, positions: Floats, regions: Mapping[int, Theme]
) -> list[District]:
    """The communities within each region, largest first. One that nothing sets apart from its region goes unnamed."""
    finer = np.zeros(len(groups), dtype=np.intp)
    for group, places in enumerate(members(groups)):
        if group in regions and len(places) >= _LEAST_REGION:
            finer[places] = finer.max() + communities(graph.at(places))
    finer = np.unique(finer, return_inverse=True)[1]
    parts, found = members(finer), []
    traits = telling_traits(selection, graph, finer)
    taken = {_key(region.name_parts[0]) for region in regions.values()}
    for part in sorted(range(len(parts)), key=lambda part: -len(parts[part])):
        places, group = parts[part], int(groups[parts[part][0]])
        if len(places) < _LEAST_DISTRICT or group not in regions or regions[group].size < _LEAST_REGION:
            continue
        usual = [trait.node for trait in traits[part] if trait.papers >= _LEAST_SHARE * len(places)]
        nodes = selection.catalog.nodes(usual)
        labels = (nodes[node].label.rpartition(CATEGORY_SEPARATOR)[2] for node in usual)
        if name := next((label for label in labels if _key(label) not in taken and len(label) <= _LONGEST_NAME), ""):
            taken.add(_key(name))
            centre = np.median(positions[places], axis=0)
            radius = np.median(np.hypot(*(positions[places] - centre).T))
            found.append(District(name, group, *map(round, (*centre, radius))))
    return found


def _key(name: str) -> str:
    return fold(name).removesuffix("s")
