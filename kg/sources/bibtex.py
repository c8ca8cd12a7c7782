"""BibTeX and BibLaTeX. bibtexparser takes one entry at a time, so a file of any size streams."""

import logging
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from bibtexparser import model
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.splitter import Splitter

from kg.records import BylineEntry, Notice, Record
from kg.sources import limits
from kg.sources.fields.bylines import parse_names, split_byline
from kg.sources.fields.identifiers import dois_in, linked_ids, tagged
from kg.sources.fields.kept import with_kept
from kg.sources.fields.latex import from_latex
from kg.sources.fields.names import as_printed, from_parts, group, is_group_name, without_number
from kg.sources.fields.plain import scopus_correspondence, terms
from kg.sources.fields.records import make_record, terms_of
from kg.sources.fields.references import reference, split_references
from kg.sources.fields.values import one_line
from kg.sources.source import InputFile, Reading
from kg.sources.tagged import wos

# Its warnings would repeat the notices given here.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_OPENING = re.compile(r"\s*+@\s*+(\w++)\s*+(?=[{(])")
_KEYLESS = re.compile(r"(@(?!string)\w++[{(])(?=\s*+\w++\s*+=)")
_UNREAD_OPENING = re.compile(r"^[ \t]*+(?:@\w++|\w++\{)[^\s,=]*+,[ \t]*+$", re.M)
_FIELD = re.compile(r"\s*+[A-Za-z][\w-]{0,30}\s*+=\s*+(?:[{\"]|\d{4},?$)")
_TRAILING_COMMENT = re.compile(r"(?<=[}\"\d],)[ \t]*+%[^{}\n]*+$")
_VALUE_MARK = re.compile(r'\\.|[{}"#]')
_VOLUMES = frozenset({"proceedings", "mvproceedings"})
_PARENTS = _VOLUMES | {"book", "mvbook", "collection", "mvcollection", "xdata", "string"}
_PARTS_OF_BOOKS = frozenset({"inbook", "bookinbook", "suppbook", "book"})
_ESCAPED_BRACES = re.compile(r"(\\\{(?:[^{}\\]|\\[^{}]){0,500}+\\\})|(?<!\\)\\(?=[{}])")
_NOT_PAPERS = _VOLUMES | {"xdata", "set"}
_CITED_BY = re.compile(r"cited by:? (\d+)", re.I)
_NAME_PART = re.compile(r"\b(family|given|prefix|suffix) ?= ?([^,]*)")


def read(source: InputFile) -> Reading:
    strings: dict[str, str] = {}
    parents = _parents(source)
    volume: Mapping[str, str] = {}
    for line, block in _blocks(source):
        if isinstance(block, Notice):
            yield block
        elif isinstance(block, model.String):
            strings[block.key.lower()] = _evaluated(block.value, strings)
        elif block.entry_type.lower() in _NOT_PAPERS:
            volume = {} if "title" in (fields := _fields(block, strings)) else _inheritance(fields)
            yield source.warn(line, f"@{block.entry_type.lower()} {one_line(block.key)[:80]} is not a paper")
        else:
            fields = _fields(block, strings)
            # PMLR's files open with an untitled @proceedings, and leave its fields out of the entries.
            is_bare = block.entry_type.lower() == "inproceedings" and fields.keys().isdisjoint(("booktitle", "year"))
            inherited = parents.get(fields.get("crossref", "").lower(), volume if is_bare else {})
            for key in filter(None, fields.get("xdata", "").split(",")):
                inherited = {**inherited, **parents.get(key.strip().lower(), {})}
            if block.entry_type.lower() not in _PARTS_OF_BOOKS:  # a collection's chapters have their own authors
                inherited = {name: value for name, value in inherited.items() if name != "bookauthor"}
            record = _record(line, block.key, block.entry_type.lower(), {**inherited, **fields})
            yield with_kept(source, record, fields.items())


def _parents(source: InputFile) -> dict[str, dict[str, str]]:
    """What entries may inherit by `crossref` or `xdata`, which may point further down the file."""
    strings: dict[str, str] = {}
    parents = {}
    for _, block in _blocks(source, _PARENTS):
        if isinstance(block, model.String):
            strings[block.key.lower()] = _evaluated(block.value, strings)
        elif isinstance(block, model.Entry):
            fields = _fields(block, strings)
            parents[block.key.lower()] = fields if block.entry_type.lower() == "xdata" else _inheritance(fields)
    return parents


def _inheritance(fields: Mapping[str, str]) -> dict[str, str]:
    inherited = {key: fields[key] for key in ("year", "date") if key in fields}
    title = fields.get("booktitle") or fields.get("title", "")
    return {**inherited, "booktitle": title, "bookauthor": fields.get("author", "")}


def _blocks(
    source: InputFile, kinds: frozenset[str] | None = None
) -> Iterator[tuple[int, model.Entry | model.String | Notice]]:
    for start, kind, text in _entry_texts(source):
        if kinds is not None and kind not in kinds:
            continue
        for block in Splitter(_KEYLESS.sub(r"\1,", _with_braces_counted(text))).split().blocks:
            line = start + max(0, block.start_line or 0)
            if isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
                block = block.ignore_error_block  # only a key or a field is repeated
            if isinstance(block, model.Entry | model.String):
                yield line, block
            elif isinstance(block, model.ParsingFailedBlock) and kind not in ("comment", "preamble"):
                opening = one_line((block.raw or "")[:80].partition(",")[0])
                cause = f"the entry {opening} is broken or cut off: a brace, quote or comma is missing"
                yield line, Notice(source.name, line, cause, skipped=kind != "string")
            elif isinstance(block, model.ImplicitComment) and _UNREAD_OPENING.search(block.comment):
                yield line, source.skip(line, "an entry that does not open with @, its type and a brace")
            elif isinstance(block, model.ImplicitComment) and kind != "comment" and "= {" in block.comment:
                yield line, source.warn(line, "fields outside any entry, perhaps after a stray brace; left out")


def _with_braces_counted(text: str) -> str:
    """BibTeX counts a brace even after a backslash, and bibtexparser does not. That matters only for a lone one."""
    if text.count("\\{") == text.count("\\}") or text.count("{") != text.count("}"):
        return text
    return _ESCAPED_BRACES.sub(lambda found: found[1] or "", text)


def _entry_texts(source: InputFile) -> Iterator[tuple[int, str, str]]:
    """The text from each @ that starts a line to the next, with its line and type, and without % comments."""
    start, kind, size, depth = 1, "", 0, 0
    lines: list[str] = []
    for number, line in source.lines():
        if opening := _OPENING.match(line):
            yield start, kind, "\n".join(lines)
            start, kind, size, depth, lines = number, opening[1].lower(), 0, 0, []
            line = f"@{kind}{line[opening.end() :]}"
        if "%" in line and depth <= 1:
            line = "" if line.lstrip().startswith("%") else _TRAILING_COMMENT.sub("", line)
        if depth == 1 and _FIELD.match(line) and lines[-1].rstrip()[-1:] in tuple('}"0123456789'):
            lines[-1] += ","  # left out by hand
        depth += line.count("{") - line.count("}")
        lines.append(line)
        size += len(line) + 1
        if size > limits.MAX_RECORD_CHARACTERS:
            raise source.error(limits.RECORD_TOO_LONG, start)
    yield start, kind, "\n".join(lines)


def _fields(entry: model.Entry, strings: Mapping[str, str]) -> dict[str, str]:
    """Of a repeated field BibTeX keeps the first, but Web exports repeat `keywords` for each one."""
    fields: dict[str, str] = {}
    for field in entry.fields:
        key = field.key.rpartition("\n")[2].strip().lower()  # a remark after the last comma runs into the key
        key = key.replace(" ", "-")  # Web of Science has written "Early Access Date"
        value = _evaluated(field.value, strings)
        if key == "keywords" and key in fields:
            fields[key] += f";{value}"
        elif value.strip():
            fields.setdefault(key, value)
    return fields


def _evaluated(value: str, strings: Mapping[str, str]) -> str:
    """A field's text: its parts joined at #, each unwrapped or looked up among the @string names."""
    parts, start, depth, is_quoted = [], 0, 0, False
    for mark in _VALUE_MARK.finditer(value) if "#" in value else ():
        depth += (mark[0] == "{") - (mark[0] == "}")
        is_quoted ^= mark[0] == '"' and not depth
        if mark[0] == "#" and not depth and not is_quoted:
            parts.append(value[start : mark.start()].strip())
            start = mark.end()
    parts.append(value[start:].strip())
    texts, size = [], 0
    for part in parts:
        texts.append(part[1:-1] if part[:1] + part[-1:] in ("{}", '""') else strings.get(part.lower(), part))
        size += len(texts[-1])
        if size > max(len(value), limits.MAX_TEXT_CHARACTERS):  # strings that double each other grow without end
            return value
    return "".join(texts)


def _record(line: int, key: str, entry_type: str, fields: Mapping[str, str]) -> Record:
    def text(*names: str) -> str:
        value = next(filter(None, map(fields.get, names)), "")
        return value and from_latex(value)

    def verbatim(name: str) -> str:
        return re.sub(r"\\url|[\\{}]", "", fields.get(name, ""))

    def lines(name: str) -> list[str]:
        value = fields.get(name, "")
        return [from_latex(line) for line in (value[1:-1] if _is_braced(value) else value).split("\n")]

    is_scopus = "author_keywords" in fields or text("source") == "Scopus"
    cited_by = _CITED_BY.match(text("note")) if "note" in fields else None
    archive = text("eprinttype", "archiveprefix").lower()
    dblp_key = key.removeprefix("DBLP:") if key.startswith("DBLP:") else ""
    published = verbatim("howpublished")
    is_arxiv = archive in ("", "arxiv")
    record = make_record(
        line,
        title=": ".join(filter(None, (text("title"), text("subtitle")))),
        abstract=text("abstract"),
        authors=_authors(one_line(fields.get("author") or fields.get("authors") or fields.get("bookauthor"))),
        categories=terms(text("eprintclass", "primaryclass")) if is_arxiv else (),
        keywords=terms(text("author_keywords", "keywords", "keyword")),
        year=text("year", "date"),
        venue=text("journal", "journaltitle", "booktitle", "eventtitle", "school", "institution"),
        doi=verbatim("doi"),
        url=verbatim("url") or (published if published.startswith("http") else ""),
        identifier=key,
        global_ids=[
            tagged("arxiv", text("eprint") if is_arxiv else ""),
            # Semantic Scholar and DBLP put the id in the volume, and Zotero at the start of a note.
            *(tagged("arxiv", fields[name]) for name in ("volume", "note") if name in fields),
            tagged("pmid", text("eprint") if archive in ("pubmed", "pmid") else text("pmid")),
            tagged("openreview", text("openreview").rpartition("=")[2]),
            tagged("dblp", dblp_key),
            *linked_ids(text("journal")),
        ],
        references=dois_in(verbatim("references")),
        type=text("document_type") or (is_scopus and text("type")) or entry_type,
        volume="" if tagged("arxiv", fields.get("volume")) else text("volume"),
        issue=text("number", "issue"),
        pages=text("pages", "art_number", "article-number", "articleno", "eid"),
        venue_aliases=[text("shortjournal", "abbrev_source_title")],
        issns=[text("issn"), text("eissn")],
        citation_count=cited_by[1] if cited_by else text("citations", "citation_count"),
        terms=[*terms_of("author", terms(text("author_keywords"))), *terms_of("index", terms(text("keywords")))]
        if is_scopus
        else (),
        addresses=text("affiliations", "affiliation").split(";"),
        corresponding_addresses=[scopus_correspondence(text("correspondence_address", "correspondence_address1"))],
        bibliography=map(reference, split_references(text("references"))),
    )
    return wos.with_bibtex_fields(record, text, lines) if "unique-id" in fields else record


def _authors(value: str) -> list[BylineEntry | None]:
    people: list[BylineEntry | None] = []
    for is_marked, run in groupby(split_multiple_persons_names(value), _is_marked):
        if is_marked:
            people += map(_author, run)
            continue
        names = [without_number(from_latex(name)) for name in run]
        # BibTeX wants braces round "Food and Drug Administration", which people forget.
        people += split_byline(" and ".join(names)) if any(map(is_group_name, names)) else parse_names(names)
    return people


def _is_marked(name: str) -> bool:
    """Whether braces or BibLaTeX's keys say what the name's parts are."""
    return (
        _is_braced(name)
        or ("," not in name and " {" in name and _is_braced("{" + name.rpartition(" {")[2]))
        or bool(_NAME_PART.search(name))
    )


def _is_braced(name: str) -> bool:
    if not (name.startswith("{") and name.endswith("}")) or name.startswith("{\\"):
        return False
    depth = 0
    for brace in re.findall("[{}]", name[:-1]):
        depth += 1 if brace == "{" else -1
        if not depth:
            return False
    return True


def _author(name: str) -> BylineEntry | None:
    plain = without_number(from_latex(name))
    if _is_braced(name):
        return group(plain) if " " in plain else as_printed(plain)
    if parts := dict(_NAME_PART.findall(plain)):  # BibLaTeX's extended form
        return from_parts(
            parts.get("given"), f"{parts.get('prefix', '')} {parts.get('family', '')}", parts.get("suffix")
        )
    entry = as_printed(plain)
    family = name.rpartition(" {")[2]
    if entry and family != name and _is_braced("{" + family):
        return replace(entry, family=from_latex(family))
    return entry
