"""Where a record says that its paper appeared: venue, volume, issue and pages, however a database writes them."""

import re
from functools import lru_cache
from typing import NamedTuple

from kg.entities.venues import venue_key
from kg.records import Record

_MIN_ARTICLE_PAGES = 3
_NUMBER = re.compile(r"[0-9]{1,12}")
_PAGES = re.compile(r"([0-9]{1,12})[A-Za-z]?(?: ?[-–—‐]+ ?[A-Za-z]{0,3}([0-9]{1,12}))?")
# A page count, a placeholder, or a range that a spreadsheet took for a date.
_NOT_PAGES = re.compile(
    r"(?i)^\d+ ?(?:pp?\.?|pages)$|^1[-–]+1$|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\d[/.]\d"
)
_VENUE_NOTE = re.compile(r"\. ?Conference:|[\[\]():=]| [/-] |, the |\. (?=[A-Z][a-z]{2} \d)")


class Locator(NamedTuple):
    """The first number of each field, or 0 where there is none."""

    volume: int = 0
    issue: int = 0
    first_page: int = 0
    last_page: int = 0

    @property
    def pages(self) -> tuple[int, int]:
        return self.first_page, self.last_page

    @property
    def is_article(self) -> bool:
        """Longer than a letter or a meeting abstract, of which several share a page."""
        return self.last_page - self.first_page + 1 >= _MIN_ARTICLE_PAGES

    def shares_pages(self, other: "Locator") -> bool:
        """One end of a range is enough, since the other may be mistyped."""
        if self.first_page and self.first_page == other.first_page:
            return True
        return self.is_article and other.is_article and self.last_page == other.last_page

    def differences(self, other: "Locator") -> list[str]:
        def differ(one: int, two: int) -> bool:
            return bool(one and two and one != two)

        found = {
            "volumes": differ(self.volume, other.volume),
            "issues": differ(self.issue, other.issue),
            "pages": differ(self.first_page, other.first_page) and not self.shares_pages(other),
        }
        return [field for field, differs in found.items() if differs]


_NOWHERE = Locator()


def locator(record: Record) -> Locator:
    """
    >>> locator(Record(volume="12", issue="3 Pt 2", pages="S101-15"))
    Locator(volume=12, issue=3, first_page=101, last_page=115)
    """
    if not (record.volume or record.issue or record.pages):
        return _NOWHERE
    volume, issue = (int(found[0]) if (found := _NUMBER.search(text)) else 0 for text in (record.volume, record.issue))
    if abs(volume - (record.year or -2)) <= 1 or record.volume.startswith("abs/"):
        volume = 0  # a year, or an arXiv id
    pages = None if _NOT_PAGES.search(record.pages) else _PAGES.search(record.pages)
    first, last = (pages[1], pages[2] or pages[1]) if pages else ("0", "0")
    return Locator(volume, issue, int(first), int(first[: max(0, len(first) - len(last))] + last))


def is_same_venue(one: Record, other: Record) -> bool:
    """Whether two records name one venue, in full or abbreviated.

    >>> is_same_venue(Record(venue="J Fern Sci"), Record(venue="The Journal of Fern Science (Online)"))
    True
    """
    if not set(one.issns).isdisjoint(other.issns):
        return True
    names, others = (
        [name for text in (r.venue, *r.venue_aliases) for name in _venue_names(text)] for r in (one, other)
    )
    return any(_abbreviates(name, fuller) or _abbreviates(fuller, name) for name in names for fuller in others)


@lru_cache(maxsize=1 << 14)
def _venue_names(venue: str) -> tuple[tuple[str, ...], ...]:
    """The words of the whole name, and of the name without a subtitle, translation or note."""
    keys = dict.fromkeys(map(venue_key, (venue, _VENUE_NOTE.split(venue)[0])))
    return tuple(tuple(key.split()) for key in keys if key)


def _abbreviates(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    def shortens(part: str, word: str) -> bool:
        letters = iter(word)
        return part[0] == word[0] and all(letter in letters for letter in part)

    if len(short) == len(full) > 1:
        return all(map(shortens, short, full))
    is_acronym = len(full) > 2 and short == ("".join(word[0] for word in full),)
    return is_acronym or "".join(short) == "".join(full)
