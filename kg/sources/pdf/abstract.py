"""Finds the abstract: the text under its heading, or else an opening paragraph that is set apart from the body."""

import re
from collections.abc import Sequence

from kg.sources.pdf.layout import MARK, Line, below, joined
from kg.text import without_copyright

_LABEL = re.compile(
    r"(?:A ?(?i:b ?s ?t ?r ?a ?c ?t)|a b s t r a c t|abstract$|S ?(?i:u ?m ?m ?a ?r ?y))(?![a-z])[\s.:|—–-]*"
)
_PART = re.compile(
    r"(?:background|objectives?|aims?|purpose|context|motivation|importance|design|setting|participants|materials?|"
    r"methods?|methodology|results?|findings|principal findings|main (?:results|outcomes?)|interpretation|discussion|"
    r"conclusions?|significance)\b(?:[/ ][\w /]{0,25})?(?:[:.]|$)|"
    r"(?:background|methods|results|conclusions?) (?-i:[A-Z])",
    re.I,
)
_END = re.compile(
    r"(?:(?:additional )?key ?words?|key-words|index terms|ccs concepts|categories and subject|acm reference|pacs\b|"
    r"jel (?:cl|co)|(?:\d{4} )?mathematics subject|msc\b|ams subject)|©|\(c\) \d{4}|copyright\b|citation:|doi:|"
    r"(?-i:Received|Author [Ss]ummary)\b|(?:[1I]\.? *)?(?-i:I) ?ntroduction$|(?-i:Contents)$",
    re.I,
)
_SECTION = re.compile(r"(?:[1I]\.? *)?I ?(?i:ntroduction)\b|1\.? +[A-Z][a-z]+(?: \w+){0,3}$")
_FINISHED = re.compile(rf"(?:[.?!。][)”’\"]?|[/.]\S+/\S*)[ {MARK}]*$")
_SMALL_WORDS = re.compile(r"\b[a-z]{2,}")
_SHORTEST, _SHORTEST_UNLABELLED, _LONGEST = 100, 300, 5000  # characters


def is_heading(line: Line) -> bool:
    """Whether the line starts the abstract or the first section."""
    return _after_label(line) is not None or bool(_SECTION.match(line.text))


def is_prose(text: str) -> bool:
    words = len(text.split())
    return words >= 5 and len(_SMALL_WORDS.findall(text)) >= 0.6 * words


def labelled_abstract(lines: Sequence[Line], next_page: Sequence[Line], context: str) -> str:
    for label in sorted(lines, key=lambda line: (line.text[0] == "S", line.base)):
        if (opening := _after_label(label)) is None:
            continue
        first = label if opening else _beside(label, lines) or below(label, lines) or _page_start(next_page, None)
        if first is None:
            continue
        taken = _paragraphs(first, next_page if first in next_page else lines, next_page)
        # A summary that is set like the sections after it is one of them.
        if taken and (label.text[0] != "S" or _is_set_apart(taken, lines)):
            texts = [_unmarked(line) for line in taken]
            texts[0] = _LABEL.sub("", texts[0], 1) if opening else texts[0]
            if text := _text(texts, context, _SHORTEST):
                return text
    return ""


def unlabelled_abstract(lines: Sequence[Line], under: float, context: str) -> str:
    for line in sorted(lines, key=lambda each: each.base):
        if line.base > under and is_heading(line):
            break
        if line.base > under and line.text[0].isupper() and is_prose(line.text) and not _END.match(line.text):
            taken = _paragraphs(line, lines, (), one_font=True)
            if text := _text(list(map(_unmarked, taken)), context, _SHORTEST_UNLABELLED):
                is_whole = _FINISHED.search(text) and "@" not in text and line.top < 0.6
                return text if is_whole and _is_set_apart(taken, lines, or_indented=True) else ""
    return ""


def _after_label(line: Line) -> str | None:
    """What follows the word "Abstract" on a line that it opens as a label."""
    found = _LABEL.match(line.text)
    rest = line.text[found.end() :] if found else None
    return None if rest and rest[0].islower() and found and found[0].strip()[-1].isalpha() else rest


def _beside(label: Line, lines: Sequence[Line]) -> Line | None:
    """The text that starts to the right of a heading in the margin."""
    near = (line for line in lines if abs(line.base - label.base) < 4 and 0 < line.left - label.right < 70)
    found = next(near, None)
    under = below(label, lines)
    return found if found and is_prose(found.text) and not (under and under.base - label.base < 40) else None


def _paragraphs(first: Line, lines: Sequence[Line], next_page: Sequence[Line], *, one_font: bool = False) -> list[Line]:
    """The lines from this one to the abstract's end. None if it breaks off and its rest is not found."""
    taken, model = [first], first
    while len(taken) < 120:
        last = taken[-1]
        model = last if len(last.text) > len(model.text) * 1.5 else model  # the first may be a part's heading
        column = Line("", "", min(last.left, model.left), max(last.right, last.left + 60), 0, last.base, last.size, "")
        after = below(column, lines)
        if after and _END.match(after.text) and (len(taken) > 1 or not _SECTION.match(after.text)):
            return taken
        is_finished = bool(_FINISHED.search(last.marked))
        if (
            after
            and _follows(last, after, model, is_finished)
            and not (one_font and is_finished and after.font != model.font)
        ):
            taken.append(after)
            continue
        is_cut = not is_finished and last.right - last.left > 0.8 * (model.right - model.left)
        resumed = _resumed(last, model, lines, next_page) if is_cut or last.top > 0.8 else None
        if resumed and resumed not in taken and (is_cut or _PART.match(resumed.text)):
            lines, next_page = (next_page, ()) if resumed in next_page else (lines, next_page)
            taken.append(model := resumed)
        else:
            return [] if is_cut and not (after and is_heading(after)) else taken
    return []


def _follows(last: Line, after: Line, model: Line, is_finished: bool) -> bool:
    drop = (after.base - last.base) / model.size
    if _PART.match(after.text) and after.size < 1.4 * model.size:
        is_section = after.text.lower() == "background" or after.size < 0.9 * model.size
        return drop < 4.5 and not is_section
    if len(last.text) < 40 and _PART.match(last.text) and not is_finished:
        return drop < 3
    if not is_finished:
        return drop < 2.6 and abs(after.size - model.size) < 0.13 * model.size
    is_aligned = -3 < after.left - min(model.left, last.left) < 2.5 * model.size
    is_paragraph = drop < 2.3 and is_aligned and (is_prose(after.text) or last.right > model.right - model.size)
    return after.is_sized_like(model) and not _SECTION.match(after.text) and (drop < 1.6 or is_paragraph)


def _resumed(last: Line, model: Line, lines: Sequence[Line], next_page: Sequence[Line]) -> Line | None:
    """Where the text goes on: at the top of the next column, or of the next page."""
    later = lines[lines.index(last) + 1 :]
    beside = (line for line in later if line.left > last.right and line.base <= last.base and line.is_sized_like(model))
    return next((line for line in beside if line.font == last.font), None) or _page_start(next_page, model)


def _page_start(lines: Sequence[Line], model: Line | None) -> Line | None:
    for line in sorted(lines, key=lambda each: each.base):
        fits = model is None or (line.is_sized_like(model) and line.font == model.font)
        if 0.06 < line.top < 0.3 and ((fits and len(line.text) > 3) or _PART.match(line.text)):
            return line
    return None


def _is_set_apart(taken: Sequence[Line], lines: Sequence[Line], *, or_indented: bool = False) -> bool:
    model = max(taken, key=lambda line: len(line.text))
    later = [line for line in lines if line.base > taken[-1].base and line not in taken]
    body = [line for line in later if is_prose(line.text) and line.overlaps(model) and line.size > 0.82 * model.size]
    if len(body) < 3:
        return model.is_bold or (or_indented and any(_END.match(line.text) for line in later))
    alike = [line for line in body if line.size == model.size and line.font == model.font]
    if or_indented:
        alike = [line for line in alike if abs(line.right - line.left - model.right + model.left) < 3 * model.size]
        if any(_SECTION.match(line.text) and line.base < min(each.base for each in body) for line in later):
            return True
    return len(alike) * 4 < len(body)


def _unmarked(line: Line) -> str:
    """A line's text, less the mark of a footnote that ends it."""
    raised = len(line.marked) - len(line.marked.rstrip(MARK))
    return line.text[:-raised] if raised and line.marked.rstrip(f"{MARK} ").endswith(".") else line.text


def _text(texts: Sequence[str], context: str, shortest: int) -> str:
    texts = [f"{text}:" if _PART.fullmatch(text) and text[-1].isalpha() else text for text in texts]
    text = without_copyright(joined(texts, context))
    return text if shortest <= len(text) <= _LONGEST and (is_prose(text) or not text.isascii()) else ""
