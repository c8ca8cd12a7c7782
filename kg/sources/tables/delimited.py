"""CSV and its kin: cells separated by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import dropwhile, islice

from kg.records import Notice
from kg.sources import limits
from kg.sources.fields.columns import chosen_columns, column_key
from kg.sources.source import InputFile, Reading
from kg.sources.tables.exports import realigned
from kg.sources.tables.rows import ROWS_ABOVE_HEADER, Row, find_header, header_score, read_table, why_no_header

_DELIMITERS = ",;\t|"
_SAMPLE_ROWS = 2 * ROWS_ABOVE_HEADER
_MOST_LINES_IN_A_ROW = 1000
_MOST_LINES_SEARCHED = 100_000  # for the quote that closes a cell

csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_RECORD_CHARACTERS))


def has_header(source: InputFile) -> bool:
    return _layout(source) is not None


def why_unreadable(source: InputFile) -> str | None:
    """What is wrong with a file that is a table but has no header that names a paper's fields."""
    for delimiter in _DELIMITERS:
        rows = _sample(source.head, delimiter)
        width, count = Counter(len(cells) for _, cells in rows).most_common(1)[0] if rows else (0, 0)
        header = next((cells for _, cells in rows if len(cells) == width), [])
        if width > 1 and count >= max(2, 0.8 * len(rows)) and all(len(name.split()) < 6 for name in header):
            return why_no_header(rows, chosen_columns(source))
    return None


def read(source: InputFile) -> Reading:
    layout = _layout(source)
    if layout is None:
        return
    delimiter, header = layout
    if _is_transposed(_sample(source.head, delimiter), header):
        raise source.error("the fields run down the first column; export one paper to a row, or as RIS", header[0])
    rows = _rows(source, dropwhile(lambda line: line[0] < header[0], source.lines()), delimiter, header[1])
    yield from read_table(source, header, islice(rows, 1, None))


def _is_transposed(rows: list[Row], header: Row) -> bool:
    """Whether the first column names the fields and the header does not, as in Embase's "fields by row"."""
    return header_score(header[1], {}) == 1 and header_score([cells[0] for _, cells in rows], {}) > 2


def _layout(source: InputFile) -> tuple[str, Row] | None:
    """The delimiter under which a row names the most fields, and that row."""
    chosen = chosen_columns(source)
    candidates = []
    for delimiter in _DELIMITERS:
        rows = _sample(source.head, delimiter)
        index = find_header(rows, chosen)
        if index is not None and _is_table_header(rows, index, chosen):
            score = header_score(rows[index][1], chosen)
            candidates.append(((score, len(rows[index][1]), delimiter == "\t"), (delimiter, rows[index])))
    return max(candidates, key=lambda candidate: candidate[0])[1] if candidates else None


def _is_table_header(rows: list[Row], index: int, chosen: Mapping[str, str]) -> bool:
    """Prose can hold "title, abstract" too, but the lines below it then have no common width."""
    header, below = rows[index][1], rows[index + 1 :]
    if len(header) == 1:
        is_named = bool(chosen) or column_key(header[0]) in ("title", "titles")
        return is_named and index == 0 and rows[-1][0] == len(rows)
    if index == 0 and header_score(header, chosen) * 2 > len(header):
        return True
    return sum(len(realigned(header, list(cells))) == len(header) for _, cells in below) * 2 >= max(
        len(below), index > 0
    )


def _sample(head: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(head), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    for cells in islice(reader, 20 * _SAMPLE_ROWS):
        if any(map(str.strip, cells)) and len(rows) < _SAMPLE_ROWS:
            rows.append((line, cells))
        line = reader.line_num + 1
    return rows


def _rows(
    source: InputFile, lines: Iterator[tuple[int, str]], delimiter: str, header: Sequence[str]
) -> Iterator[Row | Notice]:
    """A quote that is never closed would swallow the rows below it, so lines that look like rows are read again."""
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    is_at_end = False

    def feed() -> Iterator[str]:
        nonlocal is_at_end
        most = _MOST_LINES_IN_A_ROW if again else _MOST_LINES_SEARCHED  # so that no line is searched twice
        while len(taken) < most:
            if not (line := again.popleft() if again else next(lines, None)):
                is_at_end = True
                return
            taken.append(line)
            yield line[1] + "\n"

    while True:
        taken.clear()
        is_at_end = False
        try:
            cells = next(csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True), None)
        except csv.Error:
            cells = _loosely_quoted(taken[0][1], delimiter, len(header))
            if not cells and is_at_end and not _are_rows([text for _, text in taken], delimiter, len(header)):
                yield source.skip(taken[0][0], "the file ends inside a quoted cell of this row; it may be cut off")
                return
            again.extendleft(reversed(taken[1:]))
        else:
            if len(taken) > _MOST_LINES_IN_A_ROW:
                yield source.skip(taken[0][0], f"the row is longer than the limit of {_MOST_LINES_IN_A_ROW:,} lines")
                continue
        if not taken:
            return
        yield _checked(source, taken[0][0], cells and realigned(header, cells), len(header), delimiter)


def _are_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Whether the lines after the first are rows, not the rest of its last cell. Prose has a space after a comma."""
    is_spaced = delimiter + " " in lines[0].rpartition('"')[0].partition('"')[0]
    separator = re.compile(re.escape(delimiter) + ("" if is_spaced else "(?! )"))
    counts = [len(separator.findall(line)) for line in lines[1:] if line.strip()]
    return sum(count >= width - 1 for count in counts) * 2 >= len(counts)


def _loosely_quoted(line: str, delimiter: str, width: int) -> list[str] | None:
    """The cells of a line whose quotes are part of its text, if they come out as many as the header's."""
    plain = line.split(delimiter)
    if len(plain) == width and not any(cell.startswith('"') and cell.rstrip().endswith('"') for cell in plain):
        return plain if delimiter == "\t" or line.count('"') % 2 == 0 else None
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return cells if len(cells) == width and line.count('"') % 2 == 0 else None


def _checked(source: InputFile, line: int, cells: list[str] | None, width: int, delimiter: str) -> Row | Notice:
    if cells is None:
        return source.skip(line, "a quote in this row is not closed, or the row is cut off")
    if any(map(str.strip, cells[width:])):
        cause = (
            f"the row has {len(cells)} cells and the header {width}; put quotes around a cell that holds {delimiter!r}"
        )
        return source.skip(line, cause)
    if len(cells) == 1 and width > 2 and cells[0].strip() and not cells[0].startswith("#"):
        return source.skip(line, f"the row has one cell and the header {width}")
    return line, cells
