"""Web of Science, as plain text, as a table, and in the fields that it adds to BibTeX."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from kg.records import BylineEntry, Notice, Record
from kg.sources.fields.columns import column_key
from kg.sources.fields.identifiers import dois_in, linked_ids, tagged
from kg.sources.fields.names import described, group, parse_cited_name
from kg.sources.fields.records import make_record
from kg.sources.fields.values import distinct, one_line
from kg.sources.source import Reading, Source
from kg.sources.tagged.lines import Tagged, tagged_records
from kg.text import fold

_TAG_LINE = re.compile(r"([A-Z][A-Z0-9])(?: |$)")
_ADDRESS = re.compile(r"\[([^\[\]]*+)\]([^\[\]]*+)")
_NAME_TAGS = ("AF", "AU", "BF", "BA")  # full names first, and a book's authors last
# The Excel export spells the tags out.
_LONG_NAMES = {
    "authors": "AU",
    "authorfullnames": "AF",
    "bookauthors": "BA",
    "bookauthorfullnames": "BF",
    "groupauthors": "CA",
    "articletitle": "TI",
    "sourcetitle": "SO",
    "abstract": "AB",
    "authorkeywords": "DE",
    "keywordsplus": "ID",
    "addresses": "C1",
    "researcherids": "RI",
    "orcids": "OI",
    "citedreferences": "CR",
    "publicationyear": "PY",
    "doi": "DI",
    "woscategories": "WC",
    "pubmedid": "PM",
    "utuniquewosid": "UT",
}
_BIBTEX_NAMES = {
    "keywords": "DE",
    "keywords-plus": "ID",
    "researcherid-numbers": "RI",
    "orcid-numbers": "OI",
    "cited-references": "CR",
    "web-of-science-categories": "WC",
    "research-areas": "SC",
    "unique-id": "UT",
}
_END_OF_ID = re.compile(r"(?<=\d{3}[\dX])\s")


def read(source: Source) -> Reading:
    for entry in tagged_records(source, _TAG_LINE, opener="PT"):
        yield entry if isinstance(entry, Notice) else _record(entry)


def header_tags(header: Sequence[str]) -> list[str] | None:
    """The tag of each column, if this is the header of a Web of Science table."""
    if {"TI", "AU"} <= set(header) and not {"PT", "UT", "SO"}.isdisjoint(header):
        return list(header)
    tags = [_LONG_NAMES.get(column_key(name), "") for name in header]
    return tags if "UT" in tags and "TI" in tags else None


def read_row(line: int, tags: Sequence[str], cells: Sequence[object]) -> Record:
    texts = zip(tags, map(one_line, cells), strict=False)
    return _record(
        Tagged(line, [(tag, text.split(";") if tag in (*_NAME_TAGS, "CA") else [text]) for tag, text in texts])
    )


def with_bibtex_fields(record: Record, text_of: Callable[[str], str]) -> Record:
    """A record read from BibTeX, with what the fields of a Web of Science export add to it."""
    texts = {tag: text_of(name) for name, tag in _BIBTEX_NAMES.items()}
    texts |= {tag: _END_OF_ID.sub(";", texts[tag]) for tag in ("RI", "OI")}
    entry = Tagged(record.line, [(tag, [text]) for tag, text in texts.items()])
    names = [f"{person.family}, {person.name}" for person in record.authors]
    ids, added = _person_ids(entry, names), _record(entry)
    people = (described(person, ids.get(name, ())) for person, name in zip(record.authors, names, strict=True))
    return replace(
        record,
        authors=tuple(filter(None, people)),
        categories=added.categories,
        keywords=added.keywords,
        global_ids=tuple(sorted({*record.global_ids, *added.global_ids})),
        references=added.references,
    )


def _record(entry: Tagged) -> Record:
    accession = entry.first("UT")
    return make_record(
        entry.line,
        title=entry.first("TI"),
        abstract=entry.first("AB"),
        authors=_authors(entry),
        categories=entry.first("WC", "SC").split(";"),
        keywords=(entry.first("DE") or entry.first("ID").lower()).split(";"),
        year=entry.first("PY", "EA", "PD"),
        venue=entry.first("SO"),
        doi=entry.first("DI"),
        identifier=accession,
        global_ids=[*linked_ids(accession), tagged("pmid", entry.first("PM") or accession.partition("MEDLINE:")[2])],
        references=dois_in(entry.first("CR")),
    )


def _authors(entry: Tagged) -> list[BylineEntry | None]:
    names = [name.strip() for name in next(filter(None, map(entry.lines, _NAME_TAGS)), [])]
    places = _addresses(entry, names)
    ids = _person_ids(entry, names)
    people = [described(parse_cited_name(name), ids.get(name, ()), places.get(fold(name), ())) for name in names]
    return [*people, *map(group, entry.lines("CA"))]


def _addresses(entry: Tagged, names: list[str]) -> dict[str, list[str]]:
    """Since 2008 each address follows its authors, as "[Tarn, Mira; Velk, Oda] Univ ..."."""
    places: dict[str, list[str]] = {}
    for people, address in _ADDRESS.findall(entry.first("C1")):
        place = address.strip(" ;.")
        for name in distinct(map(fold, people.split(";"))):
            places.setdefault(name, []).append(place)
    addresses = [address.strip(" .") for line in entry.lines("C1") for address in line.split(";")]
    if not places and (len(names) == 1 or len(addresses) == 1):
        return dict.fromkeys(map(fold, names), addresses)
    return places


def _person_ids(entry: Tagged, names: list[str]) -> dict[str, list[str]]:
    """Ids come as "Tarn, Mira/A-1234-2010", in any order and spelled as their owners like."""
    bearers: dict[tuple[str, str], list[str]] = {}
    for name in names:
        bearers.setdefault(_family_and_initial(name), []).append(name)
    ids: dict[str, list[str]] = {}
    for tag, scheme in (("RI", "wos"), ("OI", "orcid")):
        for item in entry.first(tag).split(";"):
            owner, _, value = item.rpartition("/")
            if len(found := bearers.get(_family_and_initial(owner), [])) == 1:
                ids.setdefault(found[0], []).append(tagged(scheme, value))
    return ids


def _family_and_initial(name: str) -> tuple[str, str]:
    family, _, given = name.partition(",")
    return fold(family), fold(given)[:1]
