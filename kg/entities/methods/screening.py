"""Corrects each paper's findings by what the other papers show, before any is given a sense."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from kg import markup
from kg.entities.methods.fields import is_far
from kg.entities.methods.findings import ACCEPTED, Finding
from kg.entities.methods.lexicon import Lexicon
from kg.entities.methods.model import load_model
from kg.entities.methods.names import are_alike, is_coined, is_distinctive, is_particular, name_key, words_of
from kg.entities.methods.passage import Passage
from kg.entities.methods.senses import Use, share_author
from kg.entities.methods.wording import title_names, wording
from kg.entities.methods.wordlists import is_no_method
from kg.records import MergedPaper

_SAMPLE, _FEWEST_JUDGED, _FAR_SHARE = 80, 10, 0.4
_MOST_COMPARED = 200
_SERIES = 3  # so many titles with one lead make a series
_IN_USE = 3  # so many earlier papers show that a name was not new
_SHARED_TASK = re.compile(
    r"@|\b(?:at|in|for|to)\b.* ?(?:\d\d\b|task)|submission|participat|shared task|system description|\bteam\b", re.I
)
_MODEL = re.compile(r"(?<=\w) models?$", re.I)


def is_far_field(papers: Sequence[MergedPaper]) -> bool:
    """Whether many of the abstracts are far from machine learning. Ids are hashes, so the first are a sample."""
    texts = [paper.abstract for paper in papers if paper.abstract][:_SAMPLE]
    if len(texts) < _FEWEST_JUDGED:
        return False
    words = load_model().words
    return sum(is_far(Passage(markup.clean(text[:3000])), words) for text in texts) >= _FAR_SHARE * len(texts)


def screen(papers: Sequence[MergedPaper], uses: Mapping[str, list[Use]], lexicon: Lexicon, *, is_far: bool) -> None:
    """Changes, adds to and drops from each paper's uses."""
    for own in uses.values():
        own[:] = [each for use in own if not _is_handle(use, lexicon) for each in _with_sound_long_form(use, lexicon)]
    named = _by_name(use for own in uses.values() for use in own)
    for paper in papers:
        _add_title_names(paper, uses[paper.id], named, lexicon)
    dropped: set[Use] = set()
    for group in _by_name(use for own in uses.values() for use in own).values():
        claims = [use for use in group if use.is_proposal]
        if claims and _is_series(group, claims) and not lexicon.lookup(claims[0].finding.name):
            dropped.update(group)
            continue
        for claim in claims:
            if (is_far and not _is_plainly_new(claim)) or (len(group) > 1 and _is_borrowed(claim, group)):
                claim.set_role("mentioned")
    for own in (uses[key] for key in {use.paper.id for use in dropped}):
        own[:] = [use for use in own if use not in dropped]


def _by_name(uses: Iterable[Use]) -> dict[str, list[Use]]:
    """The accepted uses by their names' keys. "Petri net model" goes with "Petri net", where both occur."""
    named: dict[str, list[Use]] = defaultdict(list)
    for use in uses:
        if use.finding.confidence >= ACCEPTED:
            named[use.key].append(use)
    for key in [key for key in named if key.endswith("model") and key.removesuffix("model") in named]:
        plain = key.removesuffix("model")
        if " " in _MODEL.sub("", named[key][0].finding.name):
            for use in named[key]:
                use.key = plain
            named[plain] += named.pop(key)
    return dict(named)


def _is_handle(use: Use, lexicon: Lexicon) -> bool:
    """A name with an @ is a team at a shared task, or a metric."""
    return "@" in use.finding.name and not lexicon.lookup(use.finding.name)


def _with_sound_long_form(use: Use, lexicon: Lexicon) -> Iterator[Use]:
    """Other models' names are not the long form of a listed one, as in "BERT (BERTwwm and ERNIE)"."""
    finding = use.finding
    entries = lexicon.lookup(finding.name) if finding.long and any(map(is_coined, words_of(finding.long))) else ()
    is_model = entries and (is_distinctive(finding.name) or name_key(entries[0]) == name_key(finding.name))
    others = lexicon.lookup(finding.long) if is_model else ()
    if not is_model or set(others) & set(entries) or (not others and lexicon.defined(finding.name, finding.long)):
        yield use
        return
    if use.is_proposal and not others:
        yield use
        return
    own = tuple(each for each in finding.spellings if set(lexicon.lookup(each)) & set(entries)) or (finding.name,)
    yield Use(use.paper, finding._replace(long="", spellings=own))
    if others:
        yield Use(use.paper, Finding(finding.long, "", (finding.long,), "mentioned", ACCEPTED, finding.sentence))


def _add_title_names(paper: MergedPaper, own: list[Use], named: Mapping[str, list[Use]], lexicon: Lexicon) -> None:
    """A title "NAME: ..." claims a name that the lexicon or other papers know as a method's."""
    for name in title_names(paper.title):
        key = name_key(name)
        if " " in name or is_no_method(name) or any(use.is_proposal and use.key == key for use in own):
            continue
        held = next((use for use in own if key in map(name_key, use.finding.spellings)), None)
        others = [use for use in named.get(key, ())[:_IN_USE] if use.paper is not paper and not use.is_proposal]
        is_listed = any(not lexicon.is_broad(entry) for entry in lexicon.lookup(name))
        if (held and held.is_proposal) or not (is_listed or others):
            continue
        said = wording(paper, [name])
        earlier = sum(0 < (use.paper.year or 0) < (paper.year or 0) for use in named.get(key, ()))
        if said.is_resource or (earlier >= _IN_USE and not said.is_outright):
            continue
        if held:
            held.finding = held.finding._replace(role="proposed", confidence=max(held.finding.confidence, ACCEPTED))
        elif (is_listed or len(others) > 1) and not any(use.is_proposal for use in own):
            own.append(Use(paper, Finding(name, "", (name,), "proposed", ACCEPTED, markup.clean(paper.title))))


def _is_series(group: list[Use], claims: list[Use]) -> bool:
    """Whether a name that leads many titles is a heading, such as "Book Review", or a team in shared tasks."""
    if len(claims) < _SERIES:
        return False
    titled = [use for use in claims if use.key in name_key(use.paper.title)]
    if len(titled) < max(_SERIES, 0.7 * len(claims)):
        return False
    if not any(map(is_coined, words_of(claims[0].finding.name))) and not any(use.paper.abstract for use in titled):
        return True
    return sum(bool(_SHARED_TASK.search(use.paper.title)) for use in group) > 0.6 * len(group)


def _is_plainly_new(claim: Use) -> bool:
    """Far from machine learning, a name must be announced or lead the title, and a phrase must do both."""
    return claim.wording.strength > (" " in claim.finding.name)


def _is_borrowed(claim: Use, group: list[Use]) -> bool:
    """Whether a paper that never announces a name took it from elsewhere, as others have it before or beside it."""
    year, finding = claim.paper.year, claim.finding
    if not (finding.long or is_particular(finding.name) or claim.wording.is_used):
        return False
    rivals = [use for use in group if use.paper is not claim.paper and (use.paper.year or 0) <= (year or 9999)]
    if finding.long and not is_distinctive(finding.name):
        rivals = [
            use for use in rivals[:_MOST_COMPARED] if use.finding.long and are_alike(use.finding.long, finding.long)
        ]
    elif finding.long:
        rivals = [
            use for use in rivals[:_MOST_COMPARED] if not use.finding.long or are_alike(use.finding.long, finding.long)
        ]
    if not rivals:
        return False
    before = sum(0 < (use.paper.year or 0) < (year or 0) - 1 for use in rivals)
    if claim.wording.strength:
        # Even "we propose a Petri net" does not make new what was in use under the same words.
        is_spelt_out = bool(finding.long) or " " in finding.name
        return is_spelt_out and before >= _IN_USE and not claim.wording.is_title
    if claim.wording.is_used or before:
        return True
    return any(use.is_proposal and use.wording.strength and not share_author(use.paper, claim.paper) for use in rivals)
