"""Gathers where each paper was written, from what its sources identify or else from what they print."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kg.entities.bylines import align
from kg.entities.institutions.addresses import parse_affiliation
from kg.entities.institutions.places import country_code
from kg.entities.institutions.registry import Registry
from kg.records import Institution, MergedPaper, Record

_INITIALS = re.compile(r"\([A-Z]\.-?[A-Z]\.")


class Site(NamedTuple):
    """An institution in a country. Either may be unknown."""

    name: str = ""
    country: str = ""
    is_stated: bool = False  # the country is no inference
    city: str = ""
    ids: tuple[str, ...] = ()


class PaperSites(NamedTuple):
    of_authors: dict[int, list[Site]]  # by position in the byline, from 1
    others: list[Site]
    corresponding: list[Site]


def has_addresses(record: Record) -> bool:
    given = record.addresses or record.institutions or record.corresponding_addresses
    return bool(given) or any(entry.affiliations or entry.institutions for entry in record.authors)


class SiteFinder:
    def __init__(self, registry: Registry | None) -> None:
        self._registry = registry
        self._parsed: dict[str, list[Site]] = {}

    def of_paper(self, paper: MergedPaper) -> PaperSites:
        """One record speaks for each author. Two sources that spell one place differently must not make it two."""
        records = sorted(filter(has_addresses, paper.records), key=_merit, reverse=True)
        best, of_authors, marked = records[0], dict[int, list[Site]](), set()
        for record in records:
            is_same = record.authors is paper.authors
            pairs = {n: n for n in range(len(paper.authors))} if is_same else align(paper.authors, record.authors)
            for place, entry in ((place, record.authors[n]) for place, n in sorted(pairs.items())):
                own = [text for text in entry.affiliations if not _is_for_all(text)]
                if place + 1 not in of_authors and (sites := self._sites(entry.institutions, own)):
                    of_authors[place + 1] = sites
                if entry.is_corresponding:
                    marked.add(place + 1)
        tied = [site for sites in of_authors.values() for site in sites]
        listed = [each for each in best.institutions if each.ids or not (tied or best.addresses)]
        shared = {text for entry in best.authors for text in entry.affiliations if not entry.institutions}
        others = self._sites(listed, [*best.addresses, *sorted(filter(_is_for_all, shared))])
        of_marked = [site for place in sorted(marked) for site in of_authors.get(place, ())]
        printed = next(filter(None, (record.corresponding_addresses for record in records)), ())
        corresponding = self._sites((), printed)
        if _identified(best) or not best.corresponding_addresses:
            return PaperSites(of_authors, others, of_marked or [_place(site) for site in corresponding])
        # An address for letters may be a street alone.
        return PaperSites(of_authors, others, corresponding + ([] if _names(corresponding) else of_marked))

    def _sites(self, institutions: Sequence[Institution], affiliations: Sequence[str]) -> list[Site]:
        printed = [site for text in affiliations for site in self.of_text(text)]
        given = [site for each in institutions for site in self._given(each)]
        if not given or (_names(printed) and not any(site.ids for site in institutions)):
            return printed + [_place(site) for site in given if site.is_stated]
        if all(site.is_stated for site in given):
            return given
        return given + [_place(site) for site in printed if site.is_stated]

    def _given(self, institution: Institution) -> list[Site]:
        country = country_code(institution.country) if institution.country else ""
        parsed = self.of_text(institution.name)
        if not institution.ids and _names(parsed):
            return [site._replace(country=country, is_stated=True) for site in parsed] if country else parsed
        guess = next((site.country for site in parsed), "")
        return [Site(institution.name, country or guess, bool(country), ids=institution.ids)]

    def of_text(self, text: str) -> list[Site]:
        if text not in self._parsed:
            self._parsed[text] = list(self._parse(text))
        return self._parsed[text]

    def _parse(self, text: str) -> Iterator[Site]:
        for address in parse_affiliation(text):
            place = Site("", address.country, address.is_stated, address.city)
            found = self._registry.match(address) if self._registry else [(name, None) for name in address.names]
            for name, entry in found:
                site = place._replace(name=name, ids=(f"ror:{entry.id}",) if entry else ())
                is_placed = entry and len(entry.countries) == 1 and not entry.is_company and not address.is_stated
                yield site._replace(country=entry.countries[0]) if entry and is_placed else site
            if not found:
                yield place


def _is_for_all(affiliation: str) -> bool:
    """Some journals print one text for the whole byline, with the authors' initials after each address."""
    return "(" in affiliation and len(_INITIALS.findall(affiliation)) > 1 and len(parse_affiliation(affiliation)) > 1


def _place(site: Site) -> Site:
    return Site("", site.country, site.is_stated)


def _names(sites: Iterable[Site]) -> bool:
    return any(site.name for site in sites)


def _identified(record: Record) -> bool:
    return any(each.ids for entry in record.authors for each in entry.institutions)


def _merit(record: Record) -> tuple[bool, int, int, str]:
    tied = [entry for entry in record.authors if entry.affiliations or entry.institutions]
    texts = {text for entry in tied for text in entry.affiliations} | set(record.addresses)
    return _identified(record), len(tied), sum(map(len, texts)), record.key
