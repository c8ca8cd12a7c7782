"""Papers as a bibliography, for LaTeX or a reference manager, or as a table."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import IO, Any, cast

from kg.export.workbook import write_workbook
from kg.selection import Selection
from kg.selection.bibtex import bibtex
from kg.selection.columns import kept_columns
from kg.selection.entries import Entry, entries
from kg.table import write_delimited

# Each type's names in RIS and in CSL. Any other is a journal's article, if it has a venue.
_TYPES = {
    "conference paper": ("CPAPER", "paper-conference"),
    "chapter": ("CHAP", "chapter"),
    "book": ("BOOK", "book"),
    "thesis": ("THES", "thesis"),
    "report": ("RPRT", "report"),
    "preprint": ("UNPB", "article"),
    "dataset": ("DATA", "dataset"),
    "software": ("COMP", "software"),
    "patent": ("PAT", "patent"),
}
_COLUMNS = (
    *("key", "title", "authors", "year", "venue", "volume", "issue", "pages", "type", "doi", "url"),
    *("citation_count", "local_citations", "retracted", "keywords", "abstract", "note"),
)


def write_bibliography(
    selection: Selection,
    numbers: Sequence[int],
    format_name: str,
    output: IO[bytes],
    further: Mapping[str, Sequence[object]] | None = None,
) -> None:
    """A table also gets the `further` columns, such as a reading list's reasons."""
    listed, further = entries(selection.catalog, numbers), further or {}
    if format_name in ("papers-csv", "xlsx"):
        if kept := kept_columns(selection.catalog):
            cells = [node.attributes.get("columns", {}) for node in selection.catalog.numbered(numbers)]
            taken = {*_COLUMNS, "iri", *further}
            own = {"my_" * (name.lower() in taken) + name: [each.get(name) for each in cells] for name in kept}
            further = {**further, **own}
        columns = [*_COLUMNS, "iri", *further]
        rows = (
            [*_cells(entry), selection.base + entry.node, *(column[place] for column in further.values())]
            for place, entry in enumerate(listed)
        )
        if format_name == "xlsx":
            write_workbook(output, "Papers", columns, rows)
        else:
            write_delimited(
                cast(IO[str], codecs.getwriter("utf-8-sig")(output)), columns, rows
            )  # the mark is for Excel
    elif format_name == "csl-json":
        output.write(f"{json.dumps(list(map(_csl, listed)), ensure_ascii=False, indent=2)}\n".encode())
    elif format_name == "ris":
        output.writelines(f"{line}\r\n".encode() for entry in listed for line in _ris(entry))
    else:
        output.write(b"% Made by paperkg\n\n")
        output.writelines(f"{bibtex(entry)}\n\n".encode() for entry in listed)


def _cells(entry: Entry) -> Iterable[object]:
    own = {"authors": [person.inverted for person in entry.authors], "retracted": "yes" * entry.retracted}
    return (own[column] if column in own else getattr(entry, column) for column in _COLUMNS)


def _type(entry: Entry) -> tuple[str, str]:
    return _TYPES.get(entry.type, ("JOUR", "article-journal") if entry.venue else ("GEN", "document"))


def _ris(entry: Entry) -> Iterator[str]:
    first, last = [*re.split("[-–]+", entry.pages, maxsplit=1), ""][:2]
    fields = [
        ("TY", _type(entry)[0]),
        ("ID", entry.key),
        # A closing comma marks a name that is not to be split.
        *(("AU", person.inverted if person.given else f"{person.family},") for person in entry.authors),
        *zip(
            ("TI", "PY", "T2", "VL", "IS"),
            (entry.title, entry.year, entry.venue, entry.volume, entry.issue),
            strict=True,
        ),
        *zip(("SP", "EP", "DO", "UR", "AB"), (first, last, entry.doi, entry.url, entry.abstract), strict=True),
        *(("KW", keyword) for keyword in entry.keywords),
        ("N1", entry.note),
        ("DP", "paperkg"),  # by which a build knows its own exports in a folder; the other formats say so too
    ]
    yield from (f"{tag}  - {value}" for tag, value in fields if value)
    yield from ("ER  - ", "")


def _csl(entry: Entry) -> dict[str, Any]:
    fields = {
        "id": entry.key,
        "source": "paperkg",
        "type": _type(entry)[1],
        "title": entry.title,
        "author": [
            {part: text for part, text in person._asdict().items() if text}
            if person.given
            else {"literal": person.family}
            for person in entry.authors
        ],
        "issued": entry.year and {"date-parts": [[entry.year]]},
        "container-title": entry.venue,
        "volume": entry.volume,
        "issue": entry.issue,
        "page": entry.pages,
        "DOI": entry.doi,
        "URL": entry.url,
        "keyword": "; ".join(entry.keywords),
        "abstract": entry.abstract,
        "note": entry.note,
    }
    return {name: value for name, value in fields.items() if value}
