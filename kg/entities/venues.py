"""Makes one node of each journal or conference, across its abbreviations and yearly editions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from kg.entities.groups import joined
from kg.entities.linking import Linking
from kg.entities.spellings import commonest, spells_out, telling_words, without_shouting
from kg.entities.thesaurus import corrected
from kg.model import Edge, Node, Subgraph
from kg.records import MergedPaper
from kg.schema import PUBLISHED_IN, VENUE
from kg.text import fold, node_id

_UNIT = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"
_ORDINAL = rf"""\d+(?:st|nd|rd|th)|(?:(?:twen|thir|for|fif|six|seven)ty[- ]?)?(?:{_UNIT})|tenth|eleventh|twelfth
    |(?:thir|four|fif|six|seven|eigh|nine)teenth|(?:twen|thir|for|fif|six|seven)tieth"""
_MEETING = re.compile(r"(?i)\b(?:conf(?:erence)?|workshop|symp(?:osium)?|meeting|congress|colloquium)\b")
_EDITION = re.compile(rf"(?ix)\b(?:{_ORDINAL})\b(?![- ](?:century|language|world))")
_YEAR = re.compile(r"(?<![\d-])(?:19|20)\d\d(?![\d-])|(?<=[A-Z]{2})(?:\s?['’]|-(?:19|20)?)\d\d\b")
_PART = re.compile(
    r"""(?ix)[,:(]?\s*\b(?:vol(?:ume|s)?\.?|part|pts?)\s+(?:\d+|[IVX]+)\b.*|\(\d+\)
    |\(?\b(?:poster|oral|spotlight|(?:long|short)\ papers)\)?\s*$"""
)
_PROCEEDINGS = re.compile(r"(?i)^(?:in\s+)?proc(?:eedings|\.)?\s+(?:of\s+)?(?:the\s+)?|[,:-]?\s*proceedings\s*$")
_ACRONYM = re.compile(r"\(\s*([A-Z][A-Za-z&/-]*[A-Z])\s*\)|[,:]\s+([A-Z]{3,})\b\s*(?:,.*)?$|^([A-Z]{3,})\s*[:-]\s")
_ABBREVIATIONS = frozenset("acad adv am ann bull conf eur int j lett natl proc res rev sci soc trans".split())  # noqa: SIM905
_CAPITALS = frozenset("ACM AI ASIS BMC BMJ IEEE IFIP JAMA MIS PLOS SIAM UK USA".split())  # noqa: SIM905
_IN_A_SERIES = re.compile("(?i)book|chap|proceedings$|conf|inproc")  # such a record's ISSN is its series'
# Well-known names that no rule leads to.
_KNOWN = (
    "NeurIPS; NIPS; Advances in Neural Information Processing Systems; Neural Information Processing Systems; "
    "Conference on Neural Information Processing Systems; Annual Conference on Neural Information Processing Systems",
    "ACL; Annual Meeting of the Association for Computational Linguistics",
    "EMNLP; Conference on Empirical Methods in Natural Language Processing",
    "COLING; International Conference on Computational Linguistics",
    "AAAI; AAAI Conference on Artificial Intelligence",
    "AISTATS; International Conference on Artificial Intelligence and Statistics",
    "COLT; Conference on Learning Theory",
    "CVPR; IEEE Conference on Computer Vision and Pattern Recognition; "
    "IEEE/CVF Conference on Computer Vision and Pattern Recognition",
    "PNAS; Proceedings of the National Academy of Sciences; Proc Natl Acad Sci U S A; "
    "Proceedings of the National Academy of Sciences of the United States of America",
    "arXiv; CoRR; arXiv preprint; arXiv e-prints; arXiv.org; arXiv (Cornell University)",
)
_NUMBERED = re.compile(r"(?i)^(advances in .+?) \d{1,3}\b.*")
_SUBTITLE = re.compile(
    r" : .*|; [a-z].*| \([A-Z][\w .]+, [\w .:]+\)$"
)  # as MEDLINE adds one, or the place of publication
_ARXIV = re.compile(r"(?i)^(arxiv)\b.*\d{4}.*")


@dataclass(slots=True)
class _Venue:
    names: Counter[str] = field(default_factory=Counter)  # without the edition
    printed: set[str] = field(default_factory=set)
    aliases: set[str] = field(default_factory=set)  # that a source gives
    issns: set[str] = field(default_factory=set)
    papers: list[str] = field(default_factory=list)


def link(linking: Linking) -> Subgraph:
    venues: defaultdict[str, _Venue] = defaultdict(_Venue)
    for paper in linking.papers:
        if key := venue_key(paper.venue):
            _add(venues[key], key, paper)
    found = Subgraph()
    # One word in capitals is an acronym, unless a source prints every name so.
    is_shouting = any(name.isupper() and name.count(" ") > 1 for venue in venues.values() for name in venue.names)
    for keys in _same(venues):
        node = _node([venues[key] for key in keys], is_shouting)
        found.nodes.append(node)
        found.edges += [Edge(PUBLISHED_IN.name, paper, node.id, paper) for key in keys for paper in venues[key].papers]
    return corrected(found, VENUE, linking.corrections, venue_key)


@lru_cache(maxsize=1 << 16)
def series_name(printed: str) -> tuple[str, str]:
    """A venue's name without what tells one edition from another, and any acronym that it gives.

    >>> series_name("Proceedings of the 12th Workshop on Ferns (WoF 2021), Volume 2")
    ('Workshop on Ferns', 'WoF')
    """
    name = _YEAR.sub("", _NUMBERED.sub(r"\1", _ARXIV.sub(r"\1", printed)))
    name = name if _MEETING.search(name) else _SUBTITLE.sub("", name)
    is_meeting = bool(_MEETING.search(name))
    if is_meeting or _YEAR.search(printed):
        name = _EDITION.sub("", _PART.sub("", name))
    if is_meeting or len(_PROCEEDINGS.sub("", name).split()) == 1:
        name = _PROCEEDINGS.sub("", name.strip())
    if len(words := name.split()) == 2 and words[0].isupper() and name != printed and words[1].lower() == "conference":
        name = words[0]
    acronym = _ACRONYM.search(name)
    if acronym and (is_meeting or spells_out(fold(name[: acronym.start()]).split(), fold(acronym[1] or ""))):
        name = name[: acronym.start()] + name[acronym.end() :]
    else:
        acronym = None
    name = " ".join(re.sub(r"\(\s*\)", "", name).split()).strip(" ,:;-–")
    name = re.sub("(?i)^the ", "", name) if is_meeting else name
    return (name, "".join(acronym.groups("")) if acronym else "") if fold(name) else (printed, "")


@lru_cache(maxsize=1 << 16)
def venue_key(printed: str) -> str:
    return " ".join(telling_words(series_name(printed)[0]))


def _add(venue: _Venue, key: str, paper: MergedPaper) -> None:
    name, acronym = series_name(paper.venue)
    venue.names[name] += 1
    venue.printed.add(paper.venue)
    venue.papers.append(paper.id)
    venue.aliases.update(filter(None, [acronym]))
    for record in paper.records:
        if venue_key(record.venue) == key and not _IN_A_SERIES.search(record.type) and not _MEETING.search(name):
            venue.aliases.update(record.venue_aliases)
            venue.issns.update(record.issns)


def _same(venues: dict[str, _Venue]) -> Iterable[list[str]]:
    return joined(venues, [*_sharing_an_id(venues), *_abbreviated(venues)])


def _sharing_an_id(venues: dict[str, _Venue]) -> Iterator[tuple[str, str]]:
    holders: defaultdict[str, list[str]] = defaultdict(list)
    claimants: defaultdict[str, set[str]] = defaultdict(set)
    for key, venue in venues.items():
        for issn in venue.issns:
            holders[issn].append(key)
        for alias in set(map(venue_key, venue.aliases)) - {key}:
            claimants[alias].add(key)
    known = [[key for key in map(venue_key, names.split("; ")) if key in venues] for names in _KNOWN]
    yield from ((keys[0], key) for keys in (*holders.values(), *known) for key in keys[1:])
    for alias, keys in claimants.items():
        if alias in venues and len(keys) == 1 and not _differ(venues[alias], venues[min(keys)]):
            yield alias, min(keys)


def _differ(one: _Venue, other: _Venue) -> bool:
    return bool(one.issns and other.issns) and one.issns.isdisjoint(other.issns)


def _abbreviated(venues: dict[str, _Venue]) -> Iterator[tuple[str, str]]:
    """Each abbreviation or acronym that fits just one of the other names."""
    by_initials: defaultdict[str, list[str]] = defaultdict(list)
    for key in venues:
        by_initials["".join(word[0] for word in key.split())].append(key)
    for key, venue in venues.items():
        words = key.split()
        if len(words) == 1:
            is_acronym = len(key) > 3 and all(name.isupper() for name in venue.names)
            fuller = by_initials.get(key, []) if is_acronym else []
        elif _ABBREVIATIONS.intersection(words) or any("." in name for name in venue.names):
            fuller = [each for each in by_initials["".join(word[0] for word in words)] if _shortens(key, each)]
        else:
            fuller = []
        fuller = [each for each in fuller if not any(_shortens(each, other) for other in fuller)]
        if len(fuller) == 1 and not _differ(venue, venues[fuller[0]]):
            yield key, fuller[0]


def _shortens(short: str, full: str) -> bool:
    """Word by word, as "natl" shortens "national". A last single letter names a series, unless it is "J"."""

    def fits(part: str, word: str) -> bool:
        letters = iter(word)
        return word.startswith(part) or (part[-1] == word[-1] and len(part) < 5 and all(c in letters for c in part))

    parts, words = short.split(), full.split()
    is_series = len(parts[-1]) == 1 and parts[-1] not in ("j", words[-1])
    return short != full and not is_series and all(map(fits, parts, words))


def _node(venues: Sequence[_Venue], is_shouting: bool) -> Node:
    """Its label is the commonest name that is written out."""

    def merit(venue: _Venue) -> tuple[bool, int, str]:
        name = commonest(venue.names)
        key = venue_key(name)
        is_short = " " not in key or any(_shortens(key, venue_key(commonest(each.names))) for each in venues)
        return is_short or bool(_ABBREVIATIONS.intersection(key.split())), -len(venue.papers), name

    name = commonest(min(venues, key=merit).names)
    label = without_shouting(name, _CAPITALS) if is_shouting or " " in name else name
    label = label.removesuffix(".") if label.count(".") == 1 else label
    aliases = {text for venue in venues for text in (*venue.names, *venue.printed, *venue.aliases)} - {label}
    issns = sorted({issn for venue in venues for issn in venue.issns})
    attributes = {"issns": issns} if issns else {}
    return Node(node_id(VENUE.name, venue_key(name)), label, tuple(sorted(aliases)), attributes=attributes)
