"""What a report is made of, and how it is saved."""

import html
import os
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

from kg.errors import KgError
from kg.export.workbook import write_sheets
from kg.files import atomic_write
from kg.store.folder import check_output
from kg.table import Row, Table, cell_text

File: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class Exhibit:
    """A table, or a figure with the table behind it."""

    name: str  # of its sheet and its SVG file
    caption: str
    table: Table
    svg: str = ""
    most_shown: int | None = None  # rows on the page; the workbook has them all


@dataclass(slots=True)
class Section:
    title: str
    text: list[str] = field(default_factory=list)
    exhibits: list[Exhibit] = field(default_factory=list)
    lacking: list[str] = field(default_factory=list)  # what could not be shown, and how to get it


def table_of(columns: Sequence[str], rows: Iterable[Iterable[object]], notes: Iterable[str] = ()) -> Table:
    return Table(columns, (Row(zip(columns, row, strict=True)) for row in rows), filter(None, notes))


def files_for(path: File) -> list[Path]:
    """A page has its workbook beside it, under a name that is unlikely to be one of the user's own."""
    file = Path(path)
    if file.suffix.lower() not in (".html", ".htm", ".xlsx"):
        raise KgError(f"{file}: a report's name must end in .html or .xlsx. For a PDF, print the page from a browser.")
    return [file] if file.suffix.lower() == ".xlsx" else [file, file.with_suffix(".tables.xlsx")]


@dataclass(frozen=True)
class Report:
    """A finished report, which shows itself in a notebook."""

    title: str
    _subtitle: str = field(repr=False)
    _sections: Sequence[Section] = field(repr=False)
    _graph: Path = field(repr=False)

    @property
    def tables(self) -> dict[str, Table]:
        """Every table, and the data of every figure, by the name of its sheet."""
        return {each.name: each.table for each in self._exhibits()}

    @property
    def figures(self) -> dict[str, str]:
        """The SVG text of every figure, by the name of its sheet."""
        return {each.name: each.svg for each in self._exhibits() if each.svg}

    @cached_property
    def html(self) -> str:
        """The page, which needs no other file and runs no script."""
        from jinja2 import Environment, PackageLoader, StrictUndefined

        pages = Environment(loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined)
        pages.filters.update(cell=_cell, address=_address, file_name=_file_name, numeric=_numeric, spans=_spans)
        return pages.get_template("page.html.jinja").render(
            title=self.title, subtitle=self._subtitle, sections=self._sections, labels=self._labels()
        )

    def save(self, path: File, figures: File | None = None) -> Path:
        """Write NAME.html with NAME.tables.xlsx, or NAME.xlsx alone, and the SVG files if `figures` names a folder."""
        *pages, workbook = files_for(path)
        texts = dict.fromkeys(pages, self.html)
        if figures is not None:
            texts |= {Path(figures, _file_name(name)): svg for name, svg in self.figures.items()}
        for file in (*texts, workbook):
            check_output(file, self._graph)
        for file, text in texts.items():
            with atomic_write(file) as stream:
                stream.write(text.encode("utf-8", "replace"))
        sheets = {"Contents": self._contents(), **self.tables}
        with atomic_write(workbook) as stream:
            cells = {name: (each.columns, [row.values() for row in each]) for name, each in sheets.items()}
            write_sheets(stream, cells, _widths(sheets.values()))
        return Path(path)

    def _exhibits(self) -> Iterator[Exhibit]:
        return (each for section in self._sections for each in section.exhibits)

    def _labels(self) -> dict[str, str]:
        tables = [each.name for each in self._exhibits() if not each.svg]
        numbered = (("Table", tables), ("Figure", list(self.figures)))
        return {name: f"{word} {number}" for word, names in numbered for number, name in enumerate(names, 1)}

    def _contents(self) -> Table:
        labels = self._labels()
        rows = [("", "", self.title, self._subtitle)]
        for section in self._sections:
            rows.append(("", "", section.title, " ".join(section.text + section.lacking)))
            rows += [(e.name, labels[e.name], e.caption, " ".join(e.table.notes)) for e in section.exhibits]
        return table_of(("Sheet", "In the report", "Title", "Notes"), rows)

    def _repr_html_(self) -> str:
        frame = 'title="Report" style="width: 100%; height: 720px; border: 0" sandbox="allow-downloads"'
        return f'<iframe {frame} srcdoc="{html.escape(self.html)}"></iframe>'


def _widths(tables: Iterable[Table]) -> dict[str, int]:
    lengths = [(len(cell_text(text)), c) for t in tables for c in t.columns for text in (c, *(row[c] for row in t))]
    return {column: min(70, length + 3) for length, column in sorted(lengths)}


def _cell(value: object, column: str) -> str:
    if isinstance(value, float):
        return f"{value:,.1f}"
    return f"{value:,}" if isinstance(value, int) and column != "Year" else cell_text(value)


def _numeric(table: Table) -> list[str]:
    return [column for column in table.columns if any(isinstance(row[column], int | float) for row in table)]


def _spans(text: str) -> list[str]:
    """Every second part is a command."""
    return re.split(r"`(kg [^`]*)`", text)


def _address(svg: str) -> str:
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()


def _file_name(name: str) -> str:
    return name.lower().replace(" ", "-") + ".svg"
