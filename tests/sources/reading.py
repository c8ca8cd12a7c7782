"""Reads a file whole, for tests."""

from dataclasses import dataclass, replace

from kg.records import Notice, Record
from kg.sources import ReadOptions, read_file


@dataclass
class Result:
    records: list[Record]
    notices: list[Notice]

    @property
    def only(self):
        [record] = self.records
        return record

    @property
    def content(self):
        """The records, wherever they stood."""
        return [replace(record, line=0) for record in self.records]

    @property
    def titles(self):
        return [record.title for record in self.records]

    @property
    def bylines(self):
        return [names(record) for record in self.records]

    @property
    def skipped_lines(self):
        return [notice.line for notice in self.notices if notice.skipped]

    @property
    def warned_lines(self):
        return [notice.line for notice in self.notices if not notice.skipped]


def names(record):
    return [entry.name for entry in record.authors]


def read_path(path, **options):
    items = list(read_file(path, path.name, ReadOptions(**options)))
    return Result([i for i in items if isinstance(i, Record)], [i for i in items if isinstance(i, Notice)])


def read_content(folder, content, **options):
    path = folder / "papers"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_path(path, **options)
