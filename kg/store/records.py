"""Each source's records, kept as compressed JSON Lines under a hash of their content."""

import gzip
import hashlib
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import msgspec

from kg.errors import GraphError
from kg.files import PARTIAL_SUFFIX, atomic_write
from kg.records import Record
from kg.store.manifest import Source
from kg.text import digest

_OWN_FILE = re.compile(rf"(?:[0-9a-f]{{32}}|incoming)\.jsonl\.gz|\..*{re.escape(PARTIAL_SUFFIX)}")


def record_key(record: Record) -> str:
    """A hash of what identifies a record. Corrections hold these keys, so the recipe must never change."""
    byline = "\x1e".join(entry.name for entry in record.authors)
    names = (record.identifier, record.doi, record.url, *sorted(record.global_ids))
    return digest(
        " ".join(record.title.split()),
        " ".join(record.abstract.split()),
        byline,
        str(record.year or ""),
        record.venue,
        *names,
    )


class RecordFiles:
    def __init__(self, path: Path) -> None:
        self.path = path

    def file(self, content_digest: str) -> Path:
        return self.path / f"{content_digest}.jsonl.gz"

    def add(self, records: Iterable[Record]) -> tuple[str, int]:
        """Stream records to disk, and return their digest and count. They count once a manifest names them."""
        content, count = hashlib.sha256(), 0
        incoming = self.file("incoming")
        with atomic_write(incoming) as stream, gzip.GzipFile("", "wb", 1, stream, mtime=0) as packed:
            for record in records:
                line = msgspec.json.encode(replace(record, key=record_key(record))) + b"\n"
                content.update(line)
                packed.write(line)
                count += 1
        content_digest = content.hexdigest()[:32]
        incoming.replace(self.file(content_digest))
        return content_digest, count

    def read(self, source: Source) -> Iterator[Record]:
        """A source's records, with its name, and its year and venue where they have none."""
        decoder = msgspec.json.Decoder(Record)
        count = 0
        try:
            with gzip.open(self.file(source.digest)) as lines:
                for record in map(decoder.decode, lines):
                    count += 1
                    year, venue = record.year or source.year, record.venue or source.venue
                    yield replace(record, source=source.name, year=year, venue=venue)
            if count != source.records:
                raise EOFError(f"{count} of {source.records} are there")
        except (OSError, EOFError, ValueError, zlib.error, msgspec.DecodeError) as error:
            raise GraphError(
                f"{self.file(source.digest)}: the stored records of {source.name} are damaged ({error}). "
                "Add that file again with `kg build`, or drop it with `kg remove`."
            ) from None

    def keep_only(self, sources: Iterable[Source]) -> None:
        """Delete the records of every other source. A file that a person has put in the folder stays."""
        wanted = {self.file(source.digest) for source in sources}
        for file in self.path.glob("*"):
            if file not in wanted and _OWN_FILE.fullmatch(file.name) and file.is_file():
                file.unlink()
