"""Centrality and communities on real coauthor networks, against igraph and NetworkX.

    python -m benchmarks.centrality [exact] [communities] [sampling]

The corpora are read from the folder that KG_TEST_DATA names. `sampling` needs exact scores of 100,000 authors, which
take minutes. Each printed name is taken for one author, so that the networks do not depend on name matching.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import igraph
import networkx as nx
import numpy as np

from benchmarks.common import command_line, read_corpus
from kg.networks.centrality import centralities
from kg.networks.communities import communities
from kg.networks.graphs import SparseGraph
from kg.networks.matrices import Floats, members
from kg.networks.scoring import Networks
from kg.worker import usable_cores
from tests.catalogs import paper, selection_of

JOBS = usable_cores()
TOP = 20

Result = TypeVar("Result")


def coauthors(file: str, year: int | None = None) -> SparseGraph:
    bylines = [row.get("authors", []) for row in read_corpus(file) if year in (None, row.get("year"))]
    papers = [paper(number, " ".join(name.replace(" ", "_") for name in names)) for number, names in enumerate(bylines)]
    return Networks(selection_of(papers)).graph("coauthors")


def timed(work: Callable[[], Result], runs: int = 1) -> tuple[Result, float, str]:
    """The result, the least wall-clock time of the runs, and that run's times in words."""
    times = []
    for _ in range(runs):
        wall, cpu = time.perf_counter(), time.process_time()
        result = work()
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    wall, cpu = min(times)
    return result, wall, f"{wall:.2f} s (CPU {cpu:.2f} s)"


def exact() -> None:
    network = coauthors("icml2020-2025.jsonl.gz", 2025)
    count = len(network.nodes)
    peer = igraph.Graph(count, [(a, b) for a, b in zip(*network.weights.nonzero(), strict=True) if a < b])
    peers = {
        "betweenness": lambda: np.array(peer.betweenness()) * 2 / ((count - 1) * (count - 2)),
        "harmonic": lambda: np.array(peer.harmonic_centrality(normalized=False)),
    }
    print(f"Exact scores of ICML 2025's {count:,} authors, best of 3")
    for measure, work in peers.items():
        expected, peer_wall, peer_times = timed(work, 3)
        print(f"  {measure}: igraph {peer_times}")
        for jobs in sorted({1, JOBS}):
            scores, wall, times = timed(partial(centralities, network, [measure], jobs=jobs), 3)
            error = relative_errors(scores[measure].values, expected).max()
            print(f"    jobs={jobs}: {times}, {peer_wall / wall:.1f} times as fast, relative error {error:.0e}")


def relative_errors(found: Floats, expected: Floats) -> Floats:
    return np.abs(found - expected) / np.where(expected > 0, expected, 1)


def louvain() -> None:
    print("Communities, against NetworkX's Louvain")
    for file in ("iclr2024.jsonl.gz", "icml2020-2025.jsonl.gz", "acl-anthology.jsonl.xz"):
        network = coauthors(file)
        graph = nx.from_scipy_sparse_array(network.weights)
        expected, peer_wall, peer_times = timed(partial(nx.community.louvain_communities, graph, seed=1))
        membership, wall, times = timed(partial(communities, network))
        found = [set(nodes.tolist()) for nodes in members(membership - 1)]
        print(
            f"  {file}: modularity {nx.community.modularity(graph, found):.4f} in {times}; "
            f"NetworkX {nx.community.modularity(graph, expected):.4f} in {peer_times}; "
            f"{peer_wall / wall:.1f} times as fast"
        )


def sampling() -> None:
    network = coauthors("acl-anthology.jsonl.xz")
    print(f"Sampled against exact scores of the ACL Anthology's {len(network.nodes):,} authors, jobs={JOBS}")
    for measure in ("betweenness", "harmonic"):
        work = partial(centralities, network, [measure], jobs=JOBS)
        estimates, _, times = timed(work)
        truths, _, exact_times = timed(partial(work, exact=True))
        estimate, truth = estimates[measure].values, truths[measure].values
        top = np.argsort(-truth)[:TOP]
        found = len(np.intersect1d(top, np.argsort(-estimate)[:TOP]))
        print(
            f"  {measure}: {estimates[measure].sampled:,} sources in {times}; exact in {exact_times}; "
            f"{found} of the top {TOP} found, their scores off by {relative_errors(estimate, truth)[top].max():.1%} "
            "at most"
        )


def main() -> None:
    parts = {"exact": exact, "communities": louvain, "sampling": sampling}
    for part in command_line(__doc__, parts).parse_args().parts:
        parts[part]()


if __name__ == "__main__":
    main()
