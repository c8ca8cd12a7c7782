"""Retrains kg/entities/methods/data/model.npz: `python -m training.train`. The same inputs give the same model.

The trees learn from what the linear models and the memory of labels say of a passage. So that they meet those as
they will in use, each fold is described by linear models and a memory that were made from the other folds.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kg.entities.methods.candidates import CandidateFinder
from kg.entities.methods.cues import Surroundings, name_cues
from kg.entities.methods.decision import chances_by_passage, decide, linear_scores, make_finder, recall, tree_input
from kg.entities.methods.features import Description
from kg.entities.methods.findings import encode
from kg.entities.methods.lexicon import load_lexicon
from kg.entities.methods.model import MODEL_FILE, Floats, Forest, Model, Table, save_parts
from kg.entities.methods.passage import Passage, stressed_phrases
from kg.markup import clean
from training import examples as ex
from training.data import FIELD_LABELS, Labels, Text, open_texts, read_labels
from training.evaluate import report
from training.learners import SEED, fit_forest, fit_linear

FOLDS = 5
# Optional entities count neither way in the score. They get a little weight: for them if the lexicon lists them, so
# that such a term is found in every paper, and otherwise against them, to keep vague nodes out of the graph.
_CLASS_WEIGHTS = np.array([1, 1, 0.15, 1, 1, 0])
# In another field most names are new, so some passages are shown as though nothing were known of theirs.
_FORGOTTEN_SHARE = 0.15


@dataclass(slots=True)
class Fold:
    examples: list[ex.Example]
    rows: Floats
    training_rows: Floats

    @property
    def classes(self) -> np.ndarray:
        return np.concatenate([one.classes for one in self.examples])


def make_examples(labels: Sequence[Labels], texts: dict[str, Text], finder: CandidateFinder) -> list[ex.Example]:
    made = []
    for row in labels:
        abstract = Passage(clean(texts[row.id].abstract), stressed=stressed_phrases(texts[row.id].abstract))
        title = Passage(clean(texts[row.id].title), is_title=True)
        made += [ex.example(row, passage, finder, abstract) for passage in (abstract, title)]
    return [one for one in made if one.candidates]


class FirstStage:
    """The memory and the linear models, for any part of the labels."""

    def __init__(self, labels: Sequence[Labels], texts: dict[str, Text]) -> None:
        self.examples = make_examples(labels, texts, CandidateFinder(load_lexicon(), ex.mentioned_phrases(labels)))
        self.cues = [
            list(map(Surroundings(one.passage, one.candidates).cues, range(len(one.candidates))))
            for one in self.examples
        ]

    def fit(self, without: Sequence[Labels] = ()) -> tuple[Table, Table, Table]:
        left_out = {row.id for row in without}
        kept = [pair for pair in zip(self.examples, self.cues, strict=True) if pair[0].labels.id not in left_out]
        classes = np.concatenate([one.classes for one, _ in kept])
        as_data = np.concatenate([one.as_data for one, _ in kept])
        names = [name_cues(candidate.name, candidate.long) for one, _ in kept for candidate in one.candidates]
        return (
            ex.count_memory(one for one, _ in kept if not one.passage.is_title),
            fit_linear([cues for _, passage in kept for cues in passage], classes, as_data, 0.01),
            fit_linear(names, classes, as_data, 0.03),
        )


def make_fold(labels: Sequence[Labels], texts: dict[str, Text], first: FirstStage, words: Table, usage: Table) -> Fold:
    memory, context, name = first.fit(without=labels)
    examples = make_examples(labels, texts, make_finder(load_lexicon(), memory))
    description = Description(words)
    generator = np.random.default_rng(SEED)
    is_known = []
    for one in examples:
        description.add(one.passage, one.candidates)
        is_forgotten = generator.random() < _FORGOTTEN_SHARE
        is_known += [[not is_forgotten or candidate.name.islower()] for candidate in one.candidates]
    scores = linear_scores(description, context, name)
    known = recall(memory, description), recall(usage, description)
    partly_known = (part * np.array(is_known) for part in known)
    return Fold(examples, tree_input(description, scores, *known), tree_input(description, scores, *partly_known))


def fit_forests(folds: Sequence[Fold]) -> tuple[Forest, ...]:
    rows = np.vstack([fold.training_rows for fold in folds])
    classes = np.concatenate([fold.classes for fold in folds])
    weights = _CLASS_WEIGHTS[classes]
    is_listed = np.array([bool(c.senses) for fold in folds for one in fold.examples for c in one.candidates])
    is_method = (classes <= ex.MENTIONED) | (is_listed & (classes == ex.OPTIONAL))
    as_data = np.concatenate([one.as_data for fold in folds for one in fold.examples])
    is_sure = (as_data != ex.UNSURE).astype(float)
    return (
        fit_forest(rows, is_method, weights, 250),
        fit_forest(rows, classes == ex.PROPOSED, weights, 160),
        fit_forest(rows, as_data >= ex.DATASET, is_sure, 100, num_leaves=20, learning_rate=0.1),
        fit_forest(rows, as_data == ex.NEW_DATASET, is_sure, 70, num_leaves=12, learning_rate=0.1),
    )


def cross_validate(folds: Sequence[Fold], words: Table) -> dict[str, str]:
    """Each abstract's findings, by trees that did not see it."""
    findings = {}
    for fold in folds:
        forests = fit_forests([other for other in folds if other is not fold])
        parts = chances_by_passage(fold.rows, forests, [one.candidates for one in fold.examples])
        for one, part in zip(fold.examples, parts, strict=True):
            if not one.passage.is_title:
                verdicts = decide(one.passage, one.candidates, part, words, load_lexicon())
                findings[one.labels.id] = encode([verdict.finding for verdict in verdicts])
    return findings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cross-validate", action="store_true", help="also score each fold by the others")
    arguments = parser.parse_args()
    texts, every_label = open_texts(), read_labels()
    labels = [row for row in every_label if not row.is_held_out]
    labelled = {row.id for row in every_label + read_labels(FIELD_LABELS)}
    unlabelled = [text for text in texts.values() if text.id not in labelled]
    words = ex.count_words(unlabelled)
    first = FirstStage(labels, texts)
    memory, context, name = first.fit()
    usage = ex.count_usage(unlabelled, make_finder(load_lexicon(), memory), context)
    folds = [make_fold(labels[number::FOLDS], texts, first, words, usage) for number in range(FOLDS)]
    save_parts(Model(words, usage, memory, context, name, *fit_forests(folds)), MODEL_FILE)
    print(f"Trained on {len(labels):,} labelled and {len(unlabelled):,} unlabelled abstracts")
    if arguments.cross_validate:
        findings = cross_validate(folds, words)
        papers = [texts[row.id] for row in labels]
        print(report(labels, papers, [findings.get(row.id, encode([])) for row in labels]))


if __name__ == "__main__":
    main()
