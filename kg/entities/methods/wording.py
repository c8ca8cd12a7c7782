"""How a paper speaks of a name: whether its title is built on it, and whether its abstract announces it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kg import markup
from kg.entities.methods.names import core_name, name_key
from kg.records import MergedPaper

_LEAD = re.compile(r"(.{2,60}?)(?: ?:| [-–—]+ |—|, an? )")
_PAIR = re.compile(r" (?:&|and) | \(|\)")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?![a-z])")
_VERB = r"(?:propos|introduc|present|develop|releas|describ|devis|design|unveil|contribut|buil[dt]|creat)\w*"
_OWN = re.compile(r"\b(?:we|our|(?:this|the present) (?:\w+ )?(?:paper|work|article|study|demo\w*))\b", re.I)
_REPORTED = re.compile(r"\b(?:recent(?:ly)?|previous(?:ly)?|prior|earlier|et al\.?)\W+(?:\w+\W+){0,2}$", re.I)
_DIRECT = re.compile(rf"\b{_VERB}(?: and \w+)?:? (?P<article>the |an? )?(?P<new>new |novel )?[“\"‘']?$", re.I)
_NAMED = re.compile(
    r"\b(?:(?:call|dub|name|term|coin|title)(?:s|ed|d|bed)?(?: (?:it|this|them|as|(?:our|the|this) (?:\w+ ){0,2}?\w+))?"
    r"|refer(?:red)? to (?:\w+ ){0,3}as)[,:]? (?:the |an? )?[“\"‘']?$",
    re.I,
)
_APPOSED = re.compile(
    rf"\b(?:{_VERB} (?:an?|the first|two|our)|our (?:proposed |new |novel )?(?=\w+,? $))"
    r"(?:(?!\b(?:such as|like|including|using|based on|e\.g)\b)[^.;])*?"
    r"(?:[,:(—–]|\bmodel|\bmethod) ?(?:the )?[“\"‘']?$",
    re.I,
)
_OURS = re.compile(r"\b(?:our|the) (?:proposed|new|novel) $", re.I)
_COMPOUND = re.compile(r"-(?!an? )\w|[’']s|[+*]")
_NAME_ENDS = re.compile(r"[”\"’']?(?: ?[,.:;(—–]| ?- ?an? | (?:an?|and|which|that|for)\b)")
_ANNOUNCING = re.compile(rf"\b(?:{_VERB}|produc|we (?:call|name|dub|term|coin|refer)|our (?:\w+ ){{0,2}}\w+, )", re.I)
_BORROWING = re.compile(r"\b(?:us(?:e|es|ing)|appl(?:y|ies)|existing|popular|recent\w*|based on|so-called)\b", re.I)
_THING = r"(?:data ?set|benchmark|corpus|metric|treebank|database)\b(?!-)"
_RESOURCE = re.compile(rf"[^:]*: (?:(?!(?:for|with|of|on) )\S+ ){{0,4}}?{_THING}", re.I)
_RESOURCE_BEFORE = re.compile(rf"{_THING},? (?:called|named|dubbed|which we call) $")
_RESOURCE_AFTER = re.compile(rf"[,:] (?:an?|the first) (?:(?!(?:for|with|of|on|that|to) )\S+ ){{0,4}}?{_THING}")
_USED = re.compile(
    r"\b(?:us(?:e|es|ed|ing)|utili[sz]\w+|employ\w*|appl(?:y|ies|ied)|adopt\w*|leverag\w+|fine-?tun\w+|such as|like"
    r"|including|based on|built with|compar\w+(?: \w+){0,6}) (?:the |an? )?(?:[\w-]+ ){0,2}$",
    re.I,
)
_LONGEST_TEXT = 20_000


class Wording(NamedTuple):
    is_title: bool  # the title is "NAME: ..."
    announcement: str  # the sentence that says "we propose NAME", if any
    is_outright: bool  # and leaves no doubt that the name is the new thing's own
    is_resource: bool  # it is said to be a data set, a metric or the like
    is_used: bool  # the name first stands after "we use" or the like

    @property
    def strength(self) -> int:
        return self.is_title + bool(self.announcement)


def title_names(title: str) -> list[str]:
    """The names with which a title leads.

    >>> title_names("Wug & WugXL: Two Parsers"), title_names("Parsing with Wugs")
    (['Wug & WugXL', 'Wug', 'WugXL'], [])
    """
    if not (lead := _LEAD.match(title)):
        return []
    whole = markup.clean(lead[1]).strip()
    parts = [part.strip() for part in _PAIR.split(whole) if part.strip()]
    return [whole, *parts] if len(parts) == 2 and (" (" in whole or " " not in "".join(parts)) else [whole]


def may_announce(sentence: str) -> bool:
    """A quick test that most sentences fail."""
    return bool(_ANNOUNCING.search(sentence))


def wording(paper: MergedPaper, spellings: Sequence[str]) -> Wording:
    keys = {name_key(core_name(spelling)) for spelling in spellings}
    is_title = any(name_key(core_name(name)) in keys for name in title_names(paper.title))
    places = list(_places(markup.clean(paper.abstract[:_LONGEST_TEXT]), spellings))
    announcing = [place for place in places if _announces(*place)]
    outright = [place for place in announcing if _is_outright(*place)]
    announcement = next((sentence for sentence, _, _ in outright or announcing), "")
    is_used = not announcement and any(_USED.search(sentence[max(0, at - 90) : at]) for sentence, at, _ in places[:1])
    is_resource = bool(is_title and _RESOURCE.match(paper.title)) or any(
        _RESOURCE_BEFORE.search(sentence[max(0, start - 40) : start]) or _RESOURCE_AFTER.match(sentence, end)
        for sentence, start, end in announcing
    )
    return Wording(is_title, announcement, bool(outright), is_resource, is_used)


def _places(text: str, spellings: Sequence[str]) -> Iterator[tuple[str, int, int]]:
    """Each sentence that has the name, with the name's first place in it."""
    for sentence in _SENTENCE_END.split(text):
        spans = [(at, at + len(each)) for each in spellings if (at := sentence.find(each)) >= 0]
        if spans:
            start, end = min(spans, key=lambda span: (span[0], -span[1]))
            if not sentence[start - 1 : start].isalnum() and not sentence[end : end + 1].isalnum():
                yield sentence, start, end


def _announces(sentence: str, start: int, end: int) -> bool:
    before, name = sentence[max(0, start - 250) : start], sentence[start:end]
    if _COMPOUND.match(sentence, end):
        return False
    if _OURS.search(before[-20:]):
        return True
    if not _OWN.search(before):
        return False
    if direct := _DIRECT.search(before[-50:]):
        # "We propose a contrastive learning method" names a kind of method, and no new one.
        is_defined = sentence.startswith(" (", end) and not name.islower()
        is_new = " " not in name and bool(direct["new"])
        is_reported = _REPORTED.search(before[-50:][: direct.start()])
        return not is_reported and (direct["article"] not in ("a ", "an ") or is_defined or is_new)
    may_be_apposed = not name.islower() or sentence.startswith(" (", end)
    return bool(_NAMED.search(before[-60:]) or (may_be_apposed and _APPOSED.search(before)))


def _is_outright(sentence: str, start: int, end: int) -> bool:
    """Whether the name itself, and nothing that it is part of, is the thing announced."""
    before = sentence[max(0, start - 250) : start]
    direct = _DIRECT.search(before[-50:])
    is_named = _NAMED.search(before[-60:]) and _ANNOUNCING.search(before) and not _BORROWING.search(before)
    return bool((is_named or (direct and direct["article"] not in ("a ", "an "))) and _NAME_ENDS.match(sentence, end))
