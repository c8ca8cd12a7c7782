"""Decides which sites are one institution."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from kg.entities.groups import joined
from kg.entities.institutions.names import Words, is_general, known_names, name_words, without_legal_form
from kg.entities.institutions.sites import Site

# A name with one of these words means another body in another country. A company's name does not.
_NATIONAL = frozenset(
    "univ inst hosp coll sch acad ctr natl minist council agency polytech fdn bank dept".split()  # noqa: SIM905
)


class _Name(NamedTuple):
    words: Words
    country: str


@lru_cache(maxsize=1 << 17)
def institution_words(name: str) -> Words:
    words = without_legal_form(name_words(name))
    known = known_names().get(words)
    return name_words(known.name) if known else words


def is_national(name: str) -> bool:
    words = institution_words(name)
    known = known_names().get(words)
    return not known.is_company if known else bool(_NATIONAL.intersection(words)) or is_general(words)


def group_sites(counts: Mapping[Site, int]) -> list[list[Site]]:
    """Sites with one id are one. So are those with one name in one country, unless ids tell them apart."""
    names = _placed_names(counts)
    keys = {site: min(site.ids, key=_id_order) if site.ids else _text(names[site]) for site in counts}
    same_ids = [(keys[site], each) for site in counts for each in site.ids]
    by_id = {key: group[0] for group in joined({key for pair in same_ids for key in pair}, same_ids) for key in group}
    by_name = {key: group[0] for group in joined(set(map(_text, names.values())), _reordered(names)) for key in group}
    identified: defaultdict[str, set[str]] = defaultdict(set)
    for site in counts:
        if site.ids:
            identified[by_name[_text(names[site])]].add(by_id[keys[site]])
    groups: defaultdict[str, list[Site]] = defaultdict(list)
    for site in sorted(counts):
        name = by_name[_text(names[site])]
        sole = min(identified[name]) if len(identified[name]) == 1 else name
        groups[by_id[keys[site]] if site.ids else sole].append(site)
    return list(groups.values())


def _id_order(key: str) -> tuple[bool, str]:
    return not key.startswith("ror:"), key


def _text(name: _Name) -> str:
    return f"{' '.join(name.words)}/{name.country}"


def site_words(site: Site) -> Words:
    """A name as common as "University Hospital" needs its city, unless it says that it is the nation's."""
    words = institution_words(site.name)
    needs_city = is_general(words) and words not in known_names() and not {"natl", "minist"}.intersection(words)
    return words + name_words(site.city) if needs_city else words


def _placed_names(counts: Mapping[Site, int]) -> dict[Site, _Name]:
    """A site that does not state its country takes the only one that is stated with its name."""
    stated: defaultdict[Words, Counter[str]] = defaultdict(Counter)
    inferred: defaultdict[Words, Counter[str]] = defaultdict(Counter)
    for site, count in counts.items():
        if site.country:
            (stated if site.is_stated else inferred)[site_words(site)][site.country] += count
    names = {}
    for site in counts:
        words = site_words(site)
        seen = stated[words] or inferred[words]
        country = site.country or (min(seen) if len(seen) == 1 else "")
        if not site.is_stated and len(stated[words]) == 1 and stated[words].total() > inferred[words].total():
            country = min(stated[words])
        names[site] = _Name(words, country if is_national(site.name) else "")
    return names


def _reordered(names: Mapping[Site, _Name]) -> Iterator[tuple[str, str]]:
    """ "Huelva Univ" is "Univ Huelva". But in the United States, Miami University is not the University of Miami."""
    first: dict[tuple[object, ...], str] = {}
    for site, name in sorted(names.items()):
        if name.country and {"univ", "hosp"}.intersection(name.words) and (name.country != "US" or site.city):
            key = *sorted(name.words), name.country, site.city if name.country == "US" else ""
            yield first.setdefault(key, _text(name)), _text(name)
