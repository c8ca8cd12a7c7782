"""A table in HTML, which is what CNKI and some other sites save under the name .xls."""

from html.parser import HTMLParser

from kg.sources.fields.columns import chosen_columns
from kg.sources.source import InputFile, Reading
from kg.sources.tables.rows import Row, find_header, header_score, read_table


def read(source: InputFile) -> Reading:
    parser, chosen = _Rows(), chosen_columns(source)
    try:
        parser.feed(source.text())
        parser.close()
    except AssertionError:  # its way to refuse a broken declaration
        parser.rows.clear()
    rows = parser.rows
    index = find_header(rows, chosen)
    # Pages are laid out in tables too, so the header must name several fields, and the rows must fit it.
    if (
        index is None
        or header_score(rows[index][1], chosen) < 2
        or any(len(cells) != len(rows[index][1]) for _, cells in rows[index:])
    ):
        raise source.error("the file is a web page; paste the page's text into a file, or use the site's export")
    yield from read_table(source, rows[index], rows[index + 1 :])


class _Rows(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._cells: list[str] = []
        self._parts: list[str] | None = None  # of the open cell

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        if tag == "tr":
            self._cells = []
            self.rows.append((self.getpos()[0], self._cells))
        elif tag in ("td", "th"):
            self._parts = []
        elif tag in ("br", "p") and self._parts:
            self._parts.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table") and self._parts is not None:
            self._cells.append("".join(self._parts).strip())
            self._parts = None

    def handle_data(self, data: str) -> None:
        if self._parts is not None:
            self._parts.append(data.replace("\n", " "))
