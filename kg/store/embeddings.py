"""The papers' vectors: remembered by text from build to build, and laid out as one matrix for each generation."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kg.errors import ModelError
from kg.model import Paper
from kg.runtime import Progress
from kg.store.catalog import Catalog
from kg.text import digest, printable, without_copyright

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from kg.encoder import Encoder, Vectors

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"

_SCHEMA = "CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB NOT NULL)"
_BATCH = 200  # saved together, so that an interrupted build loses no more


@dataclass(frozen=True, eq=False)
class Embeddings:
    encoder: "Encoder"
    numbers: "NDArray[np.intp]"  # of all the papers, in order
    matrix: "Vectors"  # a row of length 1 for each, or of zeros if it has no text

    def of(self, numbers: list[int]) -> "Vectors":
        return self.matrix[self.numbers.searchsorted(numbers)]


def model_of(catalog: Catalog) -> str:
    """The model that the graph was built with, if any."""
    return "".join(catalog.column("SELECT json_extract(json, '$') FROM facts WHERE name = 'model'"))


def passage(paper: Paper) -> str:
    """What the model reads. A stand-in label is left out, since it names people."""
    text = without_copyright(paper.text) or ", ".join(paper.keywords)
    return printable(". ".join(filter(None, [paper.title and paper.label, text])))


def load_embeddings(catalog: Catalog, progress: Progress, *, download: bool = False, threads: int = 1) -> Embeddings:
    """Those of a graph that has a model. Raises `ModelError` if the model cannot be used."""
    import numpy as np

    encoder = _encoder(catalog, download, threads)
    folder = catalog.generation.cached(f"vectors-{encoder.fingerprint}", partial(_write, catalog, encoder, progress))
    return Embeddings(encoder, np.load(folder / "numbers.npy"), np.load(folder / "matrix.npy", mmap_mode="r"))


def _encoder(catalog: Catalog, download: bool, threads: int) -> "Encoder":
    """Where the model was found is noted, as asking Hugging Face's library again would take a fifth of a lookup."""
    from kg.encoder import load_encoder

    by_name = partial(load_encoder, model_of(catalog), download=download, threads=threads)

    def note(folder: Path) -> None:
        (folder / "path").write_bytes(os.fsencode(by_name().folder.absolute()))

    found = Path(os.fsdecode((catalog.generation.cached("model", note) / "path").read_bytes()))
    with suppress(ModelError):
        return load_encoder(str(found.absolute()), threads=threads)
    return by_name()


def _write(catalog: Catalog, encoder: "Encoder", progress: Progress, folder: Path) -> None:
    import numpy as np

    numbers = catalog.column("SELECT n FROM papers ORDER BY n")
    matrix = np.zeros((len(numbers), len(encoder.encode("paper"))), dtype=np.float32)
    with closing(_open_cache(catalog.generation.graph / "cache" / "embeddings.sqlite")) as cache:
        for start in range(0, len(numbers), _BATCH):
            progress("Embedding", start, len(numbers))
            texts = [passage(paper) for paper in catalog.papers(numbers[start : start + _BATCH])]
            for row, vector in _vectors(cache, encoder, texts):
                matrix[start + row] = np.frombuffer(vector, dtype="<f2")
    np.save(folder / "numbers.npy", np.array(numbers, dtype=np.intp))
    np.save(folder / "matrix.npy", matrix)


def _vectors(cache: sqlite3.Connection, encoder: "Encoder", texts: list[str]) -> Iterator[tuple[int, bytes]]:
    """A cache that cannot be read or written only costs time."""
    keys = {text: digest(encoder.fingerprint, text) for text in texts if text}
    held: dict[str, bytes] = {}
    with suppress(sqlite3.Error):
        sql = f"SELECT key, vector FROM vectors WHERE key IN ({', '.join('?' * len(keys))})"
        held.update(cache.execute(sql, list(keys.values())))
    new = {key: encoder.encode(text).astype("<f2").tobytes() for text, key in keys.items() if key not in held}
    with suppress(sqlite3.Error), cache:
        cache.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", new.items())
    held |= new
    return ((row, held[keys[text]]) for row, text in enumerate(texts) if text)


def _open_cache(file: Path) -> sqlite3.Connection:
    try:
        file.parent.mkdir(exist_ok=True)
        with closing(sqlite3.connect(file)) as database:
            database.execute(_SCHEMA)
        return sqlite3.connect(file)
    except (OSError, sqlite3.OperationalError):  # a read-only graph
        return sqlite3.connect(":memory:")
    except sqlite3.DatabaseError:
        file.unlink()
        return _open_cache(file)
