"""Papers from Semantic Scholar's Academic Graph API and data sets."""

from typing import Any

from kg.records import BylineEntry, Record, Reference
from kg.sources.fields.identifiers import tagged
from kg.sources.fields.names import described, parse_name
from kg.sources.fields.records import make_record
from kg.sources.fields.references import reference
from kg.sources.fields.values import at, listed, one_line, unescape

_PAPER_IDS = {"ArXiv": "arxiv", "PubMed": "pmid", "DBLP": "dblp", "ACL": "acl"}
_WRAPPERS = ("citedPaper", "citingPaper")


def is_paper(item: dict[str, Any]) -> bool:
    if not item.keys().isdisjoint(("externalIds", "externalids", "openaccessinfo", *_WRAPPERS)):
        return True
    # Other files say "paperId" too, but theirs is not a hash of 40 digits.
    return "paperId" in item and (
        len(one_line(item["paperId"])) == 40 or at(item, "authors", 0, "authorId") is not None
    )


def read_paper(line: int, item: dict[str, Any]) -> Record:
    paper = next((item[key] for key in _WRAPPERS if isinstance(item.get(key), dict)), item)
    external = paper.get("externalIds") or paper.get("externalids") or at(paper, "openaccessinfo", "externalids")
    fields = listed(paper.get("s2FieldsOfStudy") or paper.get("s2fieldsofstudy"))
    return make_record(
        line,
        title=paper.get("title"),
        abstract=paper.get("abstract"),
        authors=map(_author, listed(paper.get("authors"))),
        categories=[*listed(paper.get("fieldsOfStudy")), *(at(field, "category") for field in fields)],
        year=paper.get("year") or paper.get("publicationDate") or paper.get("publicationdate"),
        venue=unescape(
            one_line(paper.get("venue") or at(paper, "publicationVenue", "name") or at(paper, "journal", "name"))
        ),
        doi=at(external, "DOI") or paper.get("doi"),
        url=paper.get("url"),
        identifier=paper.get("paperId") or paper.get("corpusid"),
        global_ids=[
            tagged("s2", paper.get("paperId")),
            tagged("arxiv", paper.get("arxivId")),
            *(tagged(scheme, at(external, key)) for key, scheme in _PAPER_IDS.items()),
        ],
        references=[
            tagged(scheme, value)
            for cited in listed(paper.get("references"))
            for scheme, value in (("s2", at(cited, "paperId")), ("doi", at(cited, "externalIds", "DOI")))
        ],
        type="; ".join(map(one_line, listed(paper.get("publicationTypes") or paper.get("publicationtypes")))),
        volume="" if tagged("arxiv", volume := at(paper, "journal", "volume")) else volume,
        pages=at(paper, "journal", "pages"),
        venue_aliases=[at(paper, "journal", "name"), *listed(at(paper, "publicationVenue", "alternate_names"))],
        issns=[at(paper, "publicationVenue", "issn")],
        citation_count=paper.get("citationCount", paper.get("citationcount")),
        bibliography=map(_reference, listed(paper.get("references"))),
        cited_by=map(_reference, listed(paper.get("citations"))),
    )


def _reference(work: Any) -> Reference | None:
    external = at(work, "externalIds")
    ids = [tagged(scheme, at(external, key)) for key, scheme in {"DOI": "doi", **_PAPER_IDS}.items()]
    return reference(
        "",
        [tagged("s2", at(work, "paperId")), tagged("doi", at(work, "doi")), *ids],
        title=at(work, "title"),
        authors=[at(person, "name") for person in listed(at(work, "authors"))],
        year=at(work, "year"),
        venue=at(work, "venue"),
    )


def _author(person: Any) -> BylineEntry | None:
    return described(
        parse_name(at(person, "name") or person),
        [tagged("s2", at(person, "authorId")), tagged("orcid", at(person, "externalIds", "ORCID"))],
        listed(at(person, "affiliations")),
    )
