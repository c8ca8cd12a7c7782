"""Labelled passages as training examples, and the tables that are counted from texts and labels."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from kg.entities.methods.candidates import Candidate, CandidateFinder
from kg.entities.methods.cues import Surroundings
from kg.entities.methods.features import is_dataset, memory_key
from kg.entities.methods.lexicon import Lexicon
from kg.entities.methods.model import Table
from kg.entities.methods.names import core_name, name_key
from kg.entities.methods.passage import Passage
from kg.markup import clean
from training.data import Labels, Text, dataset_labels
from training.scoring import match_key, match_keys

PROPOSED, MENTIONED, OPTIONAL, TRAP, UNLISTED, UNKNOWN = range(6)
UNSURE, NO_DATASET, DATASET, NEW_DATASET = range(4)
_DATASET_SCORE = 4  # its column among the linear weights


@dataclass(slots=True)
class Example:
    """A passage's candidates with their classes."""

    labels: Labels
    passage: Passage
    candidates: list[Candidate]
    classes: list[int]
    as_data: list[int]


def example(labels: Labels, passage: Passage, finder: CandidateFinder, abstract: Passage) -> Example:
    """A title takes its abstract's labels, which say nothing of a name that stands in the title alone.

    The exception is a title's opening phrase: had it been the proposal's name, the abstract would have used it.
    """
    kinds = (labels.proposes, labels.mentions, labels.optional, labels.not_methods)
    labelled = [match_keys(name for entity in entities for name in entity) for entities in kinds]
    candidates, letters = finder(passage), "".join(abstract.keys)
    classes = []
    for candidate in candidates:
        keys = _names(candidate, finder.lexicon)
        is_judged = not passage.is_title or candidate.keys[0] in letters or "named" in candidate.sources
        otherwise = UNLISTED if is_judged else UNKNOWN
        classes.append(next((kind for kind, wanted in enumerate(labelled) if keys & wanted), otherwise))
    return Example(labels, passage, candidates, classes, _data_classes(labels, candidates, classes))


def _data_classes(labels: Labels, candidates: list[Candidate], classes: list[int]) -> list[int]:
    row = dataset_labels().get(labels.id, {})
    kinds = {NEW_DATASET: "new_datasets", DATASET: "datasets", UNSURE: "optional_datasets"}
    labelled = {kind: match_keys(name for entity in row.get(key, []) for name in entity) for kind, key in kinds.items()}
    found = []
    for candidate, as_method in zip(candidates, classes, strict=True):
        keys = match_keys(candidate.spellings)
        is_unsure = as_method == UNKNOWN or (as_method > MENTIONED and is_dataset(candidate.name))
        found.append(next((kind for kind in kinds if keys & labelled[kind]), UNSURE if is_unsure else NO_DATASET))
    return found


def _names(candidate: Candidate, lexicon: Lexicon) -> set[str]:
    entries = [lexicon.entries[sense] for sense in candidate.senses[:1]]
    aliases = [name for entry in entries for name in (entry.name, *entry.aliases)]
    return {match_key(core_name(candidate.name)), *match_keys(candidate.spellings + aliases)}


def mentioned_phrases(labels: Iterable[Labels]) -> set[str]:
    return {name_key(core_name(name)) for row in labels for entity in row.mentions for name in entity}


def table(rows: Mapping[str, Sequence[float]]) -> Table:
    keys = sorted(rows)
    return Table(keys, np.array([rows[key] for key in keys], np.float32))


def count_memory(examples: Iterable[Example]) -> Table:
    """How often each name fell in each class. An acronym is also remembered apart from its long form."""
    counts: dict[str, list[int]] = defaultdict(lambda: [0] * UNKNOWN)
    for one in examples:
        for candidate, kind in zip(one.candidates, one.classes, strict=True):
            for key in _keys(candidate):
                counts[key][kind] += 1
    return table(counts)


def _keys(candidate: Candidate) -> set[str]:
    return {memory_key(candidate), *([name_key(candidate.short)] if candidate.short and not candidate.senses else [])}


def count_words(texts: Iterable[Text]) -> Table:
    """The logarithm of each word's abstracts in a million, and the share of them that have it in lower case."""
    seen: Counter[str] = Counter()
    lower: Counter[str] = Counter()
    total = 0
    for text in texts:
        passage = Passage(clean(text.abstract))
        seen.update(set(passage.keys))
        lower.update({key for key, word in zip(passage.keys, passage.words, strict=True) if word.islower()})
        total += 1
    return table({key: (np.log(1e6 * n / total), lower[key] / n) for key, n in seen.items() if n > 2 and len(key) < 30})


def count_usage(texts: Iterable[Text], finder: CandidateFinder, context: Table) -> Table:
    """For each name in unlabelled texts: how common it is, and the mean scores of its contexts.

    The place where a name is proposed is left out, so that the table says nothing of a paper that it was made from.
    """
    scores = defaultdict(list)
    for text in texts:
        passage = Passage(clean(text.abstract))
        if candidates := finder(passage):
            around = Surroundings(passage, candidates)
            for candidate, row in zip(candidates, context.sums(map(around.cues, range(len(candidates)))), strict=True):
                for key in _keys(candidate) if row[PROPOSED] < 0 else ():
                    scores[key].append(row)
    return table(
        {
            key: (np.log(len(rows)), *np.mean(rows, axis=0)[[OPTIONAL, MENTIONED, TRAP, _DATASET_SCORE]] + 1)
            for key, rows in scores.items()
            if len(rows) > 1
        }
    )
