"""The exports of EndNote, RefWorks and CNKI, whose fields are those of RIS or of a table under other names."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from kg.records import Notice, Record
from kg.sources.fields.columns import Columns
from kg.sources.fields.plain import plain_record
from kg.sources.fields.values import one_line
from kg.sources.source import InputFile, Reading
from kg.sources.tagged import ris
from kg.sources.tagged.lines import TaggedRecord, tagged_records
from kg.sources.xml_stream import elements, text_of


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.rpartition(":")[::2] for pair in text.split())


_ENDNOTE_LINE = re.compile(r" {0,8}%([0-9A-Z@!#$&()*+^<=>?~\[\]])(?:\s|$)")
_ENDNOTE = _pairs("0:TY A:AU T:TI J:JF B:T2 O:J2 D:PY 8:DA V:VL N:IS P:SP X:AB K:KW R:DO U:UR +:AD @:SN M:AN 9:M3")
_ENDNOTE |= _pairs("~:DB W:DP Z:N1")
_REFWORKS = _pairs("RT:TY A1:AU T1:TI JF:JF JO:JO T2:T2 YR:PY FD:DA VO:VL vo:VL IS:IS SP:SP OP:EP AB:AB K1:KW DO:DO")
_REFWORKS |= _pairs("UL:UR LK:UR AD:AD SN:SN ID:ID AN:AN DB:DB DS:DP NO:N1 PMID:PMID")
_REFWORKS_LINE = re.compile(
    rf"({'|'.join(_REFWORKS)}|[ATU]\d|U1\d|SR|WP|ED|PB|PP|AV|CL|SF|OT|LA|IP|CN|SL|LL|CR|WT|WV|RD|ST|OL|PMCID)(?: |$)"
)
_CNKI_LINE = re.compile(r"([A-Za-z]{2,20}-(?:[\u4e00-\u9fff]{1,12}|DOI))[:：]")
_ENDNOTE_XML = _pairs("""
    contributors/authors/author:AU titles/title:TI titles/secondary-title:T2 periodical/full-title:JF
    titles/alt-title:J2 periodical/abbr-1:JA dates/year:PY dates/pub-dates/date:DA volume:VL number:IS pages:SP
    abstract:AB keywords/keyword:KW electronic-resource-num:DO urls/related-urls/url:UR urls/web-urls/url:UR
    auth-address:AD isbn:SN accession-num:AN work-type:M3 remote-database-name:DB remote-database-provider:DP notes:N1
    custom7:C7
""")


def read_endnote(source: InputFile) -> Reading:
    for entry in tagged_records(source, _ENDNOTE_LINE, opener="0"):
        yield entry if isinstance(entry, Notice) else _as_ris(entry, _ENDNOTE)


def read_refworks(source: InputFile) -> Reading:
    for entry in tagged_records(source, _REFWORKS_LINE, opener="RT"):
        if isinstance(entry, Notice):
            yield entry
        else:  # CNKI gives the whole range under "other pages"
            yield _as_ris(entry, _REFWORKS if entry.first("SP") else _REFWORKS | {"OP": "SP"})


def read_endnote_xml(source: InputFile) -> Reading:
    for line, record in elements(source, ["record"]):
        yield source.skip(line, record) if isinstance(record, str) else _from_xml(line, record)


def read_cnki(source: InputFile) -> Reading:
    """A line such as "Title-题名: ..." stands for each column of its tables."""
    first = _CNKI_LINE.search(source.head)
    for entry in tagged_records(source, _CNKI_LINE, opener=first[1] if first else ""):
        if isinstance(entry, Notice):
            yield entry
        else:
            columns = Columns([tag for tag, _ in entry.fields], {})
            yield plain_record(entry.line, columns.values(["\n".join(lines) for _, lines in entry.fields]))


def _as_ris(entry: TaggedRecord, tags: Mapping[str, str]) -> Record:
    return ris.read_entry(TaggedRecord(entry.line, [(tags[tag], lines) for tag, lines in entry.fields if tag in tags]))


def _from_xml(line: int, record: Element) -> Record:
    # The type's text is a number that each library assigns for itself.
    kind = next((each.get("name") or text_of(each).strip("0123456789") for each in record.findall("ref-type")), "")
    fields = [
        (tag, [one_line(part) for part in "".join(field.itertext()).split("\r")])
        for path, tag in _ENDNOTE_XML.items()
        for field in record.findall(path)
    ]
    return ris.read_entry(TaggedRecord(line, [("TY", [kind]), *fields]))
