"""Excel workbooks. Every sheet that has a header is read, and a record's line is its row."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from kg.errors import InputError
from kg.sources import limits
from kg.sources.fields.columns import chosen_columns
from kg.sources.source import InputFile, Reading
from kg.sources.tables.rows import ROWS_ABOVE_HEADER, Row, find_header, read_table, why_no_header

_MOST_ROWS = 1 << 20  # Excel's own limit


def read(source: InputFile) -> Reading:
    with _library_errors(source):
        sheets = openpyxl.load_workbook(_checked_archive(source), read_only=True, data_only=True).worksheets
    return _read_sheets(source, [(sheet.title, _rows(source, sheet)) for sheet in sheets])


def read_xls(source: InputFile) -> Reading:
    """The format before 2007, in which Web of Science still exports."""
    import xlrd

    content = source.content()
    if not any(name.encode("utf-16-le") in content for name in ("Workbook\0", "Book\0")):
        raise source.error("the file is a password-protected workbook or another Office file; save it as .xlsx or CSV")
    with _library_errors(source):
        book = xlrd.open_workbook(file_contents=content, logfile=io.StringIO(), ignore_workbook_corruption=True)

        def value(cell: Any) -> object:
            is_date = cell.ctype == xlrd.XL_CELL_DATE
            return _value(xlrd.xldate_as_datetime(cell.value, book.datemode)) if is_date else cell.value

        sheets = [(sheet.name, [list(map(value, row)) for row in sheet.get_rows()]) for sheet in book.sheets()]
    return _read_sheets(source, [(name, (row for row in enumerate(rows, 1) if any(row[1]))) for name, rows in sheets])


def _read_sheets(source: InputFile, sheets: Sequence[tuple[str, Iterator[Row]]]) -> Reading:
    chosen = chosen_columns(source)
    for name, rows in sheets:
        top = list(islice(rows, ROWS_ABOVE_HEADER))
        index = find_header(top, chosen)
        if index is not None and (len(sheets) == 1 or len(top) > index + 1):
            yield from read_table(source, top[index], chain(top[index + 1 :], rows))
        elif top:
            yield source.warn(None, f"sheet {name!r} is {why_no_header(top, chosen)}")


def _checked_archive(source: InputFile) -> io.BytesIO:
    content = io.BytesIO(source.content())
    with zipfile.ZipFile(content) as archive:
        members = archive.infolist()
    if not any(member.filename.startswith("xl/") for member in members):
        raise source.error(
            "the file is a zip archive or a document, not an .xlsx workbook; unpack it or save it as one"
        )
    if limits.expands_too_far(sum(m.compress_size for m in members), sum(m.file_size for m in members)):
        raise source.error(limits.EXPANDS_TOO_FAR)
    return content


def _rows(source: InputFile, sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state a wrong size, and rows past it would be lost
    rows = enumerate(islice(sheet.iter_rows(values_only=True), _MOST_ROWS), 1)
    while True:
        with _library_errors(source):
            batch = list(islice(rows, 500))
        if not batch:
            return
        yield from ((number, list(map(_value, cells))) for number, cells in batch if any(cells))


def _value(cell: object) -> object:
    if isinstance(cell, datetime.date):
        return cell.isoformat()
    return unescape(cell) if isinstance(cell, str) else cell


@contextmanager
def _library_errors(source: InputFile) -> Iterator[None]:
    """openpyxl warns of styles that it drops, and both libraries meet a damaged file with errors of many types."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    except InputError:
        raise
    except Exception as error:
        raise source.error("the workbook is damaged or cut off, or needs a password") from error
