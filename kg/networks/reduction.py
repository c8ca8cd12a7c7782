"""Ways to make a network smaller that keep what shortest paths need of it."""

from dataclasses import dataclass

import numpy as np

from kg.networks.matrices import SEED, Ints, Matrix, from_pairs, restricted


def fold_twins(adjacency: Matrix) -> tuple[Matrix, Ints]:
    """Keep one of each set of twins: neighbours whose other neighbours are the same, as on one byline.

    Returns the smaller network, and the place in it of each node of the given one.

    >>> from scipy.sparse import csr_array
    >>> triangle_with_tail = csr_array([[0, 1, 1, 0], [1, 0, 1, 0], [1, 1, 0, 1], [0, 0, 1, 0]])
    >>> fold_twins(triangle_with_tail)[1].tolist()
    [0, 0, 1, 2]
    """
    # Sums of random 64-bit marks: two different neighbourhoods agree with probability 2**-64.
    marks = np.random.PCG64(SEED).random_raw(adjacency.shape[0])
    neighbourhoods = marks + adjacency.astype(np.uint64) @ marks
    _, firsts, sets = np.unique(neighbourhoods, return_index=True, return_inverse=True)
    kept, places = np.unique(firsts[sets], return_inverse=True)
    return restricted(adjacency, kept), places


@dataclass(frozen=True)
class Blocks:
    """A network cut apart at every node whose removal would disconnect it. Each block gets a copy of such a node."""

    adjacency: Matrix  # of the copies; each block is a component
    originals: Ints  # the node that each copy is of
    behind: Ints  # the nodes that reach the block through each copy, itself included
    reach: Ints  # the nodes in the component of each original node


def split_blocks(adjacency: Matrix) -> Blocks:
    """Cut a network into its biconnected components (Hopcroft and Tarjan, 1973)."""
    count = adjacency.shape[0]
    order, parents, lows, sizes = _depth_first(adjacency)
    nodes = np.argsort(order)

    # A block is named after the first child through which the search entered it; that child's parent is its head.
    opens = (parents >= 0) & (lows >= order[parents])
    blocks, reach = list(range(count)), sizes.tolist()
    for node, parent, is_first in zip(nodes.tolist(), parents[nodes].tolist(), opens[nodes].tolist(), strict=True):
        if parent >= 0:
            reach[node] = reach[parent]
            blocks[node] = node if is_first else blocks[parent]
    block_of, reaches, firsts = np.array(blocks, dtype=np.intp), np.array(reach, dtype=np.intp), np.flatnonzero(opens)

    # Each node keeps its place in the block of the edge to its parent; the heads' copies come after.
    head_copies = count + np.cumsum(opens) - 1
    edges = adjacency.tocoo()
    downward = order[edges.row] < order[edges.col]
    upper, lower = edges.row[downward], edges.col[downward]
    upper = np.where(block_of[upper] == block_of[lower], upper, head_copies[block_of[lower]])
    copies = count + len(firsts)
    below = 1 + np.bincount(parents[firsts], weights=sizes[firsts], minlength=count).astype(np.intp)
    return Blocks(
        from_pairs(np.concatenate([upper, lower]), np.concatenate([lower, upper]), (copies, copies)),
        np.concatenate([np.arange(count), parents[firsts]]),
        np.concatenate([below, reaches[firsts] - sizes[firsts]]),
        reaches,
    )


def _depth_first(adjacency: Matrix) -> tuple[Ints, Ints, Ints, Ints]:
    """For each node: when it was reached, its parent or -1, the earliest neighbour of its subtree, and its size."""
    count = adjacency.shape[0]
    starts, neighbours = adjacency.indptr.tolist(), adjacency.indices.tolist()
    order, parents, lows, sizes = [-1] * count, [-1] * count, [count] * count, [1] * count
    clock = 0
    stack = [(-1, iter(range(count)))]
    while stack:
        node, untried = stack[-1]
        for neighbour in untried:
            if order[neighbour] < 0:
                order[neighbour], parents[neighbour] = clock, node
                clock += 1
                stack.append((neighbour, iter(neighbours[starts[neighbour] : starts[neighbour + 1]])))
                break
            if node >= 0 and order[neighbour] < lows[node]:
                lows[node] = order[neighbour]
        else:
            stack.pop()
            if len(stack) > 1:
                parent = parents[node]
                lows[parent] = min(lows[parent], lows[node])
                sizes[parent] += sizes[node]
    return np.array(order, np.intp), np.array(parents, np.intp), np.array(lows, np.intp), np.array(sizes, np.intp)
