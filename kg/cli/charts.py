"""The answer to `kg trends`, with a small bar chart for each node."""

import math
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean

from rich.cells import cell_len
from rich.text import Text

from kg.cli.page import NAME, QUIET, Terminal, styled
from kg.table import Row, Table

_BARS = "▁▂▃▄▅▆▇█"
_COLOURS = {"rising": "green", "peaked": "yellow", "fading": "red", "level": "", "unclear": ""}
_CHART_WIDTH = 16
_MOST_BARS = 24
_NAME_WIDTH = 34
_LEAST_TITLE_WIDTH = 24


def bars(values: Sequence[float], width: int = 1) -> str:
    """A bar for each value, on a scale from zero to the highest. Zero is a dot, so that it differs from little.

    >>> bars([0, 0.01, 0.5, 1])
    '·▁▅█'
    """
    highest = max(values)
    return "".join((_BARS[round(value / highest * (len(_BARS) - 1))] if value else "·") * width for value in values)


def _pooled(values: Sequence[float]) -> list[float]:
    """The means of runs of years, where there are too many for a bar each."""
    step = math.ceil(len(values) / _MOST_BARS)
    return [fmean(values[max(0, end - step) : end]) for end in reversed(range(len(values), 0, -step))]


def draw_trends(page: Terminal, rows: Table) -> None:
    years = [column for column in rows.columns if column.isdigit()]
    count = len(_pooled([0] * len(years)))
    bar_width = max(1, min(3, _CHART_WIDTH // count))
    figures = f"  {years[0]:>6} {'':{bar_width * count}} {years[-1]:>6}  {'papers':>6}  {'z':>5}"
    width = max(len("Unclear"), min(_NAME_WIDTH, page.width - len(figures), max(cell_len(row.name) for row in rows)))
    titled = page.width - width - len(figures) >= _LEAST_TITLE_WIDTH
    ordered = sorted(rows, key=lambda row: list(_COLOURS).index(row.trend))
    for place, (trend, group) in enumerate(groupby(ordered, lambda row: row.trend)):
        if place:
            page.gap()
        heading = Text.assemble((trend.title().ljust(width), f"{NAME} {_COLOURS[trend]}"), (figures, QUIET))
        page.line(heading + Text("  for example" * titled, QUIET), clip=True)
        for row in group:
            example = styled(row.evidence[0].name if row.evidence else "", QUIET)
            line = _chart_line(row, years, width, bar_width)
            page.line(Text.assemble(line, "  ", example) if titled else line, clip=True)
            if not titled:
                page.line(example, "  ", clip=True)


def _chart_line(row: Row, years: Sequence[str], width: int, bar_width: int) -> Text:
    shares = [row[year] for year in years]
    name = styled(row.name)
    name.truncate(width, overflow="ellipsis", pad=True)
    return Text.assemble(
        name,
        f"  {shares[0]:>6.1%} ",
        (bars(_pooled(shares), bar_width), _COLOURS[row.trend] or QUIET),
        f" {shares[-1]:>6.1%}",
        (f"  {row.papers:>6,}  {row.z:>5.1f}", QUIET),
    )
