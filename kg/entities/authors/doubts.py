"""Puts the close calls into words, for the user to review."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from kg.entities.authors.inference import Inferred
from kg.entities.authors.misspellings import misspelt_pairs
from kg.entities.authors.nodes import quoted_opening
from kg.entities.authors.odds import Judge, Verdict
from kg.entities.authors.people import Person, conflicting_schemes
from kg.entities.names.variants import Variation
from kg.model import Doubt, Node
from kg.records import MergedPaper
from kg.text import counted

_MAX_DOUBTS_OF_ONE = 3
_MAX_COMPARED_BY_ID = 10
_SIMILAR_TOPICS = 0.25
_SAME_CIRCLE = 0.25
_NAMES = {
    Variation.SAME: "the same name",
    Variation.SPELLING: "two spellings of a name",
    Variation.MIDDLE_NAME: "the same name but for a middle name",
    Variation.NICKNAME: "a name and its short form",
    Variation.ORDER: "the same name in another order",
    Variation.PART: "one name is part of the other",
    Variation.INITIALS: "the initials fit",
}


def list_doubts(inferred: Inferred, authors: Mapping[Person, Node], judge: Judge) -> list[Doubt]:
    doubts = [*_merges(inferred, authors), *_parted_by_ids(authors, judge), *_splits(inferred, authors, judge)]
    listed = {doubt.nodes for doubt in doubts}
    for one, other in misspelt_pairs(authors, judge.context):
        if (nodes := (authors[one].id, authors[other].id)) not in listed:
            doubts.append(Doubt(nodes, "merge", "names one letter apart, a shared coauthor"))
    return sorted(doubts, key=lambda doubt: (doubt.question, doubt.nodes))


def _describe(verdict: Verdict) -> str:
    evidence = verdict.evidence
    facts = {
        _NAMES[verdict.variation]: True,
        "a shared coauthor" if verdict.shares_coauthor else "no shared coauthor": True,
        "coauthors in the same circle": evidence.circle >= _SAME_CIRCLE and not verdict.shares_coauthor,
        "the same affiliation" if evidence.affiliation > 0 else "different affiliations": evidence.affiliation,
        "similar topics": evidence.topics >= _SIMILAR_TOPICS,
        "no topic in common": not evidence.topics,
        "many years apart": evidence.years_apart,
    }
    return ", ".join(fact for fact, holds in facts.items() if holds)


def _merges(inferred: Inferred, authors: Mapping[Person, Node]) -> Iterator[Doubt]:
    """For each person, the likeliest few of the more prolific people who they may be."""
    options: defaultdict[Person, dict[Person, Verdict]] = defaultdict(dict)
    for one, other, verdict in inferred.left_apart:
        lesser, greater = sorted((one.current, other.current), key=lambda person: (len(person.papers), person.number))
        if lesser is not greater:
            options[lesser][greater] = verdict
    for lesser, verdicts in options.items():
        for greater, verdict in sorted(verdicts.items(), key=lambda item: -item[1].odds)[:_MAX_DOUBTS_OF_ONE]:
            yield Doubt((authors[greater].id, authors[lesser].id), "merge", _describe(verdict))


def _parted_by_ids(authors: Mapping[Person, Node], judge: Judge) -> Iterator[Doubt]:
    """Catalogues often give one person two ids."""
    namesakes = defaultdict(list)
    for person, author in authors.items():
        if person.ids and not person.is_sealed:
            namesakes[author.label].append(person)
    for people in namesakes.values():
        for one, other in combinations(people[:_MAX_COMPARED_BY_ID], 2):
            schemes = conflicting_schemes(one, other)
            verdict = judge.weigh(one, other) if schemes and one.papers.isdisjoint(other.papers) else None
            if verdict and verdict.odds > 0:
                evidence = f"{_describe(verdict)}, but different {' and '.join(sorted(schemes))} ids"
                yield Doubt((authors[one].id, authors[other].id), "merge", evidence)


def _splits(inferred: Inferred, authors: Mapping[Person, Node], judge: Judge) -> Iterator[Doubt]:
    """For each person, the least sure of the joins that made them."""
    weakest = {}
    for part, places, verdict in sorted(inferred.barely_joined, key=lambda close_call: -close_call[2].odds):
        weakest[part.current] = places, verdict
    for person, (places, verdict) in weakest.items():
        papers = _name_papers([judge.context.papers[place] for place in places])
        yield Doubt((authors[person].id,), "split", f"{papers} may be a namesake's: {_describe(verdict)}")


def _name_papers(papers: Sequence[MergedPaper]) -> str:
    first = quoted_opening(papers[0].title or papers[0].abstract[:200])
    return f"{first} and {counted(len(papers) - 1, 'other paper')}" if len(papers) > 1 else first
