"""The sections on the papers as a whole: what was read, and production and citations by year."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean, median

from kg.networks.graphs import incidence
from kg.questions.impact import which_count
from kg.report import figures
from kg.report.document import Exhibit, Section, table_of
from kg.schema import DATASET, KINDS, MENTIONS, METHOD, TASK, Kind
from kg.selection import Selection
from kg.selection.cited import citation_counts, papers_by_node
from kg.store.catalog import of_kind
from kg.store.manifest import Source
from kg.text import counted

EXTRACTED = (METHOD, DATASET, TASK)
NO_COUNTS = "None of these papers has a citation count. Web of Science, Scopus and OpenAlex export them."
_MOST_SOURCES = 20
_LEAST_WITH_METHODS = 1 / 3  # of the abstracts


def plural(kind: Kind) -> str:
    return {"datasets": "data sets", "references": "cited works"}.get(kind.plural, kind.plural)


def having(selection: Selection, kind: Kind) -> int:
    """How many of the chosen papers have a node of the kind."""
    return len(set().union(*papers_by_node(selection, kind).values()))


def are_methods_reliable(selection: Selection) -> bool:
    """The finder of methods, data sets and tasks knows machine learning. Elsewhere it misses too many to rank."""
    sql = """SELECT AVG(EXISTS (SELECT 1 FROM edges WHERE relation = ? AND paper = n)) FROM papers WHERE has_abstract"""
    share = selection.catalog.column(sql, MENTIONS.name)[0]
    return share is None or share >= _LEAST_WITH_METHODS


def more_papers(selection: Selection) -> str:
    return "Widen the filters." if selection.filters else "Add more papers."


def years_of(selection: Selection) -> dict[int, int]:
    return dict(selection.catalog.rows(f"SELECT n, year FROM papers WHERE year IS NOT NULL AND {selection.among('n')}"))


def account(selection: Selection, sources: Sequence[Source]) -> str:
    """From the records that were read to the papers of the report."""
    completing = [each for each in sources if each.fetched and not each.query]  # by `kg enrich`, and no duplicates
    sources = [each for each in sources if each not in completing]
    read, skipped = sum(each.records for each in sources), sum(each.skipped for each in sources)
    merged = read - selection.graph_size
    text = f"{counted(read, 'record')} {'was' if read == 1 else 'were'} read from {counted(len(sources), 'source')}"
    text += f", and {skipped:,} more could not be used. " if skipped else ". "
    if merged:
        text += f"Merging {counted(merged, 'duplicate')} left {counted(selection.graph_size, 'paper')}."
    else:
        text += "No duplicates were found."
    if completing:
        text += f" Gaps were filled from {counted(sum(each.records for each in completing), 'record')} of OpenAlex."
    if selection.filters:
        left_out = selection.graph_size - selection.size
        text += f" The filter ({selection.filters}) kept {selection.size:,} and left out {left_out:,}."
    return text


def collection(selection: Selection, sources: Sequence[Source]) -> Section:
    catalog, size = selection.catalog, selection.size
    section = Section("Data", [account(selection, sources), *_cautions(selection)])
    used = dict(
        catalog.rows(f"SELECT source, COUNT(DISTINCT paper) FROM records WHERE {selection.allows('paper')} GROUP BY 1")
    )
    read = table_of(
        ("Source", "Records read", "Skipped", "Papers in this report"),
        ((each.name, each.records, each.skipped, used.get(each.name, 0)) for each in sources),
        ["A paper that several sources hold counts for each." * (sum(used.values()) > size)],
    )
    sql = f"SELECT SUM(title != ''), SUM(has_abstract) FROM papers JOIN texts USING (n) WHERE {selection.among('n')}"
    titled, abstracts = catalog.rows(sql)[0]
    counts, basis = citation_counts(selection)
    fields: list[tuple[str, int, int | None]] = [
        ("Title", titled, None),
        ("Abstract", abstracts, None),
        ("Year", len(years_of(selection)), None),
        ("Citation count", len(counts.keys() & selection.papers) * (basis == "source"), None),
    ]
    for kind in KINDS:
        if kind.relation and (kind not in EXTRACTED or are_methods_reliable(selection)):
            distinct = len(incidence(selection, kind.relation)[0])
            fields.append((plural(kind).capitalize(), having(selection, kind), distinct))
    absent = ", ".join(name.lower() for name, papers, _ in fields if not papers)
    coverage = table_of(
        ("Field", "Papers that have it", "% of papers", "Distinct"),
        ((name, papers, round(100 * papers / size, 2), distinct) for name, papers, distinct in fields if papers),
        [
            "Distinct counts what these papers name directly, without broader terms.",
            absent and f"No paper has: {absent}.",
        ],
    )
    section.exhibits += [
        Exhibit("Sources", "What was read", read, most_shown=_MOST_SOURCES),
        Exhibit("Coverage", "How complete the records are", coverage),
    ]
    return section


def _cautions(selection: Selection) -> list[str]:
    catalog = selection.catalog
    sql = f"""SELECT COUNT(*) FROM nodes WHERE {of_kind("paper")} AND {selection.allows("n")}
        AND json_extract(attributes, '$.retracted')"""
    found = []
    if retracted := catalog.column(sql)[0]:
        found.append(f"The counts include {counted(retracted, 'retracted paper')}.")
    doubts = [
        counted(number, noun)
        for kind, noun in (("paper", "possible duplicate"), ("author", "uncertain author name"))
        if (number := len(catalog.doubts(kind)))
    ]
    if doubts:
        found.append(f"Not yet reviewed, in the whole collection: {' and '.join(doubts)}.")
    return [" ".join(found)] if found else []


def production(selection: Selection) -> Section:
    section, years = Section("Production and citations"), years_of(selection)
    counts, basis = citation_counts(selection)
    papers, cited = Counter(years.values()), defaultdict(list)
    for paper in counts.keys() & years.keys():
        cited[years[paper]].append(counts[paper])
    if not papers:
        section.lacking.append("No paper has a year. `kg build FILE --year YEAR` supplies one.")
    elif len(papers) == 1:
        section.text.append(f"Every paper with a year is from {min(papers)}.")
    else:
        most = max(papers.values())
        fullest = ", ".join(str(year) for year in sorted(papers) if papers[year] == most)
        section.text.append(
            f"The papers date from {min(papers)} to {max(papers)}. The most in one year is {most:,} ({fullest})."
        )
    if own := [counts[paper] for paper in selection.papers if paper in counts]:
        section.text.append(f"{which_count(selection, counts, basis)} The median is {median(own):,.10g}.")
    else:
        section.lacking.append(NO_COUNTS)
    if not papers:
        return section
    span = sorted(papers)
    columns: dict[str, Sequence[float | None]] = {"Year": span, "Papers": [papers[year] for year in span]}
    if cited:
        columns["Citations"] = [sum(cited[year]) if cited[year] else None for year in span]
        columns["Citations per paper"] = [round(fmean(cited[year]), 2) if cited[year] else None for year in span]
    undated = selection.size - len(years)
    notes = [
        "Citations stand at the year of the cited paper, so recent years have had less time to gather them."
        * bool(cited),
        "The last year may be incomplete." * (len(span) > 1),
        f"Left out for having no year: {counted(undated, 'paper')}." * bool(undated),
    ]
    table = table_of(list(columns), zip(*columns.values(), strict=True), notes)
    series = {name: [value or 0 for value in columns[name]] for name in list(columns)[1:3]}
    caption = f"Papers{' and their citations' * bool(cited)} by year of publication"
    section.exhibits.append(Exhibit("Years", caption, table, figures.by_year(span, series) if len(span) > 1 else ""))
    return section
