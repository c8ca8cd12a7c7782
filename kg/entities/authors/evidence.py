"""What the surroundings of two people have in common, as figures that add to the log-odds that they are one."""

import math
from itertools import product, starmap
from typing import NamedTuple

from kg.entities.authors.context import Context, Profile

_COINCIDENCE = 0.05
_CAREER_GAP = 4  # years
_MAX_AFFILIATIONS = 20
_SAME_AFFILIATION = 0.8
_OTHER_AFFILIATION = -0.6


class Evidence(NamedTuple):
    base: float  # always 1
    rarity: float  # log of r / f
    excess: float  # log of how much more often the name is printed than f explains
    coauthors: float  # how surprising the shared coauthors are
    overlap: float  # the share of the lesser's coauthors that are the other's too
    circle: float  # overlap of the coauthors' own coauthors
    company: float  # log of the number of chances there were to share a coauthor
    topics: float
    venue: float
    output: float  # log of the product of their numbers of entries
    seniority: float  # how late in the byline both stand
    seniority_gap: float
    affiliation: float
    years_apart: float
    owner: float  # 1 where the graph looks like the bibliography of the name's bearer


class Pairing:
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

    def evidence(self, rarity: float, excess: float, owner: float) -> Evidence:
        one, other = self._one, self._other
        return Evidence(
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

    def _years_apart(self) -> float:
        one, other = self._one.years, self._other.years
        return max(0, max(min(one) - max(other), min(other) - max(one)) - _CAREER_GAP) if one and other else 0


def _one_within_other(one: frozenset[str], other: frozenset[str]) -> bool:
    return len(one & other) >= _SAME_AFFILIATION * max(2, min(len(one), len(other)))
