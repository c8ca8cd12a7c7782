"""RIS, as Zotero, EndNote, Scopus, Embase, Ovid, IEEE and others each write it."""

import re

from kg.records import BylineEntry, Notice, Record
from kg.sources.fields.bylines import parse_names
from kg.sources.fields.identifiers import doi_in, dois_in, linked_ids, tagged
from kg.sources.fields.names import described, group, parse_cited_name
from kg.sources.fields.plain import scopus_correspondence
from kg.sources.fields.records import make_record, page_range
from kg.sources.fields.references import reference, split_references
from kg.sources.fields.values import without_tags, year_in
from kg.sources.source import InputFile, Reading
from kg.sources.tagged.lines import TaggedRecord, tagged_records
from kg.sources.tagged.pubmed import without_email, without_qualifiers

_TAG_LINE = re.compile(r" {0,8}([A-Z][A-Z0-9]|DOI|PMID)(?:[ \t]{1,3}[-–—](?=\s|$)|  -)")
_PUBMED = re.compile(r"pubmed|medline|nlm", re.I)
_EMBASE_ADDRESS = re.compile(r"\(([^()]++)\) (.+)")
_OVID_ORCID = re.compile(r"([^;:/]{1,100}+); ORCID: \S{0,30}?([\dX-]{19})(?:, )?")
_CITED_BY = re.compile(r"\b(?:Cited By|Times Cited(?: in Web of Science Core Collection)?) ?: *(\d+)", re.I)
_VENUE_TAGS = ("T2", "JF", "JO", "BT", "JA", "C3", "J2", "J1")


def read(source: InputFile) -> Reading:
    for entry in tagged_records(source, _TAG_LINE, opener="TY"):
        yield entry if isinstance(entry, Notice) else read_entry(entry)


def read_entry(entry: TaggedRecord) -> Record:
    links = [link for line in entry.lines("UR", "L2", "LK") for link in line.split()]
    is_embase = entry.first("DB") == "Embase"  # which lists Medline as a second database
    is_pubmed = not is_embase and _PUBMED.search(" ".join(entry.lines("DB", "DP")))
    keywords = [word.strip().lstrip("*") for line in entry.lines("KW") for word in line.split(";")]
    title_tag = next((tag for tag in ("TI", "T1", "CT") if entry.first(tag)), "BT")
    doi_places = [*entry.values("DO", "DOI", "DI"), *entry.lines("M3", "L3"), *(u for u in links if "doi.org/" in u)]
    authors, is_scopus = _authors(entry), entry.first("DB") == "Scopus"
    tied = {place for person in authors if person for place in person.affiliations}
    notes = {name.strip().lower(): text for name, _, text in (note.partition(":") for note in entry.values("N1"))}
    cited_by = _CITED_BY.search(" ".join(entry.lines("N1")))
    kind = entry.first("M3")
    return make_record(
        entry.line,
        title=without_tags(entry.first(title_tag)),
        abstract=without_tags(" ".join(entry.values("AB", "N2"))),
        authors=authors,
        keywords=map(without_qualifiers, keywords) if is_pubmed else keywords,
        year=next(filter(None, (year_in(entry.first(tag)) for tag in ("PY", "Y1", "DA"))), None),
        venue=entry.first(*(tag for tag in _VENUE_TAGS if tag != title_tag)),
        doi=next(filter(None, map(doi_in, doi_places)), ""),
        url=links[0].rstrip(";") if links else "",
        identifier=entry.first("ID", "AN", "U2"),
        global_ids=[
            tagged("pmid", entry.first("PMID") or (entry.first("AN", "ID") if is_pubmed else "")),
            tagged("pmid", entry.first("C5") if is_embase else ""),
            *linked_ids(*links, entry.first("AN")),
        ],
        references=dois_in(" ".join(_references(entry))),
        type=kind if kind and not doi_in(kind) and not any(map(str.isdigit, kind)) else entry.first("TY"),
        volume=entry.first("VL"),
        issue=entry.first("IS", "CP"),
        pages=page_range(entry.first("SP"), entry.first("EP"), entry.first("C7")),
        venue_aliases=entry.lines("JO", "JA", "J1", "J2"),
        issns=entry.lines("SN"),
        citation_count=cited_by and cited_by[1],
        addresses=[]
        if is_embase
        else [place for place in _addresses(entry, is_scopus) if not any(one in place for one in tied)],
        corresponding_addresses=[
            scopus_correspondence(notes.get("correspondence address")),
            *(address.partition(", ")[2] for address in entry.values("AD") if is_embase),
        ],
        bibliography=map(reference, _references(entry)),
    )


def _references(entry: TaggedRecord) -> list[str]:
    """Scopus lists them in a note, and Ovid one to each M1, where others put a number or an address."""
    notes = ["\n".join(lines) for tag, lines in entry.fields if tag == "N1" and lines[0].startswith("References:")]
    notes = [
        cited
        for note in notes
        for cited in split_references(note.removeprefix("References:").replace(";\n", "; ").replace("\n", " "))
    ]
    is_ovid = "ovid" in entry.first("L2")
    return [*notes, *entry.lines("CR"), *(entry.values("M1") if is_ovid else ())]


def _addresses(entry: TaggedRecord, is_scopus: bool) -> list[str]:
    """Reference managers put all of a paper's addresses under one tag, a line for each."""
    return [without_email(line) for line in (entry.values("AD") if is_scopus else entry.lines("AD"))]


def _authors(entry: TaggedRecord) -> list[BylineEntry | None]:
    names = [
        name.strip() for line in entry.lines("AU") or entry.lines("A1") for name in line.split(";") if name != "NA"
    ]
    if entry.first("DO").startswith("10.1109/") and names[: len(names) // 2] * 2 == names:
        names = names[: len(names) // 2]  # IEEE gives some bylines twice
    # EndNote marks a group's name by ending it with a comma.
    groups = {name[:-1]: group(name) for name in names if name.endswith(",") and name.count(",") == 1 and " " in name}
    people = [groups.get(person.name) or person for person in parse_names(names)]
    places = _named_addresses(entry, {_key(person) for person in people})
    addresses = entry.values("AD")
    # Other addresses are listed for the paper, so they are sure only where there is one of either.
    if not places and (len(people) == 1 or (len(addresses) == 1 and entry.first("DB") == "Scopus")):
        places = dict.fromkeys(map(_key, people), addresses)
    orcids = {_key(parse_cited_name(name)): orcid for name, orcid in _OVID_ORCID.findall(entry.first("AI"))}
    if not (places or orcids):
        return list(people)
    return [described(one, [tagged("orcid", orcids.get(_key(one)))], places.get(_key(one), ())) for one in people]


def _named_addresses(entry: TaggedRecord, authors: set[str]) -> dict[str, list[str]]:
    """Embase writes "(Tarn M.; Velk O.) Fern University", and Ovid "Tarn, Mira: Fern University"."""
    embase = filter(None, map(_EMBASE_ADDRESS.fullmatch, entry.values("M1")))
    named = [(name.partition(",")[0], found[2]) for found in embase for name in found[1].split(";")]
    named += [address.partition(": ")[::2] for address in entry.values("AD") if ": " in address[:100]]
    places: dict[str, list[str]] = {}
    for name, address in named:
        if (key := _key(parse_cited_name(name.strip()))) in authors:
            places.setdefault(key, []).append(without_email(address))
    return places


def _key(person: BylineEntry | None) -> str:
    return person.name.replace(".", "") if person else ""
