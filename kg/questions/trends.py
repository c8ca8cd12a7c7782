"""Methods that are rising and fading, as a share of each year's papers that have abstracts.

A title alone names few methods, so papers without abstracts count neither above nor below the line.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from kg.errors import KgError
from kg.selection import Selection, find
from kg.selection.chosen import EVIDENCE
from kg.selection.filters import no_years
from kg.store.catalog import LISTED
from kg.table import Row, Table
from kg.text import counted

CLEAR = 2.0
"""A trend whose |z| is less could well be chance."""

_RECENT_YEARS = 10
_ENOUGH_ABSTRACTS = 30
_THIN_YEAR = 0.1  # of the fullest year's abstracts
_LEAST_PAPERS = 2


def trends(selection: Selection, names: Sequence[str], top: int | None) -> Table:
    """The named methods, or the `top` that rise most surely and the `top` that fade."""
    named = selection.catalog.numbers(dict.fromkeys(find(selection.catalog, name, ["method"]) for name in names))
    totals, notes = _abstracts_by_year(selection)
    counts = _counts(selection, list(totals))
    z = {method: trend_statistic(counts[method], totals) for method in named or counts}
    methods = named or _strongest({m: z[m] for m in z if sum(counts[m].values()) >= _LEAST_PAPERS}, top)
    shares = {m: [round(counts[m].get(year, 0) / total, 6) for year, total in totals.items()] for m in methods}
    rows = [
        Row(
            trend=_direction(z[method], shares[method]),
            **reference,
            papers=sum(counts[method].values()),
            z=round(z[method], 2),
            **dict(zip(map(str, totals), shares[method], strict=True)),
            evidence=_evidence(selection, method, list(totals), newest=z[method] >= 0),
        )
        for method, reference in zip(methods, selection.references(methods), strict=True)
    ]
    if not rows:
        notes.append(f"No method that {_LEAST_PAPERS} or more of them name has changed its share.")
    if any(0 < abs(z[method]) < CLEAR for method in methods):
        notes.append(f"Unclear: too few data to tell. A z between -{CLEAR:g} and {CLEAR:g} could well be chance.")
    if "method" in selection.filters.nodes and not names:
        notes.append("--method chooses papers. To follow a method itself, use `kg trends NAME`.")
    return Table(["trend", "iri", "name", "papers", "z", *map(str, totals), "evidence"], rows, notes)


def trend_statistic(counts: Mapping[int, int], totals: Mapping[int, int]) -> float:
    """Cochran and Armitage's test for a trend in proportions: the slope of the share, in standard errors.

    >>> round(trend_statistic({2020: 10, 2021: 30}, {2020: 100, 2021: 100}), 2)
    3.54
    """
    papers, uses = sum(totals.values()), sum(counts.values())
    years = sum(year * total for year, total in totals.items())
    # In whole numbers, so that a level share gives exactly 0.
    slope = papers * sum(year * count for year, count in counts.items()) - uses * years
    spread = papers * sum(year * year * total for year, total in totals.items()) - years * years
    return slope / math.sqrt(uses * (papers - uses) * spread / papers) if slope else 0.0


def _direction(z: float, shares: Sequence[float]) -> str:
    """A method that has lost half of its highest share is not rising, whatever the slope over the whole span.

    >>> _direction(3, [0, 0.1, 0.3]), _direction(3, [0, 0, 0.3, 0.1]), _direction(-3, [0.3, 0.1])
    ('rising', 'peaked', 'fading')
    >>> _direction(0.8, [0, 0.2])
    'unclear'
    """
    if 0 < abs(z) < CLEAR:
        return "unclear"
    if z > 0:
        return "peaked" if shares[-1] < max(shares) / 2 else "rising"
    return "fading" if z else "level"


def _strongest(z: Mapping[int, float], top: int | None) -> list[int]:
    ordered = sorted(z, key=lambda method: (-abs(z[method]), method))
    return [method for sign in (1, -1) for method in [each for each in ordered if z[each] * sign > 0][:top]]


def _abstracts_by_year(selection: Selection) -> tuple[dict[int, int], list[str]]:
    """The years that can be compared with their numbers of abstracts, and notes on what is left out."""
    if not selection.size:
        raise KgError(selection.why_empty())
    sql = f"""SELECT year, SUM(has_abstract), COUNT(*) FROM papers
        WHERE year IS NOT NULL AND {selection.allows("n")} GROUP BY year ORDER BY year"""
    rows = selection.catalog.rows(sql)
    dated = sum(papers for _, _, papers in rows)
    if not dated:
        raise KgError(no_years(selection.size))
    abstracts = {year: count for year, count, _ in rows}
    ranked = sorted(filter(None, abstracts.values()), reverse=True)
    if len(ranked) < 2:
        raise KgError(_too_few_years(abstracts, selection))
    enough = min(_ENOUGH_ABSTRACTS, _THIN_YEAR * ranked[0], ranked[1])
    usable = [year for year, count in abstracts.items() if count >= enough]
    shown = usable if selection.filters.years else usable[-_RECENT_YEARS:]
    totals = {year: abstracts[year] for year in shown}

    notes = [f"Shares of the {sum(totals.values()):,} papers of {_spans(shown)} that have abstracts."]
    start = shown[0] if shown != usable else min(abstracts)
    if thin := [year for year in abstracts if year >= start and year not in totals]:
        amount = "too few" if any(abstracts[year] for year in thin) else "no"
        notes.append(f"Left out for having {amount} abstracts: {_spans(thin)}.")
    if shown != usable:
        notes.append(f"--year {usable[0]}.. takes in the earlier years.")
    if dated < selection.size:
        notes.append(f"Left out for having no year: {counted(selection.size - dated, 'paper')}.")
    return totals, notes


def _too_few_years(abstracts: Mapping[int, int], selection: Selection) -> str:
    years = [year for year, count in abstracts.items() if count]
    among = selection.with_filters
    has = f"all those{among} are from {years[0]}" if years else f"no paper{among} has both an abstract and a year"
    advice = "Widen the filters." if selection.filters else "Add other years with `kg build FILE`."
    return f"Trends need abstracts from two years or more, but {has}. {advice}"


def _spans(years: Sequence[int]) -> str:
    """
    >>> _spans([2018, 2020, 2021, 2022])
    '2018, 2020–2022'
    """
    firsts = [year for year in years if year - 1 not in years]
    lasts = [year for year in years if year + 1 not in years]
    return ", ".join(str(a) if a == b else f"{a}–{b}" for a, b in zip(firsts, lasts, strict=True))


def _counts(selection: Selection, years: list[int]) -> defaultdict[int, dict[int, int]]:
    sql = f"""SELECT target, year, COUNT(*) FROM papers CROSS JOIN edges ON relation = 'mentions' AND paper = n
        WHERE has_abstract AND year IN {LISTED} AND {selection.allows("n")} GROUP BY +target, 2"""
    counts: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for method, year, papers in selection.catalog.rows(sql, years):
        counts[method][year] = papers
    return counts


def _evidence(selection: Selection, method: int, years: list[int], *, newest: bool) -> list[Row]:
    """Papers from the end of the span at which the method is commoner, those that name it in their title first."""
    sql = f"""SELECT n FROM edges CROSS JOIN papers ON n = paper CROSS JOIN nodes USING (n)
        WHERE relation = 'mentions' AND target = ?1 AND has_abstract
            AND year IN (SELECT value FROM json_each(?2)) AND {selection.allows("n")}
        ORDER BY year {"DESC" if newest else "ASC"},
            instr(lower(name), (SELECT lower(name) FROM nodes WHERE n = ?1)) = 0, n LIMIT {EVIDENCE}"""
    return selection.references(selection.catalog.column(sql, method, years))
