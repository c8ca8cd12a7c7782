"""The papers nearest to a text: BM25 finds candidates, and the cosine of TF-IDF vectors orders them."""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import chain

from kg.model import Paper
from kg.questions.text_index import TextIndex
from kg.questions.words import is_telling, phrase, words
from kg.schema import CREATOR
from kg.selection import Selection

_QUERY_WORDS = 30
_CANDIDATES = 150
_TITLE_REPEATS = 2
_SHARED_WORDS = 5
_LONGEST_PHRASE = 3


@dataclass(frozen=True, slots=True)
class Neighbour:
    number: int
    paper: Paper
    authors: list[str]
    score: float  # from 0 to 1
    shared: list[str]  # the words and phrases that add most to the score


def wording(paper: Paper) -> str:
    """What a paper says. A stand-in label is left out, since it names people."""
    titles = [paper.label] * _TITLE_REPEATS if paper.title else []
    return " . ".join([*titles, paper.text, *paper.keywords])


def nearest(selection: Selection, text: str, wanted: int | None, without: Collection[int] = ()) -> list[Neighbour]:
    """Up to `wanted` of the chosen papers, nearest first."""
    index, asked = TextIndex(selection), words(text)
    stems = index.stems(filter(is_telling, asked))
    rarities = index.rarities(stems.values())
    target = _vector(asked, stems, rarities)
    if not target:
        return []
    spelling = {stems[word]: word for word in reversed(asked) if word in stems}
    leading = sorted(target, key=lambda stem: (-target[stem], stem))[:_QUERY_WORDS]
    query = " OR ".join(phrase([spelling[stem]]) for stem in leading)
    numbers = [n for n in index.best(query, wanted and max(_CANDIDATES, 2 * wanted)) if n not in without]

    papers = selection.catalog.papers(numbers)
    bylines = selection.catalog.targets(CREATOR, (paper.id for paper in papers))
    texts = [words(wording(paper)) for paper in papers]
    stems |= index.stems(filter(is_telling, set(chain.from_iterable(texts))))
    rarities |= index.rarities(set(stems.values()) - rarities.keys())
    phrases = _phrases(asked, stems)
    found = []
    for number, paper, its_words in zip(numbers, papers, texts, strict=True):
        vector = _vector(its_words, stems, rarities)
        parts = {stem: weight * target[stem] for stem, weight in vector.items() if stem in target}
        if parts:
            in_both = {word: stems[word] for word in its_words if stems.get(word) in parts}
            common = {run: phrases[run] for run in _phrases(its_words, in_both) if run in phrases}
            score = round(math.fsum(parts.values()), 6)
            found.append(Neighbour(number, paper, bylines[paper.id], score, _shared(parts, common)))
    return sorted(found, key=lambda neighbour: (-neighbour.score, neighbour.number))[:wanted]


def _vector(text: list[str], stems: Mapping[str, str], rarities: Mapping[str, float]) -> dict[str, float]:
    counts = Counter(stems[word] for word in text if word in stems)
    weights = {stem: (1 + math.log(count)) * rarities[stem] for stem, count in counts.items() if stem in rarities}
    length = math.hypot(*weights.values())
    return {stem: weight / length for stem, weight in weights.items()}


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
