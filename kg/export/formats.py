"""The formats of an export, and how one is chosen. The command line imports this, so it imports nothing heavy."""

from collections.abc import Mapping
from dataclasses import dataclass

from kg.errors import KgError
from kg.selection import Selection
from kg.text import counted

GZIP_SUFFIX = ".gz"


class ExportUsageError(KgError):
    """The format is unknown, or an option does not apply to it."""


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    suffixes: tuple[str, ...]  # the usual one first
    network: str | None = None  # the default; None for RDF, which holds the whole graph
    parts: tuple[str, ...] = ()  # of a format that takes several files
    lists_papers: bool = False  # as a bibliography or a table does

    @property
    def is_rdf(self) -> bool:
        return not self.network and not self.lists_papers


TURTLE = Format("turtle", (".ttl", ".turtle"))
FORMATS = (
    TURTLE,
    Format("ntriples", (".nt",)),
    Format("jsonld", (".jsonld",)),
    Format("rdfxml", (".rdf", ".owl", ".xml")),
    Format("graphml", (".graphml", ".graphml.xml"), "coauthors"),
    Format("graphml-strict", (".strict.graphml",), "coauthors"),
    Format("gexf", (".gexf",), "coauthors"),
    Format("vosviewer", (".json",), "coauthors"),
    Format("neo4j", (".neo4j.csv",), "all", ("nodes", "relationships")),
    Format("csv", (".csv",), "coauthors", ("nodes", "edges")),
    Format("bibtex", (".bib",), lists_papers=True),
    Format("ris", (".ris",), lists_papers=True),
    Format("csl-json", (".csl.json",), lists_papers=True),
    Format("papers-csv", (".papers.csv",), lists_papers=True),
    Format("xlsx", (".xlsx",), lists_papers=True),
)
_BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes}
_BY_NAME = {each.name.replace("-", ""): each for each in FORMATS} | {
    name: _BY_SUFFIX[f".{name}"] for name in ("ttl", "nt", "xml", "bib")
}
_LISTED = ", ".join(f"{each.name} ({each.suffixes[0]})" for each in FORMATS)


def choose_format(name: str | None, file_name: str | None) -> Format:
    """The format of this name or, with none, of the file's suffix. With neither it is Turtle.

    >>> choose_format(None, "All.Neo4j.csv.gz").name, choose_format("JSON-LD", "graph.json").name
    ('neo4j', 'jsonld')
    """
    if name is not None:
        found = _BY_NAME.get("".join(filter(str.isalnum, name.lower())))
        if found is None:
            raise ExportUsageError(f"{name!r} is not a format. The formats are {_LISTED}.")
        return found
    if file_name is None:
        return TURTLE
    suffixes = [suffix for suffix in _BY_SUFFIX if file_name.lower().removesuffix(GZIP_SUFFIX).endswith(suffix)]
    if not suffixes:
        raise ExportUsageError(f"{file_name}: the suffix names no format. Change it or give --format: {_LISTED}.")
    return _BY_SUFFIX[max(suffixes, key=len)]


def list_format(name: str | None, file_name: str) -> str:
    """The format for a list of papers, which is no network: .json and .csv then mean CSL-JSON and a table."""
    chosen = choose_format(name, file_name)
    chosen = {"vosviewer": _BY_NAME["csljson"], "csv": _BY_NAME["paperscsv"]}.get(chosen.name, chosen)
    if not chosen.lists_papers:
        suited = ", ".join(each.name for each in FORMATS if each.lists_papers)
        raise ExportUsageError(f"{chosen.name} cannot hold a list of papers. These can: {suited}.")
    return chosen.name


def check_options(chosen: Format, network: str | None, rdf_options: Mapping[str, bool]) -> None:
    """Refuse an option that the format would ignore."""
    rdf = ", ".join(each.name for each in FORMATS if each.is_rdf)
    networks = ", ".join(each.name for each in FORMATS if each.network)
    if network and not chosen.network:
        held = "papers" if chosen.lists_papers else "everything"
        raise ExportUsageError(f"--network does not apply to {chosen.name}, which holds {held}. It suits {networks}.")
    for option, given in rdf_options.items():
        if given and not chosen.is_rdf:
            raise ExportUsageError(f"--{option.replace('_', '-')} does not apply to {chosen.name}. It suits {rdf}.")


def provenance(selection: Selection) -> str:
    """What an export says about itself."""
    chosen = f" with {selection.filters}, and scored on those alone" if selection.filters else ""
    return f"Made by paperkg from {counted(selection.size, 'paper')}{chosen}."
