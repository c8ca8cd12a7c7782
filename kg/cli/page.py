"""Lines of styled text: wrapped and coloured on a terminal, and elsewhere plain and whole, so that `grep` works."""

import math
import re
import sys
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from rich.console import Console
from rich.text import Text

from kg.table import Row
from kg.text import printable

Piece: TypeAlias = str | Text

NAME, QUIET, ACCENT, MATCH = "bold", "dim", "cyan", "bold yellow"
BETWEEN = " · "

_WIDEST = 120
_NARROWEST_TEXT = 16
_NAMED_AUTHORS = 3
_GUTTER = 3
_MOST_COLUMNS = 3


def styled(value: object, style: str = "") -> Text:
    """The only way in which a user's text reaches a page: never markup, never a control sequence."""
    return Text(printable(str(value)), style)


def joined(pieces: Iterable[Piece | int | None], between: str = BETWEEN, style: str = "") -> Text:
    """The pieces that are not empty."""
    texts = (piece if isinstance(piece, Text) else styled(piece, style) for piece in pieces if piece)
    return Text(between, QUIET if between == BETWEEN else style).join(texts)


def marked(text: str, words: Iterable[str], style: str = "", mark: str = MATCH) -> Text:
    """Text in which these whole words stand out."""
    shown = styled(text, style)
    for word in filter(None, words):
        shown.highlight_regex(rf"(?<!\w){re.escape(word)}(?!\w)", mark)
    return shown


def names(rows: Iterable[Row], style: str = "") -> Text:
    listed = [row.name for row in rows]
    return joined(listed, "; " if any("," in name for name in listed) else ", ", style)


def byline(paper: Row) -> Text:
    """A paper's venue, year and first authors."""
    people = names(paper.authors[:_NAMED_AUTHORS], QUIET)
    if len(paper.authors) > _NAMED_AUTHORS:
        people.append(" et al.", QUIET)
    return joined([published(paper), people], style=QUIET)


def published(paper: Row) -> str:
    year = str(paper.year or "")
    return paper.venue if year in paper.venue else f"{paper.venue} {year}".strip()


def dated(paper: Row) -> Text:
    return joined([paper.name, paper.year and styled(f"({paper.year})", QUIET)], " ")


class Terminal:
    def __init__(self) -> None:
        self._console = Console(highlight=False) if sys.stdout.isatty() else None
        self.width = min(self._console.width, _WIDEST) if self._console else _WIDEST

    def line(self, text: Piece, lead: Piece = "", *, end: Piece = "", clip: bool = False, rail: bool = False) -> None:
        """Print text, unless it is empty. It hangs under `lead`, and `end` stands at the right margin.

        On a terminal, `clip` cuts it to one line, and `rail` repeats the lead on every line.
        """
        body, margin, tail = (piece if isinstance(piece, Text) else styled(piece) for piece in (text, lead, end))
        if not (body or tail):
            return
        if self._console is None:
            print(f"{margin}{body}  {tail}".rstrip())
            return
        room = max(_NARROWEST_TEXT, self.width - margin.cell_len - (tail.cell_len + 2 if tail else 0))
        body.rstrip()
        lines = body.wrap(self._console, room, overflow="ellipsis" if clip else "fold", no_wrap=clip)
        for place, part in enumerate(lines):
            part.rstrip()
            after: list[Piece] = [" " * (room + 2 - part.cell_len), tail] if tail and not place else []
            before = " " * margin.cell_len if place and not rail else margin
            self._console.print(Text.assemble(before, part, *after), soft_wrap=True)

    def fields(self, pairs: Sequence[tuple[str, Piece]], indent: int = 0) -> None:
        """Labelled lines, less those that are empty."""
        width = max((len(label) for label, _ in pairs), default=0)
        for label, text in pairs:
            self.line(text, styled(" " * indent + label.ljust(width + 2), QUIET))

    def columns(self, items: Sequence[Text], lead: str) -> None:
        """Short items, running down as many columns as fit a terminal."""
        width = max(item.cell_len for item in items) + _GUTTER
        across = max(1, min(_MOST_COLUMNS, (self.width - len(lead) + _GUTTER) // width)) if self._console else 1
        down = math.ceil(len(items) / across)
        for first in range(down):
            self.line(Text().join(item + " " * (width - item.cell_len) for item in items[first::down]), lead)

    def gap(self) -> None:
        print()
