"""What surrounds a person in the graph: coauthors, their coauthors, affiliations, topics and years."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from kg.entities.authors.entries import Entry
from kg.entities.names.frequency import NameFrequency
from kg.entities.words import topic_words
from kg.records import MergedPaper
from kg.text import fold

# In a longer byline only so many names on each side count as coauthors, which keeps the work linear.
_REACH = 15
_ABSTRACT_OPENING = 250
# In a small graph everyone has a large share of the entries, which does not make sharing them a coincidence.
_UNSEEN_ENTRIES = 20_000
# A coauthor's own coauthors say something only if the coauthor's name is likely to be one person's.
_MAX_GO_BETWEEN_SHARE = 2e-5
_UNIT_WORDS = frozenset(
    topic_words("university univ department dept institute inst school college faculty laboratory lab center centre")
)


class Context:
    """The whole graph's bylines and words, against which a coincidence is judged."""

    def __init__(self, papers: Sequence[MergedPaper], entries: Sequence[Entry], frequency: NameFrequency) -> None:
        self.papers = papers
        self.size = len(entries)
        names = {entry.name.key: entry.name for entry in entries}
        cores = {key: name.core for key, name in names.items()}
        self.bylines: list[list[str]] = [[] for _ in papers]
        self.places: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            self.bylines[entry.paper].append(cores[entry.name.key])
            self.places[cores[entry.name.key]].append(entry)
        self.shares = {name.core: frequency.core_share(name) for name in names.values()}
        self.shares |= {name.short: frequency.short_share(name) for name in names.values()}
        self.shorts = {name.core: name.short for name in names.values()}
        self._short_counts = Counter(self.shorts[core] for byline in self.bylines for core in byline)
        self._circles: dict[str, frozenset[str]] = {}

    def coauthors(self, entry: Entry) -> list[str]:
        byline = self.bylines[entry.paper]
        return byline[max(0, entry.position - _REACH) : entry.position + _REACH + 1]

    def chance(self, coauthor: str) -> float:
        """The chance that a stranger's coauthor has this name, written out or as initials."""
        seen = len(self.places.get(coauthor, ())) or self._short_counts[coauthor]
        return self.shares[coauthor] + seen / (self.size + _UNSEEN_ENTRIES)

    def circle(self, core: str) -> frozenset[str]:
        """Those who wrote with the bearer of a name, if that is likely to be one person."""
        if core not in self._circles:
            entries = self.places[core] if self.shares[core] <= _MAX_GO_BETWEEN_SHARE else ()
            self._circles[core] = frozenset().union(*map(self.coauthors, entries))
        return self._circles[core]

    @cached_property
    def crowd(self) -> float:
        """The size of the crowd from which circles are drawn, given that the prolific are in many."""
        repeats = sum(len(places) ** 2 for places in self.places.values())
        return (self.size + _UNSEEN_ENTRIES) ** 2 / (repeats + _UNSEEN_ENTRIES)

    @cached_property
    def topics(self) -> list[set[str]]:
        return [
            topic_words(" ".join((paper.title or paper.abstract[:_ABSTRACT_OPENING], *paper.keywords)))
            | {f"in {fold(category)}" for category in paper.categories}
            for paper in self.papers
        ]

    def weight(self, topics: Iterable[str]) -> float:
        return math.fsum(map(self._rarity.__getitem__, topics))

    @cached_property
    def _rarity(self) -> dict[str, float]:
        """Each topic word's squared inverse document frequency."""
        counts = Counter(word for words in self.topics for word in words)
        return {word: math.log((len(self.papers) + 100) / (count + 1)) ** 2 for word, count in counts.items()}


class Profile:
    """The surroundings of a person's entries."""

    def __init__(self, entries: Sequence[Entry], context: Context) -> None:
        self._context = context
        self._own: set[str] = set()
        self._places = 0.0
        self.size = 0
        self.coauthors: set[str] = set()
        self.short_coauthors: set[str] = set()
        self.circle: set[str] = set()  # the coauthors' coauthors
        self.topics: set[str] = set()
        self.topic_weight = 0.0
        self.affiliations: set[frozenset[str]] = set()  # the telling words of each
        self.venues: set[str] = set()
        self.years: set[int] = set()
        self.add(entries)

    def add(self, entries: Sequence[Entry]) -> None:
        context = self._context
        self._own.update([entry.name.core for entry in entries])
        for entry in entries:
            paper = context.papers[entry.paper]
            coauthors = set(context.coauthors(entry)) - self.coauthors - self._own
            self.coauthors |= coauthors
            self.short_coauthors.update(map(context.shorts.__getitem__, coauthors))
            self.circle.update(*map(context.circle, coauthors))
            topics = context.topics[entry.paper] - self.topics
            self.topics |= topics
            self.topic_weight += context.weight(topics)
            self.affiliations.update(filter(None, map(_telling_words, entry.printed.affiliations)))
            if paper.venue:
                self.venues.add(paper.venue)
            if paper.year:
                self.years.add(paper.year)
            self._places += (entry.position + 0.5) / len(paper.authors)
        self.circle -= self._own
        self.size += len(entries)

    @property
    def seniority(self) -> float:
        """The mean place in the byline, from 0 for first to 1 for last."""
        return self._places / self.size


@lru_cache(maxsize=1 << 14)
def _telling_words(affiliation: str) -> frozenset[str]:
    return frozenset(topic_words(affiliation) - _UNIT_WORDS)
