"""Packs discs without overlap: linked ones side by side in the middle, small loose ones in rings around them."""

import numpy as np
from scipy import sparse

from kg.networks.layout.forces import Floats, Indices, Points

_ASPECT = 1.3  # screens are wider than tall
_MAX_STRETCH = 1.5
_GRID = 160
_MAX_CORE = 400
_MIN_RIM = 16  # fewer groups than this make no ring
_MINOR = 1 / 12  # an unlinked group this much smaller than the largest goes to the rings
_GRAVITY = 0.6  # the pull of the middle, where that of a disc's neighbours is 1
_DENSITY = 0.8  # the share of an ellipse that discs can be expected to fill
_WALL = 60  # the cost of reaching out of that ellipse


def pack(radii: Floats, sizes: Indices, links: sparse.csr_array) -> Points:
    """The centre of each disc. `links` holds the weight of the edges between each two groups."""
    linked = np.diff(links.indptr) > 0
    in_core = linked | (sizes >= _MINOR * sizes.max())
    in_core |= (~in_core).sum() < _MIN_RIM
    order = np.lexsort((-radii, ~linked, ~in_core))
    core, rim = np.split(order, [min(int(in_core.sum()), _MAX_CORE)])

    centres = np.zeros(len(radii), complex)
    padded = radii[core] * 1.05 + 0.04 * radii.max() + 1
    centres[core] = _widened(_clustered(padded, links[core][:, core].toarray()), padded)
    outline = centres[core, None] + padded[:, None] * np.exp(2j * np.pi * np.arange(24) / 24)
    rim = rim[np.argsort(-radii[rim], kind="stable")]
    centres[rim] = _ringed(radii[rim] + 0.2, float(_elliptic_norm(outline).max()))
    return centres


def _elliptic_norm(points: Points) -> Floats:
    return np.hypot(points.real / _ASPECT, points.imag)


def _clustered(radii: Floats, links: Floats) -> Points:
    """Put each disc in turn on the free point of a grid that is nearest to the middle and to its neighbours."""
    # Even the loosest packing fits, and so does any disc beside the largest.
    extent = max(1.5 * np.sqrt((radii**2).sum()), 2.2 * radii.max())
    axis = np.linspace(-extent, extent, _GRID)
    spots = (_ASPECT * axis[None, :] + 1j * axis[:, None]).ravel()
    clearance = np.full(len(spots), np.inf)
    reach, wall = _elliptic_norm(spots), np.sqrt((radii**2).sum() / _DENSITY / _ASPECT)
    centres = np.zeros(len(radii), complex)
    for disc, radius in enumerate(radii):
        free = np.flatnonzero(clearance >= min(radius, clearance.max()))
        cost = _GRAVITY * reach[free] ** 2 + _WALL * np.maximum(reach[free] + radius - wall, 0) ** 2
        ties = links[disc, :disc] ** 2  # squared, so that the closest partner outweighs many slight ones
        if ties.any():
            cost = cost + np.abs(spots[free] - np.average(centres[:disc], weights=ties)) ** 2
        centres[disc] = spots[free[cost.argmin()]]
        np.minimum(clearance, np.abs(spots - centres[disc]) - radius, out=clearance)
    return centres


def _widened(centres: Points, radii: Floats) -> Points:
    """Centre the discs, and move them apart sideways if they came out taller than a screen's shape."""
    centres = centres - np.average(centres, weights=radii**2)
    width, height = ((side + radii).max() - (side - radii).min() for side in (centres.real, centres.imag))
    stretch = np.clip(1 + (_ASPECT * height - width) / (np.ptp(centres.real) + 1), 1, _MAX_STRETCH)
    widened: Points = stretch * centres.real + 1j * centres.imag
    return widened


def _ringed(radii: Floats, inner: float) -> Points:
    """Set discs, largest first, along ellipses around one whose short half-axis is `inner`."""
    angles = np.linspace(-np.pi / 2, 3 * np.pi / 2, 721)
    normals = np.cos(angles) + 1j * _ASPECT * np.sin(angles)
    ellipse = inner * (_ASPECT * np.cos(angles) + 1j * np.sin(angles))
    ends = np.cumsum(2.1 * radii)
    centres = np.zeros(len(radii), complex)
    first, offset = 0, 0.0
    while first < len(radii):
        ring = ellipse + (offset + radii[first]) * normals / np.abs(normals)
        along = np.concatenate([[0], np.cumsum(np.abs(np.diff(ring)))])
        start = ends[first - 1] if first else 0
        last = max(first + 1, int(np.searchsorted(ends, start + along[-1])))
        middles = ends[first:last] - start - 1.05 * radii[first:last]
        centres[first:last] = np.interp(middles * along[-1] / (ends[last - 1] - start), along, ring)
        first, offset = last, offset + 2 * radii[first]
    return centres
