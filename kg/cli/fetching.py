"""kg fetch and kg enrich."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from kg.cli import options
from kg.cli.building import count_line, report_changes
from kg.cli.working import working_on
from kg.errors import LargeFetchError
from kg.pipeline.options import BuildSummary

commands = typer.Typer()


@commands.command()
@options.with_filters
def fetch(
    service: Annotated[
        Literal["openalex", "arxiv", "crossref"] | None,
        typer.Argument(metavar="SERVICE", help="openalex, arxiv or crossref."),
    ] = None,
    query: Annotated[
        list[str] | None, typer.Argument(metavar="[QUERY]...", help="Words to search for, DOIs, arXiv ids or an ORCID.")
    ] = None,
    graph: options.Graph = None,
    most: Annotated[
        int | None, typer.Option("--max", min=0, metavar="N", help="How many papers; 0 for all. Needed above 1,000.")
    ] = None,
    ids: Annotated[Path | None, typer.Option(metavar="FILE", help="A file of DOIs or arXiv ids, one a line.")] = None,
    orcid: Annotated[str, typer.Option(metavar="ID", help="Only this author's papers.", show_default=False)] = "",
    own_filter: Annotated[
        str, typer.Option("--filter", metavar="TEXT", help="A filter in the service's own syntax.", show_default=False)
    ] = "",
    cited: Annotated[bool, typer.Option("--cited", help="The works that the graph cites most and lacks.")] = False,
    citing: Annotated[bool, typer.Option("--citing", help="The works that cite the graph's papers.")] = False,
    refresh: Annotated[bool, typer.Option("--refresh", help="Ask the stored queries again.")] = False,
    **filters: Any,
) -> None:
    """Add papers from OpenAlex, arXiv or Crossref. The filters choose the papers for --cited and --citing."""
    text = " ".join(query or ())
    is_query = bool(text or ids or orcid or own_filter or cited or citing)
    if not service and (is_query or not refresh):
        raise typer.BadParameter("name openalex, arxiv or crossref", param_hint="SERVICE")

    def run(limit: int | None) -> BuildSummary:
        with working_on(graph) as built:
            if refresh and not is_query:
                return built.refresh(service=service, max=limit)
            asked = partial(built.fetch, service or "", text, ids=ids, orcid=orcid, filter=own_filter, max=limit)
            return asked(cited=cited, citing=citing, **filters)

    try:
        summary = run(most)
    except LargeFetchError as large:
        if not sys.stdin.isatty() or not typer.confirm(f"{large.matches}. Fetch them all?", err=True):
            raise
        summary = run(0)
    report_changes(summary)
    print(count_line(summary.counts))


@commands.command()
@options.with_filters
def enrich(
    graph: options.Graph = None,
    search: Annotated[
        bool, typer.Option("--search/--no-search", help="Whether to send titles and abstracts' openings, or only ids.")
    ] = True,
    most: Annotated[int | None, typer.Option("--max", min=0, metavar="N", help="Look up only N papers.")] = None,
    **filters: Any,
) -> None:
    """Fill the papers' gaps from OpenAlex. Your own values stay, and `kg undo` takes it back."""
    with working_on(graph) as built:
        summary = built.enrich(search=search, max=most, **filters)
    report_changes(summary)
    print(count_line(summary.counts))
