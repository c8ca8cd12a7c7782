"""Finds the title: the most prominent block of text that has a byline under it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kg.sources.fields.names import FOOTNOTE_MARKS
from kg.sources.pdf.abstract import is_heading, is_prose
from kg.sources.pdf.byline import has_names, pieces_of, read_byline
from kg.sources.pdf.layout import MARK, Line, below, joined
from kg.text import fold

# What journals and repositories print round a title.
_FURNITURE = re.compile(
    r"(?:(?:original|research|review|regular|full|short|brief|technical|invited|length|open|case|data) ?)*"
    r"(?:articles?|papers?|access|research|reports?|reviews?|letters?|communications?|investigation|preprint)"
    r"(?: open(?: access)?)?$|(?:the |international )*journal (?:of|homepage)|proceedings of"
    r"|contents lists|available online|arxiv \d|https? |www |doi |issn |vol(?:ume)? \d"
    r"|(?:published|under review) as a|to cite this|(?:sciencedirect|open)$"
)
_LOWEST = 0.62  # of the page's height
_MOST_LINES = 6
_TRIED = 5


class Heading(NamedTuple):
    title: str
    authors: list[str]
    end: float  # the baseline of the title's last line, or of the byline's first
    is_confirmed: bool  # by a byline, or by the file's own metadata


def read_heading(lines: Sequence[Line], embedded_title: str, context: str) -> Heading | None:
    blocks = sorted(_blocks(lines), key=lambda block: (-block[0].size, block[0].base))[:_TRIED]
    if not blocks:
        return None
    largest = blocks[0]
    blocks = [block for block in blocks if block is largest or not all(map(has_names, block)) or _is_one(block)]
    headings = [(block, _heading(block, lines, fold(embedded_title), context)) for block in blocks]

    def merit(pair: tuple[list[Line], Heading]) -> tuple[bool, ...]:
        block, heading = pair
        is_large = block[0].size >= 0.55 * largest[0].size or len(largest[0].text.split()) < 4
        is_embedded = fold(heading.title) == fold(embedded_title) and bool(heading.authors)
        # A journal's name may be larger than the title, but is short and has no byline.
        is_rival = block is largest or (is_large and block[0].top < 0.45)
        return is_embedded, is_rival and heading.is_confirmed and not _is_under(block, headings), block is largest

    return max(headings, key=merit)[1]


def _is_one(block: Sequence[Line]) -> bool:
    """A short title may look like one name, but never like several."""
    return len(block) == 1 and len(pieces_of(block[0].marked)) == 1 and MARK not in block[0].marked


def _is_under(block: Sequence[Line], headings: Sequence[tuple[list[Line], Heading]]) -> bool:
    """Whether a larger block of a title's length stands over this one, which is then a subtitle or an address."""
    return any(
        other[0].size > block[0].size and other[0].base < block[0].base and len(heading.title.split()) > 5
        for other, heading in headings
    )


def _blocks(lines: Sequence[Line]) -> Iterator[list[Line]]:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    body = max(sizes, key=sizes.__getitem__, default=0)
    free = [
        line
        for line in sorted(lines, key=lambda each: each.base)
        if 0 < line.top < _LOWEST
        and (line.size > 1.12 * body or (line.size >= 0.98 * body and line.is_bold and line.text.isupper()))
        and sum(map(str.isalpha, line.text)) > 1
    ]
    while free:
        block = [free.pop(0)]
        if _FURNITURE.match(fold(block[0].text)) or is_heading(block[0]):
            continue
        while (after := below(block[-1], lines)) in free and after and _continues(block[-1], after):
            block.append(after)
            free.remove(after)
        if len(block) <= _MOST_LINES:
            yield block


def _continues(line: Line, after: Line) -> bool:
    is_byline = after.font != line.font and has_names(after) and not _is_one([after])
    return after.is_sized_like(line) and after.base - line.base < 1.9 * line.size and not is_byline


def _heading(block: list[Line], lines: Sequence[Line], embedded: str, context: str) -> Heading:
    title, last = _text(block, context), block[-1]
    under = sorted((line for line in lines if line.base > last.base + last.size / 2), key=lambda line: line.base)
    column = min(line.left for line in block), max(line.right for line in block)
    stop = next(
        (line.base for line in under if is_heading(line) and line.left < column[1] and line.right > column[0]), 1e9
    )
    under = [line for line in under if line.base < stop]
    between: list[Line] = []
    for line in under:
        is_in_column = line.left < column[1] and line.right > column[0]
        if line.base - last.base > 170 or len(between) > 3:
            break
        if has_names(line) and line.size <= last.size * 1.02 and (is_in_column or line.base - last.base < 80):
            first = next(each for each in sorted(under, key=lambda each: each.left) if _in_row(each, line))
            subtitle = [each for each in between if _is_subtitle(each, first, last)]
            if len(title.split()) <= 5 and any(each.size > first.size and each not in subtitle for each in between):
                break  # the byline is that of the block between, and this one names the journal
            if subtitle:
                title = f"{title.rstrip(':')}{'' if title.endswith('?') else ':'} {_text(subtitle, context)}"
            prose = next((each.base for each in under if each.base > first.base and _opens_text(each, under)), 1e9)
            return Heading(title, read_byline(first, [each for each in under if each.base < prose]), first.base, True)
        if is_in_column and pieces_of(line.marked):
            if _may_be_byline(line):
                break
            between.append(line)
    return Heading(title, [], last.base, fold(title) == embedded and " " in embedded)


def _may_be_byline(line: Line) -> bool:
    """A byline that cannot be read, which the address under it must not stand in for."""
    return line.marked.count(MARK) > 1 or line.text.count(",") > 2 or "anonymous" in line.text.lower()


def _in_row(line: Line, other: Line) -> bool:
    return abs(line.base - other.base) < 3 and line.is_sized_like(other) and has_names(line)


def _is_subtitle(line: Line, byline: Line, title: Line) -> bool:
    is_close = line.base - title.base < 3.5 * title.size
    return line.size > byline.size * 1.05 and is_close and not _FURNITURE.match(fold(line.text))


def _opens_text(line: Line, lines: Sequence[Line]) -> bool:
    return is_prose(line.text) and (after := below(line, lines)) is not None and is_prose(after.text)


def _text(block: Sequence[Line], context: str) -> str:
    # A raised character that ends the title is a footnote's mark. Elsewhere it is an exponent.
    texts = [line.text for line in block]
    raised = len(block[-1].marked) - len(block[-1].marked.rstrip(MARK))
    texts[-1] = texts[-1][: len(texts[-1]) - raised]
    return joined(texts, context).rstrip(f"{FOOTNOTE_MARKS.replace('#', '')} ")
