"""kg authors, papers, categories and methods, and the like for each kind that has a thesaurus."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Unpack

import typer

from kg.api import KnowledgeGraph
from kg.cli import options
from kg.cli.building import count_line, report_changes
from kg.cli.output import print_rows, say
from kg.cli.working import working_on
from kg.corrections import ENTRY_TYPES, FILE_NAME
from kg.pipeline.options import BuildSummary
from kg.schema import KINDS, kind_with_plural
from kg.selection import FilterArguments
from kg.text import fold

commands = typer.Typer()

_SHOWN_ALIASES = 3
_ALIASES_WIDTH = 40


def _group(name: str, summary: str) -> typer.Typer:
    group = typer.Typer(no_args_is_help=True, help=summary)
    commands.add_typer(group, name=name)
    return group


authors = _group("authors", "Review, merge and split people.")
papers = _group("papers", "Review, merge and split papers.")
references = _group("references", "Review, merge and split cited works.")
categories = _group("categories", "Merge categories.")
methods = _group("methods", "List, merge, ignore and add methods, and correct roles and claims.")

Names = Annotated[list[str], typer.Argument(metavar="NAME...", help="Names, aliases or ids.")]
Papers = Annotated[list[str], typer.Argument(metavar="PAPER...", help="Titles, DOIs or ids.")]
Works = Annotated[list[str], typer.Argument(metavar="WORK...", help="Names, DOIs or ids of cited works or papers.")]


@authors.command("review")
def review_authors(top: options.Top = 20, graph: options.Graph = None, row_format: options.Format = "table") -> None:
    """List people who may be one, or two; first those who would move the rankings most."""
    with working_on(graph) as opened:
        rows = opened.review_authors(top)
    print_rows(rows, row_format, hidden=("ids",))


@authors.command("merge")
def merge_authors(names: Names, graph: options.Graph = None) -> None:
    """Make these people one, labelled by the first name. One name alone joins all its namesakes."""
    _correct(graph, lambda opened: opened.merge_authors(*names))


@authors.command("split")
def split_author(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The name that two people share.")],
    paper: Annotated[
        list[str] | None, typer.Option(metavar="PAPER", help="A paper of the other person. Repeatable.")
    ] = None,
    graph: options.Graph = None,
) -> None:
    """Give some of an author's papers to a namesake."""
    _correct(graph, lambda opened: opened.split_author(name, paper or ()))


@papers.command("review")
def review_papers(top: options.Top = 20, graph: options.Graph = None, row_format: options.Format = "table") -> None:
    """List papers that may be one."""
    with working_on(graph) as opened:
        rows = opened.review_papers(top)
    print_rows(rows, row_format, hidden=("question",))


@papers.command("merge")
def merge_papers(names: Papers, graph: options.Graph = None) -> None:
    """Make these papers one. One title alone joins all the papers that have it."""
    _correct(graph, lambda opened: opened.merge_papers(*names))


@papers.command("split")
def split_papers(
    names: Papers,
    record: Annotated[
        list[str] | None, typer.Option(metavar="KEY", help="Separate only this record from the others. Repeatable.")
    ] = None,
    graph: options.Graph = None,
) -> None:
    """Separate the records of one merged paper, or keep several papers apart for good."""
    _correct(graph, lambda opened: opened.split_papers(*names, records=record or ()))


@references.command("review")
def review_references(top: options.Top = 20, graph: options.Graph = None, row_format: options.Format = "table") -> None:
    """List cited works that may be one, the most cited first."""
    with working_on(graph) as opened:
        rows = opened.review_references(top)
    print_rows(rows, row_format, hidden=("question",))


@references.command("merge")
def merge_references(names: Works, graph: options.Graph = None) -> None:
    """Make these cited works one. If one is a paper of the graph, the others become it."""
    _correct(graph, lambda opened: opened.merge_references(*names))


@references.command("split")
def split_references(
    names: Works,
    printed: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="Part this spelling from the others. Repeatable.")
    ] = None,
    graph: options.Graph = None,
) -> None:
    """Part some spellings from a work, or keep several works apart for good."""
    _correct(graph, lambda opened: opened.split_references(*names, printed=printed or ()))


@categories.command("merge")
def merge_categories(names: Names, graph: options.Graph = None) -> None:
    """Make these categories one, labelled by the first."""
    _correct(graph, lambda opened: opened.merge_categories(*names))


@methods.command("list")
@options.with_filters
def list_methods(
    top: options.Top = 0,
    graph: options.Graph = None,
    row_format: options.Format = "table",
    **filters: Unpack[FilterArguments],
) -> None:
    """List the methods that were found, the commonest first."""
    with working_on(graph) as opened:
        rows = opened.list_methods(top, **filters)
    if row_format == "table":
        for row in rows:
            row["aliases"] = _few_aliases(row.name, row.aliases)
    print_rows(rows, row_format)


@methods.command("merge")
def merge_methods(names: Names, graph: options.Graph = None) -> None:
    """Make these methods one, labelled by the first. One name alone joins all its senses."""
    _correct(graph, lambda opened: opened.merge_methods(*names))


@methods.command("ignore")
def ignore_methods(names: Names, graph: options.Graph = None) -> None:
    """Drop names that are not methods."""
    _correct(graph, lambda opened: opened.ignore_methods(*names))


@methods.command("role")
def set_role(
    name: Annotated[str, typer.Argument(metavar="METHOD", help="A name, alias or id.")],
    role: Annotated[str, typer.Argument(metavar="proposed|compared|mentioned|none", help="Its part in the paper.")],
    paper: Annotated[str, typer.Option("--paper", metavar="PAPER", help="A title, DOI or id.")],
    graph: options.Graph = None,
) -> None:
    """Say which paper proposed a method, or what other part it plays in a paper."""
    _correct(graph, lambda opened: opened.set_role(name, role, paper))


@methods.command("claim")
def set_claim(
    subject: Annotated[str, typer.Argument(metavar="METHOD", help="A name, alias or id.")],
    relation: Annotated[str, typer.Argument(metavar="builds-on|outperforms", help="What is claimed of it.")],
    other: Annotated[str, typer.Argument(metavar="OTHER", help="The other method.")],
    paper: Annotated[
        str | None,
        typer.Option("--paper", metavar="PAPER", help="Who claims it. Default: METHOD's paper; with --remove, all."),
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Remove the claim instead.")] = False,
    graph: options.Graph = None,
) -> None:
    """Add or remove a paper's claim that one method builds on or outperforms another."""
    _correct(graph, lambda opened: opened.set_claim(subject, relation, other, paper, holds=not remove))


@methods.command("add")
def add_method(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="The method's name.")] = None,
    alias: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Another spelling. Repeatable.")] = None,
    broader: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Its family. Repeatable.")] = None,
    file: Annotated[Path | None, typer.Option("--file", metavar="FILE", help="Add a whole lexicon instead.")] = None,
    graph: options.Graph = None,
) -> None:
    """Find a method wherever its name or an alias stands."""
    if (name is None) == (file is None):
        raise typer.BadParameter("give either a NAME or --file")
    if file and (alias or broader):
        raise typer.BadParameter("--alias and --broader go with a NAME; a lexicon gives its own")
    if name is None:
        _correct(graph, lambda opened: opened.add(lexicon=file))
    else:
        _correct(graph, lambda opened: opened.add_method(name, alias or (), broader or ()))


def _add_entry_command(group: typer.Typer, kind: str) -> None:
    @group.command(help=f"Find a {kind} wherever its name or an alias stands.")
    def add(
        name: Annotated[str, typer.Argument(metavar="NAME", help=f"The {kind}'s name.")],
        alias: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Another spelling. Repeatable.")] = None,
        broader: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Its family. Repeatable.")] = None,
        graph: options.Graph = None,
    ) -> None:
        _correct(graph, lambda opened: getattr(opened, f"add_{kind}")(name, alias or (), broader or ()))


def _add_thesaurus_commands(plural: str) -> None:
    kind = kind_with_plural(plural).name
    group = _group(plural, f"Merge, ignore and add {plural}." if kind in ENTRY_TYPES else f"Merge and ignore {plural}.")
    if kind in ENTRY_TYPES:
        _add_entry_command(group, kind)

    @group.command(help=f"Make these {plural} one, labelled by the first name, which may be a new one.")
    def merge(names: Names, graph: options.Graph = None) -> None:
        _correct(graph, lambda opened: opened.merge(plural, *names))

    @group.command(help=f"Drop these {plural}. Their papers stay.")
    def ignore(names: Names, graph: options.Graph = None) -> None:
        _correct(graph, lambda opened: opened.ignore(plural, *names))

    @group.command(help=f"Merge and drop {plural} as a VOSviewer thesaurus says.")
    def thesaurus(
        file: Annotated[Path, typer.Argument(metavar="FILE", help="With the columns `label` and `replace by`.")],
        graph: options.Graph = None,
    ) -> None:
        _correct(graph, lambda opened: opened.add_thesaurus(file, plural))


for _kind in KINDS:
    if _kind.has_thesaurus:
        _add_thesaurus_commands(_kind.plural)


def _few_aliases(name: str, aliases: list[str]) -> str:
    """The shortest aliases that are more than a respelling or lengthening of another, and how many are left.

    >>> _few_aliases("graph network", ["Graph-Networks", "GNs", "GN", "graph network model", "relational net"])
    'GN; relational net +3'
    """
    stems: list[str] = []
    shown: list[str] = []
    for spelling in (name.partition(" (")[0], *sorted(aliases, key=len)):
        stem = fold(spelling).replace(" ", "").removesuffix("s")
        if not stem.startswith(tuple(stems)):
            if stems and len(shown) < _SHOWN_ALIASES and len("; ".join([*shown, spelling])) <= _ALIASES_WIDTH:
                shown.append(spelling)
            stems.append(stem)
    hidden = len(aliases) - len(shown)
    return ("; ".join(shown) + f" +{hidden}" * bool(hidden)).strip()


def _correct(graph: Path | None, change: Callable[[KnowledgeGraph], BuildSummary]) -> None:
    with working_on(graph) as opened:
        summary = change(opened)
    report_changes(summary)
    say(f"Saved in {opened.path / FILE_NAME}")
    print(count_line(summary.counts))
