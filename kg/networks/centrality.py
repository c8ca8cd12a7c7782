"""Every measure of how central a node is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from kg.networks.betweenness import betweenness
from kg.networks.graphs import SparseGraph
from kg.networks.harmonic import harmonic
from kg.networks.matrices import Floats, pattern
from kg.networks.searches import Effort
from kg.networks.spectral import eigenvector, pagerank
from kg.runtime import Progress, no_progress
from kg.schema import Measure

ALWAYS_EXACT_NODES = 15_000


@dataclass(frozen=True, eq=False)
class Scores:
    """A value for each of a network's nodes, in their order."""

    values: Floats
    sampled: int | None = None  # the number of source nodes that an estimate rests on; None if exact


_SEARCHED = {"betweenness": betweenness, "harmonic": harmonic}
_DIRECT: dict[Measure, Callable[[SparseGraph], Floats]] = {
    "papers": lambda graph: graph.paper_counts.astype(float),
    "degree": lambda graph: np.diff(graph.weights.indptr).astype(float),
    "strength": lambda graph: graph.weights.sum(axis=1),
    "pagerank": lambda graph: pagerank(
        graph.weights if graph.arcs is None or not graph.network.directed else pattern(graph.arcs)
    ),
    "eigenvector": lambda graph: eigenvector(graph.weights),
}


def centralities(
    graph: SparseGraph,
    measures: Sequence[Measure],
    *,
    jobs: int = 1,
    exact: bool = False,
    progress: Progress = no_progress,
) -> dict[Measure, Scores]:
    """Score every node by each measure. The number of `jobs`, which are threads, changes no result.

    Betweenness and harmonic centrality of a large network are estimated from a seeded sample, unless `exact` is set.
    """
    effort = Effort(exact or len(graph.nodes) <= ALWAYS_EXACT_NODES, jobs, progress)
    return {measure: _scores(graph, measure, effort) for measure in dict.fromkeys(measures)}


def _scores(graph: SparseGraph, measure: Measure, effort: Effort) -> Scores:
    if measure in _SEARCHED:
        return Scores(*_SEARCHED[measure](pattern(graph.weights), effort))
    return Scores(_DIRECT[measure](graph))
