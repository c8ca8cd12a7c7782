"""Formulas on citation counts, which both a build and a question use."""

from collections.abc import Iterable


def h_index(counts: Iterable[float]) -> int:
    """The largest h for which h papers have at least h citations each (Hirsch, 2005).

    >>> h_index([18, 11, 10, 5, 3, 2, 1, 0])
    4
    """
    return sum(count >= place for place, count in enumerate(sorted(counts, reverse=True), 1))
