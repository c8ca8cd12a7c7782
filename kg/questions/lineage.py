"""What a method builds on and what builds on it, as a tree in which each method has its year and its paper."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kg.model import Edge
from kg.schema import BROADER, BUILDS_ON, MENTIONS
from kg.selection import Selection, find
from kg.selection.arguments import check_number
from kg.store.catalog import NUMBERED
from kg.table import Row, Table
from kg.text import counted

COLUMNS = (
    *("direction", "depth", "name", "iri", "parent", "year", "introduced", "paper", "paper_iri", "authors", "papers"),
    *("basis", "claimed_by", "sentence", "left_out"),
)


class _Origin(NamedTuple):
    """The paper that introduced a method or, failing that, the first to name it. Filters do not change which."""

    paper: str = ""
    year: int | None = None
    is_proposal: bool = False
    papers: int = 0


def lineage(selection: Selection, name: str, depth: int, top: int | None) -> Table:
    """The method, then its bases, then its descendants. Each row follows its parent's, and siblings go by year."""
    check_number("depth", depth, 1)
    check_number("top", top, 0)
    root = find(selection.catalog, name, ["method"])
    trees = [_Tree(selection, root, direction, depth, top or None) for direction in ("base", "descendant")]
    [first, *bases], [same, *descendants] = (list(tree.rows(root)) for tree in trees)
    rows = [Row(same, direction="method", left_out=first.left_out + same.left_out), *bases, *descendants]
    notes = []
    if not first.introduced:
        notes.append(f"No paper of this graph introduces {first.name}, to judge by titles and abstracts.")
    if any(row.year and not row.introduced for row in rows):
        notes.append("A method whose origin was not found has the year of its first mention, marked ≤ in a tree.")
    if len(rows) == 1:
        notes.append(
            f"No paper{selection.with_filters} says what {first.name} builds on, or that a method builds on it."
        )
    if left_out := sum(row.left_out for row in rows):
        notes.append(f"Left out: {counted(left_out, 'link')}. --top 0 and a greater --depth show them.")
    notes.append("Links are what titles and abstracts claim, so a method whose abstract names no base is missing.")
    return Table(COLUMNS, rows, notes)


class _Tree:
    """Grows level by level, so that a method stands once, as near to the root as it can."""

    def __init__(self, selection: Selection, root: str, direction: str, depth: int, top: int | None) -> None:
        self._selection, self._catalog, self._direction = selection, selection.catalog, direction
        self._origins = self._origins_of([root])
        self._children: dict[str, list[tuple[str, Edge]]] = {}
        self._left_out: dict[str, int] = {}
        level, seen = [root], {root}
        for steps in range(depth + 1):
            links = self._links(level)
            self._origins |= self._origins_of([node for own in links.values() for node in own])
            following = []
            for parent in level:
                new = sorted(links[parent].keys() - seen, key=lambda node: self._weight(node, links[parent][node]))
                kept = sorted(
                    new[:top] if steps < depth else [], key=lambda node: (self._origins[node].year or 9999, node)
                )
                seen.update(kept)
                self._children[parent] = [(node, links[parent][node]) for node in kept]
                self._left_out[parent] = len(new) - len(kept)
                # The families above a family are the lexicon's business, and no history.
                following += [node for node in kept if direction == "descendant" or links[parent][node].paper]
            level = following

    def _weight(self, node: str, link: Edge) -> tuple[int, bool, int, str]:
        """Where not all can be shown, those that most papers name come first."""
        origin = self._origins[node]
        return -origin.papers, not link.paper, origin.year or 9999, node

    def _links(self, nodes: list[str]) -> dict[str, dict[str, Edge]]:
        """For each node, the methods one step further. A claim is preferred to a family, and the text to a name."""
        is_up = self._direction == "base"
        near = f"source IS NOT paper AND source IN {NUMBERED}" if is_up else f"target IN {NUMBERED}"
        has_paper = f"""EXISTS (SELECT 1 FROM edges use WHERE use.relation = '{MENTIONS.name}'
            AND use.target = edges.source AND {self._selection.allows("use.paper")})"""
        claims = self._catalog.edges(BUILDS_ON, f"{near} AND {self._selection.holds}", nodes)
        families = self._catalog.edges(BROADER, f"{near} AND {has_paper if self._selection.filters else 1}", nodes)
        links: dict[str, dict[str, Edge]] = defaultdict(dict)
        for edge in (*claims, *families):
            node, other = (edge.source, edge.target) if is_up else (edge.target, edge.source)
            links[node].setdefault(other, edge)
        return links

    def _origins_of(self, nodes: list[str]) -> dict[str, _Origin]:
        sql = f"""SELECT method.id, paper.id, year, role = 'proposed', method.papers
            FROM nodes method CROSS JOIN edges ON edges.rowid = (
                SELECT edges.rowid FROM edges CROSS JOIN papers ON n = paper
                WHERE relation = '{MENTIONS.name}' AND target = method.n
                ORDER BY role = 'proposed' DESC, year NULLS LAST, paper LIMIT 1
            ) CROSS JOIN papers ON papers.n = edges.paper CROSS JOIN nodes paper ON paper.n = edges.paper
            WHERE method.n IN {NUMBERED}"""
        found = {node: _Origin(*origin) for node, *origin in self._catalog.rows(sql, set(nodes))}
        return {node: found.get(node, _Origin()) for node in nodes}

    def rows(self, node: str, parent: str | None = None, link: Edge | None = None, depth: int = 0) -> Iterator[Row]:
        origin, [method] = self._origins[node], self._selection.named([node])
        papers = self._catalog.papers(self._catalog.numbers([origin.paper] if origin.is_proposal else []))
        paper = self._selection.citation(papers[0]) if papers else Row(name=None, iri=None, authors=[])
        yield Row(
            direction=self._direction,
            depth=depth,
            name=method.name,
            iri=method.iri,
            parent=parent,
            year=origin.year,
            introduced=bool(origin.is_proposal),
            paper=paper.name,
            paper_iri=paper.iri,
            authors=paper.authors,
            papers=origin.papers,
            basis=link and link.attributes.get("basis", "family"),
            claimed_by=self._selection.named([link.paper])[0].name if link and link.paper else None,
            sentence=(link and link.attributes.get("sentence")) or None,
            left_out=self._left_out.get(node, 0),
        )
        for child, edge in self._children.get(node, ()):
            yield from self.rows(child, method.name, edge, depth + 1)
