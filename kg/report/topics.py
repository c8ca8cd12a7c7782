"""The section on what the papers are about, and how that changes."""

from collections.abc import Iterator

from kg.errors import KgError
from kg.questions.ranking import rank
from kg.questions.trends import CLEAR, trends
from kg.report import figures
from kg.report.collection import EXTRACTED, are_methods_reliable, plural, years_of
from kg.report.document import Exhibit, Section, table_of
from kg.report.leaders import base_note, leading
from kg.schema import CATEGORY, HAS_KEYWORD, KEYWORD, KEYWORD_TYPES, Kind, network_named
from kg.selection import Selection
from kg.table import Row
from kg.text import counted, shortened

_FROM_TEXT = "Found automatically in titles and abstracts, so a paper that names one only in its body is not counted."
_NOT_RELIABLE = (
    "Methods, data sets and tasks are left out. Their finder is made for machine learning, and fewer than a third of "
    "the abstracts name a method that it knows. `kg methods add NAME` teaches it those of your field."
)
_LEAST_FOR_TREND = 5  # papers; with fewer, the test's normal approximation fails


def keywords_of(selection: Selection, type: str) -> tuple[set[int], int]:
    """The chosen papers' keywords of one type, and how many papers have any."""
    sql = f"SELECT target, paper FROM edges WHERE relation = ? AND role = ? AND {selection.among('paper')}"
    rows = selection.catalog.rows(sql, HAS_KEYWORD.name, type)
    return {keyword for keyword, _ in rows}, len({paper for _, paper in rows})


def topics(selection: Selection, top: int) -> Section:
    section, followed = Section("Topics and trends"), []
    has_years = len(set(years_of(selection).values())) > 1
    for kind, what, ranked, note in _rankings(selection):
        if not ranked and kind is KEYWORD and (type := selection.filters.keyword_type):
            section.lacking.append(f"None of these papers has {KEYWORD_TYPES[type]}, the only type that was asked for.")
            continue
        if not ranked:
            section.lacking += [network_named(kind.network).no_nodes] * (kind is not CATEGORY)
            continue
        _add_commonest(section, what, ranked, top, [note])
        if has_years and kind not in followed:  # of keywords, only the type that most papers have
            followed.append(kind)
            _add_trends(section, selection, kind, what, top)
    if not are_methods_reliable(selection):
        section.lacking.append(_NOT_RELIABLE)
    if not has_years:
        advice = "Widen the filters." if selection.filters.years else "`kg build FILE --year YEAR` adds a year's."
        section.lacking.append(f"Trends need papers from two years or more. {advice}")
    return section


def _rankings(selection: Selection) -> Iterator[tuple[Kind, str, list[Row], str]]:
    """Each kind of topic, in words, with its ranking and a note on its basis."""
    keywords = rank(selection, KEYWORD.plural, "papers", None)
    for type in selection.keyword_types:
        numbers, papers = keywords_of(selection, type)
        labels = {selection.base + node.id: node.label for node in selection.catalog.numbered(list(numbers))}
        own = [Row(row, name=labels[row.iri]) for row in keywords if row.iri in labels]
        note = f"Based on the {papers:,} of {counted(selection.size, 'paper')} that have {KEYWORD_TYPES[type]}."
        yield KEYWORD, KEYWORD_TYPES[type], own, note if papers < selection.size else ""
    if not keywords:
        yield KEYWORD, KEYWORD.plural, [], ""
    for kind in (CATEGORY, *EXTRACTED) if are_methods_reliable(selection) else (CATEGORY,):
        ranked = [row for row in rank(selection, kind.plural, "papers", None) if row.score]
        yield kind, plural(kind), ranked, base_note(selection, kind) if kind is CATEGORY else _FROM_TEXT


def _add_commonest(section: Section, what: str, ranked: list[Row], top: int, notes: list[str]) -> None:
    shown, tied = leading(ranked, top)
    if not shown:
        section.lacking.append(f"None of the {len(ranked):,} {what} is in more than one paper, so none is ranked.")
        return
    rows = ((row.rank, row.name, row.score) for row in shown)
    table = table_of(("Rank", "Name", "Papers"), rows, [*notes, tied])
    is_drawn = len(shown) > 2 and shown[0].score > 2
    svg = figures.bars([row.name for row in shown], {"Papers": [row.score for row in shown]}) if is_drawn else ""
    section.exhibits.append(
        Exhibit(what.capitalize(), f"The commonest {what}" if shown[0].score > 1 else f"The {what}", table, svg)
    )


def _add_trends(section: Section, selection: Selection, kind: Kind, what: str, top: int) -> None:
    try:
        found = trends(selection, (), 5 * top, kind.name)
    except KgError as error:
        section.lacking.append(str(error))
        return
    clear = [row for row in found if abs(row.z) >= CLEAR and row.papers >= _LEAST_FOR_TREND]
    half = (top + 1) // 2
    shown = [row for row in clear if row.z > 0][:half] + [row for row in clear if row.z < 0][:half]
    if not shown:
        section.lacking.append(
            f"None of the {what} with {_LEAST_FOR_TREND} or more papers is clearly rising or fading."
        )
        return
    if kind is KEYWORD:  # the caption gives their type
        shown = [Row(row, name=selection.catalog.node(row.iri.removeprefix(selection.base)).label) for row in shown]
    years = [column for column in found.columns if column.isdigit()]
    percentages = [[round(100 * row[year], 2) for year in years] for row in shown]
    # The other notes are advice on the flags of `kg trends`.
    notes = [note for note in found.notes if note.startswith(("Shares", "Left out"))]
    notes.append(f"Shown are the strongest trends with |z| ≥ {CLEAR:g}. Of so many tested, some pass by chance.")
    table = table_of(
        ("Name", "Trend", "Papers", "z", *years),
        ((row.name, row.trend, row.papers, row.z, *own) for row, own in zip(shown, percentages, strict=True)),
        notes,
    )
    svg = figures.shares([f"{shortened(row.name, 38)} ({row.trend})" for row in shown], years, percentages)
    caption = f"Rising and fading {what}, in % of each year's papers"
    section.exhibits.append(Exhibit(f"Trends in {what}", caption, table, svg))
