"""Decides which paper, if any, introduced each method: from the years of its papers, their titles and their wording."""

from bisect import bisect_left
from collections.abc import Sequence

from kg.entities.methods.names import (
    are_alike,
    core_name,
    is_acronym,
    is_coined,
    is_distinctive,
    is_particular,
    is_within,
    name_key,
    words_of,
)
from kg.entities.methods.senses import ENOUGH_SUPPORT, SOME_SUPPORT, Sense, SenseFinder, Use, share_author

_STRAY_SHARE = 0.05  # of a method's papers, which may mean an older thing of the same name
_LONG_BEFORE = 4  # years
_FEW, _MANY = 3, 10


def settle_introducers(finder: SenseFinder) -> None:
    """Leaves each method with at most one proposal, and gives a listed method the namesake that introduced it."""
    namesakes: dict[str, list[Sense]] = {sense.entry: [] for sense in finder.senses.values() if sense.entry}
    for sense in finder.senses.values():
        for entry in (
            finder.lexicon.lookup(sense.proposals[0].finding.name) if sense.proposals and not sense.entry else ()
        ):
            namesakes.setdefault(entry, []).append(sense)
    for entry in sorted(namesakes):
        _settle_listed(finder, finder.listed(entry), [each for each in namesakes[entry] if each.uses])
    for sense in list(finder.senses.values()):
        if not sense.entry and len(sense.uses) > 1 and sense.proposals:
            _settle_unlisted(finder, sense)


def _settle_unlisted(finder: SenseFinder, sense: Sense) -> None:
    origin = min(sense.proposals, key=_precedence)
    others = [use for use in sense.uses if not share_author(use.paper, origin.paper)]
    is_late = sum(0 < (use.paper.year or 0) < (origin.paper.year or 0) - 1 for use in others) >= _FEW
    # A name in wide use needs more than the extractor's word for who coined it.
    is_faint = len(others) > _FEW and not origin.wording.strength and not _opens_title(origin)
    _keep_only(sense, None if is_late or is_faint else origin)
    if is_late and origin.wording.strength and origin.key != others[0].key:
        origin.set_role("proposed")
        finder.set_apart(origin)


def _settle_listed(finder: SenseFinder, sense: Sense, namesakes: list[Sense]) -> None:
    """An established method is proposed at most once, and not after others have used it."""
    sense.topic = None  # now to include the bare uses
    years = sorted(use.paper.year for use in sense.uses if use.paper.year)
    namesakes = [other for other in namesakes if _may_be(finder, sense, other.proposals[0], years)]
    claims = [use for claimant in (sense, *namesakes) for use in claimant.proposals]
    early = years[int(len(years) * _STRAY_SHARE)] if years else 0
    claims += [use for use in sense.uses if _is_overlooked(use, early)]
    origin = min(
        (use for use in claims if _is_timely(use, years) and _is_meant(sense, use, years)),
        key=_precedence,
        default=None,
    )
    origin = origin or _titled_by_name(sense, years)
    for other in namesakes:
        if origin in other.uses or (is_distinctive(sense.entry) and not other.long and not _is_old(other, early)):
            for use in other.uses:
                sense.add(use)
            other.uses = []
    for use in sense.proposals:
        # "Contrastive Pre-Training (CAPT)" is a new method in familiar words.
        if use is not origin and use.wording.announcement and not finder.lexicon.lookup(use.finding.name):
            finder.set_apart(use)
    _keep_only(sense, origin)
    if origin and origin.paper.year:
        for use in [use for use in sense.uses if 0 < (use.paper.year or 0) <= origin.paper.year - _LONG_BEFORE]:
            if " " not in use.finding.name and not use.finding.long:
                finder.set_apart(use)


def _keep_only(sense: Sense, origin: Use | None) -> None:
    for use in sense.proposals:
        if use is not origin:
            use.set_role("mentioned")
    if origin and not origin.is_proposal:
        origin.finding = origin.finding._replace(
            role="proposed", sentence=origin.wording.announcement or origin.finding.sentence
        )


def _precedence(claim: Use) -> tuple[bool, bool, int, int, bool, float, str]:
    """A paper that claims the name outright comes first, and of those the earliest."""
    wording, paper = claim.wording, claim.paper
    is_outright = bool(wording.strength) or claim.key in name_key(paper.title)
    is_faint = wording.strength < 2 and not claim.was_proposal
    return (
        not is_outright,
        is_faint,
        paper.year or 0,
        -wording.strength,
        not wording.is_title,
        -claim.finding.confidence,
        paper.id,
    )


def _is_old(sense: Sense, early: int) -> bool:
    return 0 < (sense.uses[0].paper.year or 0) < early - _LONG_BEFORE


def _may_be(finder: SenseFinder, sense: Sense, proposal: Use, years: Sequence[int]) -> bool:
    """Whether a paper's proposal may be the listed method of that name."""
    name, long, year = proposal.finding.name, proposal.finding.long, proposal.paper.year
    if proposal.wording.is_resource:
        return False
    # The others took the name up soon after this paper.
    is_followed = bool(year) and bisect_left(years, (year or 0) + _FEW) > bisect_left(years, year or 0)
    if long and finder.long_forms(sense.entry, name) and not finder.is_near(sense.entry, name, long):
        return is_particular(name) and finder.support(sense, proposal) >= 2 * ENOUGH_SUPPORT
    if (is_distinctive(name) or (is_followed and not name.isalpha())) and (not long or is_followed or not years):
        return True
    is_likely = is_followed and len(name) > _FEW and proposal.wording.strength > 0
    return finder.support(sense, proposal) >= (SOME_SUPPORT if is_likely else ENOUGH_SUPPORT * (1 + bool(long)))


def _is_meant(sense: Sense, claim: Use, years: Sequence[int]) -> bool:
    """Whether what a paper proposes is the listed method, and not another thing with its name or in its words."""
    name, year = claim.finding.name, claim.paper.year
    later = years[bisect_left(years, year + 1) :] if year else ()
    if year and len(later) >= _FEW and later[1] - year >= _LONG_BEFORE and not is_distinctive(name):
        return False
    if not sense.entry.islower() and " " not in sense.entry:
        return True
    if is_acronym(name) and not claim.finding.long:
        return bool(claim.wording.announcement) and is_within(
            sense.entry, f"{claim.paper.title} {claim.paper.abstract}"
        )
    is_spelt = any(are_alike(each, sense.entry) for each in claim.finding.spellings) or not sense.entry.islower()
    return is_spelt and (claim.wording.is_outright or claim.wording.is_title or _opens_title(claim))


def _is_overlooked(use: Use, early: int) -> bool:
    """Whether one of a method's first papers introduces it, though extraction took the familiar name for a mention."""
    if use.is_proposal or not 0 < (use.paper.year or 0) <= early + 1:
        return False
    if not (_is_coined(use) or _is_in_title(use)) or use.wording.is_resource:
        return False
    return use.wording.is_outright


def _titled_by_name(sense: Sense, years: Sequence[int]) -> Use | None:
    """The paper, alone in its year, whose title is a proper name that many later papers use.

    A general term will not do: the first paper on "Active Learning for Parsing" only brought that to its field.
    """
    for use in sense.uses if len(years) >= _MANY else ():
        year, subject = use.paper.year or 0, use.paper.title.partition(" for ")[0]
        if year <= years[1] and years.count(year) == 1 and bisect_left(years, year) <= len(years) * _STRAY_SHARE:
            is_proper = sense.entry.istitle() or subject == use.paper.title
            if (
                is_proper
                and len(words_of(subject)) > 2
                and name_key(subject) == name_key(sense.entry)
                and not use.wording.is_used
            ):
                return use
    return None


def _is_coined(use: Use) -> bool:
    name = use.finding.name
    return " " not in name and not name.islower() and not (is_acronym(name) and name.isalpha())


def _opens_title(use: Use) -> bool:
    return name_key(use.paper.title).startswith(tuple(name_key(core_name(each)) for each in use.finding.spellings))


def _is_in_title(use: Use) -> bool:
    return any(name_key(core_name(each)) in name_key(use.paper.title) for each in use.finding.spellings)


def _is_timely(claim: Use, years: Sequence[int]) -> bool:
    """Whether a paper may be a method's origin, given the sorted years of the papers that use the method."""
    year, wording = claim.paper.year, claim.wording
    if not year or not years:
        return not wording.is_used or wording.is_title
    ancient, old, earlier, so_far = (bisect_left(years, year + n) for n in (1 - _LONG_BEFORE, -1, 0, 1))
    strays = int(len(years) * _STRAY_SHARE)
    if wording.strength == 2:
        # Its preprint may have been in use for a year, and an older thing may have had the name.
        return old <= strays or (old == ancient and old <= max(1, len(years) // 5))
    if wording.is_title:
        return old <= strays and earlier <= max(1, strays)
    is_name = any(map(is_coined, words_of(claim.finding.name))) or claim.finding.name.istitle()
    if wording.is_outright and is_name and (" " not in claim.finding.name or _is_in_title(claim)):
        if claim.was_proposal and not claim.finding.long and not is_acronym(claim.finding.name):
            return old <= strays and earlier <= max(1, 2 * strays)
        return earlier == ancient <= min(1, strays)
    return not earlier and so_far < _FEW and not wording.is_used
