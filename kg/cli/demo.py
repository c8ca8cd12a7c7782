"""kg demo."""

import os
import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from kg.cli import options
from kg.cli.building import count_line
from kg.cli.output import open_in_browser, print_rows
from kg.cli.working import working_on
from kg.demo import build_demo

commands = typer.Typer()


@commands.command()
def demo(
    graph: options.Graph = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the page and the Turtle.")
    ] = options.OUTPUT_FOLDER,
    launch: Annotated[bool, typer.Option("--open/--no-open", help="Open the page, if there is a display.")] = True,
) -> None:
    """Build a made-up example, and write its page and Turtle."""
    page, turtle = output / "demo.html", output / "demo.ttl"
    with working_on(graph) as example:
        build_demo(example)
        example.view("coauthors", page)
        example.export(turtle)
    print(f"Three years of a made-up conference. {count_line(example.stats())}")
    print("\nThe authors who connect its groups (betweenness):")
    print_rows(example.rank("authors", "betweenness", 5), "table")
    print("\nThe methods that most papers name:")
    print_rows(example.rank("methods", "papers", 5), "table", hidden=("iri", "score"))
    where = f" -g {shlex.quote(str(graph))}" if graph else ""
    print(f"\nPage:   {page}\nTurtle: {turtle}\n\nNext:")
    for command in (
        "show LoRA",
        "trends",
        "rank institutions",
        "view keywords",
        "query --list",
        "build --fresh YOUR-FILES",
    ):
        print(f"  kg {command}{where}")
    if launch and _has_display():
        open_in_browser(page)


def _has_display() -> bool:
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
