"""OpenAlex works."""

from typing import Any

from kg.records import BylineEntry, Record
from kg.schema import CATEGORY_SEPARATOR
from kg.sources.fields.identifiers import tagged
from kg.sources.fields.names import described, parse_name
from kg.sources.fields.records import make_record
from kg.sources.fields.values import at, listed, one_line, without_tags


def is_work(item: dict[str, Any]) -> bool:
    if "authorships" in item or "abstract_inverted_index" in item:
        return True
    return "authors" not in item and isinstance(item.get("id"), str) and "openalex.org/W" in item["id"]


def read_work(line: int, work: dict[str, Any]) -> Record:
    location = work.get("primary_location")
    return make_record(
        line,
        title=without_tags(work.get("title") or work.get("display_name")),
        abstract=without_tags(_abstract(work.get("abstract_inverted_index")) or work.get("abstract")),
        authors=map(_author, listed(work.get("authorships"))),
        categories=map(_category, listed(work.get("topics") or work.get("primary_topic"))),
        keywords=[at(word, "display_name") or at(word, "keyword") for word in listed(work.get("keywords"))],
        year=work.get("publication_year") or work.get("publication_date"),
        venue=without_tags(
            at(location, "source", "display_name")
            or at(location, "raw_source_name")
            or at(work, "host_venue", "display_name")
        ),
        doi=work.get("doi"),
        url=at(location, "landing_page_url") or work.get("id"),
        identifier=work.get("id"),
        global_ids=[tagged("openalex", work.get("id")), tagged("pmid", at(work, "ids", "pmid"))],
        references=[tagged("openalex", cited) for cited in listed(work.get("referenced_works"))],
    )


def _abstract(index: object) -> str:
    """OpenAlex gives an abstract as each word's positions."""
    if not isinstance(index, dict):
        return ""
    words = {place: word for word, places in index.items() for place in listed(places) if isinstance(place, int)}
    return " ".join(words[place] for place in sorted(words))


def _category(topic: Any) -> str:
    return CATEGORY_SEPARATOR.join(map(one_line, (at(topic, "field", "display_name"), at(topic, "display_name"))))


def _author(authorship: Any) -> BylineEntry | None:
    person = at(authorship, "author")
    institutions = [at(place, "display_name") for place in listed(at(authorship, "institutions"))]
    own_id = tagged("openalex", at(person, "id"))
    profile, printed = at(person, "display_name"), at(authorship, "raw_author_name")
    addresses = at(authorship, "raw_affiliation_strings") or at(authorship, "raw_affiliation_string")
    return described(
        parse_name((profile or printed) if own_id else (printed or profile)),
        [own_id, tagged("orcid", at(person, "orcid"))],
        institutions or listed(addresses),
    )
