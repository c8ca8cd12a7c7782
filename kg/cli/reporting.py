"""kg report."""

from pathlib import Path
from typing import Annotated, Unpack

import typer

from kg.cli import options
from kg.cli.output import open_in_browser, say
from kg.cli.working import working_on
from kg.selection import FilterArguments

commands = typer.Typer()


@commands.command()
@options.with_filters
def report(
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FILE", help="An .html file, or an .xlsx file for the workbook without the page."
        ),
    ] = options.OUTPUT_FOLDER / "report.html",
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The report's title.")] = None,
    top: Annotated[int, typer.Option(min=1, max=100, metavar="N", help="How many rows each ranking has.")] = 10,
    figures: Annotated[Path | None, typer.Option(metavar="DIR", help="Also save each figure here, as SVG.")] = None,
    launch: Annotated[bool, typer.Option("--open", help="Open the report.")] = False,
    graph: options.Graph = None,
    **filters: Unpack[FilterArguments],
) -> None:
    """Write a report to hand over: one HTML file that prints well, and its tables as a workbook."""
    from kg.report.document import files_for

    with working_on(graph) as opened:
        made = opened.report(output, title=title, top=top, figures=figures, **filters)
    for file in files_for(output):
        say(f"Wrote {file}")
    if figures and made.figures:
        say(f"Wrote the figures to {figures}")
    if launch:
        open_in_browser(output)
