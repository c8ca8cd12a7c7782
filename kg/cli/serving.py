"""kg serve and mcp."""

import re
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

import typer

from kg.cli import options
from kg.cli.output import open_in_browser, say
from kg.cli.working import working_on
from kg.errors import KgError
from kg.server.settings import ServerSettings

commands = typer.Typer()
_USUAL = ServerSettings()


def _checked_origins(origins: list[str] | None) -> list[str]:
    spelled = [origin.lower().rstrip("/") for origin in origins or ()]
    for origin in spelled:
        if not re.fullmatch(r"\*|null|[a-z][a-z0-9+.-]*://[^/\s]+", origin):
            raise typer.BadParameter(f"{origin!r} is not an origin such as https://example.org")
    return spelled


@commands.command()
def serve(
    graph: options.Graph = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free one.")] = _USUAL.port,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. Any other address opens the graph to others.")
    ] = _USUAL.host,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Also answer to this host name. Repeatable.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", callback=_checked_origins, help="Let this site's pages query. Repeatable."),
    ] = None,
    timeout: Annotated[
        float, typer.Option(min=0.001, metavar="SECONDS", help="Stop a query after this long.")
    ] = _USUAL.timeout,
    max_result: Annotated[
        int, typer.Option(min=1, metavar="MB", help="Refuse a larger answer.")
    ] = _USUAL.result_megabytes,
    max_memory: Annotated[
        int, typer.Option(min=128, max=2**30, metavar="MB", help="Stop a query that needs more (Linux only).")
    ] = _USUAL.memory_megabytes,
    workers: Annotated[int, typer.Option(min=1, metavar="N", help="How many queries run at once.")] = _USUAL.workers,
    launch: Annotated[bool, typer.Option("--open", help="Open the explorer in a browser.")] = False,
) -> None:
    """Serve the explorer and a read-only SPARQL endpoint. The page gains a query console."""
    from kg.server import running

    def started(address: str) -> None:
        print(address, flush=True)
        say(f"The explorer is at {address} and SPARQL at {address}sparql\nCtrl-C stops the server.")
        if launch:
            open_in_browser(address)

    hosts, origins = tuple(allow_host or ()), tuple(allow_origin or ())
    with suppress(KeyboardInterrupt):
        with working_on(graph) as opened:
            opened.precompute()
        running.serve(
            graph, ServerSettings(host, port, hosts, origins, timeout, max_result, max_memory, workers), started
        )


@commands.command()
def mcp(graph: options.Graph = None) -> None:
    """Let an assistant ask the graph, by the Model Context Protocol.

    It serves read-only tools on standard input and output, for a client that starts it.
    """
    if not find_spec("mcp"):
        raise KgError('kg mcp needs the MCP SDK. Install paperkg with its extra: pip install ".[mcp]"')
    from kg.api import open as open_graph
    from kg.server import assistant

    assistant.serve(open_graph(graph))
