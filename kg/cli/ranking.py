"""kg rank."""

from typing import Annotated, Unpack

import typer

from kg.cli import options
from kg.cli.output import print_rows
from kg.cli.working import working_on
from kg.schema import Measure
from kg.selection import FilterArguments

commands = typer.Typer()


@commands.command()
@options.with_filters
def rank(
    what: Annotated[
        options.KindPlural, typer.Argument(help="What to rank. Papers are ranked on the whole typed graph.")
    ] = "authors",
    by: Annotated[Measure, typer.Option(help="The measure of centrality.")] = "pagerank",
    top: options.Top = 20,
    exact: Annotated[bool, typer.Option("--exact", help="Compute in full what would be sampled.")] = False,
    jobs: options.Jobs = None,
    graph: options.Graph = None,
    row_format: options.Format = "table",
    **filters: Unpack[FilterArguments],
) -> None:
    """Rank authors, methods, papers or categories by centrality."""
    with working_on(graph) as opened:
        rows = opened.rank(what, by, top, exact=exact, jobs=jobs, **filters)
    print_rows(rows, row_format, hidden=("iri", "sampled"))
