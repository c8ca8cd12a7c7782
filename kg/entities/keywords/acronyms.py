"""Finds what an acronym among the keywords stands for. Initials alone prove nothing: a paper must say so."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from kg.entities.keywords.folding import keyword_key
from kg.entities.spellings import spells_out
from kg.records import MergedPaper
from kg.text import fold

_BRACKETED = re.compile(r"([^()]+?)\s*\(([^()]+)\)")
_EQUATED = re.compile(r"([A-Za-z][A-Z][\w-]{0,6}) = ([^=]{5,})")  # some journals list their abbreviations so
_ACRONYM = re.compile(r"[A-Za-z][A-Za-z&-]{1,7}")
_DEFINED = re.compile(r"\(([A-Z][A-Za-z&]{1,7})\)")
_REACH = 120


@lru_cache(maxsize=1 << 17)
def split_definition(text: str) -> tuple[str, str]:
    """The long form and the acronym, in either order. Other brackets are part of the keyword.

    >>> split_definition("Electroencephalography (EEG)"), split_definition("Mercury (planet)")
    (('Electroencephalography', 'EEG'), ('Mercury (planet)', ''))
    """
    if found := _EQUATED.fullmatch(text):
        return found[2], found[1]
    if found := _BRACKETED.fullmatch(text):
        short, long = sorted(found.groups(), key=len)
        letters = iter(fold(long))
        is_acronym = _ACRONYM.fullmatch(short) and (not short[1:].islower() or spells_out(fold(long).split(), short))
        if is_acronym and long[0].lower() == short[0].lower() and all(each in letters for each in _letters(short)):
            return long, short
    return text, ""


def _letters(acronym: str) -> str:
    return fold(acronym if acronym.islower() else acronym.removesuffix("s")).replace(" ", "")


class Acronyms:
    def __init__(self, papers: Iterable[tuple[MergedPaper, Sequence[str]]]) -> None:
        """Each paper comes with its keywords."""
        self._own: dict[tuple[str, str], str] = {}
        self._senses: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self.known: set[str] = set()  # in capitals
        for paper, keywords in papers:
            for short, long in sorted(_definitions(paper, keywords)):
                self._own[paper.id, keyword_key(short)] = long
                self._senses[keyword_key(short)].setdefault(keyword_key(long), long)
                self.known.add(short.upper())

    def meaning(self, paper: str, keyword: str) -> str:
        """The keyword spelt out: as its own paper defines it, or else as all the papers that define it do."""
        key = keyword_key(keyword)
        if own := self._own.get((paper, key)):
            return own
        senses = self._senses.get(key, {})
        # Two letters stand for too many things, and a word in lower case may be just that word.
        if len(senses) == 1 and len(key) > 2 and not keyword[1:].islower():
            return next(iter(senses.values()))
        return split_definition(keyword)[0]


def _definitions(paper: MergedPaper, keywords: Sequence[str]) -> Iterator[tuple[str, str]]:
    yield from ((short, long) for long, short in map(split_definition, keywords) if short)
    short_ones = {_letters(text): text for text in keywords if _ACRONYM.fullmatch(text)}
    if not short_ones:
        return
    for long in (text for text in keywords if " " in text and "(" not in text):
        words = fold(long).split()
        yield from ((short, long) for letters, short in short_ones.items() if spells_out(words, letters))
    text = f"{paper.title}. {paper.abstract}"
    for found in _DEFINED.finditer(text):
        if (letters := _letters(found[1])) in short_ones:
            before = text[max(0, found.start() - _REACH) : found.start()].split()
            endings = (" ".join(before[-size:]) for size in range(1, len(letters) + 3))
            if long := next((each for each in endings if spells_out(fold(each).split(), letters)), ""):
                yield short_ones[letters], long.strip("\"'“”‘’(")
