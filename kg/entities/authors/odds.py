"""The log-odds that two people with like names are one, less what a join must overcome.

They start from r / f, where f is the share of researchers who bear the name, and r is the chance that two byline
entries of this graph are one person's though they share no coauthor. Both are estimated from the graph at hand, so
the same weights serve a laboratory's library and a whole field.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, product
from operator import mul
from typing import NamedTuple

from kg.entities.authors.context import Context, Profile
from kg.entities.authors.entries import Entry
from kg.entities.authors.evidence import Evidence, Pairing
from kg.entities.authors.people import Person
from kg.entities.authors.weights import Form, read_weights
from kg.entities.names.frequency import NameFrequency
from kg.entities.names.parsing import Name
from kg.entities.names.variants import Variation, variation
from kg.records import MergedPaper

# A small graph says little about r, so it is blended with a conference's, counted as this many pairs of entries.
_USUAL_RECURRENCE = 4e-5
_USUAL_PAIRS = 5000
_RECURRENCE_SAMPLE = 6
_RARE_SHARE = 5e-6
_DISTINCTIVE_SHARE = 1e-6
_DISTINCTIVE_ODDS = 100
_MIN_BIBLIOGRAPHY = 8  # papers

# A false join spoils two people, so it needs odds of three to two, and on initials of two to one.
_CAUTION: dict[Form, float] = {"full": math.log(1.5), "initials": math.log(2)}
_VARIATION_COSTS = {
    Variation.SAME: 0.0,
    Variation.SPELLING: 1.0,
    Variation.MIDDLE_NAME: 4.5,
    Variation.NICKNAME: 4.0,
    Variation.ORDER: 5.0,
    Variation.PART: 4.0,
    Variation.INITIALS: 0.0,
}
# Two forms of a distinctive name are joined unless much speaks against it.
_DISTINCTIVE_DISCOUNT = 0.25


class Verdict(NamedTuple):
    odds: float
    variation: Variation
    form: Form
    shares_coauthor: bool
    evidence: Evidence

    @property
    def lacks_support(self) -> bool:
        """Initials, or part of a name, join a fuller name only through a coauthor or an affiliation."""
        return self.variation >= Variation.PART and not self.shares_coauthor and self.evidence.affiliation <= 0


class Judge:
    """Weighs the evidence on pairs of people in one graph."""

    def __init__(self, papers: Sequence[MergedPaper], entries: Sequence[Entry]) -> None:
        names = {entry.name.key: entry.name for entry in entries}
        self.weights = read_weights()
        self._frequency = NameFrequency(names.values())
        self.context = Context(papers, entries, self._frequency)
        self._shares = {key: self._frequency.share(name) for key, name in names.items()}
        self._counts = Counter(entry.name.key for entry in entries)
        self._recurrence = _recurrence(self.context)
        self._profiles: dict[Person, Profile] = {}

    def share(self, name: Name) -> float:
        return self._shares.get(name.key) or self._frequency.share(name)

    def is_distinctive(self, name: Name) -> bool:
        """So rare that two entries with the name are one person's, whatever else is known."""
        return self.share(name) <= max(_DISTINCTIVE_SHARE, self._recurrence / _DISTINCTIVE_ODDS)

    def profile(self, person: Person) -> Profile:
        profile = self._profiles.get(person)
        if profile is None:
            profile = self._profiles[person] = Profile(person.entries, self.context)
        elif profile.size < len(person.entries):
            profile.add(person.entries[profile.size :])
        return profile

    def forget(self) -> None:
        """Free the memory of the profiles so far."""
        self._profiles.clear()

    def weigh(self, one: Person, other: Person) -> Verdict | None:
        """None if their names cannot be one person's."""
        closest = self._closest_names(one, other)
        if closest is None:
            return None
        found, name, by_initials = closest
        form: Form = "initials" if by_initials else "full"
        share = self.share(name)
        pairing = Pairing(self.profile(one), self.profile(other), self.context, by_initials=by_initials)
        evidence = pairing.evidence(
            rarity=math.log(self._recurrence / share),
            excess=math.log((1 + self._counts[name.key]) / (2 + self.context.size * share)),
            owner=self._is_stray_of_owner(name, min(len(one.entries), len(other.entries))),
        )
        cost = _CAUTION[form] + _VARIATION_COSTS[found] * (_DISTINCTIVE_DISCOUNT if self.is_distinctive(name) else 1)
        odds = sum(map(mul, evidence, self.weights[form])) - cost
        return Verdict(odds, found, form, pairing.shares_coauthor, evidence)

    def _is_stray_of_owner(self, name: Name, entries: int) -> bool:
        """The name is on most papers, and these entries are too few of them to be a second person's half."""
        printed = len(self.context.places.get(name.core, ()))
        return printed >= max(_MIN_BIBLIOGRAPHY, 0.8 * len(self.context.papers), 2.5 * entries)

    def _closest_names(self, one: Person, other: Person) -> tuple[Variation, Name, bool] | None:
        """How their likest names differ, the commoner of the two, and whether either is only initials."""
        if len(one.names) == 1 and one.names.keys() == other.names.keys():
            name = one.entries[0].name
            return Variation.SAME, name, not name.first
        options = []
        for left, right in product(one.telling_names(), other.telling_names()):
            found = variation(left, right)
            if found is not None:
                commoner = max(left, right, key=lambda name: (self.share(name), name.key))
                options.append((found, commoner, not (left.first and right.first)))
        return min(options, key=lambda option: (option[0], self.share(option[1]), option[1].key), default=None)


def _recurrence(context: Context) -> float:
    """Estimates r from the rare names, each of which is taken to be one person's."""
    rare = [entries for core, entries in context.places.items() if context.shares[core] < _RARE_SHARE]
    recurring = _USUAL_RECURRENCE * _USUAL_PAIRS
    for entries in rare:
        if len(entries) > 1:
            bylines = [set(context.coauthors(entry)) for entry in entries[:_RECURRENCE_SAMPLE]]
            unlinked = sum(len(one & other) == 1 for one, other in pairwise(bylines)) / (len(bylines) - 1)
            recurring += len(entries) * (len(entries) - 1) * unlinked
    return recurring / (sum(map(len, rare)) * context.size + _USUAL_PAIRS)
