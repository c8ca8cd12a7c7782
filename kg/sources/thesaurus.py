"""Reads a VOSviewer thesaurus: a table of `label` and `replace by`, in which an empty replacement drops the label."""

import csv
import io
from pathlib import Path

from kg.corrections import Correction, Ignore, Merge
from kg.errors import InputError
from kg.files import decode_text
from kg.schema import Kind
from kg.text import fold, printable

_COLUMNS = ["label", "replace by"]


def read_thesaurus(file: Path, kind: Kind) -> list[Correction]:
    text = decode_text(file.read_bytes(), str(file)).lstrip()
    delimiter = max("\t,;", key=text.partition("\n")[0].count)
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=delimiter != "\t")
    replacements: dict[str, str] = {}
    try:
        header = list(map(fold, next(rows, [])))
        if not set(_COLUMNS) <= set(header):
            raise InputError(str(file), 'a thesaurus starts with the columns "label" and "replace by"', 1)
        for row in filter(any, rows):
            if any(row[len(header) :]):
                raise InputError(str(file), f"too many cells; quote a name that has a {delimiter!r}", rows.line_num)
            cells = dict(zip(header, row, strict=False))
            label, replacement = (printable(cells.get(column, "")).strip() for column in _COLUMNS)
            if replacements.setdefault(label, replacement) != replacement:
                raise InputError(str(file), f'"{label}" has another replacement above', rows.line_num)
    except csv.Error as error:
        raise InputError(str(file), f"not a table: {error}", rows.line_num) from None
    return _corrections(replacements, kind)


def _corrections(replacements: dict[str, str], kind: Kind) -> list[Correction]:
    merged: dict[str, list[str]] = {}
    for label in filter(fold, replacements):
        chain = [label]
        while replacements.get(chain[-1]) and replacements[chain[-1]] not in chain:
            chain.append(replacements[chain[-1]])
        merged.setdefault(chain[-1] if replacements[label] else "", []).append(label)
    ignored = [Ignore(kind.name, label) for label in merged.pop("", [])]
    return [*(Merge(kind.name, (name, *labels)) for name, labels in merged.items()), *ignored]
