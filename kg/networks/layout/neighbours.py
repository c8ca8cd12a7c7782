"""Places each node near its neighbours, by t-SNE (van der Maaten and Hinton, 2008) on the network's own edges.

In a large network the nodes repel one another through a grid, by Fourier transform (after Linderman and others, 2019),
so a step's cost grows with the nodes and not with their square. Positions are complex numbers.
"""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import fft
from scipy.sparse import triu
from scipy.spatial import KDTree

from kg.networks.matrices import SEED, Floats, Ints, Matrix

Points: TypeAlias = NDArray[np.complexfloating[Any, Any]]

_STEPS = 400
_EARLY_STEPS = 150  # in which attraction is exaggerated, so that regions form
_EXAGGERATION = 8, 1.2
_LONGEST_MOVE = 3
_MOST_EXACT = 200
_CELL = 0.5
_MOST_CELLS = 256
_SPREADING_STEPS = 40
_CROWDING = 0.9  # the usual distance to the nearest node, as a share of the least that is allowed


def near_neighbours(weights: Matrix, room: float) -> Floats:
    """An (n, 2) array in which nodes are about twice `room` apart, or more."""
    count = weights.shape[0]
    if count < 2:
        return np.zeros((count, 2))
    points = _spread(_embedded(weights)) * 2 * room
    return np.column_stack([points.real, points.imag]).round(1)


def _embedded(weights: Matrix) -> Points:
    count, edges = weights.shape[0], triu(weights, format="coo")
    strengths = np.bincount(np.r_[edges.row, edges.col], np.r_[edges.data, edges.data], count).astype(np.float64)
    affinity = edges.data / np.sqrt(strengths[edges.row] * strengths[edges.col])
    affinity /= 2 * affinity.sum() or 1
    points: Points = _start(weights, strengths)
    velocity = np.zeros(count, complex)
    for step in range(_STEPS):
        exaggeration = _EXAGGERATION[step >= _EARLY_STEPS]
        apart = points[edges.row] - points[edges.col]
        pull = apart * (exaggeration * affinity / (1 + apart.real**2 + apart.imag**2))
        force = _repulsion(points) - _summed(edges.row, pull, count) + _summed(edges.col, pull, count)
        velocity = 0.8 * velocity + force * (count / exaggeration)
        velocity /= np.maximum(np.abs(velocity) / _LONGEST_MOVE, 1)
        points = points + velocity
        points -= points.mean()
        # Nothing else holds a node that has no link.
        points /= np.maximum(np.abs(points) / (1.3 * np.quantile(np.abs(points), 0.9) + 1e-9), 1)
    return points


def _start(weights: Matrix, strengths: Floats) -> Points:
    """Random places, averaged with their neighbours' until the network's broad shape shows."""
    noise = np.random.default_rng(SEED).standard_normal((2, len(strengths), 2))
    places = noise[0]
    for _ in range(60):
        places = places + weights @ places / np.maximum(strengths, 1e-9)[:, None]
        places = np.linalg.qr(places - places.mean(axis=0))[0]
    points: Points = (places / places.std() + 0.05 * noise[1]) @ np.array([1, 1j])
    return points


def _summed(places: Ints, values: Points, count: int) -> Points:
    sums: Points = np.bincount(places, values.real, count) + 1j * np.bincount(places, values.imag, count)
    return sums


def _repulsion(points: Points) -> Points:
    count = len(points)
    if count <= _MOST_EXACT:
        apart = points[:, None] - points
        nearness = 1 / (1 + apart.real**2 + apart.imag**2)
        exact: Points = (apart * nearness**2).sum(axis=1) / (nearness.sum() - count)
        return exact
    x, y = points.real - points.real.min(), points.imag - points.imag.min()
    span = max(x.max(), y.max())
    cell = _CELL * 1.25 ** np.ceil(np.log(max(span / _CELL / (_MOST_CELLS - 2), 1)) / np.log(1.25))
    side = 2 * 16 * int(np.ceil((span / cell + 2) / 16))  # doubled, so that no force wraps around
    (across, column), (down, row) = np.modf(x / cell), np.modf(y / cell)
    corners = (row * side + column).astype(np.intp) + np.array([[0], [1], [side], [side + 1]])
    shares = np.array([(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down])
    density = np.bincount(corners.ravel(), shares.ravel(), side * side).reshape(side, side)
    spectrum = fft.fft2(density.astype(np.float32))
    nearness_kernel, force_kernel = _kernels(side, float(cell))
    total = ((spectrum.real**2 + spectrum.imag**2) * nearness_kernel).sum() / side**2  # by Parseval's theorem
    field = fft.ifft2(spectrum * force_kernel).ravel()
    forces: Points = (field[corners] * shares).sum(axis=0) / max(total - count, total / 10)
    return forces


@lru_cache(maxsize=2)
def _kernels(side: int, cell: float) -> tuple[NDArray[np.float32], Points]:
    offsets = fft.fftfreq(side) * side * cell
    apart = offsets + 1j * offsets[:, None]
    nearness = 1 / (1 + np.abs(apart) ** 2)
    return fft.fft2(nearness).real.astype(np.float32), fft.fft2(apart * nearness**2).astype(np.complex64)


def _spread(given: Points) -> Points:
    """Scaled, and pushed apart until few points are within 1 of another."""
    count = len(given)
    tree = KDTree(np.column_stack([given.real, given.imag]))
    usual = np.median(tree.query(tree.data, k=[2])[0])
    points: Points = given * float(_CROWDING / max(usual, np.abs(given).max() / (4 * np.sqrt(count)), 1e-9))
    points += 1e-3 * np.exp(1j * np.arange(count))  # parts those that coincide
    for _ in range(_SPREADING_STEPS):
        first, second = KDTree(np.column_stack([points.real, points.imag])).query_pairs(1, output_type="ndarray").T
        apart = points[first] - points[second]
        push = apart * (1 / np.abs(apart) - 1) / 2
        points += _summed(first, push, count) - _summed(second, push, count)
    return points
