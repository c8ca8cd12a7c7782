"""Joins people with like names, the likeliest pair first, while the odds speak for it."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple, TypeAlias

from kg.entities.authors.odds import Judge, Verdict
from kg.entities.authors.people import Person, are_apart, join, remaining
from kg.entities.groups import Groups
from kg.entities.names.variants import Variation

Pair: TypeAlias = tuple[Person, Person]
Variants: TypeAlias = Sequence[tuple[str, str, Variation]]

_EVEN = 0.0
_SURE = 4.0
_RIVAL_MARGIN = 1.5
_DOUBTFUL = 2.0
_HOPELESS = -4.0
_SMALL_PART = 5
# Among more namesakes than this, only those who share a coauthor or affiliation, and the most prolific, are compared.
_MAX_ALL_PAIRS = 40
_PROLIFIC = 12
_MAX_SHARERS = 10


class Inferred(NamedTuple):
    people: list[Person]
    left_apart: list[tuple[Person, Person, Verdict]]  # pairs that may yet be one
    barely_joined: list[tuple[Person, list[int], Verdict]]  # with the papers of the lesser part


def infer_people(people: Sequence[Person], variants: Variants, judge: Judge) -> Inferred:
    bearers = defaultdict(list)
    for person in people:
        for name in () if person.is_sealed else person.telling_names():
            bearers[name.key].append(person)
    inferred = Inferred([], [], [])
    for keys, links in _families(list(bearers), variants):
        if links or len(bearers[keys[0]]) > 1:
            _Family({key: _one_a_byline(bearers[key]) for key in keys}, links, judge).settle(inferred)
            judge.forget()
    return inferred._replace(people=remaining(people))


def _one_a_byline(bearers: Sequence[Person]) -> list[Person]:
    """Nothing tells apart two bare entries of one name on a paper, so only the last may join other papers' entries."""
    last = {min(person.papers): person for person in bearers if len(person.entries) == 1}
    return [
        person
        for person in bearers
        if len(person.entries) > 1
        or person.ids
        or person.entries[0].printed.affiliations
        or last[min(person.papers)] is person
    ]


def _families(keys: Sequence[str], variants: Variants) -> Iterator[tuple[list[str], Variants]]:
    """Names that variants link, directly or not."""
    places = {key: place for place, key in enumerate(keys)}
    known = [link for link in variants if link[0] in places and link[1] in places]
    groups = Groups(len(keys))
    for one, other, _ in known:
        groups.join(places[one], places[other])
    links = defaultdict(list)
    for link in known:
        links[groups.find(places[link[0]])].append(link)
    for group, members in groups.members().items():
        yield [keys[place] for place in members], links[group]


class _Family:
    """The people who bear a set of linked names."""

    def __init__(self, bearers: Mapping[str, list[Person]], links: Variants, judge: Judge) -> None:
        self._bearers, self._links, self._judge = bearers, links, judge
        self._verdicts: defaultdict[Person, dict[Person, Verdict]] = defaultdict(dict)
        self._queue: list[tuple[float, int, int, Pair, Verdict]] = []
        self._weighed = 0

    def settle(self, inferred: Inferred) -> None:
        for bearers in self._bearers.values():
            self._join_close_colleagues(bearers)
        for pair in sorted(self._candidates(), key=lambda pair: (pair[0].number, pair[1].number)):
            self._weigh(*pair)
        while self._queue:
            *_, size, (one, other), verdict = heapq.heappop(self._queue)
            if self._verdicts[one].get(other) is not verdict:
                continue
            if size != len(one.entries) + len(other.entries):
                self._weigh(one, other)
            elif not self._is_torn(one, other, verdict):
                if verdict.odds < _DOUBTFUL:
                    lesser = min(one, other, key=lambda person: len(person.entries))
                    inferred.barely_joined.append((lesser, sorted(lesser.papers), verdict))
                self._join(one, other)
        for one, verdicts in self._verdicts.items():
            inferred.left_apart.extend(
                (one, other, verdict)
                for other, verdict in verdicts.items()
                if one.number < other.number and self._is_doubtful(one, other, verdict)
            )

    def _is_doubtful(self, one: Person, other: Person, verdict: Verdict) -> bool:
        """A close call, or initials that fit nobody else."""
        if verdict.odds > -_DOUBTFUL:
            return True
        return (
            verdict.variation is Variation.INITIALS
            and len(self._verdicts[other if _is_fuller(one, other) else one]) == 1
        )

    def _join_close_colleagues(self, bearers: Sequence[Person]) -> None:
        """A quick first pass over entries of one name, which leaves far fewer pairs to weigh."""
        if len(bearers) <= 2:
            return
        for sharers in self._sharing_a_tie(bearers, by_initials=False):
            for first, second in pairwise(sharers):
                if first.current is not second.current and not are_apart(first.current, second.current):
                    verdict = self._judge.weigh(first.current, second.current)
                    if verdict and verdict.odds >= _SURE and not first.current.ids and not second.current.ids:
                        join(first.current, second.current)

    def _sharing_a_tie(self, people: Iterable[Person], *, by_initials: bool) -> list[list[Person]]:
        holders: defaultdict[str, list[Person]] = defaultdict(list)
        for person in remaining(people):
            for tie in self._ties(person, by_initials):
                holders[tie].append(person)
        return [holders[tie] for tie in sorted(holders) if len(holders[tie]) > 1]

    def _ties(self, person: Person, by_initials: bool) -> set[str]:
        profile = self._judge.profile(person)
        coauthors = profile.short_coauthors if by_initials else profile.coauthors
        return coauthors | {"@" + " ".join(sorted(words)) for words in profile.affiliations}

    def _candidates(self) -> set[Pair]:
        bearers = {key: remaining(people) for key, people in self._bearers.items()}
        pairs: set[Pair] = set()
        for people in bearers.values():
            pairs.update(combinations(people, 2) if len(people) <= _MAX_ALL_PAIRS else self._likely_pairs(people))
        fuller: defaultdict[str, list[Person]] = defaultdict(list)
        for one, other, _ in self._links:
            short, full = sorted((one, other), key=len)
            fuller[short] += bearers[full]
        for short, people in fuller.items():
            few = len(bearers[short]) * len(people) <= 4 * _MAX_ALL_PAIRS
            pairs.update(product(bearers[short], people) if few else self._tied_pairs(bearers[short], people))
        return {(one, other) if one.number < other.number else (other, one) for one, other in pairs if one is not other}

    def _likely_pairs(self, people: Sequence[Person]) -> Iterator[Pair]:
        yield from product(sorted(people, key=lambda person: -len(person.entries))[:_PROLIFIC], people)
        for sharers in self._sharing_a_tie(people, by_initials=False):
            yield from combinations(sharers[:_MAX_SHARERS], 2)

    def _tied_pairs(self, shorts: Sequence[Person], fulls: Sequence[Person]) -> Iterator[Pair]:
        is_short = set(shorts)
        for sharers in self._sharing_a_tie([*shorts, *fulls], by_initials=True):
            some = [person for person in sharers if person not in is_short][:_MAX_SHARERS]
            yield from product((person for person in sharers if person in is_short), some)

    def _weigh(self, one: Person, other: Person) -> None:
        verdict = None if are_apart(one, other) else self._judge.weigh(one, other)
        if verdict is None:
            self._verdicts[one].pop(other, None)
            self._verdicts[other].pop(one, None)
        else:
            self._verdicts[one][other] = self._verdicts[other][one] = verdict
            if verdict.odds > _EVEN and not verdict.lacks_support:
                self._weighed += 1
                # Pairs with a coauthor go first, so that initials find their full name before they find each other.
                rank = -verdict.odds - 100 * verdict.shares_coauthor
                size = len(one.entries) + len(other.entries)
                heapq.heappush(self._queue, (rank, self._weighed, size, (one, other), verdict))

    def _is_torn(self, one: Person, other: Person, verdict: Verdict) -> bool:
        """One of the two fits a third person almost as well, and that third cannot be the other."""
        return any(
            rival is not partner
            and fit.odds > max(_EVEN, verdict.odds - _RIVAL_MARGIN)
            and fit.variation <= verdict.variation
            and not fit.lacks_support
            and (are_apart(rival, partner) or self._judge.weigh(rival, partner) is None)
            and not _is_fuller(person, partner)
            for person, partner in ((one, other), (other, one))
            for rival, fit in self._verdicts[person].items()
        )

    def _join(self, one: Person, other: Person) -> None:
        """Weighs the joined person afresh, except against those who were far from both parts."""
        kept = join(one, other)
        gone = other if kept is one else one
        own, theirs = self._verdicts[kept], self._verdicts.pop(gone)
        for neighbour in theirs:
            del self._verdicts[neighbour][gone]
        is_much_changed = _SMALL_PART * len(gone.entries) > len(kept.entries)
        for neighbour in remaining({*own, *theirs} - {kept}):
            odds = [verdicts[neighbour].odds for verdicts in (own, theirs) if neighbour in verdicts]
            if max(odds) > (_HOPELESS if is_much_changed else -_DOUBTFUL):
                self._weigh(kept, neighbour)


def _is_fuller(one: Person, other: Person) -> bool:
    return max(name.fullness for name in one.names.values()) > max(name.fullness for name in other.names.values())
