"""What `similar` and `experts` are asked about: a paper of the graph, or any text."""

from dataclasses import dataclass

from kg.errors import KgError
from kg.markup import clean
from kg.model import Paper
from kg.questions.nearest import Neighbour, nearest
from kg.schema import Relation
from kg.selection import Selection, find
from kg.selection.likeness import Likeness
from kg.selection.word_vectors import wording
from kg.selection.words import checked
from kg.text import printable

_NEAR_IN_WORDS = 0.12
_NEAR_IN_MEANING = 0.4


@dataclass(frozen=True, slots=True)
class Subject:
    text: str
    paper: Paper | None = None

    @classmethod
    def of(cls, selection: Selection, paper: str | None, text: str | None) -> "Subject":
        if paper is not None and text is None:
            found = selection.catalog.papers([selection.catalog.number(find(selection.catalog, paper, ["paper"]))])[0]
            return cls(wording(found), found)
        if text is not None and paper is None:
            return cls(clean(printable(checked(text))))
        raise KgError("Give either a paper or a text.")

    def neighbours(self, likeness: Likeness, wanted: int | None) -> list[Neighbour]:
        own = likeness.selection.catalog.number(self.paper.id) if self.paper else None
        return nearest(likeness, self.text, own, wanted)

    def linked(self, selection: Selection, relation: Relation) -> list[str]:
        """The nodes that the paper has by a relation. A text has none."""
        return selection.catalog.targets(relation, [self.paper.id])[self.paper.id] if self.paper else []

    def why_doubtful(self, neighbours: list[Neighbour]) -> list[str]:
        far = neighbours and not _is_near(neighbours[0])
        return ["Even the nearest paper has little in common with this one."] if far else []

    def why_alone(self, selection: Selection) -> str:
        if not selection.size:
            return selection.why_empty()
        if self.paper and not self.text.strip(". "):
            return f'"{self.paper.label}" has no title, abstract or keywords to compare.'
        return f"No paper{selection.with_filters} shares a telling word with this {'one' if self.paper else 'text'}."


def _is_near(neighbour: Neighbour) -> bool:
    if neighbour.by_meaning is None:
        return neighbour.by_words >= _NEAR_IN_WORDS
    return neighbour.by_meaning >= _NEAR_IN_MEANING
