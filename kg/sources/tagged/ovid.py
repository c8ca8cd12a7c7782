"""Ovid's text exports of MEDLINE, Embase, PsycINFO and others, with short tags or with the fields' full names."""

import re

from kg.records import BylineEntry, Notice, Record
from kg.sources.fields.bylines import parse_names
from kg.sources.fields.identifiers import tagged
from kg.sources.fields.names import described
from kg.sources.fields.records import make_record, terms_of
from kg.sources.fields.references import citation_parts
from kg.sources.source import InputFile, Reading
from kg.sources.tagged.lines import TaggedRecord, tagged_records
from kg.sources.tagged.pubmed import without_email

_NUMBER = r"<(?=\d+\.? ?>)"  # "<12>" or "<12. >" opens a record
_SHORT_TAG = re.compile(rf"({_NUMBER}|[A-Z][A-Z0-9](?=\s{{1,2}}[-–—]))(?:\s+[-–—])?")
_FULL_NAME = re.compile(rf"({_NUMBER}|[A-Z][\w /&,()-]{{1,50}}$)")
_TAGS = {
    "Unique Identifier": "UI",
    "Accession Number": "AN",
    "Database": "DB",
    "Title": "TI",
    "Source": "SO",
    "Author": "AU",
    "Authors": "AU",
    "Authors Full Name": "FA",
    "Institution": "IN",
    "Abstract": "AB",
    "Keyword": "KW",
    "Keyword Heading": "KW",
    "Key Concepts": "ID",
    "Subject Headings": "MH",
    "MeSH Subject Headings": "MH",
    "Emtree Heading": "MH",
    "Publication Type": "PT",
    "Year of Publication": "YR",
    "Digital Object Identifier": "DO",
    "DOI": "DO",
    "PMID": "PM",
    "ISSN": "IS",
    "NLM Journal Name": "NJ",
    "Abbreviated Source": "AS",
}
_REMARKS = re.compile(r"(?: ?\[[^\[\]]{0,300}\]\.?){1,5}$")  # "[Review] [45 refs]", or an author's "[Editor]"
_BETWEEN_NAMES = re.compile(r";|(?<=\.)\s{2,}")
_EDITORS = re.compile(r".*\[Editor[^\[\]]{0,50}\]\. ")  # before the title of a book
_NAMED_ADDRESS = re.compile(r"\(([^()]{1,2000})\) (.+)")


def read(source: InputFile) -> Reading:
    tag_line = _SHORT_TAG if re.search(r"^TI\s{1,2}[-–—]", source.head, re.M) else _FULL_NAME
    first = next(filter(None, map(tag_line.match, source.head.split("\n"))), None)
    opener = "<" if re.search(f"^{_NUMBER}", source.head, re.M) or not first else first[1]
    for entry in tagged_records(source, tag_line, opener):
        if isinstance(entry, Notice):
            yield entry
        elif any(tag == opener for tag, _ in entry.fields):
            yield _record(TaggedRecord(entry.line, [(_TAGS.get(tag, tag), lines) for tag, lines in entry.fields]))


def _record(entry: TaggedRecord) -> Record:
    place = citation_parts(_EDITORS.sub("", entry.first("SO")[:2000]))
    chosen = [word.strip(" *") for line in entry.lines("KW", "ID") for word in line.split(";")]
    indexed = [_REMARKS.sub("", line).partition("/")[0].strip(" *") for line in entry.lines("MH", "SH")]
    is_medline = "MEDLINE" in entry.first("DB", "ST") or bool(entry.first("UI") and entry.first("NJ"))
    authors, addresses = _authors(entry)
    return make_record(
        entry.line,
        title=_REMARKS.sub("", entry.first("TI")).removesuffix(".") or entry.first("TI").strip("[]."),
        abstract=entry.first("AB"),
        authors=authors,
        keywords=[*chosen, *indexed],
        year=entry.first("YR") or place.year or entry.first("DP"),
        venue=entry.first("JN") or place.venue.removesuffix("."),
        doi=entry.first("DO", "DI"),
        identifier=entry.first("UI", "AN"),
        global_ids=[tagged("pmid", entry.first("UI") if is_medline else entry.first("PM").partition(" ")[0])],
        type="; ".join(entry.lines("PT", "DT")),
        volume=place.volume or entry.first("VO"),
        issue=place.issue or entry.first("IP"),
        pages=place.pages or (entry.first("PG") if entry.first("JN") else ""),
        venue_aliases=[entry.first("NJ"), citation_parts(entry.first("AS")).venue],
        issns=entry.lines("IS", "ES", "IL"),
        terms=[*terms_of("author", chosen), *terms_of("index", indexed)],
        addresses=addresses,
    )


def _authors(entry: TaggedRecord) -> tuple[list[BylineEntry | None], list[str]]:
    """The people, and the addresses that name none of them.

    MEDLINE and PsycINFO put a name before its address, and Embase the family names in brackets.
    """
    lines = (_REMARKS.sub("", line) for line in entry.lines("FA") or entry.lines("AU"))
    names = [name.strip() for line in lines for name in _BETWEEN_NAMES.split(line) if name.strip()]
    people = parse_names(names)
    positions = {name.rstrip("."): at for at, name in enumerate(names)} if len(names) == len(people) else {}
    families: dict[str, list[int]] = {}
    for at, person in enumerate(people):
        families.setdefault(person.family, []).append(at)
    places: list[list[str]] = [[] for _ in people]
    untied = []
    for line in entry.lines("IN"):
        owners, address = [], line
        if found := _NAMED_ADDRESS.fullmatch(line):
            owners = [same[0] for family in found[1].split(", ") if len(same := families.get(family, [])) == 1]
            address = found[2]
        for end in re.finditer(r"[.:] ", line[:100]):
            if (owner := positions.get(line[: end.start()].rstrip("."))) is not None:
                owners, address = [owner], line[end.end() :]
        for owner in owners:
            places[owner].append(without_email(address))
        if not owners:
            untied.append(without_email(address))
    return [described(person, (), own) for person, own in zip(people, places, strict=True)], untied
