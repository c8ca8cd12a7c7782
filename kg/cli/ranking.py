"""kg rank."""

from typing import Annotated, Literal, Unpack

import typer

from kg.cli import options
from kg.cli.output import print_rows
from kg.cli.reading import Bibliography, save
from kg.cli.working import working_on
from kg.schema import CitationMeasure, CountMeasure, Measure
from kg.selection.networks import NetworkArguments

commands = typer.Typer()


@commands.command()
@options.with_network_options
def rank(
    what: Annotated[options.KindPlural, typer.Argument(help="What to rank.")] = "authors",
    by: Annotated[
        Literal[Measure, CountMeasure, CitationMeasure] | None,
        typer.Option(
            help="A measure of centrality, papers or citations. Default: pagerank; for references, local-citations; "
            "for keywords, venues, institutions and countries, papers."
        ),
    ] = None,
    top: options.Top = 20,
    network: Annotated[
        options.NetworkName | None, typer.Option(help="The network to rank in. Default: the kind's own.")
    ] = None,
    missing: Annotated[bool, typer.Option("--missing", help="Only the references that the graph lacks.")] = False,
    as_of: Annotated[
        int | None, typer.Option(metavar="YEAR", help="When citations were counted, for citations-per-year.")
    ] = None,
    exact: Annotated[bool, typer.Option("--exact", help="Compute in full what would be sampled.")] = False,
    output: Bibliography = None,
    jobs: options.Jobs = None,
    graph: options.Graph = None,
    row_format: options.Format = "table",
    **filters: Unpack[NetworkArguments],
) -> None:
    """Rank authors, papers, references or any other kind by centrality or citations."""
    if output and what not in ("papers", "references"):
        raise typer.BadParameter("-o writes a bibliography, so it goes with papers or references")
    with working_on(graph) as opened:
        rows = opened.rank(
            what, by, top, exact=exact, jobs=jobs, network=network, missing=missing, as_of=as_of, **filters
        )
        save(opened, rows, output)
    print_rows(rows, row_format, hidden=("iri", "sampled", *(["papers", "year"] if "in_graph" in rows.columns else [])))
