"""What the tables of Scopus, Dimensions, Lens and Springer need beyond their column names."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import dropwhile
from typing import Any

from kg.records import BylineEntry, Record, Reference
from kg.schema import CATEGORY_SEPARATOR
from kg.sources.fields.bylines import split_byline
from kg.sources.fields.columns import column_key
from kg.sources.fields.identifiers import linked_ids, tagged
from kg.sources.fields.names import as_printed, described, is_initials, is_suffix
from kg.sources.fields.plain import plain_record
from kg.sources.fields.records import affiliated, institution
from kg.sources.fields.references import reference
from kg.sources.fields.values import distinct, one_line, without_tags

_SCOPUS_ID = re.compile(r" ?\(\d{6,12}\)")
_HONORIFIC = re.compile(r"\b(?:(?:Prof|Dr|Assoc|Asst|Ing|Mr|Ms|Mrs)\.[ -]?)+|\bProfessor ")
_DEGREES = re.compile(r"(?:,? (?:Ph\.?D|M\.?D|MSc|MPH|MBBS)\.?)++(?![a-z ])|(?<= [JS]r\.)(?=[A-Z])")  # each ends a name
_PREFIXES = frozenset({"Mc", "Mac", "De", "Di", "Du", "Da", "La", "Le", "Van", "Fitz", "El", "Al"})


def row_reader(header: Sequence[str]) -> Callable[[int, dict[str, Any]], Record] | None:
    """The reader for a table with this header, if it needs its own."""
    keys = set(map(column_key, header))
    if not keys.isdisjoint(("authorsid", "authorswithaffiliations", "eid")):
        return _scopus_row
    if "publicationid" in keys and not keys.isdisjoint(("dimensionsurl", "pubyear")):
        return _dimensions_row
    if "lensid" in keys:
        return _lens_row
    return _springer_row if {"itemtitle", "itemdoi"} <= keys else None


def realigned(header: Sequence[str], cells: list[str]) -> list[str]:
    """Scopus gives a row as many cells of funding text as it needs, whatever the header says."""
    surplus = len(cells) - len(header)
    funding = header.index("Funding Text 1") if surplus > 0 and "Funding Text 1" in header else None
    return cells if funding is None else cells[:funding] + cells[funding + surplus :]


def _scopus_row(line: int, values: dict[str, Any]) -> Record:
    people: Sequence[BylineEntry | None] = split_byline(_SCOPUS_ID.sub("", one_line(values.get("authors"))))
    ids = one_line(values.get("author_ids")).strip(";").split(";")
    if len(ids) == len(people):
        people = [described(entry, [tagged("scopus", own)]) for entry, own in zip(people, ids, strict=True)]
    places = one_line(values.get("affiliations")).split(";")
    if len(places) == len(people):
        people = [
            described(entry, (), [_after_name(place, entry)]) for entry, place in zip(people, places, strict=True)
        ]
    record = plain_record(line, {**values, "authors": None, "affiliations": None})
    # An author's addresses stand in one text, with only a comma between them; the list of addresses tells them apart.
    people = [entry and _with_addresses_apart(entry, record.addresses) for entry in people]
    tied = {place for entry in people if entry for place in entry.affiliations}
    untied = tuple(place for place in record.addresses if place not in tied)
    return replace(record, authors=tuple(filter(None, people)), addresses=untied)


def _with_addresses_apart(entry: BylineEntry, addresses: Sequence[str]) -> BylineEntry:
    rest, found = "".join(entry.affiliations), []
    longest_first = sorted(addresses, key=len, reverse=True)
    while rest and (address := next((one for one in longest_first if rest.startswith(one)), "")):
        found.append(address)
        rest = rest.removeprefix(address).lstrip(", ")
    return replace(entry, affiliations=distinct([*found, rest])) if found else entry


def _after_name(text: str, entry: BylineEntry | None) -> str:
    """The address in "Tarn, M., Fern University" or "Tarn M., Fern University"."""
    first, *rest = (piece.strip() for piece in text.split(","))
    if entry is None or not first.startswith(entry.family or entry.name):
        return ""
    name = entry.name

    def is_more_name(piece: str) -> bool:
        return (is_initials(piece) and "." in piece) or is_suffix(piece) or name.startswith(piece)

    return ", ".join(dropwhile(is_more_name, rest))


def _lens_row(line: int, values: dict[str, Any]) -> Record:
    return plain_record(line, values | {field: without_tags(values.get(field)) for field in ("title", "abstract")})


def _dimensions_row(line: int, values: dict[str, Any]) -> Record:
    """Each author's addresses, and in another column the institutions, follow the name in brackets."""
    apart = {"affiliations": None, "references": None, "categories": _anzsrc_paths(one_line(values.get("categories")))}
    record = plain_record(line, values | apart)
    places, named = (_after_names(values.get(field), record) for field in ("affiliations", "author_institutions"))
    people = [
        affiliated(described(entry, (), own_places or own_named), map(institution, own_named))
        for entry, own_places, own_named in zip(record.authors, places, named, strict=True)
    ]
    cited = one_line(values.get("references"))
    bibliography = tuple(filter(None, map(_dimensions_reference, re.split(r";\s?(?=\[|pub\.)", cited))))
    references = distinct(one for work in bibliography for one in work.ids)
    return replace(record, authors=tuple(filter(None, people)), bibliography=bibliography, references=references)


def _after_names(cell: object, record: Record) -> list[list[str]]:
    """What "Tarn, Mira (Fern University; Moss Institute); Velk, Oda ()" gives each author, if it names them all."""
    people: list[list[str]] = [[]]
    depth = 0
    for piece in filter(None, re.split(r"([();])", one_line(cell))):
        depth -= piece == ")"
        if depth < 1 and piece == ";":
            people.append([])
        elif (depth, piece) in ((0, "("), (1, ";")):
            people[-1].append("")
        elif depth > 0 and people[-1]:
            people[-1][-1] += piece
        depth += piece == "("
    return [list(distinct(own)) for own in people] if len(people) == len(record.authors) else [[]] * len(record.authors)


def _dimensions_reference(text: str) -> Reference | None:
    """Its fields are: authors, their ids, venue, year, volume, issue, pages, DOI, id, citations. Or it is an id."""
    if "|" not in text:
        return reference(text)
    names, _, venue, year, volume, _, pages, doi, own_id, *_ = *text.split("|"), *[""] * 9
    ids = [tagged("doi", doi), *linked_ids(own_id)]
    return reference("", ids, authors=names.strip("[]").split(";"), year=year, venue=venue, volume=volume, pages=pages)


def _anzsrc_paths(cell: str) -> list[str]:
    """Dimensions numbers its fields of research, and a group's number starts with its division's.

    >>> _anzsrc_paths("37 Earth Sciences; 3709 Physical Geography; 41 Environmental Sciences")
    ['Earth Sciences · Physical Geography', 'Environmental Sciences']
    """
    names = dict(re.findall(r"(\d{2,4}) ([^;]+)", cell))
    divisions = {code[:2] for code in names if len(code) > 2}
    return [
        f"{names[code[:2]]}{CATEGORY_SEPARATOR}{name}" if len(code) > 2 and code[:2] in names else name
        for code, name in names.items()
        if code not in divisions
    ] or cell.split(";")


def _springer_row(line: int, values: dict[str, Any]) -> Record:
    runs = _DEGREES.split(one_line(values.get("authors")))
    names = _HONORIFIC.sub("", ";".join(name for run in runs for name in _split_joined_names(run)))
    if "," in names:
        return plain_record(line, values)
    record = plain_record(line, {**values, "authors": None})
    return replace(record, authors=tuple(filter(None, map(as_printed, names.split(";")))))


def _split_joined_names(text: str) -> list[str]:
    """Springer puts nothing between names.

    >>> _split_joined_names("Mira McTarnOda J. VelkYuXuan Moss")
    ['Mira McTarn', 'Oda J. Velk', 'YuXuan Moss']
    """
    names: list[list[str]] = [[]]
    words = text.split(" ")
    for count, word in enumerate(words, 1):
        seams = (at for at in range(1, min(len(word), 100)) if word[at - 1].islower() and word[at].isupper())
        seam = next((at for at in seams if word[:at] not in _PREFIXES), None)
        if seam and names[-1] and count < len(words):
            names[-1].append(word[:seam])
            names.append([word[seam:]])
        else:
            names[-1].append(word)
    return [" ".join(name) for name in names]
