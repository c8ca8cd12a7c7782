"""Draws the figures with Matplotlib, as SVG whose text can still be edited."""

import io
import threading
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator

from kg.explorer.maps import palettes
from kg.networks.matrices import Floats
from kg.rdf.xml_safety import xml_text
from kg.text import shortened

_WIDTH = 7.0  # inches
_LABEL_SIZE = 7.0
_MOST_LABELS = 55
COLOURS: list[str] = palettes()["light"]["groups"]
_STYLE: dict[str, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "paperkg",  # so that the same papers give the same bytes
    "text.parse_math": False,  # a name may have dollar signs
    "font.size": 8,
    "font.sans-serif": ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#8a92a2",
    "axes.axisbelow": True,
    "grid.color": "#e3e6ec",
    "legend.frameon": False,
}
_drawing = threading.Lock()  # Matplotlib's settings belong to the whole process


class Point(NamedTuple):
    label: str
    x: float
    y: float
    papers: int
    group: int  # from 0; those beyond the palette are grey


@contextmanager
def style() -> Iterator[None]:
    """Draw inside this, whatever the user's own settings of Matplotlib are."""
    with _drawing, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text, with its own fonts
        yield


def by_year(years: Sequence[int], series: Mapping[str, Sequence[float]]) -> str:
    figure = Figure((_WIDTH, 0.4 + 1.5 * len(series)), layout="constrained")
    panels = figure.subplots(len(series), sharex=True, squeeze=False)[:, 0]
    for axes, (name, values), colour in zip(panels, series.items(), COLOURS, strict=False):
        drawn = axes.bar(years, values, color=colour)
        if years[-1] - years[0] < (40 if max(values) < 1000 else 16):
            axes.bar_label(drawn, [f"{value:,.0f}" for value in values], size=6.5, padding=1)
        axes.margins(y=0.12)
        axes.set_ylabel(name)
        axes.grid(axis="y")
        axes.set_xlim(years[0] - 0.8, years[-1] + 0.8)
        axes.xaxis.set_major_locator(MaxNLocator(12, integer=True, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter("{x:.0f}")
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter("{x:,.0f}")
    return _svg(figure)


def bars(names: Sequence[str], series: Mapping[str, Sequence[int]]) -> str:
    """Numbers of papers. Several series are stacked."""
    figure = Figure((_WIDTH, 0.5 + 0.17 * max(3, len(names))), layout="constrained")
    axes, ends = figure.subplots(), np.zeros(len(names), dtype=int)
    for (name, values), colour in zip(series.items(), COLOURS, strict=False):
        drawn = axes.barh(range(len(names)), values, 0.72, left=ends, color=colour, label=name)
        ends = ends + values
    axes.bar_label(drawn, [f"{end:,}" for end in ends], padding=3)
    axes.set_yticks(range(len(names)), [_label(name, 60) for name in names])
    axes.set(xlabel="Papers", xlim=(0, 1.07 * ends.max()), ylim=(len(names) - 0.4, -0.6))
    axes.tick_params(axis="y", length=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    if len(series) > 1:
        axes.legend(loc="lower right")
    return _svg(figure)


def shares(names: Sequence[str], years: Sequence[str], percentages: Sequence[Sequence[float]]) -> str:
    """A row of shaded cells for each name."""
    figure = Figure((_WIDTH, 0.55 + 0.19 * len(names)), layout="constrained")
    axes, values = figure.subplots(), np.array(percentages)
    axes.pcolormesh(np.sqrt(values), cmap="Blues", vmin=0, edgecolors="white", linewidth=1)
    for (row, column), value in np.ndenumerate(values):
        if value and len(years) <= 15:
            colour = "white" if value > 0.4 * values.max() else "black"
            axes.text(column + 0.5, row + 0.55, f"{value:.1f}", ha="center", va="center", color=colour, size=7)
    axes.set_xticks(np.arange(len(years)) + 0.5, years, rotation=90 * (len(years) > 12))
    axes.set_yticks(np.arange(len(names)) + 0.5, [_label(name, 50) for name in names])
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return _svg(figure)


def quadrants(points: Sequence[Point], middle: tuple[float, float]) -> str:
    """Callon's strategic diagram. The axes are ranks, since one very dense theme would squeeze the rest together."""
    figure = Figure((_WIDTH, 3.5))
    axes = figure.add_axes((0.05, 0.08, 0.94, 0.91))
    axes.set(xlabel="Rank by centrality: links to other themes →", ylabel="Rank by density: links within the theme →")
    values, room = np.array([(point.x, point.y) for point in points]), 0.5 + 0.1 * len(points)
    limits = (1 - room, len(points) + room)
    axes.set(xlim=limits, ylim=limits, xticks=[], yticks=[])
    for line, split in zip((axes.axvline, axes.axhline), (values <= middle).sum(axis=0) + 0.5, strict=True):
        line(split, color="#8a92a2", linewidth=0.7, linestyle="--")
    for name, right, top in (("Peripheral", 0, 0), ("Basic", 1, 0), ("Niche", 0, 1), ("Motor", 1, 1)):
        corner, ha, va = (0.01 + 0.98 * right, 0.01 + 0.98 * top), ("left", "right")[right], ("bottom", "top")[top]
        axes.annotate(name, corner, xycoords="axes fraction", color="#6b7486", weight="bold", ha=ha, va=va)
    ranks = (values[:, None] > values).sum(axis=1) + ((values[:, None] == values).sum(axis=1) + 1) / 2
    places, areas = ranks.astype(float), _areas(points, 500)
    _discs(axes, points, places, areas)
    _label_beside(axes, points, places, areas)
    return _svg(figure)


def network(points: Sequence[Point], links: Sequence[tuple[int, int, float]], legend: Sequence[str] = ()) -> str:
    """A link is two places in `points` and a weight. `legend` names the first groups."""
    below = 0.17 * ((len(legend) + 1) // 2) + 0.1 * bool(legend)
    height = below + min(3.8, 1.9 + 0.05 * len(points))
    figure = Figure((_WIDTH, height))
    axes = figure.add_axes((0, below / height, 1, 1 - below / height))
    axes.set_axis_off()
    frame = 72 * np.array([_WIDTH, height - below])
    axes.set(xlim=(0, frame[0]), ylim=(0, frame[1]))  # so that a unit is a point
    areas = _areas(points, min(260, 25 * max(point.papers for point in points), 16_000 / len(points)))
    radii, labels = np.sqrt(areas) / 2, _map_labels(points)
    # Each node takes up a box: its disc, with its label above.
    raised = np.array([(0, 4.0 * bool(label)) for label in labels])
    halves = np.column_stack([np.maximum(radii, [_width(label) / 2 for label in labels]), radii]) + raised + 1
    places = _spread(np.array([(point.x, point.y) for point in points]), halves, frame) - raised
    weights = np.array([weight for _, _, weight in links])
    widths = 0.35 + 1.8 * weights / max(weights.max(), 6)
    lines = [places[list(link[:2])] for link in links]
    axes.add_collection(LineCollection(lines, linewidths=widths, colors="#9aa3b5", alpha=0.45, zorder=1))
    _discs(axes, points, places, areas)
    for label, (x, y), radius in zip(labels, places, radii, strict=True):
        if label:
            axes.text(x, y + radius + 2, label, size=_LABEL_SIZE, ha="center")
    if legend:
        marks = [Line2D([], [], marker="o", linestyle="", color=_colour(group)) for group in range(len(legend))]
        figure.legend(marks, [_label(name, 62) for name in legend], loc="lower center", ncols=2, fontsize=_LABEL_SIZE)
    return _svg(figure)


def _map_labels(points: Sequence[Point]) -> list[str]:
    """The first points have a label, and so has the first of each coloured group."""
    leaders = {point.group: place for place, point in reversed(list(enumerate(points))) if point.group < len(COLOURS)}
    labelled = {*range(_MOST_LABELS), *leaders.values()}
    return [_label(point.label, 36) * (place in labelled) for place, point in enumerate(points)]


def _spread(places: Floats, halves: Floats, frame: Floats) -> Floats:
    """Fit the centres of boxes into the frame, and push apart those that overlap."""
    even = places.argsort(axis=0, kind="stable").argsort(axis=0) / (len(places) - 1)
    scaled = (places - places.min(axis=0)) / np.maximum(np.ptp(places, axis=0), 1e-9)
    places = halves + (0.6 * scaled + 0.4 * even) * (frame - 2 * halves)
    reach = halves[:, None] + halves[None]
    for _ in range(400):
        apart = places[:, None] - places[None]
        overlap = reach - np.abs(apart)
        meets = (overlap > 0).all(axis=2) & ~np.eye(len(places), dtype=bool)
        if not meets.any():
            break
        shorter = overlap == overlap.min(axis=2, keepdims=True)
        push = np.sign(apart) * meets[..., None] * np.where(shorter, overlap / 2 + 0.3, 0.3)
        places = np.clip(places + push.sum(axis=1), halves, frame - halves)
    return np.asarray(places, dtype=np.float64)


def _areas(points: Sequence[Point], largest: float) -> Floats:
    papers = np.array([point.papers for point in points], dtype=float)
    return np.array(np.maximum(8, largest * papers / papers.max()), dtype=np.float64)


def _discs(axes: Axes, points: Sequence[Point], places: Floats, areas: Floats) -> None:
    colours = [_colour(point.group) for point in points]
    axes.scatter(places[:, 0], places[:, 1], areas, colours, alpha=0.85, edgecolors="white", linewidths=0.5, zorder=2)


def _width(label: str) -> float:
    return text_to_path.get_text_width_height_descent(label, FontProperties(size=_LABEL_SIZE), False)[0] if label else 0


def _label_beside(axes: Axes, points: Sequence[Point], places: Floats, areas: Floats) -> None:
    """For points that must not move: each label takes the side on which it covers least."""
    scale = 72 / axes.figure.dpi
    centres, radii, frame = (
        axes.transData.transform(places) * scale,
        np.sqrt(areas) / 2,
        np.array(axes.bbox.extents) * scale,
    )
    taken = np.hstack([centres - 0.8 * radii[:, None], centres + 0.8 * radii[:, None]])
    sides = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (0.9, 0.9), (-0.9, 0.9), (0.9, -0.9), (-0.9, -0.9)])
    for point, place, centre, radius in zip(points, places, centres, radii, strict=True):
        text = _label(point.label, 36)
        half = np.array([_width(text) / 2 + 1, 4])
        offsets = sides * (half + radius + 1)
        boxes = np.hstack([centre + offsets - half, centre + offsets + half])
        is_outside = (boxes[:, :2] < frame[:2]).any(axis=1) | (boxes[:, 2:] > frame[2:]).any(axis=1)
        best = (_overlaps(boxes, taken) + 2 * is_outside).argmin()
        taken = np.vstack([taken, boxes[best]])
        offset = tuple(offsets[best])
        axes.annotate(
            text, tuple(place), offset, textcoords="offset points", ha="center", va="center", size=_LABEL_SIZE
        )


def _overlaps(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    meets = (boxes[:, None, :2] < others[None, :, 2:]) & (boxes[:, None, 2:] > others[None, :, :2])
    return np.asarray(meets.all(axis=2).sum(axis=1))


def _colour(group: int) -> str:
    return COLOURS[group] if group < len(COLOURS) else str(palettes()["light"]["muted"])


def _label(text: str, length: int) -> str:
    return shortened(" ".join(xml_text(text).split()), length)


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()
