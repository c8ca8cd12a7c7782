"""Writes an export in the format of a given name. Each format's libraries are imported only when it is chosen."""

import codecs
import logging
import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, cast

from kg.export.destination import Destination
from kg.export.formats import check_options
from kg.rdf.namespaces import checked_base
from kg.schema import network_named
from kg.selection import Selection
from kg.store.folder import check_output

if TYPE_CHECKING:
    from kg.export.network import ExportedNetwork

log = logging.getLogger("kg")


def export(
    selection: Selection,
    path: str | os.PathLike[str],
    format_name: str | None,
    network: str | None,
    base: str | None,
    **rdf_options: bool,
) -> Path:
    """Returns the file, or the first of several."""
    if network is not None:
        network_named(network)
    destination = Destination.of(path, format_name, network)
    chosen = destination.format
    check_options(chosen, network, rdf_options)
    base = selection.base if base is None else checked_base(base)
    for file in destination.files:
        check_output(file, selection.catalog.generation.graph)
    with destination.open() as outputs:
        if chosen.network:
            from kg.export.network import ExportedNetwork

            write_network(ExportedNetwork(selection, network or chosen.network, base), chosen.name, outputs)
        else:
            from kg.export.rdf import write_rdf

            write_rdf(selection, chosen.name, base, outputs[0], **rdf_options)
    return destination.files[0] if destination.files else Path(path)


def write_network(network: "ExportedNetwork", format_name: str, outputs: Sequence[IO[bytes]]) -> None:
    from kg.export import gexf, graphml, tables, vosviewer

    documents: dict[str, Callable[[ExportedNetwork], Iterator[str]]] = {
        "graphml": graphml.lines,
        "graphml-strict": partial(graphml.lines, strict=True),
        "gexf": gexf.lines,
        "vosviewer": vosviewer.lines,
    }
    if format_name in documents:
        outputs[0].writelines(f"{line}\n".encode() for line in documents[format_name](network))
    else:
        nodes, edges = (cast(IO[str], codecs.getwriter("utf-8")(output)) for output in outputs)
        {"csv": tables.write_csv, "neo4j": tables.write_neo4j}[format_name](network, nodes, edges)
    if not len(network):
        log.warning("The %s network is empty.", network.network.name)
    for note in network.graph.notes:
        log.warning("%s", note, extra={"heading": "Note"})
    for note in network.estimates:
        log.warning("%s `kg build --exact` computes them in full.", note)
