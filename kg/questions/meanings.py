"""What embeddings add to a search: a better order, and papers that say the same in other words."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kg.selection import Selection
from kg.table import Row, Table
from kg.text import counted

if TYPE_CHECKING:
    from kg.selection.likeness import Likeness, Scores

CANDIDATES = 200  # of the best matches by words, which meaning may reorder
_NEAR = 0.4  # the least cosine for a paper that lacks the words
_WORDS_SHARE = 0.3


@dataclass(frozen=True, eq=False)
class Meanings:
    likeness: "Likeness"
    cosines: "Scores"

    @classmethod
    def of(cls, selection: Selection, text: str, notes: list[str]) -> "Meanings | None":
        """None if the model cannot be used, which is added to the `notes`."""
        from kg.selection.likeness import Likeness  # a search by words alone needs no NumPy

        likeness = Likeness(selection)
        notes += likeness.notes
        cosines = likeness.by_meaning(text)
        return None if cosines is None else cls(likeness, cosines)

    def combined(self, by_words: Mapping[int, float], have_every_word: bool, top: int | None) -> dict[int, float]:
        """Scores from BM25's and the cosines, best first. Having every word adds 1, so those papers stay first."""
        near = self.likeness.best(self.cosines * (self.cosines >= _NEAR), top)
        scores = dict.fromkeys(self.likeness.numbers[near].tolist(), 0.0)
        highest = max(by_words.values(), default=0.0) or 1
        scores |= {paper: have_every_word + _WORDS_SHARE * score / highest for paper, score in by_words.items()}
        scores = {paper: score + (1 - _WORDS_SHARE) * self._cosine(paper) for paper, score in scores.items()}
        return dict(sorted(scores.items(), key=lambda entry: (-entry[1], entry[0])))

    def explained(self, table: Table, papers: list[int], matching: Collection[int]) -> Table:
        """The rows of these papers, each with why it is there."""
        rows = []
        for row, paper in zip(table, papers, strict=True):
            is_added = paper not in matching and self._cosine(paper) >= _NEAR
            rows.append(Row(row, found_by="meaning" if is_added else "words", by_meaning=round(self._cosine(paper), 4)))
        added = sum(row.found_by == "meaning" for row in rows)
        note = (
            f"Listed for their meaning, though a word is missing: {counted(added, 'paper')}. Quotes ask for the words."
        )
        return Table((*table.columns, "found_by", "by_meaning"), rows, [*table.notes, *[note] * bool(added)])

    def _cosine(self, paper: int) -> float:
        return float(self.cosines[self.likeness.numbers.searchsorted(paper)])
