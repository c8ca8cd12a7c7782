"""What a PDF's first pages say of their paper. This runs in a worker process, since PDFium may hang or crash."""

import re
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from typing import Any

import pypdfium2
import pypdfium2.raw

from kg.records import Record
from kg.sources.fields.identifiers import doi_in, linked_ids
from kg.sources.fields.names import as_printed
from kg.sources.fields.records import make_record
from kg.sources.pdf.abstract import labelled_abstract, unlabelled_abstract
from kg.sources.pdf.layout import MARK, SOFT_HYPHEN, Line, below, read_page
from kg.sources.pdf.title import read_heading

_PAGES = 3  # a repository's cover sheet may come first, and an abstract may run over
_FEWEST_CHARACTERS = 80
_MOST_MEMORY = 4 << 30
_ABSTRACT = re.compile("abstract|a b s t", re.I)
_ABSTRACT_OR_SUMMARY = re.compile(r"^\s*(?:abstract|a b s t|summary)", re.I | re.M)
_ARXIV_STAMP = re.compile(r"arXiv: ?(?:[a-z.-]+/)?(\d\d)[\d.]+v\d+ ?\[", re.I)
_DOI_OPENS = re.compile(r"(?:doi|digital object identifier|https?://(?:dx\.)?doi\.org/)[: ]*(?:10\.\d|http)", re.I)
_CITE_AS = re.compile(r"citation:|(?:to |how to |please )?cite (?:this|as)|to link to this", re.I)
# The DOIs of data repositories, of a paper's figures and supplements, and of unfilled templates.
_OTHER_DOI = re.compile(r"10\.(?:5281|5061|6084|7910|17605|17632)/|.*(?:\.[gst]\d{3}$|/-/|nnnn|xxxx|1122445\.1122456)")


def read(send: Callable[[Record | str], None], content: bytes) -> None:
    """Send the paper's record, or why there is none."""
    with suppress(ImportError, ValueError, OSError):  # not every system can limit memory
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    send(front_matter(content))


def front_matter(content: bytes) -> Record | str:
    try:
        with closing(pypdfium2.PdfDocument(content)) as document:
            return _record(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            return "the PDF is encrypted; save a copy without its password"
        return "the PDF is damaged or cut off"


def _record(document: Any) -> Record | str:
    """A later page is loaded only if the one before it leaves something open."""
    count = min(_PAGES, len(document))
    text_page = cache(lambda number: document[number].get_textpage())
    layout = cache(lambda number: read_page(text_page(number)))

    def text(number: int) -> str:
        return text_page(number).get_text_range(errors="replace") if number < count else ""

    if not any(sum(map(str.isalpha, text(number)[:2000])) >= _FEWEST_CHARACTERS for number in range(2)):
        return "the PDF has no text on its first pages; if it is a scan, run OCR on it first"
    context = " ".join(text(0).lower().split())
    metadata = [_metadata(document, key) for key in ("Title", "Subject", "doi")]
    record = Record()
    for number in range(min(2, count)):
        lines, sideways = layout(number)
        found = _page_record(lines, sideways, [], metadata, context)
        lowest = (line.text[-20:] for line in lines if line.top > 0.8 and len(line.text) > 20)
        is_open = not found.abstract or any(ending in found.abstract for ending in lowest)
        if is_open and number + 1 < count and _ABSTRACT.search(text(number)):
            found = _page_record(lines, sideways, layout(number + 1)[0], metadata, context)
        record = _best(record, found)
        if found.authors and (record.abstract or not _ABSTRACT_OR_SUMMARY.search(text(number + 1))):
            break
    return record


def _metadata(document: Any, key: str) -> str:
    try:
        return str(document.get_metadata_value(key))
    except UnicodeError:
        return ""


def _best(first: Record, second: Record) -> Record:
    """A second page gives the heading only if the first has none, or if it has an abstract too, as after a cover."""
    is_front = second.authors and (second.abstract or not first.title)
    heading = second if is_front or not first.line else first
    return replace(
        heading,
        abstract=first.abstract or second.abstract,
        doi=first.doi or heading.doi,
        global_ids=first.global_ids or second.global_ids,
        year=first.year or second.year,
    )


def _page_record(lines: list[Line], sideways: str, next_page: list[Line], metadata: list[str], context: str) -> Record:
    heading = read_heading(lines, metadata[0], context)
    abstract = labelled_abstract(lines, next_page, context)
    if heading and heading.authors and not abstract:
        abstract = unlabelled_abstract(lines, heading.end, context)
    stamp = _ARXIV_STAMP.search(sideways)
    doi = _own_doi(lines, sideways, " ".join(metadata))
    is_paper = bool(abstract or doi or stamp)
    is_sure = heading and (heading.is_confirmed or (is_paper and len(heading.title.split()) > 4))
    return make_record(
        1,
        title=heading.title if heading and is_sure else "",
        abstract=abstract,
        authors=map(as_printed, heading.authors if heading else ()),
        doi=doi,
        year=stamp and int(stamp[1]) + (1900 if stamp[1] > "90" else 2000),
        global_ids=linked_ids(stamp[0]) if stamp else (),
    )


def _own_doi(lines: Sequence[Line], sideways: str, metadata: str) -> str:
    """The one DOI that the metadata repeats, or that stands in a margin or on a line of its own. Others are cited."""
    found = {doi_in(sideways): True}
    for line in lines:
        if "10." in line.text and not line.marked.startswith(MARK):
            text = line.text.replace(SOFT_HYPHEN, "-")
            if re.search(r"10\.(?:\d+/?|\d+/\S*[-/_]|\d+/[a-z.]+\.)?$", text) and (after := below(line, lines)):
                text += after.text
            is_apart = not 0.12 < line.top < 0.9 or bool(_DOI_OPENS.match(text))
            is_apart = is_apart or any(_CITE_AS.match(each.text) for each in lines if 0 <= line.base - each.base < 45)
            found[doi_in(text)] = found.get(doi_in(text), False) or is_apart
    dois = [doi for doi in found if doi and not _OTHER_DOI.match(doi)]
    dois = [doi for doi in dois if not any(other != doi and other.startswith(doi) for other in dois)]
    own = [doi for doi in dois if doi in metadata.lower()] or [doi for doi in dois if found[doi]]
    return own[0] if len(own) == 1 else ""
