"""kg check."""

from typing import Annotated

import typer

from kg.cli import options
from kg.cli.output import print_json, print_rows
from kg.cli.working import working_on
from kg.errors import GraphError
from kg.questions.quality import MOST_IN_FULL, findings

commands = typer.Typer()


@commands.command()
def check(
    everything: Annotated[
        bool, typer.Option("--all", help=f"Check every paper. Past {MOST_IN_FULL:,}, the default is a sample.")
    ] = False,
    graph: options.Graph = None,
    as_json: options.Json = False,
    row_format: options.Format = "table",
) -> None:
    """Run the SHACL shapes, and report gaps and doubts. Fails if the shapes do, or records are lost."""
    with working_on(graph) as opened:
        report = opened.check(all=everything)
    if as_json or row_format == "json":
        print_json(report)
    else:
        print_rows(findings(report), row_format)
    if report["damaged_sources"]:
        raise GraphError(report["damaged_sources"][0])
    if not report["conforms"]:
        raise GraphError(
            f"{opened.path}: the graph breaks its shapes. If `kg build` does not fix it, please report it."
        )
