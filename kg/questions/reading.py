"""What to read on a selection: its foundations, its most cited papers, the recent and rising, and the surveys."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple, TypeAlias

from kg.model import Paper
from kg.networks.scoring import Networks
from kg.questions.impact import normalized, which_count
from kg.schema import MENTIONS, REFERENCES
from kg.selection import Selection
from kg.selection.cited import citation_counts
from kg.store.catalog import LISTED
from kg.table import Row, Table
from kg.text import counted

COLUMNS = ("section", "iri", "name", "year", "reason", "authors", "venue", "doi", "in_graph", "retracted")

_RECENT_YEARS = 3
_FEWEST_CITATIONS = 3  # one or two say nothing, however low the mean of their year
_FEWEST_PAPERS = 2
_MOST_MISSING = 5
_MOST_CONTEMPORARIES = 2  # a plain phrase that more papers use no later than its proposal is older than that
_NOT_READING = ("retraction notice", "correction")
_REVIEW_TITLE = re.compile(
    r"(?:^|[:?.–—] ?|- )(?:an? (?:(?!peer|book|code|chart|retrospective|of |for |on |in )[\w-]+ ){0,3}?)?"
    r"(review|survey|overview)(?: (?:of|on|and)\b|\W*$|:)"
    r"|\ban? (?:systematic|literature|scoping) (?:\w+ )?(review)\b|\b(meta-analysis)\W*$",
    re.IGNORECASE,
)

Reasons: TypeAlias = Iterable[tuple[int, str]]
"""Nodes by their numbers, the best first, each with why it is listed."""


class _Facts(NamedTuple):
    title: str
    year: int | None
    type: str


class _Introduction(NamedTuple):
    paper: int
    method: str
    named_by: int  # other papers among those chosen
    built_on_by: int


def reading_list(selection: Selection, top: int | None) -> Table:
    """Up to `top` rows for each section. A work is listed once, in the first section that wants it."""
    if not selection.size:
        return Table(COLUMNS, notes=[selection.why_empty()])
    sql = f"""SELECT n, label, year, COALESCE(json_extract(attributes, '$.type'), '') FROM papers CROSS JOIN nodes
        USING (n) WHERE {selection.among("n")}"""
    papers = {n: _Facts(*rest) for n, *rest in selection.catalog.cursor(sql) if rest[-1] not in _NOT_READING}
    counts, basis = citation_counts(selection)
    has_counts = any(counts.get(paper) for paper in papers)
    foundations = _cited_by_these(selection, counts if basis == "source" else {})
    introduced = [] if foundations and has_counts else _introductions(selection)
    place = " in this graph" if basis == "local" else ""
    sections: dict[str, Reasons] = {
        "foundations": foundations or map(_why_introduced, introduced),
        "most cited": _most_cited(papers, counts, place),
        "rising": _rising(selection, papers, counts, place) if has_counts else _taken_up(papers, introduced),
        "surveys": _surveys(selection, papers, counts, place),
    }
    listed: dict[int, tuple[str, str]] = {}
    empty = []
    for section, reasons in sections.items():
        found = list(islice(((n, why) for n, why in reasons if n not in listed), top))
        for node, why in found:
            listed.setdefault(node, (section, why))
        empty += [section] * (not found)
    notes = [which_count(selection, counts, basis)] if counts else []
    if not (foundations and has_counts):
        lacking = (
            "citations"
            if not (foundations or has_counts)
            else "citation counts"
            if foundations
            else "shared references"
        )
        parts = " and ".join(["the foundations"] * (not foundations) + ["the rising papers"] * (not has_counts))
        notes.append(
            f"These papers have no {lacking}, so {parts} come from method lineage: the papers that introduced the "
            "methods which others name or build on, as read from abstracts."
        )
    if not foundations and (missing := _without_origin(selection)):
        notes.append(f"Not listed, since no paper here was found to introduce them: the origins of {missing}.")
    notes += [f"Nothing{' further' * bool(listed)} qualifies under: {', '.join(empty)}."] * bool(empty)
    return Table(COLUMNS, _rows(selection, listed), notes)


def main_path_papers(selection: Selection) -> Table:
    """The main path of the citations among the chosen papers."""
    from kg.networks.main_path import main_path

    networks = Networks(selection)
    graph, counts = networks.graph("citations"), citation_counts(selection, local=True)[0]
    numbers = graph.numbers[main_path(selection, graph)].tolist()
    rows = [
        Row({"step": step} | selection.citation(paper) | {"local_citations": counts.get(number)})
        for step, (number, paper) in enumerate(zip(numbers, selection.catalog.papers(numbers), strict=True), 1)
    ]
    among = f"Each cites the one before. This is the heaviest chain among {len(graph.nodes):,} linked papers."
    columns = ("step", "iri", "name", "year", "venue", "authors", "source", "local_citations")
    return Table(columns, rows, [among if rows else graph.network.no_nodes])


def _rows(selection: Selection, listed: Mapping[int, tuple[str, str]]) -> Iterator[Row]:
    for node, (section, reason) in zip(selection.catalog.numbered(list(listed)), listed.values(), strict=True):
        if isinstance(node, Paper):
            about = selection.citation(node) | {"doi": node.doi}
        else:
            about = {"year": node.attributes.get("year"), "authors": []}
            about |= {name: node.attributes.get(name, "") for name in ("venue", "doi")}
        about |= {"section": section, "iri": selection.base + node.id, "name": node.name, "reason": reason}
        about |= {"in_graph": isinstance(node, Paper), "retracted": bool(node.attributes.get("retracted"))}
        yield Row({column: about[column] for column in COLUMNS})


def _cited_by_these(selection: Selection, counts: Mapping[int, int]) -> list[tuple[int, str]]:
    sql = f"""SELECT target, COUNT(*), target IN (SELECT n FROM papers) FROM edges
        WHERE relation = ? AND {selection.allows("paper")} GROUP BY target HAVING COUNT(*) >= ? ORDER BY 2 DESC, 1"""

    def besides(work: int, is_held: bool) -> str:
        return (
            f", and {counted(counts[work], 'time')} in all"
            if counts.get(work)
            else ""
            if is_held
            else "; not in the graph"
        )

    return [
        (work, f"cited by {count:,} of these {selection.size:,} papers{besides(work, is_held)}")
        for work, count, is_held in selection.catalog.rows(sql, REFERENCES.name, _FEWEST_PAPERS)
    ]


def _most_cited(papers: Mapping[int, _Facts], counts: Mapping[int, int], place: str) -> Reasons:
    cited = sorted((paper for paper in papers if counts.get(paper)), key=lambda paper: (-counts[paper], paper))
    return ((paper, f"cited {counted(counts[paper], 'time')}{place}") for paper in cited)


def _recent(papers: Mapping[int, _Facts]) -> set[int]:
    newest = max((facts.year or 0 for facts in papers.values()), default=0)
    return {paper for paper, facts in papers.items() if facts.year and facts.year > newest - _RECENT_YEARS}


def _rising(selection: Selection, papers: Mapping[int, _Facts], counts: Mapping[int, int], place: str) -> Reasons:
    ratios = normalized(selection, counts)
    rising = [paper for paper in _recent(papers) if ratios.get(paper, 0) > 1 and counts[paper] >= _FEWEST_CITATIONS]
    for paper in sorted(rising, key=lambda paper: (-ratios[paper], paper)):
        mean = f"{ratios[paper]:.1f} times the graph's mean for {papers[paper].year}"
        yield paper, f"cited {counts[paper]:,} times{place}, {mean}"


def _introductions(selection: Selection) -> list[_Introduction]:
    """The papers of the whole graph that introduced what the chosen ones use, the most used first."""
    others = f"target = own.target AND paper != own.paper AND {selection.allows('paper')}"
    sql = f"""SELECT own.paper, name,
            (SELECT COUNT(DISTINCT paper) FROM edges WHERE relation = ?1 AND {others}),
            (SELECT COUNT(DISTINCT paper) FROM edges WHERE relation = 'builds_on' AND {others})
        FROM edges own CROSS JOIN nodes ON n = own.target WHERE own.relation = ?1 AND own.role = 'proposed'
        AND NOT EXISTS (
            SELECT 1 FROM edges WHERE relation = ?1 AND target = own.target AND role = 'proposed' AND paper != own.paper
        ) AND (label != lower(label) OR (
            SELECT COUNT(DISTINCT paper) FROM edges CROSS JOIN papers other ON other.n = paper
            WHERE relation = ?1 AND target = own.target AND paper != own.paper
            AND other.year <= (SELECT year FROM papers WHERE n = own.paper)
        ) <= {_MOST_CONTEMPORARIES})"""
    found = [each for each in map(_Introduction._make, selection.catalog.rows(sql, MENTIONS.name)) if each.named_by]
    found.sort(key=lambda each: (-each.named_by - 2 * each.built_on_by, each.paper))
    best: dict[int, _Introduction] = {}
    for each in found:
        best.setdefault(each.paper, each)
    return list(best.values())


def _without_origin(selection: Selection) -> str:
    """The methods that the chosen papers most build on, and that no paper introduces."""
    sql = f"""SELECT name, COUNT(DISTINCT paper) FROM edges built CROSS JOIN nodes ON n = built.target
        WHERE relation = 'builds_on' AND {selection.allows("paper")} GROUP BY n
        HAVING COUNT(DISTINCT paper) >= {_FEWEST_PAPERS} AND NOT EXISTS (
            SELECT 1 FROM edges WHERE relation = ? AND target = n AND role = 'proposed'
        ) ORDER BY 2 DESC, 1 LIMIT {_MOST_MISSING}"""
    rows = selection.catalog.rows(sql, MENTIONS.name)
    return ", ".join(f"{name} ({count:,} build on it)" for name, count in rows)


def _why_introduced(found: _Introduction) -> tuple[int, str]:
    built = f", and {found.built_on_by:,} build{'s' * (found.built_on_by == 1)} on" * bool(found.built_on_by)
    named = f"{counted(found.named_by, 'other')} of these papers name{'s' * (found.named_by == 1)}"
    return found.paper, f"introduces {found.method}, which {named}{built}"


def _taken_up(papers: Mapping[int, _Facts], introduced: Iterable[_Introduction]) -> Reasons:
    recent = _recent(papers)
    return (_why_introduced(each) for each in introduced if each.paper in recent)


def _surveys(selection: Selection, papers: Mapping[int, _Facts], counts: Mapping[int, int], place: str) -> Reasons:
    """Where sources say which papers are reviews, a "survey" that is not one is likely a questionnaire."""
    sql = f"SELECT 1 FROM nodes WHERE n IN {LISTED} AND json_extract(attributes, '$.type') = 'review' LIMIT 1"
    are_typed = bool(selection.catalog.rows(sql, selection.whole.papers))
    found = {}
    for paper, facts in papers.items():
        word = _review_word(facts.title) if facts.type not in ("book review", "peer review") else ""
        if facts.type == "review":
            found[paper] = "its source calls it a review"
        elif word and not (are_typed and word == "survey"):
            found[paper] = f"its title calls it {'an' if word == 'overview' else 'a'} {word}"
    for paper in sorted(found, key=lambda paper: (-counts.get(paper, 0), -(papers[paper].year or 0), paper)):
        yield paper, found[paper] + (f"; cited {counted(counts[paper], 'time')}{place}" if counts.get(paper) else "")


def _review_word(title: str) -> str:
    """
    >>> [_review_word(title) for title in ("Ferns: a critical review", "Survey of moss", "A study of peer review")]
    ['review', 'survey', '']
    """
    found = _REVIEW_TITLE.search(title)
    return found[found.lastindex or 0].lower() if found else ""
