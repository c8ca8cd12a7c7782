"""The bundled example: three years of a made-up conference. Its people, places and papers are invented."""

from pathlib import Path

from kg.api import KnowledgeGraph
from kg.errors import GraphError
from kg.pipeline.options import EXAMPLE_VENUE
from kg.store.folder import is_graph_folder
from kg.store.manifest import read_manifest

LISTINGS = {year: Path(__file__).with_name("example") / f"example-{year}.txt" for year in (2023, 2024, 2025)}
# The same papers as a database would export them, with affiliations, keywords and references.
EXPORTS = {year: file.with_name(f"example-{year}_export.jsonl") for year, file in LISTINGS.items()}


def build_demo(graph: KnowledgeGraph) -> KnowledgeGraph:
    """Build the example, unless that would mix made-up papers with the user's own."""
    if is_graph_folder(graph.path) and any(each.venue != EXAMPLE_VENUE for each in read_manifest(graph.path).sources):
        raise GraphError(f"{graph.path} holds other papers. Give the example its own folder: kg demo -g demo.kg")
    for year, file in LISTINGS.items():
        graph.add([file, EXPORTS[year]], year=year, venue=EXAMPLE_VENUE)
    return graph
