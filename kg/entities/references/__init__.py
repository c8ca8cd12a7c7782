"""Links every reference to a paper of the graph, or to a cited work outside it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from kg.corrections import FILE_NAME, Corrections
from kg.entities.linking import Linking
from kg.entities.papers.traits import global_ids
from kg.entities.references.citation import Citation
from kg.entities.references.matching import Pair, Serials, match
from kg.entities.references.nodes import work_node
from kg.entities.references.parsing import family_first, parse, with_arxiv_ids
from kg.entities.references.works import Works
from kg.markup import clean
from kg.model import Doubt, Edge, Node, Subgraph
from kg.records import MergedPaper, Record, Reference
from kg.schema import CITES, PRINTED, REFERENCES
from kg.text import counted, shortened


def link(linking: Linking) -> Subgraph:
    lists = {paper.id: listed for paper in linking.papers if (listed := _listed(paper))}
    citing = {paper.id: found for paper in linking.papers if (found := _citing(paper))}
    if not lists and not citing:
        return Subgraph()
    resolver = Resolver(linking.papers, [*lists.values(), *citing.values()], linking.corrections)
    links: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    for paper, listed in lists.items():
        for reference in listed:
            if (target := resolver.target(reference, paper)) != paper:
                links[paper].setdefault(target, []).append(resolver.citation(reference).printed)
    for paper, found in citing.items():
        for source in filter(None, map(resolver.paper, found)):
            if source != paper:
                links[source].setdefault(paper, [])
    edges = [
        Edge(REFERENCES.name, paper, target, paper, position, attributes={PRINTED.name: sorted(set(texts))})
        for paper, targets in links.items()
        for position, (target, texts) in enumerate(targets.items(), 1)
    ]
    cites = [Edge(CITES.name, e.source, e.target, e.paper) for e in edges if e.target not in resolver.nodes]
    unread = sum(not resolver.citation(reference).is_parsed for listed in lists.values() for reference in listed)
    note = (
        f"{counted(len(edges), 'reference')} of {counted(len(links), 'paper')}: {len(cites):,} to papers of the graph, "
        f"and the rest to {counted(len(resolver.nodes), 'other work')}."
    )
    note += f" {unread:,} could not be parsed, and {'is' if unread == 1 else 'are'} kept as printed." * bool(unread)
    return Subgraph(
        list(resolver.nodes.values()), edges + cites, doubts=resolver.doubts(), warnings=resolver.warnings, notes=[note]
    )


class Resolver:
    """Finds the work that each of the given references means. The order of the papers must not depend on the files'."""

    def __init__(
        self, papers: Sequence[MergedPaper], lists: Iterable[Iterable[Reference]], corrections: Corrections
    ) -> None:
        self._uses = Counter(reference for listed in lists for reference in listed)
        self._places = {reference: place for place, reference in enumerate(self._uses)}
        self._weights = list(self._uses.values())
        self._citations = [parse(reference) for reference in self._places]
        records = [(paper.id, record) for paper in papers for record in paper.records]
        self._citations += [_described(paper, record) for paper, record in records]
        self._works, self._serials = Works(self._citations), Serials(self._citations)
        own = defaultdict(list)
        for place, (paper, _) in enumerate(records, len(self._places)):
            own[paper].append(place)
        for places in own.values():
            self._works.join(places)
        self.warnings: list[str] = []
        self._corrected = self._correct(corrections)
        self._pairs = match(self._works, self._serials)
        self._targets: dict[int, str] = dict(self._works.papers)
        self.nodes: dict[str, Node] = {}  # of the works for which `target` was asked

    def citation(self, reference: Reference) -> Citation:
        return self._citations[self._places[reference]]

    def paper(self, reference: Reference) -> str | None:
        return self._works.papers.get(self._works.of[self._places[reference]])

    def target(self, reference: Reference, citing: str) -> str:
        """The id of the paper or cited work."""
        place = self._places[reference]
        work = self._works.of[place]
        if work in self._targets:
            return self._targets[work]
        spellings = [(self._citations[member], self._weights[member]) for member in self._works.members(work)]
        is_shared = place in self._corrected or len(spellings) > 1 or self._serials.names_a_work(spellings[0][0])
        node = work_node(spellings, "" if is_shared else citing)
        if is_shared:
            if node.id in self.nodes:  # the user split two spellings of one id
                node = replace(node, id=f"{node.id}-{len(self.nodes)}")
            self._targets[work] = node.id
        self.nodes[node.id] = node
        return node.id

    def doubts(self) -> list[Doubt]:
        return list({doubt.nodes: doubt for doubt in self._doubts(reversed(self._pairs))}.values())

    def _doubts(self, pairs: Iterable[Pair]) -> Iterator[Doubt]:
        for one, other, evidence in pairs:
            ends = {self._targets.get(self._works.of[place], "") for place in (one, other)}
            if len(ends) == 2 and "" not in ends:
                yield Doubt(tuple(sorted(ends, reverse=True)), "merge", evidence)  # a cited work before a paper

    def _correct(self, corrections: Corrections) -> set[int]:
        named = defaultdict(list)
        for place, each in enumerate(
            self._citations if corrections.references_merge or corrections.references_split else ()
        ):
            named[each.printed].append(place)
        for split in corrections.references_split:
            self._works.keep_apart(self._found(split.printed, named), self._found(split.apart_from, named))
        merged = [self._found(merge.printed, named) for merge in corrections.references_merge]
        for places in filter(None, merged):
            self._works.join(places)
        return {place for places in merged for place in places}

    def _found(self, texts: Sequence[str], named: Mapping[str, list[int]]) -> list[int]:
        places = [place for text in texts for place in named.get(text, ())]
        if not places:
            self.warnings.append(f'{FILE_NAME}: no paper has the reference "{shortened(texts[0], 80)}".')
        return places


def _listed(paper: MergedPaper) -> list[Reference]:
    """Records that release 1 stored have only the ids of their references."""
    lists = (record.bibliography or [Reference(ids=(key,)) for key in record.references] for record in paper.records)
    return list(dict.fromkeys(each for listed in lists for each in listed if each != _EMPTY))


def _citing(paper: MergedPaper) -> list[Reference]:
    return [each for record in paper.records for each in record.cited_by]


def _described(paper: str, record: Record) -> Citation:
    """A paper as it would be cited. Corrections name it by the key of a record."""
    author = ""
    if record.authors:
        first = record.authors[0]
        given = first.name.replace(first.family, "").strip(" ,")
        author = (
            f"{first.family}, {given}" if first.family else first.name if first.is_group else family_first(first.name)
        )
    fields = record.year, clean(record.title), record.venue, record.volume, record.pages
    return Citation(record.key, with_arxiv_ids(tuple(sorted(global_ids(record)))), author, *fields, paper=paper).folded(
        *record.venue_aliases
    )


_EMPTY = Reference()
