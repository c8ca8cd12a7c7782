"""Rows of an answer, and how they are written for spreadsheets."""

import html
import re
from collections.abc import Iterable, Sequence
from typing import IO, TYPE_CHECKING, Any

from kg.errors import KgError

if TYPE_CHECKING:
    import pandas

_FORMULA_STARTS = ("=", "+", "-", "@")
_NOTEBOOK_ROWS = 100
# LibreOffice splits at commas, semicolons and tabs alike, and the piece after one could be a formula.
# The csv module cannot be told to quote for a character that is not its delimiter.
_NEEDS_QUOTES = {",": re.compile(r'[",;\t\r\n]'), "\t": re.compile(r'["\t\r\n]|[,;] *[=+@-]')}


class Numeral(str):
    """A number as it is written, which a spreadsheet may read as one."""

    __slots__ = ()


class Row(dict[str, Any]):
    """A dictionary whose values are attributes too: `row["name"]` or `row.name`."""

    __slots__ = ()

    def __getattr__(self, column: str) -> Any:
        try:
            return self[column]
        except KeyError:
            raise AttributeError(column) from None


class Table(list[Row]):
    """A list of rows that knows its columns. `notes` says what a reader should know, such as why it is empty."""

    def __init__(self, columns: Sequence[str], rows: Iterable[Row] = (), notes: Iterable[str] = ()) -> None:
        super().__init__(rows)
        self.columns = tuple(columns)
        self.notes = tuple(notes)

    def to_pandas(self) -> "pandas.DataFrame":
        """The rows as a flat DataFrame, which has the columns even if there is no row. A list becomes one text."""
        try:
            import pandas
        except ImportError:
            raise KgError("This needs pandas: pip install pandas") from None

        def flat(value: object) -> object:
            return cell_text(value) if isinstance(value, list | tuple | dict | str) else value

        frame = pandas.DataFrame([[flat(row.get(name)) for name in self.columns] for row in self], columns=self.columns)
        for name in self.columns:  # or a missing year would make 2024.0 of the others
            if {type(row.get(name)) for row in self} == {int, type(None)}:
                frame[name] = pandas.array([row.get(name) for row in self], dtype="Int64")
        return frame

    def _repr_html_(self) -> str | None:
        if not self.columns:
            return None

        def line(tag: str, cells: Iterable[object]) -> str:
            return "<tr>" + "".join(f"<{tag}>{html.escape(cell_text(cell))}</{tag}>" for cell in cells) + "</tr>"

        body = "".join(line("td", map(row.get, self.columns)) for row in self[:_NOTEBOOK_ROWS])
        more = [f"The first {_NOTEBOOK_ROWS} of {len(self):,} rows."] if len(self) > _NOTEBOOK_ROWS else []
        notes = "".join(f"<p>{html.escape(note)}</p>" for note in (*more, *self.notes))
        return f"<table>{line('th', self.columns)}{body}</table>{notes}"


def cell_text(value: object) -> str:
    """A value as one cell's text. A list is joined by semicolons, and a nested row stands for its name."""
    if isinstance(value, list | tuple):
        return "; ".join(map(cell_text, value))
    if isinstance(value, Row):
        return str(value["name"])
    if isinstance(value, dict):
        return "; ".join(f"{key}: {cell_text(each)}" for key, each in value.items())
    return "" if value is None else str(value)


def spreadsheet_text(value: object) -> str:
    """A cell that no spreadsheet takes for a formula.

    >>> spreadsheet_text("=SUM(A1)"), spreadsheet_text(-1.5)
    ("'=SUM(A1)", '-1.5')
    """
    text = cell_text(value)
    risky = text.lstrip().startswith(_FORMULA_STARTS) or text.startswith(("\t", "\r"))
    return "'" + text if risky and not isinstance(value, int | float | Numeral) else text


def write_delimited(
    output: IO[str],
    columns: Sequence[str],
    rows: Iterable[Iterable[object]],
    delimiter: str = ",",
    ending: str = "\n",
) -> None:
    needs_quotes = _NEEDS_QUOTES[delimiter].search

    def line(cells: Iterable[str]) -> str:
        quoted = ('"' + cell.replace('"', '""') + '"' if needs_quotes(cell) else cell for cell in cells)
        return (delimiter.join(quoted) or '""') + ending  # readers pass over a blank line

    output.write(line(columns))
    output.writelines(line(map(spreadsheet_text, row)) for row in rows)
