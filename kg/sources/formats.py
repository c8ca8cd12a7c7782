"""Chooses a file's reader by its content, and accounts for what the reader finds."""

import re
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from kg.errors import InputError
from kg.records import Notice, Record
from kg.sources import limits
from kg.sources.fields.columns import chosen_columns
from kg.sources.fields.names import name_warning
from kg.sources.listing.reader import is_listing
from kg.sources.source import Reading, ReadOptions, Source
from kg.sources.tables import delimited

_DEFAULTS = ReadOptions()
_JSON = re.compile(r'\s*+(?:(?://|#)[^\n]*+\s*+)*+(?:\{\s*+["}\']|\[\s*+[\[{\]"])')
_XML_ROOT = re.compile(r"<(?:\w{1,20}:)?([A-Za-z][\w.-]{0,60})[\s/>]")
_XML_FORMATS = {
    **dict.fromkeys(["feed", "entry"], "services.arxiv"),
    **dict.fromkeys(["collection", "volume"], "services.acl"),
    **dict.fromkeys(["dblp", "dblpperson", "bht", "result"], "services.dblp"),
}
_TOP = 1 << 16
_MARKS = {
    "tagged.ris": re.compile(r"^ {0,8}TY[ \t\xa0]{1,3}-", re.M),
    "tagged.pubmed": re.compile(r"^(?:PMID- ?\d|OWN - ERIC)", re.M),
    "tagged.wos": re.compile(r"^(?:FN .*\n++VR |PT [A-Z] *\n++[A-Z][A-Z0-9] )", re.M),
    "bibtex": re.compile(
        r"^[ \t]*+@ ?(?:(?i:string|comment|preamble) ?\{|[A-Za-z]++[ \t]*+(?:\{|\([^\s,()]*+,\s*+\w++\s*+=))", re.M
    ),
}
_UNRECOGNISED = (
    "not a recognised format; expected a paper listing, CSV, xlsx, BibTeX, RIS, Web of Science, PubMed, JSON or XML"
)


def read_file(path: Path, name: str, options: ReadOptions = _DEFAULTS) -> Reading:
    """Each record of a file in turn, with a notice for whatever was skipped or is in doubt.

    Raises InputError if the file cannot be read, is past a limit or holds no paper. Messages call it `name`.
    """
    source = Source(path, name, options)
    chosen_columns(source)  # a mistyped field is an error whatever the format
    read: Callable[[Source], Reading] = import_module(f"kg.sources.{_format_of(source)}").read
    yield from _accounted(source, read(source))
    if source.encoding_warning:
        yield source.encoding_warning


def _format_of(source: Source) -> str:
    """The name of the module that reads the file. It is imported only now, and its library with it."""
    if source.start.startswith(b"PK\x03\x04"):
        return "tables.workbook"
    if source.start.lstrip(b"\xef\xbb\xbf\0\t\r\n ").startswith(b"%PDF-"):
        return "pdf"
    head = source.head
    if not head.strip():
        raise source.error("the file is empty")
    if _JSON.match(head):
        return "json_records"
    if head.lstrip().startswith("<") and (root := _XML_ROOT.search(head)):
        return _xml_format(source, root[1])
    top = head[:_TOP]
    marks = [(found.start(), name) for name, mark in _MARKS.items() if (found := mark.search(top))]
    # A table's cell may hold BibTeX, and a listing may quote it, so the mark alone decides only at the very top.
    if marks and not top[: min(marks)[0]].strip():
        return min(marks)[1]
    if delimited.has_header(source):
        return "tables.delimited"
    if is_listing(source):
        return "listing.reader"
    if marks and "```" not in top[: min(marks)[0]]:
        return min(marks)[1]
    raise source.error(delimited.why_unreadable(source) or _UNRECOGNISED)


def _xml_format(source: Source, root: str) -> str:
    if root.lower() == "html":
        raise source.error("the file is a web page; copy the page's text into a file, or use the site's export")
    if root not in _XML_FORMATS:
        raise source.error(f"XML with the root <{root}> is not read; arXiv's, the ACL Anthology's and DBLP's are")
    return _XML_FORMATS[root]


def _accounted(source: Source, reading: Reading) -> Reading:
    """Holds notices back until a paper is found, so that a file without one gives a single message."""
    waiting: list[Notice] = []
    papers = 0
    for item in reading:
        if isinstance(item, Record) and (cause := _why_unusable(item)):
            item = source.skip(item.line, cause)
        papers += isinstance(item, Record)
        if isinstance(item, Record) or (papers and not item.skipped):
            yield from waiting
            waiting.clear()
            yield item
            if isinstance(item, Record):
                yield from (source.warn(item.line, cause) for cause in map(name_warning, item.authors) if cause)
        else:
            waiting.append(item)
            if len(waiting) > limits.MAX_SKIPS_IN_A_ROW:
                cause = f"more than {limits.MAX_SKIPS_IN_A_ROW:,} records in a row are not papers: {waiting[0].cause}"
                raise source.error(cause, waiting[0].line)
    if not papers:
        raise _no_papers(source, waiting)
    yield from waiting


def _why_unusable(record: Record) -> str | None:
    if not (record.title or record.abstract or record.authors or record.doi):
        return "a record with no title, abstract, authors or DOI"
    if max(len(record.title), len(record.abstract)) > limits.MAX_TEXT_CHARACTERS:
        return f"the title or abstract is longer than the limit of {limits.MAX_TEXT_CHARACTERS:,} characters"
    if len(record.authors) > limits.MAX_BYLINE:
        return f"the byline is longer than the limit of {limits.MAX_BYLINE:,} names"
    if any(len(entry.name) > limits.MAX_NAME_CHARACTERS for entry in record.authors):
        return f"an author's name is longer than the limit of {limits.MAX_NAME_CHARACTERS} characters"
    return None


def _no_papers(source: Source, notices: list[Notice]) -> InputError:
    if not notices:
        return source.error("holds no papers")
    if len(notices) > 1 and len({notice.cause for notice in notices}) == 1:
        return source.error(f"holds no papers; all {len(notices):,} records are alike: {notices[0].cause}")
    first = next((notice for notice in notices if notice.skipped), notices[0])
    return source.error(f"holds no papers: {first.cause}", first.line)
