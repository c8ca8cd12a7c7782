"""kg history, undo, recover and prune."""

from typing import Annotated

import typer

from kg.cli import options
from kg.cli.building import count_line, report_changes
from kg.cli.output import print_rows
from kg.cli.working import working_on

commands = typer.Typer()


@commands.command()
def history(graph: options.Graph = None, row_format: options.Format = "table") -> None:
    """List the changes made to sources, settings and corrections."""
    with working_on(graph) as opened:
        rows = opened.history()
    print_rows(rows, row_format)


@commands.command()
def undo(
    redo: Annotated[bool, typer.Option("--redo", help="Make the change again that was last taken back.")] = False,
    graph: options.Graph = None,
) -> None:
    """Take back the last change."""
    with working_on(graph) as opened:
        summary = opened.undo(redo=redo)
    report_changes(summary)
    print(count_line(summary.counts))


@commands.command()
def recover(
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SOURCE]...", help="Dropped or replaced sources. Default: those that were lost."),
    ] = None,
    graph: options.Graph = None,
) -> None:
    """Bring back stored records that the graph does not list."""
    with working_on(graph) as opened:
        summary = opened.recover(*sources or ())
    report_changes(summary)
    print(count_line(summary.counts))


@commands.command()
def prune(graph: options.Graph = None) -> None:
    """Delete the history and earlier sources' records."""
    with working_on(graph) as opened:
        summary = opened.prune()
    report_changes(summary)
