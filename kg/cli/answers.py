"""How the answers to search, similar, experts, path and communities look on a terminal."""

from collections.abc import Iterator

from rich.text import Text

from kg.cli.page import ACCENT, NAME, QUIET, Piece, Terminal, byline, dated, joined, marked, names, styled
from kg.schema import CATEGORY_SEPARATOR
from kg.table import Row, Table
from kg.text import counted

_PAPERS_OF_A_STEP = 2
_TOPICS = 3
_LONG_PATH = 36


def draw_search(page: Terminal, rows: Table) -> None:
    for row, number, indent in _numbered(page, rows, "rank"):
        page.line(marked(row.name, row.matched, NAME), number)
        page.line(byline(row), indent, clip=True)
        page.line(marked(row.excerpt, row.matched), indent)
        if row.get("found_by") == "meaning":
            page.line(styled(f"near in meaning ({row.by_meaning:.2f}), though a word is missing", QUIET), indent)


def draw_similar(page: Terminal, rows: Table) -> None:
    for row, number, indent in _numbered(page, rows, "rank"):
        page.line(styled(row.name, NAME), number, end=styled(f"{row.score:.2f}", ACCENT))
        page.line(byline(row), indent, clip=True)
        shared = [
            *([("in meaning", styled(f"{row.by_meaning:.2f}"))] if "by_meaning" in row else []),
            ("same words", joined(row.shared_words, ", ")),
            ("same methods", names(row.shared_methods)),
            ("same authors", names(row.shared_authors)),
        ]
        page.fields(shared, len(indent))


def draw_experts(page: Terminal, rows: Table) -> None:
    for row, number, indent in _numbered(page, rows, "rank"):
        heading = joined([styled(row.name, NAME), styled(counted(row.papers, "near paper"), QUIET)])
        page.line(heading, number, end=styled(f"{row.score:.2f}", ACCENT))
        page.line(joined(row.topics, ", ", ACCENT), indent)
        _draw_papers(page, row.evidence, indent)


def draw_path(page: Terminal, rows: Table) -> None:
    page.line(styled(rows[0]["from"], NAME), styled("● ", ACCENT))
    for row in rows:
        for paper in row.evidence[:_PAPERS_OF_A_STEP]:
            page.line(dated(paper), styled("│   ", ACCENT), rail=True)
        if row.papers > _PAPERS_OF_A_STEP:
            more = counted(row.papers - _PAPERS_OF_A_STEP, "more paper")
            page.line(styled(f"and {more}", QUIET), styled("│   ", ACCENT))
        page.line(styled(row.to, NAME), styled("● ", ACCENT))
    page.gap()
    page.line(styled(counted(len(rows), "step"), QUIET))


def draw_communities(page: Terminal, rows: Table) -> None:
    for row, number, indent in _numbered(page, rows, "community"):
        topics = [Row(topic, name=_last_levels(topic.name)) for topic in row.categories[:_TOPICS]]
        size = f"{counted(row.size, 'member')}, {counted(row.papers, 'paper')}"
        page.line(styled(row.name, NAME), number, end=styled(size, QUIET))
        page.fields(
            [("led by", names(row.leaders)), ("methods", _tally(row.methods)), ("topics", _tally(topics))],
            len(indent),
        )
        _draw_papers(page, row.evidence, indent)


def _last_levels(category: str) -> str:
    """A long path without its area."""
    return category.split(CATEGORY_SEPARATOR, 1)[-1] if len(category) > _LONG_PATH else category


def _tally(rows: list[Row]) -> Text:
    """Names, each with its number of papers."""
    return joined((Text.assemble(styled(row.name), (f" ({row.papers:,})", QUIET)) for row in rows), ", ")


def _draw_papers(page: Terminal, papers: list[Row], indent: str) -> None:
    for paper in papers:
        page.line(paper.name, styled(f"{indent}– ", QUIET), end=styled(paper.year or "", QUIET), clip=True)


def _numbered(page: Terminal, rows: Table, column: str) -> Iterator[tuple[Row, Piece, str]]:
    """Each row with its number and an indent as wide, and a gap between rows."""
    width = len(str(rows[-1][column]))
    for place, row in enumerate(rows):
        if place:
            page.gap()
        yield row, styled(f"{row[column]:>{width}}  ", ACCENT), " " * (width + 2)
