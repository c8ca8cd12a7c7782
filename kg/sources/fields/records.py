"""The one place where a record is made, so that every format gives the same values for the same paper."""

from collections.abc import Iterable

from kg.records import BylineEntry, Record
from kg.sources.fields.identifiers import doi_in, linked_ids
from kg.sources.fields.values import category_path, distinct, one_line, source_text, year_in


def make_record(
    line: int,
    *,
    title: object = "",
    abstract: object = "",
    authors: Iterable[BylineEntry | None] = (),
    categories: Iterable[object] = (),
    keywords: Iterable[object] = (),
    year: object = None,
    venue: object = "",
    doi: object = "",
    url: object = "",
    identifier: object = "",
    global_ids: Iterable[str] = (),
    references: Iterable[str] = (),
) -> Record:
    """A record of values as a file gave them. Those that are empty or of the wrong type are left out."""
    address = one_line(url)
    bare_doi = doi_in(doi) or (doi_in(address) if "doi.org/" in address else "")
    arxiv_doi = bare_doi if bare_doi.startswith("10.48550/") else ""
    return Record(
        line=line,
        title=one_line(title),
        abstract=source_text(abstract),
        authors=tuple(filter(None, authors)),
        categories=distinct(category_path(source_text(category)) for category in categories),
        keywords=distinct(keywords),
        year=year_in(year),
        venue=one_line(venue),
        doi=bare_doi,
        url=address,
        identifier=source_text(identifier),
        global_ids=tuple(sorted(distinct([*global_ids, *linked_ids(address, arxiv_doi)]))),
        references=distinct(references),
    )
