"""OpenAlex works."""

from typing import Any

from kg.records import BylineEntry, Institution, Record, Term
from kg.schema import CATEGORY_SEPARATOR
from kg.sources.fields.identifiers import tagged
from kg.sources.fields.names import described, parse_name
from kg.sources.fields.records import affiliated, institution, make_record, page_range, terms_of
from kg.sources.fields.references import reference
from kg.sources.fields.values import at, listed, one_line, without_tags

_NOT_PAPERS = ("paratext", "peer-review", "supplementary-materials", "grant", "libguides")


def is_work(item: dict[str, Any]) -> bool:
    if "authorships" in item or "abstract_inverted_index" in item:
        return True
    return "authors" not in item and isinstance(item.get("id"), str) and "openalex.org/W" in item["id"]


def read_work(line: int, work: dict[str, Any]) -> Record | str:
    if work.get("is_paratext") is True or work.get("type") in _NOT_PAPERS:
        return f"an OpenAlex entry of type {'paratext' if work.get('is_paratext') else work['type']}, not a paper"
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
        global_ids=[
            tagged("openalex", work.get("id")),
            *(tagged(scheme, at(work, "ids", scheme)) for scheme in ("pmid", "wikidata")),
        ],
        references=[tagged("openalex", cited) for cited in listed(work.get("referenced_works"))],
        type=work.get("type"),
        volume=at(work, "biblio", "volume"),
        issue=at(work, "biblio", "issue"),
        pages=page_range(at(work, "biblio", "first_page"), at(work, "biblio", "last_page")),
        issns=[at(location, "source", "issn_l"), *listed(at(location, "source", "issn"))],
        citation_count=work.get("cited_by_count"),
        retracted=work.get("is_retracted") is True,
        terms=_terms(work),
        corresponding_addresses=[
            address
            for authorship in listed(work.get("authorships"))
            if at(authorship, "is_corresponding") is True
            for address in listed(at(authorship, "raw_affiliation_strings"))
        ],
        bibliography=[reference("", [tagged("openalex", cited)]) for cited in listed(work.get("referenced_works"))],
    )


def _terms(work: dict[str, Any]) -> list[Term]:
    """OpenAlex assigns its keywords itself. The concept of the same name gives a keyword its Wikidata item."""
    items = {one_line(at(one, "display_name")).lower(): at(one, "wikidata") for one in listed(work.get("concepts"))}
    words = [one_line(at(word, "display_name") or at(word, "keyword")) for word in listed(work.get("keywords"))]
    named = [(word, tagged("wikidata", items.get(word.lower()))) for word in words]
    named += [
        (at(one, "descriptor_name"), tagged("mesh", at(one, "descriptor_ui"))) for one in listed(work.get("mesh"))
    ]
    return [term for word, own_id in named for term in terms_of("index", [word], [own_id])]


def _institutions(authorship: Any) -> list[Institution | None]:
    places = listed(at(authorship, "institutions"))
    known = [at(place, "country_code") for place in places]
    return [
        *(
            institution(
                at(place, "display_name"),
                [tagged("ror", at(place, "ror")), tagged("openalex", at(place, "id"))],
                at(place, "country_code"),
            )
            for place in places
        ),
        *(institution("", (), code) for code in listed(at(authorship, "countries")) if code not in known),
    ]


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
    entry = described(
        parse_name((profile or printed) if own_id else (printed or profile)),
        [own_id, tagged("orcid", at(person, "orcid"))],
        institutions or listed(addresses),
    )
    return affiliated(entry, _institutions(authorship), at(authorship, "is_corresponding") is True)
