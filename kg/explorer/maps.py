"""Turns a part of a network into a map: positions, and a name and a colour for each community."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from kg.assets import VIZ
from kg.explorer.districts import District, districts
from kg.explorer.parts import Part
from kg.networks.layout import declared_layout
from kg.networks.layout.years import Band
from kg.networks.matrices import Floats, Ints, contracted, without_diagonal
from kg.networks.scoring import Networks
from kg.networks.themes import Theme, themes
from kg.selection import Selection

NO_COLOUR = -1
_MAX_COLOURED = 400
_MINOR = 1 / 12  # a group with no outside links, this much smaller than the largest, is left grey


@dataclass(frozen=True, eq=False)
class Map:
    """`positions`, `groups` and `pagerank` follow the part's nodes; `themes` and `colours` are by group."""

    part: Part
    positions: Floats
    pagerank: Floats
    groups: Ints
    themes: dict[int, Theme]  # of the coloured groups
    colours: list[int]  # places in the palette
    axis: Sequence[Band] = ()
    districts: Sequence[District] | None = None  # of a map whose communities are not discs


@cache
def palettes() -> dict[str, Any]:
    """The colours of the light and the dark theme."""
    return dict(json.loads((VIZ / "palette.json").read_text(encoding="utf-8")))


def asked_methods(selection: Selection) -> list[str]:
    """The ids of the filter's methods that the chosen papers have, if there are several to tell apart."""
    asked = selection.filters.nodes.get("method", ())
    present = set(selection.catalog.ids(selection.members("method"))) if len(asked) > 1 else set()
    return [method for method in asked if method in present]


def draw(networks: Networks, part: Part) -> Map:
    graph, selection = part.graph, networks.selection
    groups = np.unique(part.membership, return_inverse=True)[1]
    positions, axis = declared_layout(selection, graph, groups)
    if not graph.nodes:
        return Map(part, positions, np.zeros(0), groups, {}, [])
    pagerank = networks.scores(graph.network, "pagerank").values[part.places]
    colours = _colours(part, groups, positions)
    # Grey groups go unnamed, and naming them as one saves the time.
    named = np.where(np.array(colours)[groups] == NO_COLOUR, len(colours), groups)
    found = themes(selection, graph, named, pagerank, asked_methods(selection))
    found.pop(len(colours), None)
    finer = districts(selection, graph, groups, positions, found) if graph.network.layout == "neighbours" else None
    return Map(part, positions, pagerank, groups, found, colours, axis, finer)


def _colours(part: Part, groups: Ints, positions: Floats) -> list[int]:
    """There are more groups than safe colours, so each takes the colour whose nearest use is farthest away."""
    sizes = np.bincount(groups)
    centres = (np.bincount(groups, positions[:, 0]) + 1j * np.bincount(groups, positions[:, 1])) / sizes
    is_linked = np.diff(without_diagonal(contracted(part.graph.weights, groups)).indptr) > 0
    by_size = np.argsort(-sizes, kind="stable")
    least = max(_MINOR * sizes.max(), min(2, sizes.max()))  # a lone node is no community, unless all are alone
    coloured = by_size[(is_linked | (sizes >= least))[by_size]][:_MAX_COLOURED]

    colours = np.full(len(sizes), NO_COLOUR)
    nearest_use = np.full((len(palettes()["light"]["groups"]), len(sizes)), np.inf)
    for group in coloured:
        colour = colours[group] = nearest_use[:, group].argmax()
        np.minimum(nearest_use[colour], np.abs(centres - centres[group]), out=nearest_use[colour])
    return list(colours.tolist())
