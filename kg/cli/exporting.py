"""kg export."""

import shlex
from typing import Annotated, Unpack

import typer

from kg.cli import options
from kg.cli.output import say
from kg.cli.working import working_on
from kg.export.formats import FORMATS, ExportUsageError
from kg.selection.networks import NetworkArguments

commands = typer.Typer()


@commands.command(context_settings={"allow_extra_args": True})
@options.with_network_options
def export(
    ctx: typer.Context,
    output: Annotated[
        str,
        typer.Option(
            "--output", "-o", metavar="FILE", help="A file, a folder, or - for standard output. Add .gz to compress."
        ),
    ] = f"{options.OUTPUT_FOLDER}/",
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format",
            "-f",
            metavar="NAME",
            help=f"One of {', '.join(each.name for each in FORMATS)}. Default: by the file's suffix, else turtle.",
        ),
    ] = None,
    network: Annotated[
        options.NetworkName | None,
        typer.Option(help="What a network format holds. Default: coauthors, but all for neo4j."),
    ] = None,
    base: Annotated[str | None, typer.Option(metavar="IRI", help="Another base for the nodes' IRIs.")] = None,
    with_ontology: Annotated[bool, typer.Option("--with-ontology", help="RDF: include the ontology.")] = False,
    with_alignments: Annotated[
        bool, typer.Option("--with-alignments", help="RDF: also state the FOAF, schema.org and FaBiO terms outright.")
    ] = False,
    with_void: Annotated[bool, typer.Option("--with-void", help="RDF: include a VoID description.")] = False,
    graph: options.Graph = None,
    **filters: Unpack[NetworkArguments],
) -> None:
    """Write the graph as RDF, a network for another tool, or the papers as a bibliography.

    Networks open in Gephi, Cytoscape, VOSviewer, Neo4j or a spreadsheet.
    """
    from kg.export.destination import Destination

    if ctx.args:
        ctx.fail(f"Name the file with -o, as in `kg export -o {shlex.quote(ctx.args[0])}`, or a format with -f.")
    try:
        with working_on(graph) as opened:
            opened.export(
                output,
                format_name,
                network=network,
                base=base,
                with_ontology=with_ontology,
                with_alignments=with_alignments,
                with_void=with_void,
                **filters,
            )
    except ExportUsageError as error:
        raise typer.BadParameter(str(error)) from None
    for file in Destination.of(output, format_name, network).files:
        say(f"Wrote {file}")
