"""Decides which findings, across papers, name the same method.

Findings that explain themselves, by a long form or by being proposed, found the senses. Bare names then choose.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from kg.entities.methods.findings import ACCEPTED, Finding
from kg.entities.methods.lexicon import Lexicon
from kg.entities.methods.names import are_alike, core_name, is_distinctive, name_key, stems
from kg.entities.methods.topics import Topic, blend, bundled_cues, similarity, topic_of
from kg.records import MergedPaper
from kg.text import fold

_PAPERS_IN_TOPIC = 25
_MOST_RIVALS = 50  # senses of one name that are compared with each other
# Support is a cosine between topics, plus a bonus for each of a sense's own words in the paper.
_ENOUGH_SUPPORT = 0.12
_CUE_BONUS = 0.06
_CLEAR_LEAD = 0.02
_LONGEST_SHARED_ACRONYM = 5
_USUAL_PAPERS, _USUAL_SHARE = 3, 0.8


@dataclass(slots=True, eq=False)
class Use:
    """A finding in its paper."""

    paper: MergedPaper
    finding: Finding
    sense: "Sense | None" = None

    @property
    def key(self) -> str:
        return name_key(core_name(self.finding.name))


@dataclass(slots=True, eq=False)
class Sense:
    """One method. `identity` is what its id is made from."""

    identity: tuple[str, ...]
    entry: str = ""  # its name in the lexicon
    long: str = ""
    uses: list[Use] = field(default_factory=list)
    topic: Topic | None = None

    def add(self, use: Use) -> None:
        self.uses.append(use)
        use.sense = self

    @property
    def proposals(self) -> list[Use]:
        return [use for use in self.uses if use.finding.role == "proposed"]


class SenseFinder:
    """Gives each use its sense. A doubtful use gets one only if another paper proposes its name."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.senses: dict[tuple[str, ...], Sense] = {}
        self._named: dict[str, list[Sense]] = defaultdict(list)  # outside the lexicon, by each key that they go by
        self._topics: dict[str, Topic] = {}

    def assign(self, uses: Iterable[Use]) -> None:
        ordered = sorted(uses, key=lambda use: (use.finding.role != "proposed", use.paper.year or 0, use.paper.id))
        bare = [use for use in ordered if use.finding.confidence < ACCEPTED or not self._found(use)]
        # All choose before any joins, so that no choice depends on an earlier one.
        for choose in (self._supported, self._usual):
            for use, sense in [(use, choose(use)) for use in bare]:
                if sense and (use.finding.confidence >= ACCEPTED or _vouches(sense, use)):
                    sense.add(use)
            bare = [use for use in bare if not use.sense and use.finding.confidence >= ACCEPTED]
        proposed = {use.finding.name for use in ordered if use.finding.role == "proposed"}
        claimed = {entry for name in proposed for entry in self.lexicon.lookup(name)}
        for entry in sorted(claimed.union(sense.entry for sense in self.senses.values() if sense.entry)):
            self._settle_origin(self._listed(entry))

    def _listed(self, entry: str) -> Sense:
        return self._sense((name_key(entry),), entry=entry)

    def _sense(self, identity: tuple[str, ...], entry: str = "", long: str = "") -> Sense:
        return self.senses.get(identity) or self.senses.setdefault(identity, Sense(identity, entry, long))

    def _found(self, use: Use) -> bool:
        """Places a use that explains itself."""
        name, long = use.finding.name, use.finding.long
        entries = self.lexicon.defined(name, long) if long else ()
        if long and not entries and use.finding.role != "proposed" and _is_particular(name):
            entries = self.lexicon.lookup(name)  # a name this particular is the listed one, however it is spelt out
        if entries:
            self._listed(entries[0]).add(use)
        elif long or use.finding.role == "proposed":
            sense = next((sense for sense in self._namesakes(use) if _is_same(sense, use)), None) or self._new(use)
            sense.add(use)
            for key in {use.key, name_key(core_name(long))} - {""}:
                if sense not in self._named[key]:
                    self._named[key].append(sense)
        return use.sense is not None

    def _namesakes(self, use: Use) -> list[Sense]:
        keys = name_key(core_name(use.finding.long)), use.key
        return [sense for key in keys for sense in self._named.get(key, [])[:_MOST_RIVALS]]

    def _new(self, use: Use) -> Sense:
        long = use.finding.long
        return self._sense((use.key, name_key(long) or use.paper.id), long=long)

    def _options(self, use: Use) -> tuple[list[Sense], list[Sense]]:
        """The senses of a bare name: those in the lexicon, and those that papers founded."""
        others = [sense for sense in self._named.get(use.key, [])[:_MOST_RIVALS] if not _is_later(sense, use)]
        return list(map(self._listed, self.lexicon.lookup(use.finding.name))), others

    def _supported(self, use: Use) -> Sense | None:
        """The sense that a bare name's paper points to, if any."""
        listed, others = self._options(use)
        is_plain = is_distinctive(use.finding.name) or any(sense.entry in self.lexicon.own for sense in listed)
        if listed and (is_plain or len(listed) + len(others) == 1):
            return listed[0]
        if is_plain and len(others) == 1:
            return others[0]
        # An established sense needs no support where its only rivals are names that single papers coined.
        head_start = _ENOUGH_SUPPORT + _CLEAR_LEAD if len(listed) == 1 else _ENOUGH_SUPPORT - _CUE_BONUS
        rated = [(self._support(sense, use) + head_start * bool(sense.entry), sense) for sense in listed + others]
        rated.sort(key=lambda pair: -pair[0])
        if not rated or rated[0][0] < _ENOUGH_SUPPORT:
            return None
        return rated[0][1] if len(rated) == 1 or rated[0][0] - rated[1][0] >= _CLEAR_LEAD else None

    def _usual(self, use: Use) -> Sense:
        """The sense that nearly all the other papers mean, or else one that is kept apart for the name."""
        senses = [sense for options in self._options(use) for sense in options]
        total = sum(len(sense.uses) for sense in senses)
        usual = (sense for sense in senses if len(sense.uses) >= max(_USUAL_PAPERS, _USUAL_SHARE * total))
        return next(usual, None) or self._sense((use.key, ""))

    def _support(self, sense: Sense, use: Use) -> float:
        if sense.topic is None:
            sense.topic = blend(self._topic(other.paper) for other in sense.uses[-_PAPERS_IN_TOPIC:])
        topic, own = self._topic(use.paper), stems(use.finding.name)
        cues = bundled_cues().get(sense.entry) or stems(sense.entry or sense.long)
        return similarity(topic, sense.topic, own) + _CUE_BONUS * min(3, len((topic.keys() & cues) - own))

    def _topic(self, paper: MergedPaper) -> Topic:
        if paper.id not in self._topics:
            self._topics[paper.id] = topic_of(f"{paper.title} {paper.abstract[:5000]}")
        return self._topics[paper.id]

    def _settle_origin(self, sense: Sense) -> None:
        """An established method is proposed at most once, and not after others have used it."""
        sense.topic = None  # now to include the bare uses
        years = sorted(use.paper.year for use in sense.uses if use.paper.year)
        namesakes = [
            other
            for other in self._named.get(sense.identity[0], [])
            if other.proposals and self._is_origin(sense, other.uses[0])
        ]
        claims = [use for claimant in (sense, *namesakes) for use in claimant.proposals]
        timely = [use for use in claims if _is_timely(use, years)]
        origin = min(timely, key=lambda use: (use.paper.year or 0, -use.finding.confidence, use.paper.id), default=None)
        for other in namesakes:
            if origin in other.uses or (is_distinctive(sense.entry) and not other.long):
                for use in other.uses:
                    sense.add(use)
                other.uses = []
        for use in sense.proposals:
            if use is not origin:
                use.finding = use.finding._replace(role="mentioned")

    def _is_origin(self, sense: Sense, proposal: Use) -> bool:
        name = proposal.finding.name
        if sense.entry not in self.lexicon.lookup(name):
            return False
        if proposal.finding.long:  # it differs from any that the lexicon gives
            return _is_particular(name) and self._support(sense, proposal) >= 2 * _ENOUGH_SUPPORT
        return is_distinctive(name) or self._support(sense, proposal) >= _ENOUGH_SUPPORT


def _is_particular(name: str) -> bool:
    return is_distinctive(name) or len(name) > _LONGEST_SHARED_ACRONYM


def _is_timely(claim: Use, years: list[int]) -> bool:
    """Whether a paper may be a method's origin, given the sorted years of the papers that use the method."""
    paper = claim.paper
    if not paper.year:
        return True
    if name_key(paper.title).startswith(claim.key):
        # Its preprint may have been in use for a year, and a few links are wrong.
        return not years or paper.year <= years[len(years) // 20] + 1
    return not years or (paper.year <= years[0] and years.count(paper.year) < _USUAL_PAPERS)


def _is_same(sense: Sense, use: Use) -> bool:
    """Long forms decide. Two proposals without them are one method only when an author is shared."""
    finding, first = use.finding, sense.uses[0]
    if sense.long and finding.long:
        is_same = name_key(core_name(sense.long)) == name_key(core_name(finding.long))
        if finding.role != "proposed" or _share_author(first.paper, use.paper):
            return is_same or (first.key == use.key and are_alike(sense.long, finding.long))
        return is_same and first.key == use.key
    if finding.role == "proposed":
        return _share_author(first.paper, use.paper)
    return is_distinctive(finding.name) and not _is_later(sense, use)


def _share_author(paper: MergedPaper, other: MergedPaper) -> bool:
    names = {fold(author.name) for author in paper.authors}
    return paper is other or any(fold(author.name) in names for author in other.authors)


def _is_later(sense: Sense, use: Use) -> bool:
    """Whether a sense was proposed too late for this paper to know it."""
    first = sense.uses[0]
    return first.finding.role == "proposed" and (first.paper.year or 0) - 1 > (use.paper.year or 9999)


def _vouches(sense: Sense, use: Use) -> bool:
    """Whether another paper's sure proposal settles that a doubtful name is a method."""
    if sense.entry or use.finding.long or not sense.uses:
        return False
    first = sense.uses[0]
    return first.finding.role == "proposed" and first.finding.confidence > 0.8 and first.paper is not use.paper
