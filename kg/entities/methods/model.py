"""The trained model as plain arrays: look-up tables and boosted trees. It loads without pickle."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kg.entities.methods.wordlists import DATA_FOLDER

Floats: TypeAlias = NDArray[np.float32]

MODEL_FILE = DATA_FOLDER / "model.npz"
TREE_DEPTH = 6
_ROWS_AT_ONCE = 64  # few enough for their walk down the trees to stay in the processor's cache


class Table:
    """A row of numbers for each key, and zeros for any other."""

    def __init__(self, keys: Sequence[str], values: NDArray[Any]) -> None:
        self.index = dict(zip(keys, range(1, len(keys) + 1), strict=True))
        self.values = np.vstack([np.zeros(values.shape[1]), values.astype(np.float16)]).astype(np.float32)

    def row(self, key: str) -> list[float]:
        row: list[float] = self.values[self.index.get(key, 0)].tolist()
        return row

    def rows(self, keys: Iterable[str]) -> Floats:
        return self.values.take([self.index.get(key, 0) for key in keys], axis=0)

    def numbers(self, keys: Iterable[str]) -> tuple[int, ...]:
        """The row numbers of the keys that the table has."""
        return tuple(filter(None, map(self.index.get, keys)))

    def sums(self, groups: Iterable[Iterable[str]]) -> Floats:
        """The sum of each group's rows, which for a table of weights is a linear model's score."""
        return self.sums_by_number(map(self.numbers, groups))

    def sums_by_number(self, groups: Iterable[tuple[int, ...]]) -> Floats:
        numbers: list[int] = []
        starts = []
        for group in groups:
            starts.append(len(numbers))
            numbers += (0, *group)
        rows = self.values.take(np.fromiter(numbers, np.intp, len(numbers)), axis=0)
        # Half-precision values add up exactly in double precision, so the order within a group cannot matter.
        return np.add.reduceat(rows, starts, dtype=np.float64).astype(np.float32)

    def arrays(self) -> dict[str, NDArray[Any]]:
        keys = np.frombuffer("\n".join(self.index).encode(), np.uint8)
        return {"keys": keys, "values": self.values[1:].astype(np.float16)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "Table":
        return cls(arrays["keys"].tobytes().decode().split("\n"), arrays["values"])


@dataclass(frozen=True, slots=True)
class Forest:
    """Boosted trees. A node's right child follows its left one, and a leaf is its own left child."""

    roots: NDArray[np.int64]
    column: NDArray[np.int64]
    threshold: Floats
    left: NDArray[np.int64]
    value: Floats

    def log_odds(self, rows: Floats) -> Floats:
        parts = np.split(rows, range(_ROWS_AT_ONCE, len(rows), _ROWS_AT_ONCE))
        return np.concatenate([self._log_odds(part) for part in parts])

    def _log_odds(self, rows: Floats) -> Floats:
        flat = rows.ravel()
        starts = np.arange(len(rows))[:, None] * rows.shape[1]
        nodes = self.roots
        for _ in range(TREE_DEPTH):
            nodes = self.left.take(nodes) + (flat.take(starts + self.column.take(nodes)) > self.threshold.take(nodes))
        return np.asarray(self.value.take(nodes).sum(axis=1, dtype=np.float64), np.float32)

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {field.name: getattr(self, field.name) for field in fields(self)}


@dataclass(frozen=True, slots=True)
class Model:
    words: Table  # how common a word is in the open corpora, and how often in lower case
    usage: Table  # how common a name is there, and what its contexts suggest
    memory: Table  # how a name was labelled
    context: Table  # linear weights of context cues
    name: Table  # linear weights of name cues
    method: Forest
    proposed: Forest
    dataset: Forest
    new_dataset: Forest


def save_parts(model: Any, path: Path) -> None:
    """Store a dataclass of tables and forests."""
    parts = {field.name: getattr(model, field.name).arrays() for field in fields(model)}
    arrays: dict[str, Any] = {f"{part}.{name}": array for part in parts for name, array in parts[part].items()}
    np.savez_compressed(path, **arrays)


def load_parts(path: Path) -> dict[str, Any]:
    parts: dict[str, dict[str, Any]] = {}
    with np.load(path, allow_pickle=False) as file:
        for label in file.files:
            part, _, name = label.partition(".")
            parts.setdefault(part, {})[name] = file[label]
    return {part: Table.from_arrays(arrays) if "keys" in arrays else Forest(**arrays) for part, arrays in parts.items()}


@cache
def load_model(path: Path = MODEL_FILE) -> Model:
    return Model(**load_parts(path))
