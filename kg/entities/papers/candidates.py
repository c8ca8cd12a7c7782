"""Finds the pairs of records that are worth comparing, in time that grows with the number of records."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from kg.entities.bylines import name_of
from kg.entities.papers.traits import Traits

# In a larger block, such as the records titled "Editorial", each is compared with only so many of its nearest.
_WINDOW = 12
_TITLE_END = 20  # letters
_RAREST_NAMES = 3
_MAX_PAPERS_OF_NAME = 200
_MAX_SHORTENED_BYLINE = 20
_MIN_SHARED_TITLE = 0.6


def candidate_pairs(traits: Sequence[Traits]) -> list[tuple[int, int]]:
    """Places in `traits`, the lesser first."""
    pairs = {
        *_sharing(traits, (item.ids for item in traits)),
        *_sharing(traits, ([item.title] for item in traits)),
        *_sharing(traits, ([item.opening] for item in traits)),
        *(pair for pair in _sharing(traits, ([item.families] for item in traits)) if _may_match(traits, *pair)),
        *_sharing(traits, map(_publication_keys, traits) if any(any(item.locator) for item in traits) else ()),
        *_untitled_by_author(traits),
        *_untitled_by_first_authors(traits),
    }
    return sorted(pairs)


def _sharing(traits: Sequence[Traits], keys: Iterable[Iterable[str]]) -> Iterator[tuple[int, int]]:
    blocks = defaultdict(list)
    for place, own in enumerate(keys):
        for key in filter(None, own):
            blocks[key].append(place)
    for block in blocks.values():
        if len(block) > _WINDOW:
            block.sort(key=lambda place: (traits[place].title, traits[place].families, traits[place].year or 0))
        for index, one in enumerate(block):
            for other in block[index + 1 : index + _WINDOW]:
                yield min(one, other), max(one, other)


def _publication_keys(item: Traits) -> list[str]:
    """Keys that survive a mistyped title or byline, for a record that says where it appeared."""
    volume, _, page, _ = item.locator
    keys = [f"volume {volume} {page}"] if volume and page > 1 else []
    if item.record.venue and item.record.authors and item.title:
        family = name_of(item.record.authors[0]).family
        keys += [f"start {family} {item.title[:_TITLE_END]}", f"end {family} {item.title[-_TITLE_END:]}"]
    return keys


def _may_match(traits: Sequence[Traits], one: int, other: int) -> bool:
    """A quick test for two papers of the same authors, most of which have nothing else in common."""
    short, long = sorted((traits[one].title_words, traits[other].title_words), key=len)
    return len(set(short).intersection(long)) >= _MIN_SHARED_TITLE * len(short)


def _untitled_by_author(traits: Sequence[Traits]) -> Iterator[tuple[int, int]]:
    """Pairs each untitled record with the titled ones that share much of its byline, however the rest is spelled."""
    if all(item.title for item in traits):
        return
    bylines = [{name_of(entry).core for entry in item.record.authors} for item in traits]
    papers_of = defaultdict(list)
    for place, names in enumerate(bylines):
        for name in names if traits[place].title else ():
            papers_of[name].append(place)
    for place, names in enumerate(bylines):
        if not traits[place].title:
            shared = sorted((len(papers_of[name]), name) for name in names if papers_of[name])
            others = {other for _, name in shared[:_RAREST_NAMES] for other in papers_of[name][:_MAX_PAPERS_OF_NAME]}
            for other in others:
                if 2 * len(names & bylines[other]) >= max(len(names), len(bylines[other])):
                    yield min(place, other), max(place, other)


def _untitled_by_first_authors(traits: Sequence[Traits]) -> Iterator[tuple[int, int]]:
    """Pairs each untitled record with the titled ones whose byline may be its own, cut short by "et al."."""
    if all(item.title for item in traits):
        return
    bylines = [tuple(name_of(entry).family for entry in item.record.authors) for item in traits]
    titled = defaultdict(list)
    for place, item in enumerate(traits):
        if item.title and not item.opening:
            titled[bylines[place]].append(place)
    for place, byline in enumerate(bylines):
        for length in () if traits[place].title else range(1, min(len(byline), _MAX_SHORTENED_BYLINE + 1)):
            for other in titled.get(byline[:length], ())[:_MAX_PAPERS_OF_NAME]:
                yield min(place, other), max(place, other)
