"""The features of a pair of people: what their coauthors, affiliations, topics and years have in common."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, product, starmap
from typing import NamedTuple

from kg.entities.authors.people import NameMention
from kg.entities.names.frequency import NameFrequency
from kg.entities.papers.traits import global_ids
from kg.entities.words import topic_words
from kg.records import BylineEntry, MergedPaper
from kg.text import fold

# In a longer byline only so many names on each side count as coauthors, which keeps the work linear.
_COAUTHOR_WINDOW = 15
# Bylines longer than a team's are scored like any other while they hold few names in all.
_MAX_TEAM = 50
_MAX_NAMES_BEYOND_TEAMS = 5000
_ABSTRACT_OPENING = 250
# In a small graph everyone has a large share of the mentions, which does not make sharing them a coincidence.
_UNSEEN_ENTRIES = 20_000
# A coauthor's own coauthors say something only if the coauthor's name is likely to be one person's.
_MAX_CIRCLE_SHARE = 2e-5
_UNIT_WORDS = frozenset(
    topic_words("university univ department dept institute inst school college faculty laboratory lab center centre")
)
_COINCIDENCE = 0.05
_CAREER_GAP = 4  # years
_MAX_AFFILIATIONS = 20
_SAME_AFFILIATION = 0.8
_OTHER_AFFILIATION = -0.6


class Context:
    """The whole graph's bylines and words, against which a coincidence is judged."""

    def __init__(
        self, papers: Sequence[MergedPaper], mentions: Sequence[NameMention], frequency: NameFrequency
    ) -> None:
        self.papers = papers
        self.size = len(mentions)
        names = {mention.name.key: mention.name for mention in mentions}
        self.bylines: list[list[str]] = [[] for _ in papers]
        self.places: defaultdict[str, list[NameMention]] = defaultdict(list)
        for mention in mentions:
            core = mention.name.core
            self.bylines[mention.paper].append(core)
            self.places[core].append(mention)
        self.shares = {name.core: frequency.core_share(name) for name in names.values()}
        by_short = {name.short: name for name in names.values()}
        self.shares |= {short: frequency.short_share(name) for short, name in by_short.items()}
        self.shorts = {name.core: name.short for name in names.values()}
        self._short_counts = Counter(map(self.shorts.__getitem__, chain.from_iterable(self.bylines)))
        self.has_references = any(
            record.references or record.bibliography for paper in papers for record in paper.records
        )
        self._references: dict[int, frozenset[str]] = {}
        lengths = map(len, self.bylines)
        self._has_few_long_bylines = sum(length for length in lengths if length > _MAX_TEAM) <= _MAX_NAMES_BEYOND_TEAMS
        self._circles: dict[str, frozenset[str]] = {}

    def coauthors(self, mention: NameMention) -> list[str]:
        byline = self.bylines[mention.paper]
        return byline[max(0, mention.position - _COAUTHOR_WINDOW) : mention.position + _COAUTHOR_WINDOW + 1]

    def is_in_team(self, mention: NameMention) -> bool:
        """In a very long byline, neighbours are seldom close colleagues, so it adds nobody to a circle."""
        return self._has_few_long_bylines or len(self.bylines[mention.paper]) <= _MAX_TEAM

    def chance(self, coauthor: str) -> float:
        """The chance that a stranger's coauthor has this name, written out or as initials."""
        seen = len(self.places.get(coauthor, ())) or self._short_counts[coauthor]
        return self.shares[coauthor] + seen / (self.size + _UNSEEN_ENTRIES)

    def circle(self, core: str) -> frozenset[str]:
        """Those who wrote with the bearer of a name, if that is likely to be one person."""
        if core not in self._circles:
            mentions = self.places[core] if self.shares[core] <= _MAX_CIRCLE_SHARE else ()
            self._circles[core] = frozenset().union(*map(self.coauthors, filter(self.is_in_team, mentions)))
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

    def references(self, paper: int) -> frozenset[str]:
        """The works that a paper cites, by id, or else as printed."""
        if paper not in self._references:
            records = self.papers[paper].records
            texts = (cited.text.lower() for record in records for cited in record.bibliography if not cited.ids)
            self._references[paper] = frozenset(filter(None, texts)).union(*(record.references for record in records))
        return self._references[paper]

    def weight(self, topics: Iterable[str]) -> float:
        return math.fsum(map(self._rarity.__getitem__, topics))

    @cached_property
    def _rarity(self) -> dict[str, float]:
        """Each topic word's squared inverse document frequency."""
        counts = Counter(chain.from_iterable(self.topics))
        return {word: math.log((len(self.papers) + 100) / (count + 1)) ** 2 for word, count in counts.items()}


class Profile:
    """The surroundings of a person's mentions."""

    def __init__(self, mentions: Sequence[NameMention], context: Context) -> None:
        self._context = context
        self._own: set[str] = set()
        self._places = 0.0
        self.seniority = 0.0  # the mean place in the byline, from 0 for first to 1 for last
        self.size = 0
        self.coauthors: set[str] = set()
        self.short_coauthors: set[str] = set()
        self.circle: set[str] = set()  # the coauthors' coauthors
        self.topics: set[str] = set()
        self.topic_weight = 0.0
        self.affiliations: set[frozenset[str]] = set()  # the telling words of each
        self.references: set[str] = set()
        self.paper_ids: set[str] = set()
        self.venues: set[str] = set()
        self.years: set[int] = set()
        self.add(mentions)

    def add(self, mentions: Sequence[NameMention]) -> None:
        context = self._context
        self._own.update([mention.name.core for mention in mentions])
        for mention in mentions:
            paper = context.papers[mention.paper]
            coauthors = set(context.coauthors(mention)) - self.coauthors - self._own
            self.coauthors |= coauthors
            self.short_coauthors.update(map(context.shorts.__getitem__, coauthors))
            if context.is_in_team(mention):
                self.circle.update(*map(context.circle, coauthors))
            topics = context.topics[mention.paper] - self.topics
            self.topics |= topics
            self.topic_weight += context.weight(topics)
            if mention.printed.affiliations or mention.printed.institutions:
                self.affiliations.update(_affiliations(mention.printed))
            if context.has_references:
                self.references |= context.references(mention.paper)
                self.paper_ids.update(*map(global_ids, paper.records))
            if paper.venue:
                self.venues.add(paper.venue)
            if paper.year:
                self.years.add(paper.year)
            self._places += (mention.position + 0.5) / len(paper.authors)
        self.circle -= self._own
        self.size += len(mentions)
        self.seniority = self._places / self.size


def _affiliations(printed: BylineEntry) -> Iterator[frozenset[str]]:
    """The distinctive words of each affiliation and institution, and each institution's ids."""
    texts = [*printed.affiliations, *(institution.name for institution in printed.institutions)]
    yield from filter(None, map(_affiliation_words, texts))
    yield from (frozenset([found]) for institution in printed.institutions for found in institution.ids)


@lru_cache(maxsize=1 << 14)
def _affiliation_words(affiliation: str) -> frozenset[str]:
    return frozenset(topic_words(affiliation) - _UNIT_WORDS)


class PairFeatures(NamedTuple):
    base: float  # always 1
    rarity: float  # log of r / f
    excess: float  # log of how much more often the name is printed than f explains
    coauthors: float  # how surprising the shared coauthors are
    overlap: float  # the share of the lesser's coauthors that are the other's too
    circle: float  # overlap of the coauthors' own coauthors
    company: float  # log of the number of chances there were to share a coauthor
    topics: float
    venue: float
    output: float  # log of the product of their numbers of mentions
    seniority: float  # how late in the byline both stand
    seniority_gap: float
    affiliation: float
    references: float  # overlap of the works that they cite
    self_citation: float  # 1 where one cites a paper of the other
    years_apart: float
    owner: float  # 1 where the graph looks like the bibliography of the name's bearer


class ProfilePair:
    """Two profiles side by side. With `by_initials`, coauthors are matched on initial and family name."""

    def __init__(self, one: Profile, other: Profile, context: Context, *, by_initials: bool) -> None:
        self._one, self._other, self._context = one, other, context
        self._chances = (len(one.coauthors) + 1) * (len(other.coauthors) + 1)
        shared = one.short_coauthors & other.short_coauthors if by_initials else one.coauthors & other.coauthors
        self._coincidences = [self._chances * context.chance(name) for name in shared]

    @property
    def shares_coauthor(self) -> bool:
        """One whom two strangers would be unlikely to share: sharing a "Y. Wang" is not enough."""
        return min(self._coincidences, default=1) < _COINCIDENCE

    def evidence(self, rarity: float, excess: float, owner: float) -> PairFeatures:
        one, other = self._one, self._other
        return PairFeatures(
            base=1,
            rarity=rarity,
            excess=excess,
            coauthors=math.log1p(math.fsum([math.log1p(0.1 / chance) for chance in self._coincidences])),
            overlap=math.sqrt(len(self._coincidences) / (1 + min(len(one.coauthors), len(other.coauthors)))),
            circle=self._circle(),
            company=math.log(self._chances),
            topics=self._topics(),
            venue=float(not one.venues.isdisjoint(other.venues)) if one.venues and other.venues else 1,
            output=math.log(one.size * other.size),
            seniority=one.seniority + other.seniority,
            seniority_gap=abs(one.seniority - other.seniority),
            affiliation=self._affiliation(),
            references=self._references(),
            self_citation=not (
                one.references.isdisjoint(other.paper_ids) and other.references.isdisjoint(one.paper_ids)
            ),
            years_apart=self._years_apart(),
            owner=owner,
        )

    def _circle(self) -> float:
        """The overlap beyond chance: in a close-knit field any two prolific people have much in common."""
        one, other = self._one.circle, self._other.circle
        shared = len(one & other)
        by_chance = min(len(one) * len(other) / self._context.crowd, len(one), len(other))
        return math.sqrt(max(0, shared - by_chance) / math.sqrt((len(one) + 5) * (len(other) + 5)))

    def _topics(self) -> float:
        common = self._one.topics & self._other.topics
        if not common:
            return 0
        return math.sqrt(self._context.weight(common) / math.sqrt(self._one.topic_weight * self._other.topic_weight))

    def _affiliation(self) -> float:
        """1 for a shared affiliation. Different ones count for less, since people move."""
        one, other = self._one.affiliations, self._other.affiliations
        if not one or not other:
            return 0
        if not one.isdisjoint(other):
            return 1
        pairs = product(*(sorted(some, key=sorted)[:_MAX_AFFILIATIONS] for some in (one, other)))
        return 1 if any(starmap(_one_within_other, pairs)) else _OTHER_AFFILIATION

    def _references(self) -> float:
        """Any two papers of a field may share a classic, so the first shared work does not count."""
        one, other = self._one.references, self._other.references
        shared = len(one & other) - 1
        return math.sqrt(shared / (min(len(one), len(other)) + 10)) if shared > 0 else 0

    def _years_apart(self) -> float:
        one, other = self._one.years, self._other.years
        if not one.isdisjoint(other):
            return 0
        return max(0, max(min(one) - max(other), min(other) - max(one)) - _CAREER_GAP) if one and other else 0


def _one_within_other(one: frozenset[str], other: frozenset[str]) -> bool:
    return len(one & other) >= _SAME_AFFILIATION * max(2, min(len(one), len(other)))
