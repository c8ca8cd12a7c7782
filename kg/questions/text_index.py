"""Asks the catalog's full-text index. Its own tokenizer does all stemming, in temporary tables."""

import math
import re
from collections.abc import Iterable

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
        self._papers: int = selection.catalog.fact("counts")["papers"]
        attach_text_index(selection.catalog, selection.progress)
        for table in (
            f"scratch USING fts5(text, tokenize='{TOKENIZER}')",
            "scratch_terms USING fts5vocab(temp, scratch, instance)",
            "indexed_terms USING fts5vocab(words, text_index, row)",
        ):
            self._catalog.rows(f"CREATE VIRTUAL TABLE IF NOT EXISTS temp.{table}")

    def best(self, query: str, limit: int | None) -> dict[int, float]:
        """The chosen papers that match an FTS5 query, with their BM25 scores, best first."""
        sql = f"""SELECT rowid, -bm25(text_index, {_COLUMN_WEIGHTS}) FROM text_index
            WHERE text_index MATCH ? AND {self._selection.allows("rowid")} ORDER BY 2 DESC, 1 LIMIT ?"""
        return dict(self._catalog.rows(sql, query, limit or -1))

    def count(self, query: str) -> int:
        sql = f"SELECT COUNT(*) FROM text_index WHERE text_index MATCH ? AND {self._selection.allows('rowid')}"
        return int(self._catalog.column(sql, query)[0])

    def stems(self, words: Iterable[str]) -> dict[str, str]:
        listed = list(set(words))
        self._fill_scratch(listed)
        found = dict(self._catalog.rows("SELECT doc, CAST(term AS BLOB) FROM scratch_terms"))
        return {word: found.get(place, b"").decode(errors="ignore") or word for place, word in enumerate(listed)}

    def rarities(self, stems: Iterable[str]) -> dict[str, float]:
        """The inverse document frequency of each stem that the graph has."""
        found = self._catalog.rows(f"SELECT term, doc FROM indexed_terms WHERE term IN {LISTED}", set(stems))
        return {stem: math.log((self._papers + 1) / papers) for stem, papers in found}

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
