"""Writes a generation's catalog: its nodes, edges and names, as one SQLite file."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

import msgspec

from kg.model import Edge, Node, Paper, Subgraph, kind_of
from kg.schema import ANY, CATEGORY_SEPARATOR, CITES, CREATOR, KINDS, kind_named, relation_named
from kg.text import fold

NAME_TABLES = """
-- Rows are numbered in the order of their ids. `papers` counts the papers that have the node or, of a paper, cite it.
CREATE TABLE nodes (
    n INTEGER PRIMARY KEY, id TEXT NOT NULL, kind TEXT NOT NULL, label TEXT NOT NULL, hint TEXT NOT NULL,
    papers INTEGER NOT NULL DEFAULT 0, aliases TEXT, attributes TEXT,
    name TEXT AS (CASE hint WHEN '' THEN label ELSE label || ' (' || hint || ')' END)
);
-- Folded labels, aliases and ids. Rank 0 is a label, and 1 an alias or id.
CREATE TABLE names (folded TEXT, node INTEGER, rank INTEGER, PRIMARY KEY (folded, node)) WITHOUT ROWID;
CREATE TABLE facts (name TEXT PRIMARY KEY, json BLOB);
"""
_TABLES = f"""
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA cache_size = -200000;
{NAME_TABLES}
-- The texts stand apart, so that a filter on year or venue reads few pages. `cleaned` is NULL if it is the abstract.
CREATE TABLE papers (n INTEGER PRIMARY KEY, year INTEGER, venue TEXT, has_abstract INTEGER, authors INTEGER);
CREATE TABLE texts (n INTEGER PRIMARY KEY, title TEXT, doi TEXT, url TEXT, abstract TEXT, cleaned TEXT);
CREATE TABLE records (paper INTEGER, source TEXT, line INTEGER, key TEXT, identifier TEXT);
-- `paper` supports the edge. It is NULL for an edge, such as one to a broader node, that no filter removes.
CREATE TABLE edges (
    relation TEXT NOT NULL, source INTEGER NOT NULL, target INTEGER NOT NULL, paper INTEGER,
    position INTEGER, role TEXT, attributes TEXT
);
CREATE TABLE keys (scheme TEXT, value TEXT, node INTEGER, PRIMARY KEY (node, scheme, value)) WITHOUT ROWID;
CREATE TABLE doubts (kind TEXT, json BLOB);
"""
_INDEXES = """
CREATE UNIQUE INDEX nodes_by_id ON nodes (id);
CREATE INDEX records_by_paper ON records (paper);
CREATE INDEX edges_by_paper ON edges (relation, paper, target, source, role);
CREATE INDEX edges_by_target ON edges (relation, target, paper, role);
CREATE INDEX edges_by_source ON edges (relation, source) WHERE source IS NOT paper;
CREATE INDEX keys_by_value ON keys (scheme, value);
"""
_encode = msgspec.json.encode
_FINDING = {kind.name: [each for each in kind.attributes if each.finds] for kind in KINDS}


def write_catalog(file: Path, subgraphs: Sequence[Subgraph], facts: Mapping[str, object]) -> dict[str, int]:
    """Returns the number of nodes of each kind. Not atomic: nobody reads this generation yet."""
    tables = _Tables(subgraphs)
    counts = tables.counts()
    doubts = [doubt for each in subgraphs for doubt in each.doubts]
    rows: dict[str, Iterable[tuple[object, ...]]] = {
        "nodes VALUES (?, ?, ?, ?, ?, ?, ?, ?)": tables.node_rows(),
        "papers VALUES (?, ?, ?, ?, ?)": tables.paper_rows(),
        "texts VALUES (?, ?, ?, ?, ?, ?)": tables.text_rows(),
        "records VALUES (?, ?, ?, ?, ?)": (
            (n, each.source, each.line, each.record, each.identifier)
            for n, paper in tables.papers
            for each in paper.origins
        ),
        "edges VALUES (?, ?, ?, ?, ?, ?, ?)": tables.edge_rows(),
        "keys VALUES (?, ?, ?)": tables.key_rows(),
        "names VALUES (?, ?, ?)": sorted(tables.name_rows()),
        "doubts VALUES (?, ?)": ((kind_of(doubt.nodes[0]), _json(doubt)) for doubt in doubts),
    }
    try:
        with closing(sqlite3.connect(file)) as database:
            database.executescript(_TABLES)
            for table, values in rows.items():
                database.executemany(f"INSERT INTO {table}", values)
            database.executescript(_INDEXES)
            _count_papers(database)
            noted = {"counts": counts, "coverage": tables.coverage(database), **facts}
            database.executemany("INSERT INTO facts VALUES (?, ?)", ((name, _encode(noted[name])) for name in noted))
            database.commit()
    except sqlite3.OperationalError as error:
        raise OSError(str(error)) from error
    return counts


def _count_papers(database: sqlite3.Connection) -> None:
    for kind in KINDS:
        counted = "SELECT COUNT(DISTINCT paper) FROM edges WHERE relation = ? AND target = n"
        sql = f"UPDATE nodes SET papers = ({counted}) WHERE id BETWEEN '{kind.name}/' AND '{kind.name}0'"
        database.execute(sql, [(kind.relation or CITES).name])
    counted = "SELECT COUNT(DISTINCT target) FROM edges WHERE relation = ? AND paper = n"
    database.execute(f"UPDATE papers SET authors = ({counted})", [CREATOR.name])


def folded_names(node: Node) -> dict[str, int]:
    """What a user may call a node, each with its rank."""
    aliases = list(node.aliases)
    for attribute in _FINDING[kind_of(node.id)]:
        aliases += node.value(attribute) if attribute.is_list else [node.value(attribute)]
    if isinstance(node, Paper):
        aliases += [origin.record for origin in node.origins]
    elif kind_of(node.id) == "category":
        aliases.append(node.label.rpartition(CATEGORY_SEPARATOR)[2])
    ranks = {fold(alias): 1 for alias in aliases if alias} | {fold(name): 0 for name in {node.label, node.name}}
    ranks.pop("", None)
    return ranks


class _Tables:
    """The steps' nodes and edges, numbered and checked against the schema."""

    def __init__(self, subgraphs: Sequence[Subgraph]) -> None:
        self._nodes = sorted((node for each in subgraphs for node in each.nodes), key=attrgetter("id"))
        self._numbers = {node.id: n for n, node in enumerate(self._nodes)}
        for each in subgraphs:
            for node_id, more in each.attributes.items():
                node = self._nodes[self._numbers[node_id]]
                self._nodes[self._numbers[node_id]] = replace(node, attributes={**node.attributes, **more})
        self._edges = [edge for each in subgraphs for edge in each.edges]
        self._check()
        self.papers = [(n, node) for n, node in enumerate(self._nodes) if isinstance(node, Paper)]

    def _check(self) -> None:
        for kind in {kind_of(node.id) for node in self._nodes}:
            kind_named(kind)
        for name, *ends in {(edge.relation, kind_of(edge.source), kind_of(edge.target)) for edge in self._edges}:
            relation = relation_named(name)
            if relation.source not in (ends[0], ANY) or relation.target not in (ends[1], ANY):
                raise ValueError(f"the relation {name} is not declared from {ends[0]} to {ends[1]}")

    def node_rows(self) -> Iterator[tuple[object, ...]]:
        for n, node in enumerate(self._nodes):
            kind = kind_of(node.id)
            yield n, node.id, kind, node.label, node.hint, 0, _json(node.aliases), _json(node.attributes)

    def paper_rows(self) -> Iterator[tuple[object, ...]]:
        for n, paper in self.papers:
            yield n, paper.year, paper.venue, bool(paper.text), 0

    def text_rows(self) -> Iterator[tuple[object, ...]]:
        for n, paper in self.papers:
            cleaned = None if paper.text == paper.abstract else paper.text
            yield n, paper.title, paper.doi, paper.url, paper.abstract, cleaned

    def edge_rows(self) -> Iterator[tuple[object, ...]]:
        def row(edge: Edge) -> tuple[object, ...]:
            ends = numbers[edge.source], numbers[edge.target], numbers[edge.paper] if edge.paper else None
            return edge.relation, *ends, edge.position, edge.role, _json(edge.attributes)

        numbers = self._numbers
        return map(row, sorted(self._edges, key=attrgetter("relation", "paper", "position", "source", "target")))

    def key_rows(self) -> Iterator[tuple[object, ...]]:
        return ((*key.split(":", 1), n) for n, node in enumerate(self._nodes) for key in set(node.ids))

    def name_rows(self) -> Iterator[tuple[str, int, int]]:
        return ((name, n, rank) for n, node in enumerate(self._nodes) for name, rank in folded_names(node).items())

    def counts(self) -> dict[str, int]:
        found = Counter(kind_of(node.id) for node in self._nodes)
        return {kind.plural: found[kind.name] for kind in KINDS}

    def coverage(self, database: sqlite3.Connection) -> dict[str, int]:
        """How many papers have each field."""

        def filled(*fields: str) -> dict[str, int]:
            return {name: sum(bool(getattr(paper, name)) for _, paper in self.papers) for name in fields}

        sql = "SELECT COUNT(DISTINCT paper) FROM edges WHERE relation = ?"
        linked = {
            each.plural: database.execute(sql, [each.relation.name]).fetchone()[0] for each in KINDS if each.relation
        }
        return filled("title", "abstract") | linked | filled("keywords", "year", "venue", "doi", "url")


def _json(value: object) -> str | None:
    return _encode(value).decode() if value else None
