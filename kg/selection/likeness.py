"""How alike papers are, from 0 to 1: by their words and, in a graph that has embeddings, by their meaning too."""

from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from kg.errors import ModelError
from kg.selection.chosen import Selection
from kg.selection.word_vectors import WordVectors, stems_of
from kg.selection.words import words
from kg.store.embeddings import Embeddings, load_embeddings, model_of

Scores: TypeAlias = NDArray[np.float64]  # one for each paper of the graph, in the order of their numbers

MEANING_SHARE = 0.5


class Likeness:
    def __init__(self, selection: Selection) -> None:
        self.selection = selection
        self.notes: list[str] = []
        self.embeddings: Embeddings | None = None
        if model_of(selection.catalog):
            try:
                self.embeddings = load_embeddings(selection.catalog, selection.progress)
            except ModelError as error:
                self.notes.append(f"{error} Papers are compared by their words alone.")

    @cached_property
    def words(self) -> WordVectors:
        return WordVectors(self.selection.catalog, self.selection.progress)

    @property
    def numbers(self) -> NDArray[np.intp]:
        return self.embeddings.numbers if self.embeddings else self.words.numbers

    def by_words(self, text: str) -> Scores:
        found = words(text)
        return self.words.cosines(self.words.vector(found, stems_of(found)))

    def by_meaning(self, subject: str | int) -> Scores | None:
        """To a text, or to the paper of that number."""
        if not self.embeddings:
            return None
        vector = (
            self.embeddings.of([subject])[0] if isinstance(subject, int) else self.embeddings.encoder.encode(subject)
        )
        # A threaded product would spend longer waking its threads.
        cosines: Scores = np.einsum("ij,j", self.embeddings.matrix, vector).clip(0, 1).astype(np.float64)
        return cosines

    def best(self, scores: Scores, wanted: int | None, without: int | None = None) -> NDArray[np.intp]:
        """The places of the chosen papers that have the highest scores above 0, the highest first."""
        allowed = (scores > 0) & (self.numbers != without)
        if self.selection.filters:
            allowed &= np.isin(self.numbers, self.selection.papers)
        places = np.flatnonzero(allowed)
        return places[np.argsort(-scores[places], kind="stable")[:wanted]]


def combined(by_words: Scores, by_meaning: Scores | None, share: float = MEANING_SHARE) -> Scores:
    return (by_words if by_meaning is None else (1 - share) * by_words + share * by_meaning).round(6)
