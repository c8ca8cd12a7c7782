"""Decides which records are one paper. docs/duplicates.md gives the rules."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kg.corrections import Corrections
from kg.entities.papers.fields import combine
from kg.entities.papers.grouping import Grouping
from kg.entities.papers.traits import global_ids, read_traits
from kg.model import Doubt
from kg.records import MergedPaper, Record


@dataclass(frozen=True, slots=True)
class MergedPapers:
    papers: list[MergedPaper]  # sorted by id
    reasons: dict[str, str]  # why each paper of several records is one
    doubts: list[Doubt]
    warnings: list[str]


def merge_papers(records: Sequence[Record], corrections: Corrections) -> MergedPapers:
    """Make one paper of the records that describe it. The order of the records does not matter."""
    traits = read_traits(records)
    grouping = Grouping(traits, corrections)
    papers = {group: combine([traits[place] for place in places]) for group, places in grouping.members.items()}
    doubts = [
        Doubt(tuple(sorted((papers[one].id, papers[other].id))), "merge", evidence)
        for one, other, evidence in grouping.doubts()
    ]
    return MergedPapers(
        papers=_with_citations(sorted(papers.values(), key=lambda paper: paper.id)),
        reasons=dict(sorted((papers[group].id, reason.value) for group, reason in grouping.reasons.items())),
        doubts=sorted(doubts, key=lambda doubt: doubt.nodes),
        warnings=grouping.warnings,
    )


def _with_citations(papers: list[MergedPaper]) -> list[MergedPaper]:
    """Resolve references. One to an id that two papers bear leads to neither."""
    if not any(record.references for paper in papers for record in paper.records):
        return papers
    bearers = defaultdict(set)
    for paper in papers:
        for record in paper.records:
            for found in global_ids(record):
                bearers[found].add(paper.id)
    named = {found: nodes.pop() for found, nodes in bearers.items() if len(nodes) == 1}

    def cited(paper: MergedPaper) -> tuple[str, ...]:
        nodes = {named[found] for record in paper.records for found in record.references if found in named}
        return tuple(sorted(nodes - {paper.id}))

    return [replace(paper, cites=cited(paper)) for paper in papers]
