"""kg query."""

import codecs
import shlex
import sys
from collections.abc import Iterable
from contextlib import closing, suppress
from typing import Annotated, Literal

import typer

from kg.api import KnowledgeGraph
from kg.cli import options
from kg.cli.output import defused, print_rows, print_table, say
from kg.cli.working import working_on
from kg.errors import KgError
from kg.files import decode_text
from kg.questions.library import load_query
from kg.questions.parameters import Untyped
from kg.rdf.sparql.result import Iri, QueryResult
from kg.text import counted

commands = typer.Typer()


@commands.command(context_settings={"allow_extra_args": True})
def query(
    ctx: typer.Context,
    text: Annotated[
        str | None,
        typer.Argument(metavar="QUERY", help="SPARQL, a .rq file, a name from --list, or - for standard input."),
    ] = None,
    graph: options.Graph = None,
    param: Annotated[
        list[str] | None,
        typer.Option(
            "--param", "-p", metavar="KEY=VALUE", help="Bind a variable. Name a node; repeat a key for a list."
        ),
    ] = None,
    list_library: Annotated[bool, typer.Option("--list", help="List the library of ready-made queries.")] = False,
    result_format: Annotated[
        Literal["table", "csv", "tsv", "json", "xml", "turtle", "ntriples"],
        typer.Option("--format", "-f", help="A table, or one of the W3C's formats."),
    ] = "table",
    timeout: Annotated[
        float | None, typer.Option(min=0.001, metavar="SECONDS", help="Stop the query after this long.")
    ] = None,
    allow_service: Annotated[bool, typer.Option("--allow-service", help="Let SERVICE call other servers.")] = False,
    endpoint: Annotated[
        str | None, typer.Option(metavar="URL", help="Ask this triple store instead of the local graph.")
    ] = None,
    named_graph: Annotated[
        str | None, typer.Option(metavar="IRI", help="The graph to ask at --endpoint. Default: that of `kg publish`.")
    ] = None,
) -> None:
    """Answer a SPARQL 1.1 query, or one from the library. The common prefixes are predeclared."""
    if list_library:
        if text is not None or result_format not in ("table", "csv", "tsv", "json"):
            raise typer.BadParameter("it takes no query, and prints a table, csv, tsv or json", param_hint="--list")
        print_rows(KnowledgeGraph.queries(), result_format)
        return
    if text is None:
        raise typer.BadParameter("give a query, or --list to see the ready-made ones", param_hint="QUERY")
    if ctx.args:
        ctx.fail(_advice_on_extra(text, " ".join(ctx.args)))
    if named_graph is not None and endpoint is None:
        raise typer.BadParameter("it needs --endpoint", param_hint="--named-graph")
    pairs = [pair for each in param or () for pair in options.key_values([each], "--param").items()]
    lists = {key: [Untyped(value) for other, value in pairs if other == key] for key, _ in pairs}
    params = {key: values if len(values) > 1 else values[0] for key, values in lists.items()}
    source = query_text(text)
    with working_on(graph) as opened:
        if result_format != "table":
            blocks = opened.stream_query(
                source,
                params,
                format=result_format,
                timeout=timeout,
                allow_service=allow_service,
                endpoint=endpoint,
                named_graph=named_graph,
            )
            with closing(blocks):
                _print_blocks(blocks, result_format)
            return
        result = opened.query(
            source, params, timeout=timeout, allow_service=allow_service, endpoint=endpoint, named_graph=named_graph
        )
    _print_result(result)


def _advice_on_extra(query: str, extra: str) -> str:
    with suppress(KgError):
        if parameters := load_query(query).parameters:
            pair = extra if "=" in extra else f"{parameters[0].name}={extra}"
            return f"Give a value with --param, as in `kg query {shlex.join([query, '--param', pair])}`."
    return "A query is one argument, so put it in quotes. Give its values with --param KEY=VALUE."


def query_text(argument: str) -> str:
    """The argument, or what standard input holds if that is -."""
    return decode_text(sys.stdin.buffer.read(), "standard input") if argument == "-" else argument


def _print_blocks(blocks: Iterable[bytes], result_format: str) -> None:
    text = "\n"
    for text in codecs.iterdecode(blocks, "utf-8", "replace"):
        sys.stdout.buffer.write(defused(text, result_format).encode())
    if not text.endswith("\n"):
        sys.stdout.buffer.write(b"\n")


def _print_result(result: QueryResult) -> None:
    if result.form == "ask":
        print("true" if result else "false")
        return
    print_table(result.columns, [[_short(value, result.prefixes) for value in row.values()] for row in result])
    if sys.stdout.isatty() or not result:
        say(counted(len(result), "row"))
    for note in result.notes:
        say(note)


def _short(value: object, prefixes: dict[str, str]) -> object:
    if isinstance(value, Iri):
        for prefix, namespace in prefixes.items():
            if value.startswith(namespace):
                return f"{prefix}:{value.removeprefix(namespace)}"
    return value
