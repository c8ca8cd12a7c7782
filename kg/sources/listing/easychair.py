"""EasyChair's list of accepted papers: "Mira Tarn and Oda Velk. Title" on a line, and perhaps an abstract under it."""

import re

from kg.records import Record
from kg.sources.fields.bylines import display_byline
from kg.sources.fields.records import make_record
from kg.sources.fields.values import excerpt, source_text
from kg.sources.source import InputFile, Reading

_HEADING = re.compile(r".{0,80}\baccepted (?:papers|submissions)\b.{0,40}", re.I)
# The byline ends at the first full stop that follows neither an initial nor "St" or a suffix with more names after it.
_PAPER = re.compile(
    r"(?:(?P<number>\d{1,6})(?:\t|\.? )\s*+)?(?P<authors>[^\W\d_][^:?\t]{3,2000}?)"
    r"(?<!\b[^\W\d_])(?<!\b(?:St|Md|Dr|Ma|Th|Ph))\.\.?[ \t]++(?!and )(?P<title>\S.*)"
)
_ABSTRACT = re.compile(r"Abstract: ?")
_SAMPLE_LINES = 200


def is_list(source: InputFile) -> bool:
    """Numbered or under its heading, and nearly all made of such lines."""
    lines = [line for line in map(str.strip, source.head.replace("\xa0", " ").split("\n")[:_SAMPLE_LINES]) if line]
    has_heading = bool(lines and _HEADING.fullmatch(lines[0]))
    lines = [line for line in lines[has_heading:] if not _ABSTRACT.match(line)]
    papers = [found for line in lines if (found := _paper(line)) and (has_heading or re.match(r"\d+\t", line))]
    share = 0.4 if "\nAbstract:" in source.head else 0.8  # an abstract may have several paragraphs
    return bool(papers) and len(papers) >= share * len(lines)


def read(source: InputFile) -> Reading:
    paper: tuple[int, re.Match[str]] | None = None
    abstract: list[str] = []
    for number, line in ((number, source_text(text)) for number, text in source.lines() if text.strip()):
        if found := _paper(line):
            yield from [_record(*paper, abstract)] if paper else ()
            paper, abstract = (number, found), []
        elif paper and (abstract or _ABSTRACT.match(line)):
            abstract.append(_ABSTRACT.sub("", line, 1))
        elif paper or not _HEADING.fullmatch(line):
            yield source.skip(number, f"a line that is not a byline, a full stop and a title: {excerpt(line)}")
    yield from [_record(*paper, abstract)] if paper else ()


def _paper(line: str) -> re.Match[str] | None:
    found = _PAPER.fullmatch(line)
    names = [name.split() for name in re.split(r",|\band\b", found["authors"]) if name.strip()] if found else []
    capitalised = sum(not word.islower() for name in names for word in name)
    are_names = all(len(name) <= 6 for name in names) and capitalised * 3 >= sum(map(len, names)) * 2
    return found if are_names and any(len(name) > 1 for name in names) else None


def _record(line: int, paper: re.Match[str], abstract: list[str]) -> Record:
    authors = display_byline(paper["authors"])
    return make_record(
        line, title=paper["title"], abstract="\n\n".join(abstract), authors=authors, identifier=paper["number"]
    )
