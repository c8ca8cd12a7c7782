"""What speaks for, and what against, two records being one paper."""

import re
from enum import Enum, StrEnum, auto
from functools import cached_property

from kg.entities.bylines import align
from kg.entities.papers.traits import Traits, is_preprint_doi

CUT_BYLINE = "same first authors and a title that suits the abstract"

_MAX_PREPRINT_LEAD = 4  # years
_MIN_SUBTITLED_WORDS = 4
_MIN_TITLE_TOPICS = 3
_MIN_ABSTRACT_TOPICS = 30
_MIN_TITLE_IN_ABSTRACT = 0.4
_SURE_TITLE_TOPICS = 4
_SURE_TITLE_IN_ABSTRACT = 0.8
_SERIAL_WORD = re.compile(r"\d+\w{0,2}|[ivx]{1,4}|one|two|three|first|second|third")
_COMMENTARY = frozenset(
    {"erratum", "errata", "corrigendum", "correction", "addendum", "retraction", "reply", "response", "comment"}
)
# Catalogues such as OpenAlex hold some papers twice, so two of their ids do not prove two papers.
_REGISTRIES = {"doi": "DOIs", "arxiv": "arXiv ids", "pmid": "PubMed ids", "acl": "ACL Anthology ids"}


class Reason(StrEnum):
    """Why records are one paper, from the surest reason to the least sure."""

    CORRECTION = "your correction"
    IDENTICAL = "identical record"
    DOI = "same DOI"
    ID = "same id"
    TITLE = "same title and authors"
    ABSTRACT = "same abstract"
    TITLE_ALONE = "same title"
    BYLINE = "same byline"


class Fit(Enum):
    UNKNOWN = auto()
    DIFFERENT = auto()
    CLOSE = auto()
    SAME = auto()

    @property
    def agrees(self) -> bool:
        return self in (Fit.CLOSE, Fit.SAME)


def _overlap(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / max(1, len(one) + len(other))


class Comparison:
    """Two records side by side. Nothing here depends on which is which."""

    def __init__(self, one: Traits, other: Traits) -> None:
        self.one, self.other = sorted((one, other), key=lambda traits: traits.record.key)
        self.shared_ids = one.ids & other.ids

    @cached_property
    def titles(self) -> Fit:
        one, other = self.one, self.other
        if not one.title or not other.title:
            return Fit.UNKNOWN
        if one.title == other.title:
            return Fit.SAME
        short, long = sorted((one.title_words, other.title_words), key=len)
        changed = set(short) ^ set(long)
        if changed & _COMMENTARY or any(map(_SERIAL_WORD.fullmatch, changed)):
            return Fit.DIFFERENT
        subtitled = len(short) >= _MIN_SUBTITLED_WORDS and short in (long[: len(short)], long[-len(short) :])
        return Fit.CLOSE if subtitled or _overlap(one.title_topics, other.title_topics) >= 0.85 else Fit.DIFFERENT

    @cached_property
    def abstracts(self) -> Fit:
        one, other = self.one, self.other
        if not one.opening or not other.opening:
            return Fit.UNKNOWN
        overlap = _overlap(one.abstract_words, other.abstract_words)
        is_cut_short = one.abstract_words <= other.abstract_words or other.abstract_words <= one.abstract_words
        if overlap >= 0.9 or (one.opening == other.opening and (is_cut_short or self._one_starts_other())):
            return Fit.SAME
        return Fit.CLOSE if overlap >= 0.55 else Fit.DIFFERENT

    def _one_starts_other(self) -> bool:
        """As when a search page cuts an abstract in the middle of a word."""
        short, long = sorted((self.one.record.abstract, self.other.record.abstract), key=len)
        return long.startswith(short[:-5])

    @cached_property
    def bylines(self) -> Fit:
        one, other = self.one.record.authors, self.other.record.authors
        if not one or not other:
            return Fit.UNKNOWN
        shared = len(align(one, other))
        fewer, more = sorted((len(one), len(other)))
        if shared >= 0.8 * more or (shared >= 3 and shared + 1 == more):
            return Fit.SAME
        return Fit.CLOSE if 2 * shared >= fewer else Fit.DIFFERENT

    @property
    def has_one_byline(self) -> bool:
        """The same people in the same order, and not merely most of them."""
        one, other = self.one.record.authors, self.other.record.authors
        return len(one) == len(other) and align(one, other) == dict(enumerate(range(len(one))))

    @property
    def _years_apart(self) -> int:
        return abs(self.one.year - self.other.year) if self.one.year and self.other.year else 0

    @property
    def _listed_apart(self) -> bool:
        """One file holds both, each under an id of its own."""
        one, other = self.one.record.identifier, self.other.record.identifier
        return bool(one and other and one != other and self.one.sources & self.other.sources)

    @property
    def _has_preprint(self) -> bool:
        return self.one.is_preprint or self.other.is_preprint

    @cached_property
    def conflict(self) -> str:
        """What shows that these are two papers, or nothing."""
        if self.shared_ids:
            return self._conflict_despite_id()
        return self.differs

    @cached_property
    def differs(self) -> str:
        """What would show that these are two papers if they shared no id."""
        return self._conflict_of_ids() or self._conflict_of_content() or self._conflict_of_publication()

    def _conflict_despite_id(self) -> str:
        if self.titles is Fit.DIFFERENT and self.abstracts is not Fit.SAME:
            # A title may be translated or changed, but then the rest agrees.
            if self.bylines is not Fit.SAME and not (self.bylines.agrees and self.abstracts.agrees):
                return "different titles and authors" if self.bylines is Fit.DIFFERENT else "different titles"
            if self._listed_apart or self.abstracts is Fit.DIFFERENT:
                return "different titles"
        if self.bylines is Fit.DIFFERENT and not self.abstracts.agrees:
            return "" if self.titles.agrees and not self.one.has_generic_title else "different authors"
        return ""

    def _conflict_of_ids(self) -> str:
        for scheme, plural in _REGISTRIES.items():
            one, other = _ids_in(self.one, scheme), _ids_in(self.other, scheme)
            if one and other and one.isdisjoint(other):
                return f"different {plural}"
        return ""

    def _conflict_of_content(self) -> str:
        if self.bylines is Fit.DIFFERENT and not (self.titles is Fit.SAME and self.abstracts is Fit.SAME):
            return "different authors"
        if self.titles is Fit.DIFFERENT and (self._listed_apart or not self.abstracts.agrees):
            return "different titles"
        if self.abstracts is Fit.DIFFERENT and (self.titles is not Fit.SAME or self._listed_apart):
            return "different abstracts"
        return ""

    def _conflict_of_publication(self) -> str:
        one, other = self.one.record, self.other.record
        if self._has_preprint:
            return "different years" if self._years_apart > _MAX_PREPRINT_LEAD else ""
        same_venue = one.venue.casefold() == other.venue.casefold()
        # A paper that is online before its issue has two years, but so has a yearly report.
        if self._years_apart > 1 or (self._years_apart and (same_venue or not self.abstracts.agrees)):
            return "different years"
        if self._listed_apart and (self._years_apart or (one.venue and other.venue and not same_venue)):
            return "different years" if self._years_apart else "different venues"
        return ""

    @cached_property
    def reason(self) -> Reason | None:
        """What would make these one paper, if nothing conflicts."""
        if self.shared_ids:
            return Reason.DOI if any(found.startswith("doi:") for found in self.shared_ids) else Reason.ID
        if self.one.address and self.one.address == self.other.address and self._content_agrees():
            return Reason.ID
        if self.titles is Fit.SAME and self.bylines.agrees and not self._is_heading():
            return Reason.TITLE
        if self.abstracts is Fit.SAME and not (self._listed_apart and self.bylines is Fit.UNKNOWN):
            return Reason.ABSTRACT
        if self.abstracts is Fit.CLOSE and self.bylines.agrees and self.titles is not Fit.DIFFERENT:
            return None if self._listed_apart else Reason.ABSTRACT
        return self._weak_reason()

    def _weak_reason(self) -> Reason | None:
        if self._listed_apart:
            return None
        if self.titles is Fit.CLOSE and self.bylines is Fit.SAME and not self._years_apart:
            return None if self.one.sources & self.other.sources else Reason.TITLE
        if self.titles is Fit.SAME and self.bylines is Fit.UNKNOWN and not self.one.has_generic_title:
            return Reason.TITLE_ALONE
        if self.bylines is Fit.SAME and self.abstracts is Fit.UNKNOWN and self._title_fits_abstract():
            return Reason.BYLINE
        return Reason.BYLINE if self._fits_cut_byline(2, _SURE_TITLE_TOPICS, _SURE_TITLE_IN_ABSTRACT) else None

    def _fits_cut_byline(self, names: int, topics: int, share: float) -> bool:
        """An untitled record starts with a titled one's byline, and its abstract has that share of the title's words.

        `names` and `topics` are the least that the byline and the title must have.
        """
        if self.titles is not Fit.UNKNOWN or self.abstracts is not Fit.UNKNOWN:
            return False
        untitled, titled = sorted((self.one, self.other), key=lambda traits: traits.title)
        start, whole, words = titled.record.authors, untitled.record.authors, titled.title_topics
        return (
            names <= len(start) < len(whole)
            and len(words) >= topics
            and len(words & untitled.abstract_words) >= share * len(words)
            and align(start, whole[: len(start)]) == dict(enumerate(range(len(start))))
        )

    def _content_agrees(self) -> bool:
        """An address alone proves nothing: many files give every paper the address of its volume."""
        return (self.titles is Fit.SAME and not self._is_heading()) or self.abstracts is Fit.SAME

    def _is_heading(self) -> bool:
        """A title such as "Editorial", which one author may use many times."""
        return self.one.has_generic_title and not self.abstracts.agrees and self._listed_apart

    def _title_fits_abstract(self) -> bool:
        """One record has no title, and the other's title could stand over its abstract."""
        untitled, titled = sorted((self.one, self.other), key=lambda traits: traits.title)
        if untitled.title or not titled.title:
            return False
        if len(titled.title_topics) < _MIN_TITLE_TOPICS or len(untitled.abstract_words) < _MIN_ABSTRACT_TOPICS:
            return True
        return len(titled.title_topics & untitled.abstract_words) >= _MIN_TITLE_IN_ABSTRACT * len(titled.title_topics)

    @property
    def likeness(self) -> str:
        """What makes the pair worth a person's look though it was not merged, or nothing."""
        if self.shared_ids:
            return str(self.reason)
        if self.bylines is Fit.DIFFERENT or self._years_apart > (_MAX_PREPRINT_LEAD if self._has_preprint else 1):
            return ""
        if self.reason:
            return str(self.reason)
        if self.titles is Fit.SAME and self._is_heading():
            return ""
        if self.titles.agrees and self.bylines.agrees and self.abstracts is not Fit.DIFFERENT:
            return "" if self._years_apart and not self._has_preprint else "similar title and authors"
        if self.bylines is Fit.SAME and self.titles is self.abstracts is Fit.UNKNOWN:
            return str(Reason.BYLINE)
        return CUT_BYLINE if self._fits_cut_byline(1, 2, _MIN_TITLE_IN_ABSTRACT) else ""


def _ids_in(traits: Traits, scheme: str) -> set[str]:
    """A preprint's DOI is left out, since the published paper has another."""
    parts = (found.partition(":") for found in traits.ids)
    return {value for kind, _, value in parts if kind == scheme and not is_preprint_doi(value)}
