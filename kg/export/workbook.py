"""A table as an Excel workbook."""

import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from typing import IO

from kg.rdf.xml_safety import xml_text
from kg.table import cell_text
from kg.text import shortened

_LONGEST_CELL = 32_767  # Excel's limit
_WIDTHS = {"key": 26, "title": 60, "authors": 36, "venue": 30, "doi": 26, "reason": 50}
_TIME = re.compile(rb"<dcterms:(created|modified)\b.*?</dcterms:\1>")


def write_workbook(output: IO[bytes], name: str, columns: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    write_sheets(output, {name: (columns, rows)}, _WIDTHS)


def write_sheets(
    output: IO[bytes], sheets: Mapping[str, tuple[Sequence[str], Iterable[Iterable[object]]]], widths: Mapping[str, int]
) -> None:
    """Each sheet's columns and rows, by its name. `widths` are by a column's heading."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    book.properties.creator = "paperkg"

    def cell(value: object) -> object:
        if isinstance(value, int | float) or not (text := cell_text(value)):
            return value if isinstance(value, int | float) else None
        made = WriteOnlyCell(sheet, shortened(xml_text(text), _LONGEST_CELL))
        made.data_type = "s"  # or a title that starts with "=" would be a formula
        return made

    for name, (columns, rows) in sheets.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "A2"
        for place, column in enumerate(columns, 1):
            sheet.column_dimensions[get_column_letter(place)].width = widths.get(column, 14)
        sheet.append(list(columns))
        for row in rows:
            sheet.append(list(map(cell, row)))
    saved = io.BytesIO()
    book.save(saved)
    output.write(_without_times(saved))


def _without_times(saved: IO[bytes]) -> bytes:
    """So that the same papers give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(packed, "w") as target:
        for part in source.namelist():
            data = _TIME.sub(b"", source.read(part)) if part.startswith("docProps/") else source.read(part)
            target.writestr(zipfile.ZipInfo(part), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
