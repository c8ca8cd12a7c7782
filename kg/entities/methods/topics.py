"""What a paper is about, as far as is needed to choose among the senses of a name."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TypeAlias

from kg.entities.methods.model import load_model
from kg.entities.methods.names import stems, word_key, words_of
from kg.entities.methods.wordlists import data_lines

Topic: TypeAlias = dict[str, float]  # word stems with their weights, of unit length

# The table of words gives the logarithm of a word's abstracts in a million.
_EVERY_ABSTRACT, _RAREST, _COMMONEST = math.log(1e6), math.log(1e3), math.log(1.5e5)


@lru_cache(maxsize=1 << 17)
def _weighted(word: str) -> tuple[str, float]:
    key = word_key(word)
    frequency = load_model().words.row(key)[0]
    return key[:5], _EVERY_ABSTRACT - max(frequency, _RAREST) if frequency < _COMMONEST and key.isalpha() else 0.0


def topic_of(text: str) -> Topic:
    """A text's words, weighted by their rarity in the open corpora, which no added paper can change."""
    return _unit(dict(map(_weighted, words_of(text.lower()))))


def blend(topics: Iterable[Topic]) -> Topic:
    total: Counter[str] = Counter()
    for topic in topics:
        total.update(topic)
    return _unit(dict(total))


def _unit(weights: Topic) -> Topic:
    length = math.hypot(*weights.values())
    return {stem: weight / length for stem, weight in weights.items() if weight}


def similarity(topic: Topic, other: Topic, apart_from: frozenset[str]) -> float:
    """The cosine of two topics, less what they owe to the very name in question."""
    return math.fsum([topic[stem] * other[stem] for stem in (topic.keys() & other.keys()) - apart_from])


@cache
def bundled_cues() -> dict[str, frozenset[str]]:
    """For lexicon entries that share a name, the words that point to each."""
    return {name: stems(words) for name, words in (line.split("\t") for line in data_lines("senses.tsv"))}


def is_cued(entry: str, text: str) -> bool:
    """Whether a text has a word that points to an entry. One without such words needs none."""
    cues = bundled_cues().get(entry)
    return not cues or not cues.isdisjoint(stems(text))
