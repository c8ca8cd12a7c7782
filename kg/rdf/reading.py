"""Reads Turtle and N-Triples: the user's own triples, and the papers in a file that paperkg wrote.

The parser follows no IRI, so nothing is fetched.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

from kg.rdf.links import LINK, linked_id
from kg.rdf.namespaces import DATASET, INSTANCE_KINDS, VOCABULARIES, compact, prefixes
from kg.rdf.ontology import known_terms
from kg.records import NODE_MARK, BylineEntry, Institution, Record, Reference, Term
from kg.schema import DEFAULT_BASE
from kg.sources import limits
from kg.sources.fields.records import make_record
from kg.sources.source import InputFile, Reading
from kg.store.records import record_key

_NODE = rf"(?:{'|'.join(INSTANCE_KINDS)})/[\w.~-]+"
_POSITION = re.compile(r"^Parser error (?:at|between) .*?: ")
_Triple = tuple[Any, Any, Any]


def read_rdf(source: InputFile, base: str) -> Reading:
    text = _text(source)
    is_export = "kg:recordKey" in text or f"{VOCABULARIES['kg']}recordKey" in text
    triples = list(_parsed(source, text, base))
    bases, moved = [base, DEFAULT_BASE], {}
    if is_export:
        export = _Export(triples)
        for line, paper in enumerate(export.papers, 1):
            record = export.record(line, paper)
            moved[paper] = f"{NODE_MARK}paper/{record_key(record)}"
            yield record
        bases += {paper.rpartition("paper/")[0] for paper in export.papers}
        triples = list(export.own_triples(triples, bases))
    elif not triples:
        raise source.error("holds no triples")
    node = re.compile(f"(?:{'|'.join(map(re.escape, bases))})({_NODE}|note/.*)")

    def written(term: Any) -> str:
        found = isinstance(term, NamedNode) and node.fullmatch(term.value)
        return moved.get(term.value) or NODE_MARK + found[1] if found else str(term)

    yield from (Record(statement="\t".join(terms)) for terms in sorted({(*map(written, each),) for each in triples}))
    if source.encoding_warning:
        yield source.encoding_warning


def _text(source: InputFile) -> str:
    chunks, size = [], 0
    for chunk in source.chunks():
        chunks.append(chunk)
        if (size := size + len(chunk)) > limits.MAX_HELD_WHOLE:
            raise source.error(limits.TOO_LARGE_TO_HOLD)
    return "".join(chunks)


def _parsed(source: InputFile, text: str, base: str) -> Iterator[_Triple]:
    """The prefixes of a query need no declaring here either. A blank node gets an IRI, the same at every reading."""
    declared = "".join(f"@prefix {name}: <{iri}> . " for name, iri in prefixes(base).items())
    file = hashlib.sha256(text.encode()).hexdigest()[:12]
    blanks: dict[BlankNode, NamedNode] = {}

    def named(term: Any) -> Any:
        if isinstance(term, BlankNode):
            return blanks.setdefault(term, NamedNode(f"{base}note/{file}-{len(blanks) + 1}"))
        if not isinstance(term, NamedNode | Literal):
            raise source.error("a triple within a triple (RDF 1.2) is not read")
        return term

    try:
        for quad in parse(declared + text, RdfFormat.TURTLE, base_iri=DEFAULT_BASE):
            yield named(quad.subject), quad.predicate, named(quad.object)
    except SyntaxError as error:
        raise source.error(f"not valid Turtle: {_POSITION.sub('', error.msg)}", error.lineno) from None


class _Export:
    """What the sources said of each paper. Methods, scores and the like are derived again."""

    def __init__(self, triples: list[_Triple]) -> None:
        self._about: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self._names = {each: compact(each.value) for each in {predicate for _, predicate, _ in triples}}
        self._kept: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for subject, predicate, value in triples:
            self._about[subject.value][self._names[predicate]].append(value.value)
            if self._is_cell(predicate, value):
                self._kept[subject.value].append((self._names[predicate].removeprefix("my:"), value.value))
        paper = VOCABULARIES["kg"] + "Paper"
        self.papers = sorted(node for node, about in self._about.items() if paper in about["rdf:type"])

    def own_triples(self, triples: list[_Triple], bases: list[str]) -> Iterator[_Triple]:
        """Those that the user had added: all that paperkg and its ontology do not state."""
        papers, known = set(self.papers), known_terms()
        derived = re.compile(f"(?:{'|'.join(map(re.escape, bases))})(?:{_NODE}|{DATASET}(?:[/#].*)?)")
        for subject, predicate, value in triples:
            term = value if self._names[predicate] == "rdf:type" else predicate
            is_known = (name := compact(term.value)) in known or name.startswith(("kg:", "void:"))
            is_ours = (is_known and derived.fullmatch(subject.value)) or compact(subject.value) in known
            is_ours = is_ours or subject.value.startswith(VOCABULARIES["kg"][:-1])
            if not is_ours and not (subject.value in papers and self._is_cell(predicate, value)):
                yield subject, predicate, value

    def record(self, line: int, paper: str) -> Record:
        about, first = self._about[paper], self._first
        places = sorted(about["kg:authorship"], key=lambda each: int(first(each, "kg:position") or 0))
        ids = self._ids(paper)
        tied = {each for authorship in places for each in self._about[authorship]["kg:institution"]}
        record = make_record(
            line,
            title=first(paper, "dcterms:title"),
            abstract=first(paper, "dcterms:abstract"),
            authors=map(self._author, places),
            categories=[first(each, "rdfs:label") for each in about["dcterms:subject"]],
            keywords=about["kg:keyword"],
            terms=[term for each in about["kg:hasKeyword"] for term in self._term(each)],
            identifier=first(paper, "dcterms:identifier"),
            global_ids=[each for each in ids if not each.startswith("doi:")],
            citation_count=first(paper, "kg:citationCount"),
            retracted=first(paper, "kg:retracted") == "true",
            institutions=[
                *map(self._institution, about["kg:writtenAt"]),
                *(Institution("", country=first(each, "kg:countryCode")) for each in about["kg:country"]),
            ],
            addresses=[self._address(each) for each in about["kg:writtenAt"] if each not in tied],
            bibliography=map(self._reference, about["kg:references"] or about["cito:cites"]),
            year=first(paper, "kg:year"),
            venue=first(paper, "kg:venue"),
            doi=first(paper, "kg:doi"),
            url=first(paper, "kg:url"),
            type=first(paper, "kg:type"),
            volume=first(paper, "kg:volume"),
            issue=first(paper, "kg:issue"),
            pages=first(paper, "kg:pages"),
        )
        return replace(record, kept=tuple(self._kept[paper]))

    def _is_cell(self, predicate: NamedNode, value: object) -> bool:
        """Whether a triple on a paper says no more than a kept column would."""
        if not isinstance(value, Literal) or not re.fullmatch(r"my:\w+", self._names[predicate]):
            return False
        return compact(value.datatype.value) in ("xsd:string", "xsd:integer", "xsd:double", "xsd:boolean")

    def _first(self, node: str, *properties: str) -> str:
        return next((min(values) for name in properties if (values := self._about[node][name])), "")

    def _ids(self, node: str) -> tuple[str, ...]:
        doi = self._first(node, "kg:doi", "kg:citedDoi")
        return tuple(sorted({*map(linked_id, self._about[node][LINK]), doi and f"doi:{doi}"} - {""}))

    def _author(self, authorship: str) -> BylineEntry:
        person = self._first(authorship, "kg:author")
        return BylineEntry(
            self._first(authorship, "kg:printedName") or self._first(person, "rdfs:label"),
            ids=tuple(sorted(self._about[person]["kg:personId"])),
            affiliations=tuple(self._about[authorship]["kg:affiliation"]),
            is_group=VOCABULARIES["kg"] + "GroupAuthor" in self._about[person]["rdf:type"],
            institutions=tuple(map(self._institution, self._about[authorship]["kg:institution"])),
        )

    def _term(self, node: str) -> Iterator[Term]:
        """A term that was drawn from the text is no source's."""
        match self._first(node, "kg:keywordType"):
            case "author" | "index" as kind:
                yield Term(self._first(node, "rdfs:label"), "author" if kind == "author" else "index", self._ids(node))

    def _institution(self, node: str) -> Institution:
        country = self._first(self._first(node, "kg:country"), "kg:countryCode")
        return Institution(self._first(node, "rdfs:label"), self._ids(node), country)

    def _address(self, institution: str) -> str:
        places = institution, self._first(institution, "kg:country")
        return ", ".join(filter(None, (self._first(each, "rdfs:label") for each in places)))

    def _reference(self, work: str) -> Reference:
        first = self._first
        leading = (each for each in self._about[work]["kg:authorship"] if first(each, "kg:position") == "1")
        author = first(work, "kg:citedAuthor") or first(next(leading, ""), "kg:printedName")
        year = first(work, "kg:citedYear", "kg:year")
        return Reference(
            "" if self._about[work]["kg:authorship"] else first(work, "rdfs:label"),
            self._ids(work),
            first(work, "kg:citedTitle", "dcterms:title"),
            (author,) if author else (),
            int(year) if year.isdecimal() else None,
            first(work, "kg:citedVenue", "kg:venue"),
            first(work, "kg:volume"),
            first(work, "kg:pages"),
        )
