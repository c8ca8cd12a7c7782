"""Long bylines. Their neighbours are weak evidence and slow to score, so whole bylines are compared instead."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence

from kg.entities.authors.people import NameMention
from kg.entities.groups import Groups
from kg.entities.names.parsing import Name

_LONG_BYLINE = 30  # more names than this
_RARE_SHARE = 5e-6
_MIN_ODDS = 2
# Two bylines are one collaboration's if they share this much of the shorter one's names, or of its rare names.
_MIN_SHARED = 0.6
_MIN_SHARED_RARE = 0.25
_MIN_SHARED_NAMES = 10
_MAX_COMPARED = 10  # of the bylines with one name


def member_keys(mentions: Sequence[NameMention], share: Callable[[Name], float]) -> dict[tuple[int, int], Hashable]:
    """A key for each paper and position in a long byline. Equal keys are one person.

    A name is one person within a collaboration, and across collaborations if it is rare for how much they overlap.
    """
    long = {mention.paper for mention in mentions if mention.position == _LONG_BYLINE}
    bylines: defaultdict[int, list[NameMention]] = defaultdict(list)
    for mention in mentions if len(long) > 1 else ():
        if mention.paper in long:
            bylines[mention.paper].append(mention)
    names = {mention.name.key: mention.name for byline in bylines.values() for mention in byline}
    shares = {key: share(name) for key, name in names.items()}
    rare = {key for key in names if shares[key] < _RARE_SHARE}
    collaborations = _collaborations(bylines, rare)
    recurrence = _recurrence(
        [{m.name.key for paper in papers for m in bylines[paper]} for papers in collaborations], rare
    )
    repeated = {paper: _repeated(byline) for paper, byline in bylines.items()}
    unique = {key for key in names if recurrence > _MIN_ODDS * shares[key]}.difference(*repeated.values())
    keys: dict[tuple[int, int], Hashable] = {}
    for papers in collaborations:
        namesakes = set().union(*(repeated[paper] for paper in papers))
        for paper in papers:
            seen: Counter[Hashable] = Counter()
            for mention in bylines[paper]:
                # Namesakes within a collaboration differ by affiliation, or else by their order.
                member = mention.name.key, mention.printed.affiliations if mention.name.key in namesakes else ()
                seen[member] += 1
                collaboration = None if mention.name.key in unique else papers[0]
                keys[paper, mention.position] = collaboration, member, seen[member]
    return keys


def _recurrence(members: Sequence[set[str]], rare: set[str]) -> float:
    """The chance that two members of different collaborations are one person, measured on the rare names."""
    counts = Counter(name for names in members for name in names & rare)
    return sum(count * (count - 1) for count in counts.values()) / max(1, counts.total() * sum(map(len, members)))


def _repeated(byline: Sequence[NameMention]) -> set[str]:
    return {name for name, count in Counter(mention.name.key for mention in byline).items() if count > 1}


def _overlap(one: set[str], other: set[str], share: float) -> bool:
    return len(one & other) >= max(share * min(len(one), len(other)), _MIN_SHARED_NAMES)


def _collaborations(bylines: Mapping[int, Sequence[NameMention]], rare: set[str]) -> list[list[int]]:
    papers = list(bylines)
    names = [{mention.name.key for mention in bylines[paper]} for paper in papers]
    groups = Groups(len(papers))
    earlier: defaultdict[str, list[int]] = defaultdict(list)
    for place, own in enumerate(names):
        shared = Counter(other for name in own for other in earlier[name][-_MAX_COMPARED:])
        for other in sorted(shared, key=lambda other: (-shared[other], other))[:_MAX_COMPARED]:
            theirs = names[other]
            if _overlap(own, theirs, _MIN_SHARED) or _overlap(own & rare, theirs & rare, _MIN_SHARED_RARE):
                groups.join(place, other)
        for name in own:
            earlier[name].append(place)
    return [[papers[place] for place in places] for places in groups.members().values()]
