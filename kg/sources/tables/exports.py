"""What the tables of Scopus and Springer need beyond their column names."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import dropwhile
from typing import Any

from kg.records import BylineEntry, Record
from kg.sources.fields.bylines import split_byline
from kg.sources.fields.columns import column_key
from kg.sources.fields.identifiers import tagged
from kg.sources.fields.names import as_printed, described, is_initials, is_suffix
from kg.sources.fields.plain import plain_record
from kg.sources.fields.values import distinct, one_line

_SCOPUS_ID = re.compile(r" ?\(\d{6,12}\)")
_HONORIFIC = re.compile(r"\b(?:(?:Prof|Dr|Assoc|Asst|Ing|Mr|Ms|Mrs)\.[ -]?)+|\bProfessor ")
_DEGREES = re.compile(r"(?:,? (?:Ph\.?D|M\.?D|MSc|MPH|MBBS)\.?)++(?![a-z ])|(?<= [JS]r\.)(?=[A-Z])")  # each ends a name
_PREFIXES = frozenset({"Mc", "Mac", "De", "Di", "Du", "Da", "La", "Le", "Van", "Fitz", "El", "Al"})


def row_reader(header: Sequence[str]) -> Callable[[int, dict[str, Any]], Record] | None:
    """The reader for a table with this header, if it needs its own."""
    keys = set(map(column_key, header))
    if not keys.isdisjoint(("authorsid", "authorswithaffiliations", "eid")):
        return _scopus_row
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


def _springer_row(line: int, values: dict[str, Any]) -> Record:
    runs = _DEGREES.split(one_line(values.get("authors")))
    names = _HONORIFIC.sub("", ";".join(name for run in runs for name in _unglued(run)))
    if "," in names:
        return plain_record(line, values)
    record = plain_record(line, {**values, "authors": None})
    return replace(record, authors=tuple(filter(None, map(as_printed, names.split(";")))))


def _unglued(text: str) -> list[str]:
    """Springer puts nothing between names.

    >>> _unglued("Mira McTarnOda J. VelkYuXuan Moss")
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
