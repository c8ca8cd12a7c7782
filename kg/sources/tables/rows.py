"""Papers from rows of cells, whether a text file or a workbook held them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, TypeAlias

from kg.records import Notice, Record
from kg.sources.fields.bylines import splitter_for
from kg.sources.fields.columns import (
    FIELDS,
    MOST_NAMES_SHOWN,
    Columns,
    chosen_columns,
    column_key,
    match_columns,
    missing_columns,
    name_some,
    unread_warning,
)
from kg.sources.fields.kept import not_kept, with_kept
from kg.sources.fields.plain import plain_record
from kg.sources.fields.values import excerpt, one_line
from kg.sources.source import InputFile, Reading
from kg.sources.tables import exports
from kg.sources.tagged import wos

Row: TypeAlias = tuple[int, Sequence[Any]]

ROWS_ABOVE_HEADER = 30
_SAMPLE_ROWS = 200
_LONGEST_NAME = 100
# How spreadsheets are told that a cell is text: an apostrophe before a formula's sign, or ="0123".
_TEXT_PREFIX = re.compile(r"'(?=[=+@-])|=\"([^\"]*)\"$")
_FOOTER = re.compile(
    r"#|(?:grand )?totals?\b\W*\d*\W*\w*$|sum$|\d+ (?:rows?|records?|papers?|results?)\b\W*\w*$|"
    r"(?:sources?|notes?|count):|(?:exported|generated|downloaded|printed)(?: on| by| from| at|:| \d)|end of \w+$",
    re.I,
)


def header_score(cells: Sequence[Any], chosen: Mapping[str, str]) -> int:
    """How many fields a row names, or zero unless one of them could make a paper."""
    names = _names(cells)
    if wos.header_tags(names):
        return len(names)
    columns = match_columns(names, chosen)
    # All kinds of table have a "description" or a "summary".
    has_abstract = "abstract" in columns and ("authors" in columns or chosen or "abstract" in map(column_key, names))
    return len(columns) if "title" in columns or has_abstract else 0


def find_header(rows: Sequence[Row], chosen: Mapping[str, str]) -> int | None:
    """The index of the header, which a title and notes may stand above."""
    scores = [header_score(cells, chosen) for _, cells in rows[:ROWS_ABOVE_HEADER]]
    if not any(scores):
        return None
    best = scores.index(max(scores))
    # A cell of data may read "Paper" or "Title" too, under a header that has no title.
    above = (len(match_columns(_names(cells), chosen)) for _, cells in rows[:best] if len(cells) == len(rows[best][1]))
    return None if max(above, default=0) >= scores[best] else best


def _names(cells: Sequence[Any]) -> list[str]:
    return [one_line(cell) if len(str(cell)) <= _LONGEST_NAME else "" for cell in cells]


def why_no_header(rows: Sequence[Row], chosen: Mapping[str, str]) -> str:
    widest = max((cells for _, cells in rows[:ROWS_ABOVE_HEADER]), key=lambda cells: sum(map(_is_filled, cells)))
    names = list(map(one_line, widest))
    if missing := {field: column for field, column in chosen.items() if field in ("title", "abstract")}:
        return missing_columns(missing, names)
    return f"a table with no title or abstract column among {name_some(names)}; name one, as in --column title=NAME"


def read_table(source: InputFile, header: Row, rows: Iterable[Row | Notice]) -> Reading:
    names = list(map(one_line, header[1]))
    filled = _filled_rows(rows, names)
    sample = list(islice(filled, _SAMPLE_ROWS))
    if not sample:
        yield source.warn(header[0], "the table has a header and no rows")
    reader = _RowReader(source, header[0], names, [row[1] for row in sample if not isinstance(row, Notice)])
    for row in chain(sample, filled):
        if isinstance(row, Notice):
            yield row
        elif note := _note(row[1], names):
            yield source.warn(row[0], f"a note among the rows, not a paper: {excerpt(note)}")
        else:
            yield from (with_kept(source, each, zip(names, row[1], strict=False)) for each in reader.read(*row))
    if sample:
        yield from reader.column_warnings()


def _is_filled(cell: Any) -> bool:
    """A rule, as under the header of a Markdown table, holds nothing."""
    return cell is not None and bool(str(cell).strip().strip("-:"))


def _filled_rows(rows: Iterable[Row | Notice], header: list[str]) -> Iterator[Row | Notice]:
    """Leaves out empty rows, and the header where files pasted together repeat it."""
    start = [name for name in header if name][:3]
    for row in rows:
        if isinstance(row, Notice):
            yield row
        elif (first := list(map(one_line, islice(filter(_is_filled, row[1]), 3)))) and first != start:
            yield row[0], [_without_text_prefix(cell) for cell in row[1]]


def _without_text_prefix(cell: Any) -> Any:
    guard = _TEXT_PREFIX.match(cell) if isinstance(cell, str) else None
    return cell if not guard else guard[1] if guard[1] is not None else cell[1:]


def _note(cells: Sequence[Any], header: list[str]) -> str:
    """The text of a row that holds only a total or a remark."""
    texts = list(islice((cell for cell in cells if _is_filled(cell) and not _is_number(cell)), 2))
    return str(texts[0]) if len(header) > 1 and len(texts) == 1 and _FOOTER.match(str(texts[0]).strip()) else ""


def _is_number(cell: Any) -> bool:
    return not str(cell).strip("0123456789., ")


class _RowReader:
    """Makes records of the rows under one header."""

    def __init__(self, source: InputFile, line: int, names: list[str], sample: list[Sequence[Any]]) -> None:
        self._source, self._line = source, line
        chosen = chosen_columns(source)
        self._tags = None if chosen else wos.header_tags(names)
        self._columns = Columns(names, chosen)
        if self._tags:
            self._columns.positions = {tag: [at] for at, tag in enumerate(self._tags) if tag in wos.TAGS_READ}
        elif missing := {field: column for field, column in chosen.items() if field not in self._columns.positions}:
            raise source.error(missing_columns(missing, names), line)
        self._own_reader = exports.row_reader(names)
        self._split = splitter_for(one_line(self._columns.values(cells).get("authors")) for cells in sample)

    def read(self, line: int, cells: Sequence[Any]) -> Iterator[Record | Notice]:
        values = self._columns.values(cells)
        if self._tags:
            yield wos.read_row(line, self._tags, cells)
            return
        record = self._own_reader(line, values) if self._own_reader else plain_record(line, values, self._split)
        yield record
        if record.year is None and any(map(str.isdigit, year := one_line(values.get("year")))):
            yield self._source.warn(line, f"{excerpt(year)} has no four-digit year; loaded without one")

    def column_warnings(self) -> Iterator[Notice]:
        fields, unread = self._columns.positions.keys(), not_kept(self._source, self._columns.unread())
        has_authors = self._tags or not fields.isdisjoint(("authors", "each_author"))
        if not has_authors:
            among = name_some(self._columns.names)
            cause = f"no column of authors among {among}; if there is one, name it as in --column authors=NAME"
            yield self._source.summarise(self._line, cause)
        if unread and (len(self._columns.names) > MOST_NAMES_SHOWN or has_authors):
            yield self._source.summarise(self._line, unread_warning(unread, FIELDS if self._tags else fields))
