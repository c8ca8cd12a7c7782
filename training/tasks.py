"""Retrains kg/entities/methods/data/tasks.npz: `python -m training.tasks`. The same inputs give the same model."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from kg.entities.context.lexicons import load_terms
from kg.entities.context.phrases import HEADS, Phrase, find_phrases
from kg.entities.context.tasks import MODEL_FILE, TaskModel, cues, tree_input
from kg.entities.methods.model import Floats, Forest, Table, save_parts
from kg.entities.methods.names import FUNCTION_WORDS, word_set
from kg.entities.methods.passage import Passage
from kg.entities.methods.reading import load_judge, passage_of
from training.data import TASK_LABELS, Text, is_held_out, open_texts, read_rows
from training.examples import table
from training.learners import SEED, fit_forest, fit_weights
from training.scoring import match_key, match_keys

FOLDS = 10
_TREES = 160
_OPTIONAL_WEIGHT = 0.15
_FORGOTTEN_SHARE, _FORGOTTEN_WEIGHT = 0.8, 0.7
_BARE = word_set("clustering forecasting navigation")  # the labels leave such nouns out
_DETERMINERS = word_set("the a an this our their its these")
_BEFORE_VERBS = word_set("to we can that which it")
_BEFORE_TASKS = word_set("for on of in")
_AFTER_TASKS = word_set("task tasks problem problems benchmark benchmarks dataset datasets aims")


@dataclass(slots=True)
class Example:
    labels: dict[str, Any]
    passage: Passage
    phrases: list[Phrase]
    wanted: list[bool]
    weights: list[float]


def phrases_of(text: Text) -> tuple[Passage, list[Phrase]]:
    passage = passage_of(text.abstract)
    return passage, find_phrases(passage, load_judge(()).finder(passage), load_terms("task"))


def example(labels: dict[str, Any], text: Text) -> Example:
    """An optional task counts a little: for a phrase that the lexicon lists, and against any other."""
    passage, phrases = phrases_of(text)
    tasks, optional = (
        match_keys(name for entity in labels.get(kind, []) for name in entity) for kind in ("tasks", "optional_tasks")
    )
    wanted, weights = [], []
    for phrase in phrases:
        entry = load_terms("task").entries.get(phrase.entry)
        listed = [entry.name, *entry.aliases] if entry else []
        keys = {match_key(phrase.key), *match_keys([*map(passage.spelling, phrase.spans), *listed])}
        is_bare = phrase.entry in _BARE
        is_optional = keys.isdisjoint(tasks) and (is_bare or not keys.isdisjoint(optional))
        wanted.append(not keys.isdisjoint(tasks) or (is_optional and bool(entry)))
        weights.append(0.0 if is_bare else _OPTIONAL_WEIGHT if is_optional else 1.0)
    return Example(labels, passage, phrases, wanted, weights)


def count_corpus(texts: Iterable[Text]) -> tuple[Table, Table, Table]:
    """From unlabelled abstracts: the company that each word and phrase keeps, and how listed and titled ones read."""
    seen: list[set[str]] = []
    targets: list[tuple[float, bool]] = []
    words: dict[str, Counter[int]] = defaultdict(Counter)
    places: dict[str, list[Sequence[float]]] = defaultdict(list)
    for text in texts:
        passage, phrases = phrases_of(text)
        lower, title = [".", *passage.lower, "."], " ".join(Passage(text.title).keys)
        ends = {end: start for phrase in phrases if phrase.entry for start, end in phrase.spans}
        opening = set(ends.values())
        for place, key in enumerate(passage.keys):
            before, after = lower[place], lower[place + 2]
            signs = [True, after in _DETERMINERS, before in _BEFORE_VERBS, before in _DETERMINERS, _is_break(after)]
            signs += [after in HEADS, after in _AFTER_TASKS, place in opening, place + 1 in opening]
            words[key].update(number for number, sign in enumerate(signs) if sign)
        for phrase in phrases:
            start, end = phrase.spans[0]
            is_titled = " ".join(passage.keys[start:end]) in title
            seen.append(cues(passage, phrase))
            # A listed task with more words before it may be a narrower task, or not.
            targets.append(
                (np.nan if not phrase.entry and ends.get(end, -1) > start else bool(phrase.entry), is_titled)
            )
            sides = [(lower[start], lower[end + 1]) for start, end in phrase.spans]
            places[phrase.key].append(
                (
                    any(_is_break(before) for before, _ in sides),
                    any(before in _BEFORE_TASKS for before, _ in sides),
                    any(after in _AFTER_TASKS for _, after in sides),
                    len(sides) + phrase.repeats > 1,
                    passage.sentence_number(phrase.spans[0][0]) == 0,
                    bool(phrase.short),
                    is_titled,
                )
            )
    grammar = {
        key: [np.log(own[0]), *(own[sign] / own[0] for sign in range(1, 9))]
        for key, own in words.items()
        if own[0] > 4 and len(key) < 30
    }
    usage = {
        key: [np.log(len(rows)), *np.sum(rows, axis=0) / (len(rows) + 1)]
        for key, rows in places.items()
        if len(rows) > 1
    }
    return table(grammar), table(usage), fit_weights(seen, list(np.array(targets, float).T), 0.01, least=8)


def _is_break(word: str) -> bool:
    return word in FUNCTION_WORDS or not word[0].isalnum()


def fit_cues(examples: Sequence[Example]) -> Table:
    sure = [
        (cues(one.passage, phrase), wanted)
        for one in examples
        for phrase, wanted, weight in zip(one.phrases, one.wanted, one.weights, strict=True)
        if weight == 1
    ]
    return fit_weights([own for own, _ in sure], [np.array([wanted for _, wanted in sure], float)], 0.01)


def unlisted(one: Example, generator: np.random.Generator) -> Example:
    """The same example as it would be in a field of which the lexicon and the corpora know little."""
    phrases = [
        replace(phrase, key="", entry="") if generator.random() < _FORGOTTEN_SHARE else phrase for phrase in one.phrases
    ]
    return replace(one, phrases=phrases, weights=[weight * _FORGOTTEN_WEIGHT for weight in one.weights])


def fold_rows(
    examples: Sequence[Example], grammar: Table, usage: Table, likeness: Table
) -> list[tuple[Sequence[Example], Floats]]:
    """Each fold is described by linear weights that were fitted to the others, as an unseen passage would be."""
    folds: list[tuple[Sequence[Example], Floats]] = []
    generator = np.random.default_rng(SEED)
    for number in range(FOLDS):
        fold = [*examples[number::FOLDS], *(unlisted(one, generator) for one in examples[number::FOLDS])]
        weights = fit_cues([one for place, one in enumerate(examples) if place % FOLDS != number])
        cases = [(one.passage, one.phrases) for one in fold]
        folds.append((fold, tree_input(cases, grammar, usage, (weights, likeness))))
    return folds


def fit_trees(folds: Sequence[tuple[Sequence[Example], Floats]]) -> Forest:
    examples = [one for fold, _ in folds for one in fold]
    wanted, weights = (np.concatenate([getattr(one, name) for one in examples]) for name in ("wanted", "weights"))
    return fit_forest(
        np.vstack([rows for _, rows in folds]), wanted, weights, _TREES, num_leaves=12, learning_rate=0.05
    )


def main() -> None:
    texts, rows = open_texts(), read_rows(TASK_LABELS)
    labelled = {row["id"] for row in rows}
    unlabelled = (text for text in texts.values() if text.id not in labelled and not is_held_out(text.id))
    grammar, usage, likeness = count_corpus(unlabelled)
    examples = [example(row, texts[row["id"]]) for row in rows if not is_held_out(row["id"])]
    examples = [one for one in examples if one.phrases]
    trees = fit_trees(fold_rows(examples, grammar, usage, likeness))
    save_parts(TaskModel(grammar, usage, fit_cues(examples), likeness, trees), MODEL_FILE)
    print(f"Trained on {len(examples):,} labelled abstracts")


if __name__ == "__main__":
    main()
