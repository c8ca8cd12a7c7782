"""A title or abstract as words and sentences.

The split is the package's own, so the model sees the same words whichever tokenizer a spaCy pipeline has.
"""

import re
import sys
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, compress, count
from typing import TypeAlias

from kg.entities.methods.names import FUNCTION_WORDS, WORD, is_coined, word_key, word_set

Span: TypeAlias = tuple[int, int]  # the first word, and the one after the last

_ADDRESS = r"(?:https?://|github\.|www\.)\S*[^\s.,)]"
# A word that has lost the space before a name. Shorter ones, as in "byT5" and "ofFline", may be part of it.
RUN_ON = r"(?:and|that|with|while|from|using|called|propose|introduce)(?=[A-Z]\w\w)"
# A hyphen between two words is left to the gap, unless it stands for a dash, as in "Wren-a new method".
_TOKEN = re.compile(
    rf"(?=\S)([a-z]++(?=[ ,-])|{_ADDRESS}|{RUN_ON}|{WORD}|[^-‐‑–]|(?<![\w+*]).|.(?!\w)|(?<!as).(?=an? ))"
)
_STRESS = re.compile(
    r"(?=[\\{*<])(?:"  # passes quickly over all other characters
    r"\\(?:emph|text(?:it|bf|sc|tt|sf)|math(?:tt|sf))\{([\w -]{3,60})\}(?!\w)"
    r"|\{\\(?:em|it|bf|sc) ([\w -]{3,60})\}"
    r"|(?<![\w*])\*{1,3}(\w[\w -]{2,60})\*{1,3}(?![\w*])"
    r"|<(?:i|b|em|strong)>([\w -]{3,60})</)"
)
_HYPHENS, _STOPS = frozenset("-‐‑–"), frozenset(".?!。")
_MOST_STRESSED = 30
_LONGEST_SENTENCE = 1000  # characters
_MOST_FORMS = 1 << 17
_ABBREVIATIONS = word_set("al e g i vs cf etc fig eq resp approx w r t a k s dr no")


def stressed_phrases(source: str) -> list[str]:
    """The phrases that a text sets in bold, italics or small capitals."""
    if not any(mark in source for mark in "\\*<"):
        return []
    return [next(filter(None, groups)) for groups in _STRESS.findall(source)[:_MOST_STRESSED]]


@cache
def _forms(word: str) -> tuple[str, str, str, bool]:
    lower, key = sys.intern(word.lower()), sys.intern(word_key(word))
    masked = "0" if word[0].isdigit() else "X" if is_coined(word) else lower if word in FUNCTION_WORDS else key
    return lower, key, masked, (word[0].isupper() or is_coined(word)) and "/" not in word


class Passage:
    """Words and punctuation marks. A hyphen inside a compound is a gap between two words, as a space is."""

    def __init__(self, text: str, is_title: bool = False, stressed: Sequence[str] = ()) -> None:
        self.text, self.is_title, self.stressed = text, is_title, stressed
        pieces = _TOKEN.split(text)
        self.gaps: list[str] = pieces[:-1:2]
        self.words: list[str] = pieces[1::2]
        self.ends = list(accumulate(map(len, pieces)))[1::2]
        if _forms.cache_info().currsize > _MOST_FORMS:  # cheaper than a cache that keeps track of every use
            _forms.cache_clear()
        lower, keys, masked, is_marked = zip(*map(_forms, self.words), strict=True) if self.words else ((),) * 4
        self.lower: list[str] = list(lower)
        self.keys: list[str] = list(keys)
        self.masked: list[str] = list(masked)  # the keys, with coined words and numbers hidden
        self.marked = list(compress(count(), is_marked))  # the places of words with a capital or an odd shape
        # Whether each word is hyphenated to the one before. The last item stands for the end of the text.
        self.joined = [*map(_HYPHENS.__contains__, self.gaps), False]
        self.sentence_starts = [0, *(place + 1 for place in self._stops())]

    def _stops(self) -> list[int]:
        words = self.words
        return [
            place
            for place in self.places_of(_STOPS)
            if place + 1 < len(words)
            and self.gaps[place + 1]
            and not words[place + 1].islower()
            and (words[place] != "." or self.lower[place - 1] not in _ABBREVIATIONS)
        ]

    def places_of(self, wanted: frozenset[str]) -> list[int]:
        """Where any of these lower-case words or marks stand."""
        return list(compress(count(), map(wanted.__contains__, self.lower)))

    def offsets(self, span: Span) -> tuple[int, int]:
        """Where a span stands in the text, in characters."""
        return self.ends[span[0]] - len(self.words[span[0]]), self.ends[span[1] - 1]

    def spelling(self, span: Span) -> str:
        start, end = span
        return self.words[start] if end - start == 1 else self.text[slice(*self.offsets(span))]

    def key(self, span: Span) -> str:
        keys = self.keys[span[0] : span[1]]
        whole = "".join(keys)
        return whole if whole.isalnum() else "".join([key for key in keys if key[:1].isalnum()])

    def sentence_number(self, place: int) -> int:
        return bisect_right(self.sentence_starts, place) - 1

    def sentence(self, place: int) -> Span:
        """The sentence that holds a word."""
        following = bisect_right(self.sentence_starts, place)
        is_last = following == len(self.sentence_starts)
        return self.sentence_starts[following - 1], len(self.words) if is_last else self.sentence_starts[following]

    def quotation(self, span: Span) -> str:
        """The sentence of a span, or the part of an endless one that is near it."""
        first, last = self.offsets(self.sentence(span[0]))
        start, end = self.offsets(span)
        if last - first > _LONGEST_SENTENCE:
            first, last = max(first, start - _LONGEST_SENTENCE // 2), min(last, end + _LONGEST_SENTENCE // 2)
        return self.text[first : max(last, end)]
