"""Lays out every group at once, each around its own origin. A point is a complex number.

Nodes of a group repel each other as 1/distance and are drawn to its centre, which alone would fill a disc evenly.
Springs along the edges then gather those that belong together.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from scipy.spatial import KDTree

Floats: TypeAlias = NDArray[np.float64]
Points: TypeAlias = NDArray[np.complex128]
Indices: TypeAlias = NDArray[np.intp]

_SEED = 7
_SMOOTHING_STEPS = 40
_FORCE_STEPS = 44
_SEPARATION_ROUNDS = 4
_PUSHES_PER_ROUND = 5
_SPRING = 3.0
_REPELLERS = 64  # in a larger group, a sample of this size repels for all
# The share of a disc that its nodes' room takes up, by the size of the group: a large one has more shape to show.
_FILL = {5: 0.42, 80: 0.22}


class Partition:
    """A partition of the nodes, numbered from 0 without gaps."""

    def __init__(self, membership: ArrayLike) -> None:
        _, self.of, self.sizes = np.unique(np.asarray(membership), return_inverse=True, return_counts=True)
        self.count = len(self.sizes)

    def total(self, values: Floats) -> Floats:
        return np.bincount(self.of, values, self.count).astype(np.float64)

    def largest(self, values: Floats) -> Floats:
        result = np.zeros(self.count)
        np.maximum.at(result, self.of, values)
        return result

    def mean_at_nodes(self, values: Floats) -> Floats:
        return (self.total(values) / self.sizes)[self.of]

    def centred(self, points: Points) -> Points:
        return points - self.mean_at_nodes(points.real) - 1j * self.mean_at_nodes(points.imag)


def arrange(edges: sparse.csr_array, groups: Partition, room: Floats) -> Points:
    """Positions relative to each group's centre, at which nodes keep about `room` free around them."""
    random = np.random.default_rng(_SEED)
    strength = edges.sum(axis=1)
    typical = np.median(strength[strength > 0]) if edges.nnz else 1.0
    springs = sparse.csr_array(edges * (_SPRING / typical))
    points = _relax(_untangled(springs, groups, random), springs, groups, random)
    return groups.centred(_separated(_scaled_to_discs(points, groups, room), groups, room))


def _untangled(springs: sparse.csr_array, groups: Partition, random: np.random.Generator) -> Points:
    """A start near each group's spectral layout (Koren 2005), by power iteration."""
    x, y = random.normal(size=(2, len(groups.of)))
    stiffness = 1 + springs.sum(axis=1)
    for _ in range(_SMOOTHING_STEPS):
        x = _standardised((x + springs @ x) / stiffness + x / 2, groups)
        y = (y + springs @ y) / stiffness + y / 2
        y = _standardised(y - x * groups.mean_at_nodes(x * y), groups)
    jitter = random.normal(scale=0.08, size=(2, len(x)))
    points: Points = x / 2 + jitter[0] + 1j * (y / 2 + jitter[1])
    return points


def _standardised(values: Floats, groups: Partition) -> Floats:
    values = values - groups.mean_at_nodes(values)
    return values / np.sqrt(groups.mean_at_nodes(values**2) + 1e-12)


def _relax(points: Points, springs: sparse.csr_array, groups: Partition, random: np.random.Generator) -> Points:
    batches = [_Batch(members) for members in _batches(groups, random)]
    stiffness = 1 + springs.sum(axis=1)
    for step, reach in enumerate(np.geomspace(0.4, 0.02, _FORCE_STEPS)):
        force = springs @ points - stiffness * points
        single = points.astype(np.complex64)
        for batch in batches:
            force[batch.nodes] += batch.repulsion(single, step)
        move = 0.8 * force / stiffness
        points = points + move * (reach / np.maximum(np.abs(move), reach))
    return groups.centred(points)


def _batches(groups: Partition, random: np.random.Generator) -> list[Indices]:
    """Tables with a row of shuffled members for each group of a similar size, padded with -1."""
    order = np.lexsort((random.random(len(groups.of)), groups.of))
    starts = np.cumsum(groups.sizes) - groups.sizes
    classes = np.ceil(np.log(groups.sizes) / np.log(2))
    tables = []
    for size_class in np.unique(classes[groups.sizes > 1]):
        chosen = classes == size_class
        columns = np.arange(groups.sizes[chosen].max())
        members = order.take(starts[chosen, None] + columns, mode="clip")
        tables.append(np.where(columns < groups.sizes[chosen, None], members, -1))
    return tables


class _Batch:
    """A table of groups, with the arrays that each step fills anew."""

    def __init__(self, members: Indices) -> None:
        self._members, self._present = members, members >= 0
        self.nodes = members[self._present]
        self._targets = np.ones((*members.shape, 4), np.float32)
        self._sources = np.ones((len(members), 4, min(members.shape[1], _REPELLERS)), np.float32)

    def repulsion(self, points: NDArray[np.complex64], step: int) -> Points:
        """The mean of (p - q) / |p - q|² over a sample q of each member's group, as two matrix products."""
        placed, targets, sources = points[self._members], self._targets, self._sources
        width, size = placed.shape[1], sources.shape[2]
        sample = slice(size) if width == size else (step * size + np.arange(size)) % width
        if width > size and not self._present[:, sample].any(axis=1).all():
            sample = slice(size)
        x, y = placed.real, placed.imag
        targets[..., 0], targets[..., 1], targets[..., 2] = x, y, x * x + y * y + 0.05 / size
        chosen, present = targets[:, sample], self._present[:, sample]
        sources[:, 0], sources[:, 1], sources[:, 3] = -2 * chosen[..., 0], -2 * chosen[..., 1], chosen[..., 2]
        moments = chosen * (present / present.sum(axis=1, keepdims=True, dtype=np.float32))[..., None]
        closeness = targets @ sources
        sums = np.reciprocal(closeness, out=closeness) @ moments
        push: Points = placed * sums[..., 3] - (sums[..., 0] + 1j * sums[..., 1])
        return push[self._present]


def _scaled_to_discs(points: Points, groups: Partition, room: Floats) -> Points:
    """Give each group the area that its nodes need, and draw its stragglers in."""
    distance = np.abs(points) + 1e-9
    relative = distance / np.sqrt(2 * groups.mean_at_nodes(distance**2))
    fill = np.interp(groups.sizes, list(_FILL), list(_FILL.values()))
    spread = np.sqrt(groups.total(room**2) / fill * (1 - 1 / groups.sizes))
    scaled: Points = points / distance * 1.2 * np.tanh(relative) * spread[groups.of]
    return scaled


def _separated(points: Points, groups: Partition, room: Floats) -> Points:
    """Push overlapping nodes apart."""
    count = len(points)
    layer = groups.of * 10 * room.max()  # a third axis keeps the groups from meeting
    for _ in range(_SEPARATION_ROUNDS):
        tree = KDTree(np.column_stack([points.real, points.imag, layer]))
        a, b = tree.query_pairs(room.max() + np.quantile(room, 0.9) + 0.5, output_type="ndarray").T
        needed = room[a] + room[b]
        near = np.abs(points[a] - points[b]) < needed + 1
        a, b, needed = a[near], b[near], needed[near]
        for _ in range(_PUSHES_PER_ROUND):
            apart = points[a] - points[b] + 1e-6
            push = 0.45 * apart * np.maximum(needed / np.abs(apart) - 1, 0)
            ends, pushes = np.concatenate([a, b]), np.concatenate([push, -push])
            points = points + np.bincount(ends, pushes.real, count) + 1j * np.bincount(ends, pushes.imag, count)
    return points
