"""Writes an export in the format of a given name. Each format's libraries are imported only when it is chosen."""

import codecs
import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, cast

from kg.export.destination import Destination
from kg.export.formats import ExportUsageError, check_options, list_format
from kg.rdf.namespaces import checked_base
from kg.schema import network_named
from kg.selection import Selection, find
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
    papers: Iterable[str | Mapping[str, Any]] | None = None,
    **rdf_options: bool,
) -> Path:
    """Returns the file, or the first of several."""
    if network is not None:
        network_named(network)
    if papers is not None:
        format_name = list_format(format_name, Path(path).name)
    destination = Destination.of(path, format_name, network)
    chosen = destination.format
    check_options(chosen, network, rdf_options)
    base = selection.base if base is None else checked_base(base)
    for file in destination.files:
        check_output(file, selection.catalog.generation.graph)
    with destination.open() as outputs:
        if chosen.lists_papers:
            _write_papers(selection, papers, chosen.name, outputs[0])
        elif chosen.network:
            from kg.export.network import ExportedNetwork

            write_network(ExportedNetwork(selection, network or chosen.network, base), chosen.name, outputs)
        else:
            from kg.export.rdf import write_rdf

            write_rdf(selection, chosen.name, base, outputs[0], **rdf_options)
    return destination.files[0] if destination.files else Path(path)


def _write_papers(
    selection: Selection, papers: Iterable[str | Mapping[str, Any]] | None, format_name: str, output: IO[bytes]
) -> None:
    """The chosen papers, the oldest first, or else those given, in their order."""
    from kg.export.bibliography import write_bibliography

    catalog = selection.catalog
    if papers is None:
        sql = f"SELECT n FROM papers CROSS JOIN nodes USING (n) WHERE {selection.among('n')} ORDER BY year, label, n"
        write_bibliography(selection, catalog.column(sql), format_name, output)
        return
    rows = [
        {"iri": each} if isinstance(each, str) else each for each in ([papers] if isinstance(papers, str) else papers)
    ]
    if not all("iri" in row for row in rows):
        raise ExportUsageError("Each of the papers must be a name, or a row that has an `iri`.")
    numbers = catalog.numbers(find(catalog, row["iri"], ("paper", "reference")) for row in rows)
    allowed = set(selection.papers if selection.filters else numbers)
    kept = {number: row for number, row in zip(numbers, rows, strict=True) if number in allowed}
    columns = [name for name in ("rank", "score", "section", "reason") if rows and name in rows[0]]
    further = {name: [row.get(name) for row in kept.values()] for name in columns}
    write_bibliography(selection, list(kept), format_name, output, further)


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
