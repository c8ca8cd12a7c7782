"""Undoes hard wrapping in a listing, whether or not blank lines separate its blocks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import TypeAlias

from kg.sources.fields.values import source_text
from kg.sources.listing.words import (
    FIELD_LABEL,
    Names,
    as_names,
    ends_sentence,
    has_link,
    is_boilerplate,
    is_category_path,
    is_field_name,
    is_wordy,
)

Line: TypeAlias = tuple[int, str]

_NARROWEST, _WIDEST = 30, 250
_NEARBY = 12
_SAMPLE = 2000
_HYPHENATED = re.compile(r"\w-")
_AFTER_SUSPENDED_HYPHEN = ("and ", "or ", "to ", "and/or ", "vs")
_OPEN_ENDINGS = (",", " and", " &", "·", " of", " for", " in")


def unwrapped(lines: Iterable[Line]) -> Iterator[Line]:
    """Each block of text on one line, with the number of its first."""
    stripped = ((number, source_text(line)) for number, line in lines)
    runs = [list(run) for filled, run in groupby(stripped, key=lambda line: bool(line[1])) if filled]
    texts = [[text for _, text in run] for run in runs]
    width = _wrap_width([pair for run in texts[:_SAMPLE] for pair in pairwise(run[:_SAMPLE])])
    # Where blank lines separate the blocks, a run of full lines is one block, whatever its words look like.
    long_runs = [run for run in texts[:_SAMPLE] if len(run) > 1]
    is_spaced = sum(_all_full(run, width) for run in long_runs) > 0.7 * len(long_runs) and len(runs) > len(long_runs)
    for run, run_texts in zip(runs, texts, strict=True):
        if len(run) == 1 or (is_spaced and _all_full(run_texts, width)):
            yield run[0][0], _joined(run_texts)
        else:
            yield from ((run[start][0], _joined(pieces)) for start, pieces in _by_content(run_texts, width))


def _wrap_width(pairs: Sequence[tuple[str, str]]) -> int | None:
    """The width at which lines were wrapped, if they were: many stop in mid-sentence near it."""
    broken = (len(line) for line, following in pairs if _is_mid_sentence(following) and is_wordy(line))
    widths = sorted(width for width in broken if _NARROWEST <= width <= _WIDEST)
    return widths[len(widths) * 19 // 20] if len(widths) * 8 > len(pairs) else None


def _is_mid_sentence(line: str) -> bool:
    """A line that opens in lower case, but not as "iRouter: A Title" or "by Mira Tarn" does."""
    first, _, rest = line.partition(" ")
    return line[0].islower() and first.islower() and not (first == "by" and as_names(rest) is not Names.NO)


def _is_full(line: str, following: str, width: int | None) -> bool:
    """Whether the next line's first word would not have fitted."""
    return width is not None and len(line) <= _WIDEST and len(line) + 1 + len(following.partition(" ")[0]) >= width


def _all_full(run: list[str], width: int | None) -> bool:
    return all(
        _is_full(line, following, width) and not FIELD_LABEL.match(following) for line, following in pairwise(run)
    )


def _by_content(lines: list[str], file_width: int | None) -> Iterator[tuple[int, list[str]]]:
    start, pieces, is_abstract = 0, lines[:1], False
    for index in range(1, len(lines)):
        width = file_width
        if width is None and _NARROWEST <= len(pieces[-1]) <= _WIDEST:
            width = _wrap_width(list(pairwise(lines[max(0, index - _NEARBY) : index + _NEARBY])))
        line, after = lines[index], lines[index + 1 : index + 3]
        if _may_continue(pieces[-1], line, width) and _continues(pieces, line, after, is_abstract or len(pieces) > 3):
            pieces.append(line)
        else:
            yield start, pieces
            is_abstract = _is_byline(pieces) and as_names(line) is not Names.SURELY
            start, pieces = index, [line]
    yield start, pieces


def _may_continue(last: str, line: str, width: int | None) -> bool:
    if len(last) > _WIDEST or FIELD_LABEL.match(line):
        return False
    runs_on = _is_mid_sentence(line) and is_wordy(last) and is_wordy(line) and not ends_sentence(last)
    return _is_full(last, line, width) or last.endswith(_OPEN_ENDINGS) or runs_on


def _is_byline(pieces: list[str]) -> bool:
    opening = FIELD_LABEL.sub("", _joined(pieces[:3]))
    return as_names(opening) is Names.SURELY and ("," in opening or ";" in opening or len(opening.split()) < 6)


def _continues(pieces: list[str], line: str, after: list[str], is_long: bool) -> bool:
    """Whether a line carries on the block so far. `is_long` says that this is known to be no title."""
    last = pieces[-1]
    if len(pieces) < 3 and is_category_path(_joined(pieces)):
        return _is_more_category(last, line, after)
    if _is_byline(pieces):
        return _is_more_names(last, line, after)
    if is_category_path(line) and not line[0].islower():
        return last.endswith(_OPEN_ENDINGS) or (len(pieces) == 1 and is_field_name(last))
    return _is_more_text(last, line, after, is_long)


def _is_more_category(last: str, line: str, after: list[str]) -> bool:
    if last.endswith((*_OPEN_ENDINGS, "-")) or is_field_name(line):
        return True
    is_tail = len(line.split()) <= 2 and as_names(line) is not Names.SURELY
    return is_tail and bool(after) and as_names(after[0]) is not Names.NO


def _is_more_names(last: str, line: str, after: list[str]) -> bool:
    if last.endswith(_OPEN_ENDINGS):
        return True
    if is_wordy(line) and len(line.split()) > 2 and as_names(line) is not Names.SURELY:
        return False
    return as_names(_joined([last.rpartition(",")[2], line])) is not Names.NO and (
        "," in line or len(line.split()) <= 4 or not _runs_into(after)
    )


def _is_more_text(last: str, line: str, after: list[str], is_long: bool) -> bool:
    names = as_names(line)
    if last.endswith("-") or (ends_sentence(line) and (names is not Names.SURELY or not after)):
        return True
    if ends_sentence(last) or has_link(last.rpartition(" ")[2]):
        return has_link(line) or _runs_into(after) or (is_wordy(line) and not _holds_names(after[:1]))
    if is_long:
        return not is_boilerplate(line) or line.isascii()
    if names is Names.SURELY:
        return _runs_into(after) or (_holds_names(after[:1]) and len(line.split(",")) < 2)
    return not (names is Names.PERHAPS and _opens_text(after))


def _runs_into(after: list[str]) -> bool:
    return bool(after) and after[0][0].islower() and is_wordy(after[0]) and not _holds_names(after)


def _opens_text(after: list[str]) -> bool:
    return bool(after) and after[0][0].isupper() and is_wordy(after[0]) and not _holds_names(after[:1])


def _holds_names(lines: list[str]) -> bool:
    return any(as_names(line) is Names.SURELY for line in lines)


def _joined(pieces: list[str]) -> str:
    parts = [pieces[0]]
    for last, line in pairwise(pieces):
        is_one_word = _HYPHENATED.fullmatch(last[-2:]) and not f"{line} ".startswith(_AFTER_SUSPENDED_HYPHEN)
        parts.append(line if is_one_word else f" {line}")
    return "".join(parts)
