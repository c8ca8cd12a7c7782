"""CSL-JSON, and Crossref's works, which extend it."""

import re
from typing import Any

from kg.records import BylineEntry, Institution, Record, Reference
from kg.sources.fields.identifiers import dois_in, linked_ids, noted_ids, tagged
from kg.sources.fields.names import described, from_parts, group, parse_name
from kg.sources.fields.plain import terms
from kg.sources.fields.records import affiliated, institution, make_record
from kg.sources.fields.references import reference
from kg.sources.fields.values import at, listed, one_line, source_text, without_tags, word_set, year_in

_NOT_PAPERS = word_set("""
    proceedings proceedings-series journal journal-issue journal-volume book-series book-set report-series
    component report-component peer-review grant
""")
_SHORT_VENUES = ("short-container-title", "container-title-short", "journalAbbreviation")
_RETRACTIONS = ("retraction", "withdrawal", "removal")
_DATES = ("issued", "published", "published-print", "published-online", "posted", "created")
_JOINED_PARTICLE = re.compile(r"(?<=['’-]) ")


def is_item(item: dict[str, Any]) -> bool:
    if "authors" in item or isinstance(item.get("author"), str):
        return False
    if "container-title" in item or isinstance(item.get("issued") or item.get("published"), dict):
        return True
    if "DOI" in item and (isinstance(item.get("title"), list) or "type" in item):
        return True
    return "type" in item and any(at(item, "author", 0, key) for key in ("family", "literal"))


def read_item(line: int, item: dict[str, Any]) -> Record | str:
    if one_line(item.get("type")) in _NOT_PAPERS:
        return f"a Crossref entry of type {item['type']}, not a paper"
    title, subtitle = _first(item.get("title")), _first(item.get("subtitle"))
    noted = noted_ids(source_text(item.get("note")))
    return make_record(
        line,
        title=title if subtitle.lower() in title.lower() else f"{title.rstrip(':')}: {subtitle}",
        abstract=without_tags(item.get("abstract")),
        authors=map(_author, listed(item.get("author"))),
        categories=[*listed(item.get("subject")), *listed(item.get("categories")), item.get("group-title")],
        keywords=terms(item.get("keyword")),
        year=next(filter(None, (_year(item.get(key)) for key in _DATES)), None),
        venue=_venue(item),
        doi=item.get("DOI") or noted.get("DOI"),
        url=item.get("URL"),
        identifier=item.get("id") or item.get("DOI"),
        global_ids=[
            tagged("pmid", item.get("PMID") or noted.get("PMID")),
            tagged("arxiv", noted.get("arXiv")),
            *linked_ids(one_line(item.get("number"))),
        ],
        references=[cited for entry in listed(item.get("reference")) for cited in _cited(entry)],
        type=item.get("type"),
        volume=item.get("volume"),
        issue=item.get("issue"),
        pages=item.get("page") or item.get("article-number"),
        venue_aliases=[alias for key in _SHORT_VENUES for alias in listed(item.get(key))],
        issns=listed(item.get("ISSN")),
        citation_count=item.get("is-referenced-by-count"),
        retracted=any(at(update, "type") in _RETRACTIONS for update in listed(item.get("updated-by"))),
        bibliography=map(_reference, listed(item.get("reference"))),
    )


def _reference(entry: Any) -> Reference | None:
    """Crossref's `volume-title` is the book that holds a chapter, or else the title of the book that is cited."""
    title, book = at(entry, "article-title"), at(entry, "volume-title")
    return reference(
        without_tags(at(entry, "unstructured")),
        [tagged("doi", at(entry, "DOI"))],
        title=without_tags(title or book),
        authors=[at(entry, "author")],
        year=at(entry, "year"),
        venue=at(entry, "journal-title") or (title and book) or at(entry, "series-title"),
        volume=at(entry, "volume"),
        pages=at(entry, "first-page"),
    )


def _institution(place: Any) -> Institution | None:
    schemes = [(one_line(at(one, "id-type")).lower(), at(one, "id")) for one in listed(at(place, "id"))]
    ids = [tagged(scheme, value) for scheme, value in schemes if scheme in ("ror", "wikidata")]
    return institution(without_tags(at(place, "name")), ids) if ids else None


def _venue(item: dict[str, Any]) -> str:
    containers = listed(item.get("container-title"))
    if item.get("type") == "book-chapter":  # Crossref names the series first, and then the book
        containers = containers[-1:]
    if item.get("type") in ("posted-content", "dissertation"):  # the preprint server, or the university
        containers = containers or listed(at(listed(item.get("institution")), 0, "name"))
    return _first(containers or item.get("event-title") or at(item, "event", "name") or item.get("event"))


def _cited(entry: Any) -> list[str]:
    doi = tagged("doi", at(entry, "DOI"))
    return [doi] if doi else dois_in(one_line(at(entry, "unstructured")))


def _first(value: Any) -> str:
    return without_tags(at(listed(value), 0))


def _year(date: Any) -> int | None:
    return year_in(at(date, "date-parts", 0, 0) or at(date, "raw") or at(date, "edtf") or at(date, "literal") or date)


def _author(person: Any) -> BylineEntry | None:
    if not isinstance(person, dict):
        return parse_name(person)
    parts = (one_line(person.get(key)) for key in ("dropping-particle", "non-dropping-particle", "family"))
    family = _JOINED_PARTICLE.sub("", " ".join(filter(None, parts)))
    entry = (
        from_parts(person.get("given"), family, person.get("suffix"))
        or group(person.get("name"))
        or parse_name(person.get("literal"))
    )
    places = [without_tags(at(place, "name") or place) for place in listed(person.get("affiliation"))]
    entry = described(entry, [tagged("orcid", person.get("ORCID"))], places)
    return affiliated(entry, map(_institution, listed(person.get("affiliation"))))
