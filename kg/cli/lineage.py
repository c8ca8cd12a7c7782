"""How the tree of `kg lineage` looks."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from kg.cli.page import ACCENT, NAME, QUIET, Terminal, joined, styled
from kg.table import Row, Table
from kg.text import counted

_HEADINGS = {"base": "What it builds on", "descendant": "What builds on it"}
_BASES = {"name": "by its name", "family": "same family, no claim", "user": "your correction"}


def draw_lineage(page: Terminal, rows: Table, *, with_sentences: bool) -> None:
    method = rows[0]
    page.line(joined([styled(method.name, NAME), styled(counted(method.papers, "paper"), QUIET)]))
    if method.introduced:
        page.line(joined([f"Introduced in {method.year}" if method.year else "Introduced", _paper(method)]))
    else:
        page.line(joined([_paper(method), method.year and styled(f"first named in {method.year}", QUIET)]))
    width = 5 if any(row.year for row in rows) else 0
    for direction, heading in _HEADINGS.items():
        if branch := [row for row in rows if row.direction == direction]:
            page.gap()
            page.line(joined([styled(heading, f"{NAME} {ACCENT}"), styled("as the papers claim", QUIET)], "  "))
        for row, fork, rail in _branches(branch):
            year = f"{row.year}" if row.introduced and row.year else f"≤{row.year}" if row.year else ""
            more = row.left_out and f"{row.left_out:,} more"
            about = [styled(note, QUIET) for note in (_BASES.get(row.basis), more) if note]
            page.line(
                joined([styled(row.name, NAME), *about, _paper(row)]),
                styled(f"{year:>{width}} {fork}", ACCENT),
                clip=True,
            )
            if with_sentences and row.sentence:
                page.line(styled(f"“{row.sentence}”", QUIET), styled(f"{'':>{width}} {rail}", ACCENT), rail=True)


def _paper(row: Row) -> Text:
    if not row.introduced:
        return styled("origin not found in this graph", QUIET)
    first = row.authors[0].name.partition(" (")[0] + " et al." * (len(row.authors) > 1) if row.authors else ""
    is_stand_in = row.paper.endswith(")") and first.removesuffix(" et al.").rpartition(" ")[2] in row.paper
    return joined([not is_stand_in and first, row.paper], ": ")


def _branches(rows: Sequence[Row]) -> Iterator[tuple[Row, str, str]]:
    """Each row with the lines that join it to its parent, and with those that run on below it."""
    continues: list[bool] = []
    open_depths: set[int] = set()
    for row in reversed(rows):
        continues.append(row.depth in open_depths)
        open_depths = {depth for depth in open_depths if depth < row.depth} | {row.depth}
    rails: list[str] = []
    for row, has_sibling in zip(rows, reversed(continues), strict=True):
        rails[row.depth - 1 :] = ["│  " if has_sibling else "   "]
        yield row, "".join(rails[:-1]) + ("├─ " if has_sibling else "└─ "), "".join(rails)
