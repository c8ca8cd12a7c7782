"""What a build can be told, and the account that it gives of every record."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from kg.records import Notice
from kg.runtime import Progress

EXAMPLE_VENUE = "Example Conference"  # marks the sources of the bundled example


class BuildOptions(TypedDict, total=False):
    """The keyword arguments of `kg.build`. `base`, `infer_authors` and `exact` hold for later builds too."""

    name: str | None  # what the one file given is called in the graph
    year: int | None  # for records that have none, as is `venue`
    venue: str | None
    encoding: str | None
    columns: Mapping[str, str] | None  # a field, and the column that holds it
    keep: str | Sequence[str] | None  # columns of the user's own, to become properties of the papers
    lexicon: str | os.PathLike[str] | None  # a file of methods to add to the corrections
    registry: str | os.PathLike[str] | Literal[False] | None  # ROR's data dump, of which a copy is kept; False drops it
    thesaurus: str | os.PathLike[str] | None  # a VOSviewer thesaurus of keywords to add to the corrections
    terms: bool | None  # draw terms from the texts of papers that have no keywords; holds for later builds
    embed: bool | None  # compare papers by meaning too; holds for later builds
    model: str | os.PathLike[str] | None  # the sentence model to embed with: a Hugging Face name or a folder
    fresh: bool  # drop the earlier sources and settings, and keep the corrections
    strict: bool  # fail if any record is skipped
    base: str | None
    infer_authors: bool | None
    exact: bool | None  # never estimate a score from a sample
    precompute: bool  # make the scores, Turtle and SPARQL store now, and not when each is first needed
    jobs: int | None
    scheduler: str | None  # the address of a Dask scheduler to extract methods on
    progress: Progress


@dataclass
class BuildSummary:
    read: int = 0  # records from the files that were new or changed, or all records on a rebuild
    merged: int = 0  # those of them that joined another record's paper
    papers: int = 0
    skipped_earlier: int = 0  # records that could not be read when the graph's sources were added
    extracted: int = 0  # texts searched for methods; the others' findings were remembered
    merge_reasons: Counter[str] = field(default_factory=Counter)
    notices: list[Notice] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)  # what became of each source
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what the linking steps report, such as the references parsed
    counts: dict[str, int] = field(default_factory=dict)  # how many nodes the graph now has, by their kind's plural

    @property
    def skipped(self) -> int:
        return sum(notice.skipped for notice in self.notices)
