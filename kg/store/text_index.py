"""The full-text index: a cache of the catalog, made when a search first needs it."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec

from kg.files import sqlite_uri
from kg.runtime import Progress, collector_paused
from kg.schema import linked_kinds
from kg.store.catalog import Catalog
from kg.text import unaccent

TOKENIZER = "porter unicode61"

_FILE = "index.sqlite"
_TABLE = f"""
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
-- The row id is the paper's number. Text is indexed without accents, so search for it likewise.
CREATE VIRTUAL TABLE text_index USING fts5(label, abstract, quoted, other, content='', tokenize='{TOKENIZER}');
"""
_INDEXED_ALIASES = 3
_BATCH = 2_000


def attach_text_index(catalog: Catalog, progress: Progress) -> None:
    """Let the catalog's SQL use the table `text_index`, of the database `words`."""
    if "words" not in catalog.column("SELECT name FROM pragma_database_list"):
        folder = catalog.generation.cached("text-index", partial(_write, catalog, progress))
        catalog.rows("ATTACH ? AS words", f"{sqlite_uri((folder / _FILE).resolve())}?mode=ro&immutable=1")


@collector_paused()
def _write(catalog: Catalog, progress: Progress, folder: Path) -> None:
    papers = catalog.column("SELECT n FROM papers ORDER BY n")
    sql = "INSERT INTO text_index (rowid, label, abstract, quoted, other) VALUES (?, ?, ?, ?, ?)"
    try:
        with closing(sqlite3.connect(folder / _FILE)) as database:
            database.executescript(_TABLE)
            for start in range(0, len(papers), _BATCH):
                progress("Indexing the text", start, len(papers))
                database.executemany(sql, _rows(catalog, papers[start : start + _BATCH]))
            database.commit()
    except sqlite3.OperationalError as error:
        raise OSError(str(error)) from error


def _rows(catalog: Catalog, papers: list[int]) -> Iterator[tuple[object, ...]]:
    """What is quoted from the text is indexed with its aliases, so that any spelling finds the paper."""
    quoted: defaultdict[int, list[str]] = defaultdict(list)
    other: defaultdict[int, list[str]] = defaultdict(list)
    sql = """SELECT paper, label, aliases FROM edges CROSS JOIN nodes ON n = target
        WHERE relation = ? AND paper BETWEEN ? AND ? GROUP BY paper, target"""
    for _, relation in linked_kinds():
        for paper, label, aliases in catalog.cursor(sql, relation.name, papers[0], papers[-1]):
            if relation.is_quoted:
                quoted[paper] += [label, *msgspec.json.decode(aliases or "[]")[:_INDEXED_ALIASES]]
            else:
                other[paper].append(label)
    for n, node in zip(papers, catalog.papers(papers), strict=True):
        texts = node.label, node.text, " ; ".join(quoted[n]), " ; ".join(dict.fromkeys([*other[n], *node.keywords]))
        yield n, *map(unaccent, texts)
