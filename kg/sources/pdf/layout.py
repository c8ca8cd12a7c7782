"""A page of a PDF as lines of text, each with its place and its type size."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

MARK = "\ue000"  # stands for a run of raised characters, such as an author's footnote numbers
GAP = "\ue001"  # stands for a space that is too wide to be one between words
SOFT_HYPHEN = "\xad"

_MAX_CHARACTERS = 20_000
_COLUMN_GAP = 2.2  # in ems; the spaces of justified text stay below it
_BOLD = re.compile(r"bold|black|heavy|demi|medi|cmbx|sfbx|[-.+]b(?:d|i|it)?$|[a-z\d]\.?TB$", re.I)
_BROKEN_WORD = re.compile(r"(?<![\w-])([\w-]++)\xad\n(\w[\w-]*)")
_PREFIXES = ("self", "well", "cross", "non")
_LIGATURES = re.compile("[\ufb00-\ufb06]")
# TeX's older fonts draw an accent and its letter as two characters.
_ACCENTS = dict(
    zip("´`¨ˆ˜ˇ˘˙˚˝¯¸˛", "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u0307\u030a\u030b\u0304\u0327\u0328", strict=True)
)


class Glyph(NamedTuple):
    text: str
    left: float
    right: float
    base: float  # the height of its baseline
    size: float
    number: int  # among the page's characters
    after_space: bool


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    marked: str  # the same, with MARK and GAP
    left: float
    right: float
    top: float  # from the top of the page to its baseline, as a share of the page's height
    base: float  # the same in points
    size: float
    font: str  # of its first letter

    @property
    def is_bold(self) -> bool:
        return bool(_BOLD.search(self.font))

    def overlaps(self, other: "Line") -> bool:
        """Whether the two stand in one column."""
        return self.left < other.right and other.left < self.right

    def is_sized_like(self, other: "Line") -> bool:
        return abs(self.size - other.size) <= 0.06 * other.size


def below(line: Line, lines: Iterable[Line]) -> Line | None:
    """The next line down in the same column."""
    lower = (other for other in lines if other.base > line.base + line.size / 2 and other.overlaps(line))
    return min(lower, key=lambda other: (other.base, other.left), default=None)


def joined(lines: Iterable[str], context: str) -> str:
    """Lines as one text. A hyphen at a line's end stays if the `context`, in lower case, suggests a compound.

    >>> joined(["a low\xad", "rank adap\xad", "ter"], "of low-rank adapters")
    'a low-rank adapter'
    """

    def mended(broken: re.Match[str]) -> str:
        start, end = broken[1], broken[2]
        head, tail = start.rpartition("-")[2].lower(), end.partition("-")[0].lower()
        if f"{head}-{tail}" in context or (not end[0].islower() and not start.isupper()):
            return f"{start}-{end}"
        are_words = all(len(word) > 3 and f" {word} " in context for word in (head, tail))
        is_compound = are_words or end.startswith(("of-", "the-", "to-", "and-")) or head in _PREFIXES
        return f"{start}-{end}" if is_compound and head + tail not in context else start + end

    text = re.sub(r"(?<=\w[-–—/])\n(?!and |or )", "", "\n".join(lines))
    text = re.sub(r"(https?:(?://\S*[/_=])?/*)\n(?=\S*[/.]\w)", r"\1", text)
    return " ".join(_BROKEN_WORD.sub(mended, text).replace(SOFT_HYPHEN, "-").split())


def read_page(text_page: Any) -> tuple[list[Line], str]:
    """The upright lines in the order in which they are drawn, and the text that is set sideways."""
    glyphs, sideways = _glyphs(text_page.raw)
    _, bottom, _, top = text_page.page.get_bbox()
    return [_line(text_page.raw, run, top, top - bottom) for run in _runs(_with_accents(glyphs))], sideways


def _glyphs(page: Any) -> tuple[list[Glyph], str]:
    glyphs, sideways, after_space = [], [], False
    matrix, box, x, y = pdfium.FS_MATRIX(), pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    extent, size, base, is_turned = (math.nan, math.nan), 0.0, 0.0, False
    # This loop is half the cost of a file, so nothing is looked up or converted inside it.
    get_code, get_box = pdfium.FPDFText_GetUnicode, pdfium.FPDFText_GetLooseCharBox
    box_reference, box_values = ctypes.pointer(box), memoryview(box).cast("B").cast("f")
    for index in range(min(pdfium.FPDFText_CountChars(page), _MAX_CHARACTERS)):
        code = get_code(page, index)
        # PDFium gives a hyphen at the end of a line as U+0002.
        text = SOFT_HYPHEN if code in (2, 0xFFFE) else chr(code) if code < 0xD800 or 0xDFFF < code < 0x110000 else ""
        if text.isspace():
            after_space = True
        elif text and text >= " ":
            get_box(page, index, box_reference)
            left, top, right, bottom = box_values
            if (bottom, top) != extent:  # else the type and the baseline are those of the character before
                extent = bottom, top
                pdfium.FPDFText_GetMatrix(page, index, matrix)
                pdfium.FPDFText_GetCharOrigin(page, index, x, y)
                size = round(abs(pdfium.FPDFText_GetFontSize(page, index) * matrix.d), 1)
                base, is_turned = y.value, matrix.a <= 0 or abs(matrix.b) > matrix.a / 10
            if is_turned:
                sideways.append(" " * after_space + text)
            elif 0 < size < math.inf:
                glyphs.append(Glyph(text, left, right, base, size, index, after_space))
            after_space = False
    return glyphs, "".join(sideways)


def _with_accents(glyphs: list[Glyph]) -> list[Glyph]:
    """Puts each loose accent on the letter that it is drawn over, which need not be next to it in the file."""
    for place, accent in enumerate(glyphs):
        if accent.text not in _ACCENTS:
            continue
        middle = (accent.left + accent.right) / 2
        for near in sorted(range(max(0, place - 150), min(len(glyphs), place + 4)), key=lambda at: abs(at - place)):
            letter = glyphs[near]
            is_under = letter.left <= middle <= letter.right and abs(letter.base - accent.base) < letter.size / 2
            if is_under and letter.text[:1].isalpha() and letter.text not in _ACCENTS:
                text = unicodedata.normalize("NFC", letter.text.replace("ı", "i") + _ACCENTS[accent.text])
                spaced = accent.after_space if near == place + 1 else letter.after_space
                glyphs[near], glyphs[place] = letter._replace(text=text, after_space=spaced), accent._replace(text="")
                if near < place - 1 and place + 1 < len(glyphs) and near + 1 < len(glyphs):
                    after = glyphs[near + 1]
                    glyphs[near + 1] = after._replace(after_space=after.left - letter.right > letter.size / 8)
                break
    return [glyph for glyph in glyphs if glyph.text]


def _runs(glyphs: list[Glyph]) -> list[list[Glyph]]:
    runs: list[list[Glyph]] = []
    largest = glyphs[0] if glyphs else None
    for glyph in glyphs:
        if runs and largest:
            size, step = max(glyph.size, largest.size), glyph.left - runs[-1][-1].right
            if abs(glyph.base - largest.base) < 0.62 * size and -3 * size < step < _COLUMN_GAP * size:
                runs[-1].append(glyph)
                largest = glyph if glyph.size > largest.size else largest
                continue
        runs.append([glyph])
        largest = glyph
    return runs


def _line(page: Any, run: list[Glyph], top: float, height: float) -> Line:
    letters = [glyph for glyph in run if glyph.text.isalpha()] or run
    base = Counter(round(glyph.base) for glyph in letters).most_common(1)[0][0]
    level = [glyph for glyph in letters if abs(glyph.base - base) < 1]
    size = Counter(glyph.size for glyph in level).most_common(1)[0][0]
    if all(glyph.text.isupper() for glyph in level):  # small capitals are smaller capitals
        size = max(glyph.size for glyph in level)
    plain, marked = [], []
    for before, glyph in zip([run[0], *run], run, strict=False):
        step = glyph.left - before.right
        is_raised = glyph.base - base > size / 6 and glyph.size < size * 0.95
        space = " " if (glyph.after_space and step > size / 50) or step > size / 4 else ""
        plain.append(space + glyph.text)
        marked.append((f" {GAP} " if step > size * 0.8 else space) + (MARK if is_raised else glyph.text))
    font = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(page, level[0].number, font, len(font), None)
    right, down = max(glyph.right for glyph in run), top - base
    name = font.value.decode("latin-1").rpartition("+")[2] if font.value[6:7] == b"+" else font.value.decode("latin-1")
    return Line(_text(plain), _text(marked), run[0].left, right, down / (height or 1), down, size, name)


def _text(pieces: list[str]) -> str:
    return _LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), "".join(pieces)).strip()
