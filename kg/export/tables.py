"""A network as two CSV files: plain, as Gephi and pandas read them, or with the headers of Neo4j's importer."""

from collections.abc import Iterator
from typing import IO

from kg.export.network import ExportedNetwork
from kg.table import write_delimited

_NEO4J_TYPES = {str: "", int: ":long", float: ":double", bool: ":boolean"}


def write_csv(network: ExportedNetwork, nodes: IO[str], edges: IO[str]) -> None:
    columns = network.columns
    write_delimited(nodes, ["id", *columns], ([iri, *map(node.get, columns)] for iri, node in network.nodes()))
    # Gephi takes edges for directed unless a column called "type" says otherwise.
    rows = (
        [each.source, each.target, network.direction.title(), each.weight, each.papers, each.relation]
        for each in network.edges()
    )
    write_delimited(edges, ["source", "target", "type", "weight", "papers", "relation"], rows)


def write_neo4j(network: ExportedNetwork, nodes: IO[str], relationships: IO[str]) -> None:
    columns = network.columns
    header = ["iri:ID", ":LABEL", *(name + _NEO4J_TYPES[kind] for name, kind in columns.items())]
    rows = ([iri, node["kind"].title(), *map(node.get, columns)] for iri, node in network.nodes())
    write_delimited(nodes, header, rows)
    header = [":START_ID", ":END_ID", ":TYPE", "weight:double", "papers:long"]
    write_delimited(relationships, header, _relationships(network))


def _relationships(network: ExportedNetwork) -> Iterator[list[object]]:
    for edge in network.edges():
        about = [edge.relation.upper(), edge.weight, edge.papers]
        yield [edge.source, edge.target, *about]
        if edge.mutual:
            yield [edge.target, edge.source, *about]
