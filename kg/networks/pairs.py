"""Counts and weighs the pairs that groups make, such as two authors of a paper or two works in one list."""

import itertools

import numpy as np
from scipy.sparse import csr_array, vstack

from kg.networks.matrices import Ints, Matrix, with_row_values
from kg.schema import Network

_PAIRS_AT_ONCE = 2_000_000  # most pairs of cited works fall below the threshold, and are never all held


def shared_groups(groups: Matrix, sizes: Ints, network: Network) -> tuple[Matrix, Matrix, int]:
    """The weight of each pair of columns that have a row in common, how many, and how many rows are too large.

    `sizes` are those of the rows before any column was left out, so that a threshold changes no weight.
    """
    members, count = np.diff(groups.indptr), groups.shape[1]
    is_large = members > network.max_group if network.max_group else np.zeros(len(members), dtype=bool)
    shares = network.weight(np.maximum(sizes, 2).astype(float))
    linking = np.flatnonzero((members > 1) & ~is_large)
    large = np.flatnonzero(is_large) if network.large_groups_count else linking[:0]
    plain = groups[linking]
    # One product gives both sums: the real part counts, and the imaginary part weighs.
    valued, columns = with_row_values(plain, 1 + 1j * shares[linking]), plain.T.tocsr()
    work = np.cumsum(columns @ members[linking]) // _PAIRS_AT_ONCE
    starts = [0, *(np.flatnonzero(np.diff(work)) + 1).tolist(), count]
    blocks = []
    for start, end in itertools.pairwise(starts):
        pairs = (columns[start:end] @ valued).tocoo()
        for row in large:
            has = np.zeros(count, dtype=bool)
            has[groups.indices[groups.indptr[row] : groups.indptr[row + 1]]] = True
            pairs.data[has[pairs.row + start] & has[pairs.col]] += 1 + 1j * shares[row]
        kept = (pairs.row + start != pairs.col) & (pairs.data.real >= network.min_shared)
        blocks.append(csr_array((pairs.data[kept], (pairs.row[kept], pairs.col[kept])), shape=pairs.shape))
    sums = csr_array(vstack(blocks, format="csr"))

    def matrix(values: np.ndarray) -> Matrix:
        return csr_array((values, sums.indices.copy(), sums.indptr.copy()), shape=sums.shape)

    return matrix(sums.data.imag.copy()), matrix(sums.data.real.astype(np.int64)), int(is_large.sum())


def association_strength(weights: Matrix) -> Matrix:
    """Each weight over the one that chance would give: 2m a / (k k'), as in van Eck and Waltman (2014).

    >>> association_strength(csr_array([[0, 3.0, 1], [3, 0, 0], [1, 0, 0]])).toarray()[0].tolist()
    [0.0, 2.0, 2.0]
    """
    strengths = np.asarray(weights.sum(axis=1)).ravel()
    expected = np.repeat(strengths, np.diff(weights.indptr)) * strengths[weights.indices]
    values = weights.data * strengths.sum() / expected
    return csr_array((values, weights.indices.copy(), weights.indptr.copy()), shape=weights.shape)
