"""Places a network's nodes along a time axis: a band for each year, in which linked nodes stand at like heights."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kg.networks.graphs import SparseGraph
from kg.networks.matrices import Floats, Ints
from kg.schema import kind_named
from kg.selection import Selection

NO_YEAR = 0
_ROW, _COLUMN = 46.0, 170.0  # room for a node and its name
_ASPECT = 1.5
_FEWEST_ROWS = 12
_SWEEPS = 6


class Band(NamedTuple):
    year: int
    left: float
    right: float


def years_of(selection: Selection, graph: SparseGraph) -> Ints:
    """Each node's own year, or else that of the paper which proposed it, or else that of its first paper."""
    relations = [kind.relation.name for kind in map(kind_named, graph.network.kinds) if kind.relation]
    sql = f"""SELECT COALESCE(
            (SELECT year FROM papers WHERE n = node.value),
            (SELECT json_extract(attributes, '$.year') FROM nodes WHERE n = node.value),
            (SELECT COALESCE(MIN(CASE role WHEN 'proposed' THEN year END), MIN(year))
                FROM edges CROSS JOIN papers ON n = paper
                WHERE relation IN (SELECT value FROM json_each(?2)) AND target = node.value),
            {NO_YEAR}
        ) FROM json_each(?1) node"""
    return np.array(selection.catalog.column(sql, graph.numbers.tolist(), relations), dtype=np.intp)


def along_years(graph: SparseGraph, years: Ints, membership: ArrayLike) -> tuple[Floats, list[Band]]:
    """Positions in the order of `graph.nodes`, and the band of each year that has a node."""
    count = len(graph.nodes)
    # Within a year, what others of that year point to stands to their left.
    leads = np.zeros(count, dtype=bool)
    if graph.arcs is not None:
        arcs = graph.arcs.tocoo()
        leads[arcs.col[years[arcs.row] == years[arcs.col]]] = True
    strata = 2 * years + ~leads
    blocks = [np.flatnonzero(strata == stratum) for stratum in np.unique(strata)]
    rows = _rows([len(block) for block in blocks])
    columns = [math.ceil(len(block) / rows) for block in blocks]

    heights = np.argsort(np.argsort(np.asarray(membership), kind="stable")) * rows * _ROW / max(count, 1)
    degrees = np.asarray(graph.weights.sum(axis=1)).ravel()
    for _ in range(_SWEEPS):
        wanted = (heights + graph.weights @ heights) / (1 + degrees)
        # Averaging draws all to the middle. Ranks keep the order and restore the spread.
        wanted = np.argsort(np.argsort(wanted, kind="stable")) * rows * _ROW / max(count, 1)
        for block, width in zip(blocks, columns, strict=True):
            heights[block] = _spaced(wanted[block], _ROW / width, rows * _ROW)

    across, edge = np.zeros(count), 0.0
    bands: dict[int, Band] = {}
    for block, width in zip(blocks, columns, strict=True):
        across[block[np.argsort(heights[block])]] = edge + _COLUMN * (0.5 + np.arange(len(block)) % width)
        year = int(years[block[0]])
        bands[year] = Band(year, bands[year].left if year in bands else edge, edge + _COLUMN * width)
        edge = bands[year].right
    return np.column_stack([across, heights]).round(1), list(bands.values())


def _rows(sizes: list[int]) -> int:
    """Enough rows for the map to take the shape of a screen, though every block needs a column of its own."""
    rows = _FEWEST_ROWS
    while rows < sum(sizes) and sum(math.ceil(size / rows) for size in sizes) * _COLUMN > _ASPECT * rows * _ROW:
        rows += 1 + rows // 10
    return rows


def _spaced(wanted: Floats, gap: float, limit: float) -> Floats:
    """Heights near the wanted ones and in their order, at least `gap` apart, between 0 and the limit.

    >>> _spaced(np.array([50.0, 50.0, 0.0]), 10, 100).tolist()
    [45.0, 55.0, 0.0]
    """
    order = np.argsort(wanted, kind="stable")
    steps = gap * np.arange(len(wanted))
    slack = wanted[order] - steps
    even = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    heights = np.empty(len(wanted))
    heights[order] = np.clip(even, 0, limit - steps[-1]) + steps
    return heights
