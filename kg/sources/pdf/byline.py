"""Finds the authors under a title, whether they run on in lines or stand in a grid over their addresses."""

import re
from collections.abc import Sequence

from kg.sources.fields.names import FOOTNOTE_MARKS, is_suffix
from kg.sources.fields.values import word_set
from kg.sources.pdf.layout import GAP, MARK, SOFT_HYPHEN, Line

_SEPARATOR = re.compile(rf"[,;·•∙⋅|&{MARK}{GAP}{re.escape(FOOTNOTE_MARKS)}\d]+|(?:^| )(?:and|AND)(?= |$)| \. ")
_NOT_NAMES = re.compile(
    r"^(?:[Bb]y|BY|Authors?(?:\(s\))?:) |\([^()]*\)|\[[^\[\]]*\]|(?<=[a-z])(?:ID|iD)\b|\b\d(?:st|nd|rd|th)\b"
    r"|(?:(?:Graduate|Student|Senior|Life|Associate) )*(?:Member|Fellow),? (?:IEEE|ACM)|\b(?:Prof|Dr)\. "
    r"|(?<=,) ?(?:M\.?D|Ph\.? ?D|M\.?Sc?|B\.?Sc?|M\.?P\.?H|R\.?N|MB ?BS|MB ?ChB"
    r"|DPhil|DrPH|PharmD|MBA|FRC[A-Z]{1,3})\b\.?"
    r"(?= ?(?:[^\w ]|\d|and |$))"
)
_PARTICLES = word_set("al bin da das de del della den der di do dos du el i la le ten ter van von y zu")
# Words of addresses, headings and titles that are nobody's name.
_OTHER_WORDS = word_set(
    """abstract academy accepted ai amazon analysis anonymous article author authors available center centre college
    company contents corp correspondence data deepmind department dept division editor email facebook faculty for from
    gmbh google group hospital ibm in inc institut institute instituto introduction journal keywords kingdom lab
    laboratories laboratory labs learning letters llc ltd meta method methods microsoft model models network networks
    neural nvidia of on open openai original paper polytechnic politecnico published received report reports republic
    research review school science sciences society states study studies summary systems team tech the theory uk
    university usa volume with january february september october november december"""
)
_OTHER_ENDING = re.compile(r"^univers|\w{3}(?:tions?|ology|ologies|ical|ments|tics|ities)$")
_NAME_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[.'’‐-])*")
_LONGEST_NAME = 6  # words
_LINE_SPACING = 1.75  # in ems; a line further down starts a new block


def pieces_of(text: str) -> list[str]:
    """
    >>> pieces_of("Mira Tarn1,2*, Oda Velk, Jr., Senior Member, IEEE, and Ilvis Moss, PhD")
    ['Mira Tarn', 'Oda Velk Jr.', 'Ilvis Moss']
    """
    pieces: list[str] = []
    for piece in _SEPARATOR.split(_NOT_NAMES.sub("", text)):
        piece = " ".join(word for word in piece.split() if any(map(str.isalpha, word)))
        if pieces and is_suffix(piece):
            pieces[-1] += f" {piece}"
        elif len(piece) > 1:
            pieces.append(piece)
    # "MIRA TARN, University of Fernhill" has the name in capitals and the address in ordinary type.
    capitals = next((place for place, piece in enumerate(pieces) if not piece.isupper()), 0)
    has_address = capitals and all(" " in piece for piece in pieces[:capitals]) and not all(map(is_name, pieces))
    return pieces[:capitals] if has_address else pieces


def is_name(text: str, shortest: int = 2) -> bool:
    words = text.split()
    if len(words) == 1 and 2 <= len(text) <= 4 and min(text) >= "\u3400":  # Chinese, Japanese or Korean
        return True
    folded = [word.lower().strip(".") for word in words]
    return (
        shortest <= len(words) <= _LONGEST_NAME
        and all(_NAME_WORD.fullmatch(word.rstrip(SOFT_HYPHEN)) for word in words)
        and all(word[0].isupper() or word in _PARTICLES or word[:2] in ("d'", "d’", "al", "el") for word in words)
        and not any(word in _OTHER_WORDS or _OTHER_ENDING.search(word) for word in folded)
    )


def has_names(line: Line) -> bool:
    """Whether the line is names alone. Its last may be cut by the line's end."""
    pieces = pieces_of(line.marked)
    return bool(pieces) and is_name(pieces[0]) and all(is_name(piece, shortest=1) for piece in pieces)


def read_byline(first: Line, lines: Sequence[Line]) -> list[str]:
    """The names on the first line and on the later ones that are set like it. Empty if some cannot be told."""
    taken: list[Line] = []
    texts: list[str] = []
    for line in sorted(lines, key=lambda each: (round((each.base - first.base) / 4), each.left)):
        if line.base < first.base - 3 or not line.is_sized_like(first) or not pieces_of(line.marked):
            continue
        if taken and line.base - taken[-1].base > 12 * first.size:
            break
        above = _above(line, lines)
        if taken and above in taken and _runs_on(texts[-1], line):
            if not all(is_name(piece, shortest=1) for piece in pieces_of(line.marked)):
                if any(map(is_name, pieces_of(line.marked)[:1])):
                    return []
                continue
            texts[-1] = _continued(texts[-1], line.marked)
        elif _starts_names(line, first, above, taken):
            texts.append(line.marked)
        elif abs(line.base - first.base) < 3 and line.font == first.font and line.left > first.left:
            if any(map(is_name, pieces_of(line.marked))):
                return []
            continue
        else:
            continue
        taken.append(line)
    names = [name for text in texts for name in pieces_of(text)]
    single_words = sum(not is_name(name) for name in names)
    return names if single_words * 4 <= len(names) else []


def _above(line: Line, lines: Sequence[Line]) -> Line | None:
    """The line of the same block that stands over this one."""
    near = [each for each in lines if line.size / 2 < line.base - each.base < _LINE_SPACING * line.size]
    return max((each for each in near if each.overlaps(line)), key=lambda each: each.base, default=None)


def _runs_on(before: str, line: Line) -> bool:
    if line.marked.startswith(MARK) and not line.marked.lstrip(f"{MARK} ").startswith((",", "and ", "&")):
        return False  # a numbered address
    is_open = re.search(rf"(?:[,&·•]|\band|\bAND)[ {MARK}*]*$", before) or re.match("(?:and|AND|&) ", line.text)
    last, following = pieces_of(before)[-1], pieces_of(line.marked)
    is_cut = before.endswith(last) and len(pieces_of(before)) > 1 and _is_one_name(last, following[0])
    return bool(is_open) or (is_cut and all(is_name(piece, shortest=1) for piece in following))


def _is_one_name(start: str, end: str) -> bool:
    is_unfinished = start.endswith((".", "-", SOFT_HYPHEN)) or start.split()[-1] in _PARTICLES
    return is_unfinished or " " not in start or " " not in end


def _continued(before: str, text: str) -> str:
    if before.endswith((SOFT_HYPHEN, "-")):
        return before[:-1] + ("" if text[0].islower() else "-") + text
    return f"{before} {text}"


def _starts_names(line: Line, first: Line, above: Line | None, taken: Sequence[Line]) -> bool:
    if line is first:
        return True
    if line.font != first.font or line.marked.startswith(MARK) != first.marked.startswith(MARK) or not has_names(line):
        return False
    if above is None or abs(line.base - first.base) < 3:
        return True
    if above in taken:  # "Fernhill, Norway" under a name is an address
        return all(map(is_name, pieces_of(line.marked)[:-1])) and (
            is_name(pieces_of(line.marked)[-1]) or MARK in line.marked
        )
    return above.font != first.font or not above.is_sized_like(first)
