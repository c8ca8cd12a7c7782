"""PubMed's own format, once called MEDLINE, which it saves as .nbib or .txt. ERIC writes it too."""

import re

from kg.records import BylineEntry, Notice, Record
from kg.sources.fields.identifiers import tagged
from kg.sources.fields.names import described, group, parse_cited_name
from kg.sources.fields.records import make_record, terms_of
from kg.sources.source import InputFile, Reading
from kg.sources.tagged.lines import TaggedRecord, tagged_records

_TAG_LINE = re.compile(r"(?=[A-Z ]{4}[-–—])([A-Z]{2,4}) *[-–—]")
_QUALIFIERS = re.compile(r"(?:/\*?[a-z][a-z &,-]{0,40}+){1,20}+$")
_EMAIL = re.compile(r"(?:^|,? )(?:Electronic address: )?[\w.+-]{1,64}@[\w.-]{1,100}$")


def read(source: InputFile) -> Reading:
    for entry in tagged_records(source, _TAG_LINE, opener="PMID" if "PMID-" in source.head else "OWN"):
        yield entry if isinstance(entry, Notice) else read_entry(entry)


def without_qualifiers(heading: str) -> str:
    """
    >>> without_qualifiers("*Ferns/growth/*physiology"), without_qualifiers("CRISPR/Cas9")
    ('Ferns', 'CRISPR/Cas9')
    """
    return _QUALIFIERS.sub("", heading).lstrip("*")


def without_email(address: str) -> str:
    return _EMAIL.sub("", address) if "@" in address else address


def read_entry(entry: TaggedRecord) -> Record:
    pmid = entry.first("PMID")
    places = [*entry.values("LID"), *entry.values("AID")]
    return make_record(
        entry.line,
        title=entry.first("TI", "BTI", "TT").removesuffix("."),  # PubMed ends every title with a full stop
        abstract=entry.first("AB", "OAB"),
        authors=_authors(entry),
        keywords=[*(word.lstrip("*") for word in entry.values("OT")), *map(without_qualifiers, entry.values("MH"))],
        year=entry.first("DP", "DEP"),
        venue=entry.first("JT", "TA") or (entry.first("TI") and entry.first("BTI")),
        doi=next((place for place in places if place.endswith("[doi]") or "doi.org/" in place), ""),
        url=pmid and f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/",
        identifier=pmid or entry.first("OID"),
        type="; ".join(entry.values("PT")),
        volume=entry.first("VI"),
        issue=entry.first("IP"),
        pages=entry.first("PG")
        or next((one.removesuffix("[pii]") for one in entry.values("LID") if "[pii]" in one), ""),
        venue_aliases=entry.values("TA"),
        issns=entry.values("IS", "ISSN"),
        retracted=bool(entry.first("RIN")),
        terms=[
            *terms_of("author" if pmid else "index", (word.lstrip("*") for word in entry.values("OT"))),
            *terms_of("index", map(without_qualifiers, entry.values("MH"))),
        ],
    )


def _authors(entry: TaggedRecord) -> list[BylineEntry | None]:
    """An author's short name, id and addresses follow the full name. Old records have only the short one."""
    people: list[BylineEntry | None] = []
    previous, is_author = "", False
    for tag, lines in entry.fields:
        value = " ".join(lines)
        if tag in ("FAU", "CN") or (tag == "AU" and previous != "FAU"):
            people.append(group(value) if tag == "CN" else parse_cited_name(value))
            is_author = True
        elif tag in ("FIR", "IR", "FED", "ED"):
            is_author = False
        elif tag == "AD" and is_author:
            people[-1] = described(people[-1], (), [without_email(value)])
        elif tag == "AUID" and is_author and "orcid" in value.lower():
            people[-1] = described(people[-1], [tagged("orcid", value)])
        previous = tag
    return people
