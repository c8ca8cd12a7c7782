"""The papers as TF-IDF vectors of their telling words: a cache of the catalog, stored word by word."""

import math
import sqlite3
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from kg.model import Paper
from kg.runtime import Progress, collector_paused
from kg.selection.words import is_telling, words
from kg.store.catalog import Catalog
from kg.store.text_index import TOKENIZER
from kg.text import without_copyright

_TITLE_REPEATS = 2
_BATCH = 2_000
_ARRAYS = ("numbers", "starts", "rows", "weights")


def wording(paper: Paper) -> str:
    """What a paper says. A stand-in label is left out, since it names people."""
    titles = [paper.label] * _TITLE_REPEATS if paper.title else []
    return " . ".join([*titles, without_copyright(paper.text), *paper.keywords])


def stems_of(found: Iterable[str]) -> dict[str, str]:
    """The stem of each telling word, by the tokenizer of the text index."""
    listed = list(filter(is_telling, set(found)))
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE VIRTUAL TABLE words USING fts5(word, tokenize='{TOKENIZER}')")
        database.execute("CREATE VIRTUAL TABLE stems USING fts5vocab(words, instance)")
        database.executemany("INSERT INTO words (rowid, word) VALUES (?, ?)", enumerate(listed))
        stems = dict(database.execute("SELECT doc, CAST(term AS BLOB) FROM stems"))
    return {word: stems.get(place, b"").decode(errors="ignore") or word for place, word in enumerate(listed)}


class WordVectors:
    """A sparse matrix by columns, with a row of length 1 for each of the papers in `numbers`."""

    def __init__(self, catalog: Catalog, progress: Progress) -> None:
        folder = catalog.generation.cached("word-vectors", partial(_write, catalog, progress))
        arrays = (np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in _ARRAYS)
        self.numbers, self.starts, self.rows, self.weights = arrays
        self._columns = msgspec.json.decode((folder / "stems.json").read_bytes(), type=dict[str, int])

    def vector(self, text: list[str], stems: Mapping[str, str]) -> dict[str, float]:
        """The weights of a text's stems. One that no paper has is left out."""
        counts = Counter(stems[word] for word in text if stems.get(word) in self._columns)
        weights = {stem: (1 + math.log(count)) * self._rarity(stem) for stem, count in counts.items()}
        length = math.hypot(*weights.values())
        return {stem: weight / length for stem, weight in weights.items()}

    def cosines(self, vector: Mapping[str, float]) -> NDArray[np.float64]:
        """With each of the papers."""
        found = np.zeros(len(self.numbers))
        for stem, weight in sorted(vector.items()):
            entries = self._entries(stem)
            found[self.rows[entries]] += weight * self.weights[entries]
        return found

    def _entries(self, stem: str) -> slice:
        column = self._columns[stem]
        return slice(int(self.starts[column]), int(self.starts[column + 1]))

    def _rarity(self, stem: str) -> float:
        entries = self._entries(stem)
        return math.log((len(self.numbers) + 1) / (entries.stop - entries.start))


@collector_paused()
def _write(catalog: Catalog, progress: Progress, folder: Path) -> None:
    numbers = catalog.column("SELECT n FROM papers ORDER BY n")
    column_of_stem: dict[str, int] = {}
    column_of_word: dict[str, int] = {}  # -1 for a word that tells nothing
    columns, counts, lengths = array("i"), array("i"), []
    for start in range(0, len(numbers), _BATCH):
        progress("Weighing the words", start, len(numbers))
        texts = [words(wording(paper)) for paper in catalog.papers(numbers[start : start + _BATCH])]
        new = sorted(set(chain.from_iterable(texts)) - column_of_word.keys())
        stems = stems_of(new)
        for word in new:
            column_of_word[word] = column_of_stem.setdefault(stems[word], len(column_of_stem)) if word in stems else -1
        for text in texts:
            counted = Counter(map(column_of_word.__getitem__, text))
            del counted[-1]
            columns.extend(counted)
            counts.extend(counted.values())
            lengths.append(len(counted))
    rows, places = np.repeat(np.arange(len(numbers), dtype=np.int32), lengths), np.array(columns, dtype=np.int32)
    papers = np.bincount(places, minlength=len(column_of_stem))
    weights = (1 + np.log(np.array(counts))) * np.log((len(numbers) + 1) / papers)[places]
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    order = np.argsort(places, kind="stable")
    arrays = np.array(numbers, dtype=np.intp), np.r_[0, papers.cumsum()], rows[order], weights[order].astype(np.float32)
    for name, values in zip(_ARRAYS, arrays, strict=True):
        np.save(folder / f"{name}.npy", np.asarray(values))
    (folder / "stems.json").write_bytes(msgspec.json.encode(column_of_stem))
