"""Papers that a program holds: a DataFrame, or dictionaries. They are read as the same rows in a file would be."""

import json
import math
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kg.errors import KgError
from kg.pipeline.inputs import Input, gather
from kg.text import digest, printable


def files_or_rows(given: Any) -> list[Any]:
    """The paths, and a dictionary for each row of a pandas, Polars or Arrow table."""
    if hasattr(given, "to_dict") and hasattr(given, "columns") and hasattr(given, "index"):
        named_levels = [name for name in given.index.names if name is not None and name not in given.columns]
        listed = (given.reset_index(named_levels) if named_levels else given).to_dict("records")
    elif rows := getattr(given, "to_dicts", None) or getattr(given, "to_pylist", None):
        listed = rows()
    else:
        is_several = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)
        listed = list(given) if is_several else [given]
    if not listed and hasattr(given, "columns"):
        raise KgError("The table has no rows.")
    for each in listed:
        if not isinstance(each, str | os.PathLike | Mapping):
            raise KgError(f"A graph is built from paths, dictionaries or a DataFrame, not from {type(each).__name__}.")
    return list(listed)


@contextmanager
def gathered(given: list[Any], graph: Path, name: str | None) -> Iterator[list[Input]]:
    """Rows that are given a name replace the earlier rows of that name."""
    rows = [each for each in given if isinstance(each, Mapping)]
    if not rows:
        with gather(given, graph, name) as inputs:
            yield inputs
        return
    if len(rows) < len(given):
        raise KgError("Add files and dictionaries in separate calls.")
    with tempfile.TemporaryDirectory(prefix="kg-") as folder:
        file = Path(folder, "rows.jsonl")
        with file.open("w", encoding="ascii") as output:
            output.writelines(f"{json.dumps(_plain(row))}\n" for row in rows)
        yield [Input(file, printable(name), (digest("rows", name),)) if name else Input(file, "rows", ())]


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    if str(type(value).__name__) in ("NAType", "NaTType") or (isinstance(value, float) and not math.isfinite(value)):
        return None
    if hasattr(value, "isoformat"):
        return value.isoformat().removesuffix("T00:00:00")
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return _plain(value.tolist())
    if isinstance(value, list | tuple | set):
        return [_plain(each) for each in (sorted(value, key=str) if isinstance(value, set) else value)]
    return value if value is None or isinstance(value, str | int | float) else str(value)
