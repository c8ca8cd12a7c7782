"""The user's own columns, which `--keep` names."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from kg.records import Record
from kg.sources.fields.columns import column_key
from kg.sources.fields.values import at, listed, one_line, source_text
from kg.sources.source import InputFile

_Read = TypeVar("_Read")


def property_name(column: str) -> str:
    """A column's name as the end of an RDF property.

    >>> property_name("Read status"), property_name("2nd pass?")
    ('Read_status', '_2nd_pass')
    """
    name = re.sub(r"\W+", "_", one_line(column)).strip("_")
    return name if name[:1].isalpha() else f"_{name}"


def with_kept(source: InputFile, read: _Read, cells: Iterable[tuple[str, Any]]) -> _Read:
    """A record with its values of the kept columns, under the user's spelling. An empty cell shows that one exists."""
    if not source.options.keep or not isinstance(read, Record):
        return read
    wanted = {column_key(name): property_name(name) for name in source.options.keep}
    found = ((wanted[key], value) for name, value in cells if (key := column_key(name)) in wanted)
    return replace(read, kept=tuple((name, text) for name, value in found for text in _texts(value)))


def not_kept(source: InputFile, unread: Mapping[str, str]) -> dict[str, str]:
    kept = set(map(column_key, source.options.keep))
    return {name: instead for name, instead in unread.items() if column_key(name) not in kept}


def _texts(value: Any) -> Sequence[str]:
    items = listed(at(value, "value") if isinstance(value, dict) else value)  # as OpenReview wraps it
    return [_text(item) for item in items] or [""]


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if hasattr(value, "isoformat"):  # a workbook's date
        return str(value.isoformat()).removesuffix("T00:00:00")
    return source_text(value)
