"""A card for one node, down to the sentence, file and line behind each link."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from kg.model import Edge, Node, Paper, kind_of
from kg.networks.scoring import COMMUNITY, Networks
from kg.schema import (
    ANY,
    BROADER,
    PAPER,
    Attribute,
    Kind,
    Relation,
    kind_named,
    linked_kinds,
    network_named,
    relations_from,
    relations_to,
)
from kg.selection import Selection
from kg.selection.chosen import EVIDENCE
from kg.store.catalog import LISTED, NUMBERED
from kg.table import Row, Table, cell_text

if TYPE_CHECKING:
    import pandas

_ROW_COLUMNS = ("section", "iri", "name", "value", "year", "role", "sentence", "evidence", "source")


class Card(Row):
    """A node's `kind`, `iri`, `name` and other facts, then its sections, each a list of rows.

    `totals` has a key for each section, and says how many rows it would have if none were cut off.
    """

    __slots__ = ()

    kind: str
    iri: str
    name: str
    totals: dict[str, int]

    def rows(self) -> Table:
        """The card as one table, with a row for each fact and for each row of a section."""
        return Table(_ROW_COLUMNS, (Row(dict.fromkeys(_ROW_COLUMNS) | row) for row in self._entries()))

    def to_pandas(self) -> "pandas.DataFrame":
        return self.rows().to_pandas()

    def _entries(self) -> Iterator[dict[str, Any]]:
        yield {"section": self["kind"], "iri": self["iri"], "name": self["name"]}
        for key, value in self.items():
            if key in self["totals"]:
                for row in value:
                    kept = {column: row[column] for column in _ROW_COLUMNS if column in row}
                    yield kept | {"section": key, "value": row.get("papers", row.get("position"))}
            elif key == "totals":
                yield from ({"section": key, "name": name, "value": total} for name, total in value.items())
            elif key not in ("kind", "iri", "name") and cell_text(value):
                yield {"section": "facts", "name": key, "value": value}

    def _repr_html_(self) -> str | None:
        return self.rows()._repr_html_()


def card(selection: Selection, node_id: str, top: int | None) -> Card:
    node = selection.catalog.node(node_id)
    maker = _Maker(selection, node, top)
    facts = maker.paper(node) if isinstance(node, Paper) else maker.other()
    heading = {"kind": kind_of(node_id), "iri": selection.base + node_id, "name": node.name}
    return Card(heading | facts | maker.sections | {"totals": maker.totals})


class _Maker:
    """`paper` and `other` return the facts, and add the sections."""

    def __init__(self, selection: Selection, node: Node, top: int | None) -> None:
        self._selection, self._catalog, self._node, self._top = selection, selection.catalog, node, top
        self._kind, self._number = kind_named(kind_of(node.id)), selection.catalog.number(node.id)
        self.sections: dict[str, list[Row]] = {}
        self.totals: dict[str, int] = {}

    def paper(self, paper: Paper) -> dict[str, Any]:
        source = list(map(str, paper.origins))
        for relation in (each for each in relations_from(PAPER) if each.section):
            edges = self._catalog.edges_from(relation, [paper.id])
            if relation.target == PAPER.name:
                self._add_papers(relation.section, self._catalog.numbers(edge.target for edge in edges))
                continue
            named = zip(self._selection.named(edge.target for edge in edges), edges, strict=True)
            place = {"source": source} if relation.is_quoted else {}
            rows = [Row(name | _said(relation, edge, "spellings") | place) for name, edge in named]
            if relation.target != ANY:
                self._add(relation.section, rows)
            elif rows:  # a list of references may be thousands long
                self._add(relation.section, rows[: self._top], len(rows))
        self._add_incoming()
        own = {name: paper.attributes[name] for name in ("columns", "enriched") if name in paper.attributes}
        return self._facts() | own | {"source": source, "abstract": paper.text}

    def other(self) -> dict[str, Any]:
        kind, relation, node = self._kind, self._kind.relation, self._node
        facts = {"aliases": list(node.aliases)} | self._facts()
        papers: list[int] = []
        if relation:
            family = self._catalog.with_narrower([node.id]) if kind.includes_narrower else [node.id]
            papers = self._papers_with(relation, family, node.label if relation.is_quoted else "")
            facts |= self._add_own_papers(relation, papers)
        for each in relations_from(kind):
            if each.section:
                self._add_ends(each.section, self._catalog.edges_from(each, [node.id], self._selection.holds), each)
        self._add_incoming()
        for other, link in linked_kinds():
            if other is not kind and other.plural not in self.sections:
                self._add_linked(other.plural, papers, link)
            elif other is kind and kind.peers:
                self._add_linked(kind.peers, self._linking(papers, link), link)
        if kind.is_outside and relation:
            self._add_linked(kind.peers, papers, relation)
            return facts | self._years(papers) | dict.fromkeys(("pagerank", "rank", "ranked", "community"))
        return facts | self._years(papers) | self._rank()

    def _facts(self) -> dict[str, Any]:
        return {each.name: self._node.value(each) for each in self._kind.attributes if each.shown}

    def _add(self, section: str, rows: list[Row], total: int | None = None) -> None:
        self.sections[section], self.totals[section] = rows, total or len(rows)

    def _papers_with(self, relation: Relation, targets: Sequence[str], in_title: str = "") -> list[int]:
        """The chosen papers with an edge to a target. Proposals lead, then titles with a name, then the newest."""
        sql = f"""SELECT n FROM edges CROSS JOIN papers ON n = paper CROSS JOIN nodes USING (n)
            WHERE relation = '{relation.name}' AND target IN {NUMBERED} AND {self._selection.allows("n")} GROUP BY n
            ORDER BY MAX(role = 'proposed') DESC,
                ?2 != '' AND instr(lower(name), ?2 || ':') != 1, instr(lower(name), ?2) = 0, year DESC,
                nodes.papers DESC, n"""
        return self._catalog.column(sql, targets, in_title.lower())

    def _add_papers(self, section: str, papers: list[int], details: Mapping[str, Any] | None = None) -> None:
        shown = self._catalog.papers(papers[: self._top])
        rows = [Row(self._selection.citation(paper) | (details or {}).get(paper.id, {})) for paper in shown]
        self._add(section, rows, len(papers))

    def _add_own_papers(self, relation: Relation, papers: list[int]) -> dict[str, Any]:
        """Each paper with what its edge says. Returns what is gathered from them all, such as the affiliations."""
        gathered = _gathered(relation)
        wanted = papers if gathered else papers[: self._top]
        edges = self._catalog.edges(relation, f"target = ? AND +paper IN {LISTED}", self._number, wanted)
        places = {paper: place for place, paper in enumerate(self._catalog.ids(wanted))}
        edges.sort(key=lambda edge: places[edge.paper])
        names = [each.name for each in gathered]
        self._add_papers("papers", papers, {edge.paper: _said(relation, edge, *names) for edge in reversed(edges)})
        return {
            each.name: list(dict.fromkeys(text for edge in edges for text in edge.value(each))) for each in gathered
        }

    def _add_incoming(self) -> None:
        for relation in relations_to(self._kind):
            if not relation.inverse or relation is self._kind.relation:
                continue
            if relation.source == PAPER.name:
                self._add_papers(relation.inverse, self._papers_with(relation, [self._node.id]))
            elif relation is BROADER:
                self._add_narrower()
            else:
                edges = self._catalog.edges(relation, f"target = ? AND {self._selection.holds}", self._number)
                self._add_ends(relation.inverse, edges, relation)

    def _add_ends(self, section: str, edges: Sequence[Edge], relation: Relation) -> None:
        """The nodes at the other end of these edges, each with the papers that support the link."""
        support: defaultdict[str, dict[str, Edge]] = defaultdict(dict)
        for edge in edges:
            support[edge.target if edge.source == self._node.id else edge.source].setdefault(edge.paper, edge)
        ends = sorted(support, key=lambda end: (-len(support[end]), end))
        shown = ends if relation is BROADER else ends[: self._top]
        rows = self._selection.named(shown)
        for row, end in zip(rows, shown, strict=True):
            if papers := list(filter(None, support[end])):
                row |= {"papers": len(papers), "evidence": self._selection.named(papers[:EVIDENCE])}
                row |= _said(relation, support[end][papers[0]])
        self._add(section, rows, len(ends))

    def _linking(self, papers: list[int], relation: Relation) -> list[int]:
        """Those of the papers that link their nodes in this kind's network, the newest first for people."""
        most = network_named(self._kind.network).max_group
        sql = f"""SELECT n FROM json_each(?1) CROSS JOIN papers ON n = value WHERE ?2 IS NULL
            OR ?2 >= (SELECT COUNT(DISTINCT target) FROM edges WHERE relation = ?3 AND paper = n)
            ORDER BY {"key" if relation.is_quoted else "year DESC, n"}"""
        return self._catalog.column(sql, papers, most, relation.name)

    def _add_linked(self, section: str, papers: list[int], relation: Relation) -> None:
        """The other nodes that these papers have most often."""
        sql = f"""SELECT target, json_group_array(DISTINCT key) FROM json_each(?) CROSS JOIN edges ON paper = value
            WHERE relation = ? AND target != ? AND {self._selection.keeps}
            GROUP BY +target ORDER BY COUNT(DISTINCT key) DESC, MIN(key), target"""
        found = self._catalog.rows(sql, papers, relation.name, self._number)
        rows = []
        for node, listed in found[: self._top]:
            places = sorted(json.loads(listed))
            itself, *evidence = self._selection.references([node, *(papers[place] for place in places[:EVIDENCE])])
            rows.append(Row(itself, papers=len(places), evidence=evidence))
        self._add(section, rows, len(found))

    def _add_narrower(self) -> None:
        sql = f"""SELECT source, (
                SELECT COUNT(DISTINCT paper) FROM edges
                WHERE relation = ? AND target = link.source AND {self._selection.allows("paper")}
            ) FROM edges link WHERE relation = ? AND target = ? ORDER BY 2 DESC, 1"""
        found = self._catalog.rows(sql, _counted_by(self._kind), BROADER.name, self._number)
        shown = dict(found[: self._top])
        counted = zip(self._selection.references(shown), shown.values(), strict=True)
        self._add(BROADER.inverse, [Row(node, papers=papers) for node, papers in counted], len(found))

    def _years(self, papers: list[int]) -> dict[str, Any]:
        first, last = self._catalog.rows(f"SELECT MIN(year), MAX(year) FROM papers WHERE n IN {LISTED}", papers)[0]
        return {"first_year": first, "last_year": last}

    def _rank(self) -> dict[str, Any]:
        """The node's place in its network of the whole graph. Equal scores share a rank."""
        Networks(self._selection).store(self._kind.network, "pagerank", COMMUNITY)
        ranked = "FROM scores WHERE network = ?1 AND measure = 'pagerank'"
        sql = f"""SELECT value, (SELECT 1 + COUNT(*) {ranked} AND value > own.value), (SELECT COUNT(*) {ranked}),
            (SELECT CAST(value AS INTEGER) FROM scores WHERE network = ?1 AND measure = '{COMMUNITY}' AND node = ?2)
            FROM scores own WHERE network = ?1 AND measure = 'pagerank' AND node = ?2"""
        found = self._catalog.rows(sql, self._kind.network, self._number) or [(None,) * 4]
        return dict(zip(("pagerank", "rank", "ranked", "community"), found[0], strict=True))


def _counted_by(kind: Kind) -> str:
    return kind.relation.name if kind.relation else ""


def _gathered(relation: Relation) -> list[Attribute]:
    """The lists that the RDF states of each edge, which a node's card joins into one."""
    return [each for each in relation.evidence.attributes if each.is_list and each.rdf] if relation.evidence else []


def _said(relation: Relation, edge: Edge, *left_out: str) -> dict[str, Any]:
    attributes = relation.evidence.attributes if relation.evidence else ()
    return {each.name: edge.value(each) for each in attributes if each.name not in left_out}
