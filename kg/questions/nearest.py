"""The papers nearest to a text, and the words that each shares with it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from kg.model import Paper
from kg.selection.likeness import Likeness, combined
from kg.selection.word_vectors import stems_of, wording
from kg.selection.words import words

_SHARED_WORDS = 5
_LONGEST_PHRASE = 3


@dataclass(frozen=True, slots=True)
class Neighbour:
    number: int
    score: float  # from 0 to 1, as are its two parts
    by_words: float
    by_meaning: float | None


def nearest(likeness: Likeness, text: str, own: int | None, wanted: int | None) -> list[Neighbour]:
    """Up to `wanted` of the chosen papers, nearest first. `own` is the number of the text's paper, if it has one."""
    by_words, by_meaning = likeness.by_words(text), likeness.by_meaning(text if own is None else own)
    scores = combined(by_words, by_meaning)
    places = likeness.best(scores, wanted, own)
    meanings = [None] * len(places) if by_meaning is None else by_meaning[places].tolist()
    return list(map(Neighbour, *(each[places].tolist() for each in (likeness.numbers, scores, by_words)), meanings))


def shared_words(likeness: Likeness, text: str, papers: Sequence[Paper]) -> list[list[str]]:
    """For each paper, the words and phrases that add most to its score."""
    asked, texts = words(text), [words(wording(paper)) for paper in papers]
    stems = stems_of(chain(asked, *texts))
    target, phrases = likeness.words.vector(asked, stems), _phrases(asked, stems)
    found = []
    for its_words in texts:
        vector = likeness.words.vector(its_words, stems)
        parts = {stem: weight * target[stem] for stem, weight in vector.items() if stem in target}
        in_both = {word: stems[word] for word in its_words if stems.get(word) in parts}
        found.append(_shared(parts, {run: phrases[run] for run in _phrases(its_words, in_both) if run in phrases}))
    return found


def _phrases(text: list[str], stems: Mapping[str, str]) -> dict[tuple[str, ...], str]:
    """The stems of each short run of words that all have one, and how the text first spells the run."""
    found: dict[tuple[str, ...], str] = {}
    for start in range(len(text)):
        run: tuple[str, ...] = ()
        for word in text[start : start + _LONGEST_PHRASE]:
            if word not in stems:
                break
            run += (stems[word],)
            found.setdefault(run, " ".join(text[start : start + len(run)]))
    return found


def _shared(parts: Mapping[str, float], phrases: Mapping[tuple[str, ...], str]) -> list[str]:
    listed: list[str] = []
    used: set[str] = set()
    for stems in sorted(phrases, key=lambda stems: (-math.fsum(parts.get(stem, 0) for stem in set(stems)), stems)):
        if used.isdisjoint(stems) and len(listed) < _SHARED_WORDS:
            used.update(stems)
            listed.append(phrases[stems])
    return listed
