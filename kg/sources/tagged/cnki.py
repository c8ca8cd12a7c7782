"""CNKI's own text export, which has a line such as "Title-题名: ..." for each column of its tables."""

import re

from kg.records import Notice
from kg.sources.fields.columns import Columns
from kg.sources.fields.plain import plain_record
from kg.sources.source import Reading, Source
from kg.sources.tagged.lines import tagged_records

_TAG_LINE = re.compile(r"([A-Za-z]{2,20}-(?:[\u4e00-\u9fff]{1,12}|DOI))[:：]")


def read(source: Source) -> Reading:
    first = _TAG_LINE.search(source.head)
    for entry in tagged_records(source, _TAG_LINE, opener=first[1] if first else ""):
        if isinstance(entry, Notice):
            yield entry
        else:
            columns = Columns([tag for tag, _ in entry.fields], {})
            yield plain_record(entry.line, columns.values(["\n".join(lines) for _, lines in entry.fields]))
