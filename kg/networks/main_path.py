"""The main path of a citation network: the chain of papers along which most of its lines of descent run."""

from collections import defaultdict
from graphlib import TopologicalSorter

from scipy.sparse.csgraph import connected_components

from kg.networks.graphs import SparseGraph
from kg.networks.layout.years import years_of
from kg.selection import Selection


def main_path(selection: Selection, graph: SparseGraph) -> list[int]:
    """The places of its nodes, the oldest first. Empty for a network that declares none.

    A citation weighs its search path count: how many chains, from a paper that cites none to one that none cites, run
    through it. The main path is the chain of the greatest total weight (Batagelj, 2003).
    """
    if not graph.network.has_main_path or graph.arcs is None or not graph.arcs.nnz:
        return []
    cycles, years = connected_components(graph.arcs, connection="strong")[1], years_of(selection, graph)
    cited, citing = defaultdict(list), defaultdict(list)
    arcs = graph.arcs.tocoo()
    for source, target in sorted(zip(arcs.row.tolist(), arcs.col.tolist(), strict=True)):
        # Of papers that cite each other in a circle, only the later cite the earlier.
        if cycles[source] != cycles[target] or (years[source], source) > (years[target], target):
            cited[source].append(target)
            citing[target].append(source)
    order = list(TopologicalSorter(cited).static_order())
    # Python's integers, because the counts grow exponentially.
    before: dict[int, int] = {}
    after: dict[int, int] = {}
    for node in order:
        before[node] = sum(before[each] for each in cited[node]) or 1
    for node in reversed(order):
        after[node] = sum(after[each] for each in citing[node]) or 1
    best: dict[int, tuple[int, int]] = {}  # the weight of the heaviest chain that ends here, and its last step
    for node in order:
        best[node] = max(((best[each][0] + before[each] * after[node], each) for each in cited[node]), default=(0, -1))
    path = [max(order, key=lambda node: (best[node][0], node))]
    while best[path[-1]][1] >= 0:
        path.append(best[path[-1]][1])
    return path[::-1]
