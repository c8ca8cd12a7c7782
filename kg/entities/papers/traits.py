"""What a record offers for comparison, folded so that the way it was typed does not count."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from kg.entities.bylines import name_of
from kg.entities.words import topic_words
from kg.markup import clean
from kg.records import Record
from kg.text import fold

_OPENING_LENGTH = 100
_MIN_ABSTRACT_LENGTH = 40
_MAX_PLACEHOLDER_LENGTH = 250
_MAX_COMPARED_LENGTH = 5000
_MIN_TITLE_WORDS = 3
_MAX_TITLES_OF_ONE_ABSTRACT = 2
_MAX_BYLINES_OF_ONE_TITLE = 3
_PLACEHOLDER = re.compile(
    r"\bno (?:abstract|summary)\b|\b(?:abstract|summary) (?:is )?(?:not |un)(?:yet )?(?:available|provided|found)"
    r"|not have an abstract|without (?:an )?abstract|^lorem ipsum"
)
_PREPRINT_DOIS = ("10.48550/", "10.2139/", "10.21203/", "10.20944/", "10.31234/", "10.31219/", "10.36227/", "10.26434/")
_BIORXIV_DOI = re.compile(r"10\.1101/\d")
_PREPRINT_VENUE = re.compile(r"rxiv|\bcorr\b|preprint|\bssrn\b", re.IGNORECASE)
_ADDRESS_START = re.compile(r"^(?:https?://)?(?:www\.)?", re.IGNORECASE)
_SPELLED_ID = re.compile(r"10\.\d{4,9}/\S+")


def global_ids(record: Record) -> set[str]:
    """The ids by which other records may name this one."""
    ids = set(record.global_ids)
    if record.doi:
        ids.add(f"doi:{record.doi}")
    elif _SPELLED_ID.fullmatch(record.identifier):
        ids.add(f"doi:{record.identifier.lower()}")
    return ids


def is_preprint_doi(doi: str) -> bool:
    return doi.startswith(_PREPRINT_DOIS) or bool(_BIORXIV_DOI.match(doi))


class Traits:
    """The copies of one record. What few records need is worked out when it is first asked for."""

    def __init__(self, copies: Sequence[Record]) -> None:
        self.copies = copies
        self.record = record = copies[0]
        self.year = min((copy.year for copy in copies if copy.year), default=None)
        self.ids = global_ids(record)
        self.address = _ADDRESS_START.sub("", record.url).rstrip("/")
        self.title_words = fold(clean(record.title)).split()
        self.title = "".join(self.title_words)
        self.opening = _opening(record.abstract)  # empty for a placeholder
        self.families = " ".join(sorted(name_of(entry).family for entry in record.authors))
        self.has_generic_title = len(self.title_words) < _MIN_TITLE_WORDS and self.title.isascii()

    @cached_property
    def sources(self) -> frozenset[str]:
        return frozenset(copy.source for copy in self.copies)

    @cached_property
    def is_preprint(self) -> bool:
        record = self.record
        if record.doi:
            return is_preprint_doi(record.doi)
        if record.venue:
            return bool(_PREPRINT_VENUE.search(record.venue))
        return any(found.startswith("arxiv:") for found in self.ids)

    @cached_property
    def abstract_words(self) -> set[str]:
        return topic_words(self.record.abstract[:_MAX_COMPARED_LENGTH]) if self.opening else set()

    @cached_property
    def title_topics(self) -> set[str]:
        return topic_words(" ".join(self.title_words))


def _opening(abstract: str) -> str:
    if len(abstract) < _MIN_ABSTRACT_LENGTH:
        return ""
    text = fold(clean(abstract[: 2 * _OPENING_LENGTH]))
    if len(abstract) < _MAX_PLACEHOLDER_LENGTH and _PLACEHOLDER.search(text):
        return ""
    return text.removeprefix("abstract ").replace(" ", "")[:_OPENING_LENGTH]


def read_traits(records: Iterable[Record]) -> list[Traits]:
    """The traits of each distinct record, in the order of their keys."""
    copies = defaultdict(list)
    for record in records:
        copies[record.key].append(record)
    traits = [Traits(sorted(same, key=repr) if len(same) > 1 else same) for _, same in sorted(copies.items())]
    _discount_boilerplate(traits)
    return traits


def _discount_boilerplate(traits: Sequence[Traits]) -> None:
    """An abstract under many titles is a placeholder, and a title over many bylines is a heading."""
    openings = Counter(item.opening for item in traits)
    repeated = [item for item in traits if item.opening and openings[item.opening] > _MAX_TITLES_OF_ONE_ABSTRACT]
    uses = {(item.record.abstract, item.title or item.families) for item in repeated}
    titles = Counter(abstract for abstract, _ in uses)
    for item in repeated:
        if titles[item.record.abstract] > _MAX_TITLES_OF_ONE_ABSTRACT:
            item.opening = ""
    bylines = Counter(title for title, _ in {(item.title, item.families) for item in traits})
    for item in traits:
        if bylines[item.title] > _MAX_BYLINES_OF_ONE_TITLE:
            item.has_generic_title = True
