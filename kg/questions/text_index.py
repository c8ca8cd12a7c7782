"""Asks the catalog's full-text index."""

import re

from kg.selection import Selection
from kg.store.catalog import LISTED
from kg.store.text_index import TOKENIZER, attach_text_index
from kg.text import printable

# Of the index's columns: label, abstract, the nodes quoted from them, and the paper's other nodes and keywords.
_COLUMN_WEIGHTS = "4, 1, 1, 1"
_EXCERPT_WORDS = 28
_MARKED = re.compile("\x02([^\x03]*)\x03")


class TextIndex:
    def __init__(self, selection: Selection) -> None:
        self._selection, self._catalog = selection, selection.catalog
        attach_text_index(selection.catalog, selection.progress)
        self._catalog.rows(f"CREATE VIRTUAL TABLE IF NOT EXISTS temp.scratch USING fts5(text, tokenize='{TOKENIZER}')")

    def best(self, query: str, limit: int | None) -> dict[int, float]:
        """The chosen papers that match an FTS5 query, with their BM25 scores, best first."""
        sql = f"""SELECT rowid, -bm25(text_index, {_COLUMN_WEIGHTS}) FROM text_index
            WHERE text_index MATCH ? AND {self._selection.allows("rowid")} ORDER BY 2 DESC, 1 LIMIT ?"""
        return dict(self._catalog.rows(sql, query, limit or -1))

    def matching(self, query: str, papers: list[int]) -> set[int]:
        sql = f"SELECT rowid FROM text_index WHERE text_index MATCH ? AND +rowid IN {LISTED}"
        return set(self._catalog.column(sql, query, papers) if papers else ())

    def count(self, query: str) -> int:
        sql = f"SELECT COUNT(*) FROM text_index WHERE text_index MATCH ? AND {self._selection.allows('rowid')}"
        return int(self._catalog.column(sql, query)[0])

    def excerpts(self, query: str, texts: list[str]) -> list[tuple[str, list[str]]]:
        """For each text, the passage that best matches a query and the words in it that do; nothing if none does."""
        self._fill_scratch([printable(text) for text in texts])
        sql = f"SELECT rowid, snippet(scratch, 0, char(2), char(3), '…', {_EXCERPT_WORDS}) FROM scratch(?)"
        found = dict(self._catalog.rows(sql, query))
        passages = [found.get(place, "") for place in range(len(texts))]
        return [(_MARKED.sub(r"\1", passage), _MARKED.findall(passage)) for passage in passages]

    def _fill_scratch(self, texts: list[str]) -> None:
        self._catalog.rows("DELETE FROM scratch")
        self._catalog.rows("INSERT INTO scratch (rowid, text) SELECT key, value FROM json_each(?)", texts)
