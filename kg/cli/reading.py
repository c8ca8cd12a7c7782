"""kg reading-list and main-path, and writing any list of papers as a bibliography."""

import sys
from itertools import groupby
from pathlib import Path
from typing import Annotated, Unpack

import typer

from kg.api import KnowledgeGraph
from kg.cli import options
from kg.cli.output import print_rows, say
from kg.cli.working import working_on
from kg.selection import FilterArguments
from kg.table import Table

commands = typer.Typer()

Bibliography = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="Also write these papers to a .bib, .ris, .json, .csv or .xlsx file."
    ),
]


def save(opened: KnowledgeGraph, rows: Table, file: Path | None) -> None:
    if file is not None:
        say(f"Wrote {opened.export(file, papers=rows)}")


@commands.command("reading-list")
@options.with_filters
def reading_list(
    top: Annotated[int, typer.Option("--top", "-n", min=0, metavar="N", help="Rows in each section; 0 for all.")] = 5,
    output: Bibliography = None,
    graph: options.Graph = None,
    row_format: options.Format = "table",
    **filters: Unpack[FilterArguments],
) -> None:
    """List what to read, and why: the foundations, the most cited, the rising, and the surveys."""
    with working_on(graph) as opened:
        rows = opened.reading_list(top, **filters)
        save(opened, rows, output)
    if rows and row_format == "table" and sys.stdout.isatty():
        _draw(rows)
    else:
        print_rows(rows, row_format, hidden=("iri", "authors", "venue", "doi", "in_graph", "retracted"))


@commands.command("main-path")
@options.with_filters
def main_path(
    output: Bibliography = None,
    graph: options.Graph = None,
    row_format: options.Format = "table",
    **filters: Unpack[FilterArguments],
) -> None:
    """List the chain of papers that the citation network's lines of descent most run through."""
    with working_on(graph) as opened:
        rows = opened.main_path(**filters)
        save(opened, rows, output)
    print_rows(rows, row_format, hidden=("iri", "venue", "authors", "source"))


def _draw(rows: Table) -> None:
    from kg.cli.page import ACCENT, NAME, QUIET, Terminal, byline, styled

    page = Terminal()
    for section, listed in groupby(rows, key=lambda row: row.section):
        page.line(styled(section.capitalize(), f"{NAME} {ACCENT}"))
        for row in listed:
            page.line(styled(row.name, NAME), styled("  – ", QUIET))
            page.line(byline(row) if row.in_graph else styled(row.doi, QUIET), "    ", clip=True)
            page.line(styled(row.reason, ACCENT), "    ")
        page.gap()
    for note in rows.notes:
        say(note)
