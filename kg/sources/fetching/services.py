"""Each service's contract: how it is asked, and what its pages and its errors look like."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml.ElementTree import fromstring

from kg.errors import KgError
from kg.records import ServiceQuery
from kg.sources.fetching.client import ResultPage, Service
from kg.sources.fields.values import at, one_line

Parameters: TypeAlias = dict[str, str]

_BATCH = 50  # ids in one request, which keeps its address short enough
_ARXIV_FIELD = re.compile(r"\b(?:ti|au|abs|co|jr|cat|rn|id|all|submittedDate):")
_ARXIV_TERM = re.compile(r'"[^"]+"|[^\s"()]+|[()]')
_ARXIV_OPERATORS = ("AND", "OR", "ANDNOT")


def _json_items(items: list[Any], key: str) -> dict[str, str]:
    return {item[key]: json.dumps(item) for item in items}


def _openalex_page(body: bytes) -> ResultPage:
    reply = json.loads(body)
    return ResultPage(
        _json_items(reply["results"], "id"), int(reply["meta"]["count"]), at(reply, "meta", "next_cursor") or ""
    )


def _crossref_page(body: bytes) -> ResultPage:
    reply = json.loads(body)["message"]
    return ResultPage(_json_items(reply["items"], "DOI"), int(reply["total-results"]), reply.get("next-cursor") or "")


def _json_complaint(body: bytes) -> str:
    reply = json.loads(body)
    parts = at(reply, "error"), at(reply, "message", 0, "message") or at(reply, "message")
    return ": ".join(dict.fromkeys(filter(None, map(one_line, parts))))


def _feed(body: bytes) -> Element:
    try:
        feed: Element = fromstring(body)
    except ParseError as error:
        raise ValueError(error) from None
    return feed


def _arxiv_page(body: bytes) -> ResultPage:
    feed = _feed(body)
    entries = {each.findtext("{*}id", ""): each for each in feed.findall("{*}entry") if each.findtext("{*}title")}
    if any("/api/errors" in address for address in entries):
        raise ValueError("the entry is an error")
    items = {address: " ".join(tostring(entry, "unicode").split()) for address, entry in entries.items()}
    return ResultPage(items, int(feed.findtext("{*}totalResults", "")))


def _arxiv_complaint(body: bytes) -> str:
    errors = (each for each in _feed(body).findall("{*}entry") if "/api/errors" in each.findtext("{*}id", ""))
    return " ".join(each.findtext("{*}summary", "") for each in errors)


OPENALEX = Service("OpenAlex", "https://api.openalex.org", "/works", _openalex_page, _json_complaint, 100, 0.02)
CROSSREF = Service("Crossref", "https://api.crossref.org", "/works", _crossref_page, _json_complaint, 200, 0.35)
ARXIV = Service(
    "arXiv",
    "https://export.arxiv.org",
    "/api/query",
    _arxiv_page,
    _arxiv_complaint,
    page_size=500,
    interval=3,
    most_results=30_000,
    envelope=("<feed>", "</feed>"),
)
SERVICES = {each.name: each for each in (OPENALEX, ARXIV, CROSSREF)}


def known_as(service: str, key: str) -> str:
    """An id as the service can be asked for it, or nothing.

    >>> known_as("openalex", "arxiv:2101.00001"), known_as("arxiv", "doi:10.48550/arxiv.2101.00001")
    ('doi:10.48550/arxiv.2101.00001', 'arxiv:2101.00001')
    """
    if service == "arxiv":
        key = key.replace("doi:10.48550/arxiv.", "arxiv:")
        return key if key.startswith("arxiv:") else ""
    if service == "openalex" and key.startswith("arxiv:"):
        return f"doi:10.48550/arxiv.{key.removeprefix('arxiv:').lower()}"
    schemes = ("doi:", "openalex:", "pmid:") if service == "openalex" else ("doi:",)
    return key if key.startswith(schemes) and not re.search("[,|]", key) else ""  # those separate a filter's values


def searches(query: ServiceQuery) -> list[Parameters]:
    """The requests that together answer a query, less their paging."""
    if query.service == "arxiv":
        if query.orcid or query.filter:
            raise KgError("arXiv has no search by ORCID and no filters. Use its fields, as in 'au:Tarn AND cat:cs.LG'.")
        lists = [{"id_list": ",".join(values)} for _, values in _batches(query.service, query.ids)]
        return lists if query.ids else [{"search_query": arxiv_search(query.text)}]
    if query.service == "crossref":
        common = {"query": query.text}
        filters = [",".join(f"doi:{doi}" for doi in dois) for _, dois in _batches(query.service, query.ids)]
        author = query.orcid and f"orcid:{query.orcid}"
    else:
        common = {"search": query.text, "sort": "cited_by_count:desc" if query.citing else ""}
        batches = _batches(query.service, query.ids)
        filters = [f"{'cites' if query.citing else scheme}:{'|'.join(values)}" for scheme, values in batches]
        author = query.orcid and f"authorships.author.orcid:https://orcid.org/{query.orcid}"
    joined = [",".join(filter(None, (each, author, query.filter))) for each in (filters if query.ids else [""])]
    return [{name: value for name, value in {**common, "filter": each}.items() if value} for each in joined]


def paging(service: Service, size: int, received: int, cursor: str) -> Parameters:
    if service.name == "arxiv":
        return {"start": str(received), "max_results": str(min(size, (service.most_results or 0) - received))}
    return {"per_page" if service.name == "openalex" else "rows": str(size), "cursor": cursor}


def arxiv_search(text: str) -> str:
    """arXiv takes loose words as alternatives, where a user means all of them.

    >>> arxiv_search('"low rank" (adapter OR prompt)'), arxiv_search("cat:cs.LG")
    ('all:"low rank" AND ( all:adapter OR all:prompt )', 'cat:cs.LG')
    """
    terms = _ARXIV_TERM.findall(text)
    if _ARXIV_FIELD.search(text) or len(terms) == 1:
        return text
    words: list[str] = []
    for term in terms:
        if words and words[-1] not in (*_ARXIV_OPERATORS, "(") and term not in (*_ARXIV_OPERATORS, ")"):
            words.append("AND")
        words.append(term if term in (*_ARXIV_OPERATORS, "(", ")") else f"all:{term}")
    return " ".join(words)


def _batches(service: str, ids: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    asked = [each.partition(":") for each in dict.fromkeys(known_as(service, key) for key in ids) if each]
    for scheme in dict.fromkeys(scheme for scheme, _, _ in asked):
        values = [value for own, _, value in asked if own == scheme]
        yield from ((scheme, values[start : start + _BATCH]) for start in range(0, len(values), _BATCH))
