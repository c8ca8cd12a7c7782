"""The one small file that says what a graph holds and which generation is current."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from kg.errors import GraphError
from kg.files import atomic_write
from kg.records import ServiceQuery
from kg.schema import DEFAULT_BASE

FILE_NAME = "paperkg.json"

# The version of the source of truth: this file, sources/, history/ and corrections.toml.
# Format 2 only adds to format 1, but release 1 would delete the records that its history needs.
FORMAT = 2

# Goes up when the readers keep more of a file, so that a source is worth adding again.
READER = 2


@dataclass(frozen=True, slots=True)
class Source:
    """A file whose records the graph holds."""

    name: str
    digest: str  # of its records, so that line endings, encoding and compression do not matter
    records: int
    skipped: int = 0
    places: tuple[str, ...] = ()  # hashes of its path, to know the file again without storing where it is
    year: int | None = None  # for its records that have none, as is `venue`
    venue: str = ""
    encoding: str | None = None  # as the user gave it, to read the same path so again; as are `columns`
    columns: tuple[tuple[str, str], ...] = ()
    reader: int = 1
    read_digest: str = ""  # of its records as they were read, where some were then given earlier keys
    keep: tuple[str, ...] = ()  # the user's own columns, kept again when the same path is read
    query: ServiceQuery | None = None  # of a source that was fetched
    fetched: str = ""  # the day on which a service sent it


@dataclass(frozen=True, slots=True)
class Settings:
    """Choices that hold from one build to the next."""

    base: str = DEFAULT_BASE
    infer_authors: bool = True
    exact: bool = False
    terms: bool = False
    model: str = ""  # that embeds the papers: a name on Hugging Face, or a folder's absolute path
    registry: str = ""  # the name of the graph's copy


@dataclass(frozen=True, slots=True)
class Manifest:
    format: int = FORMAT
    sources: tuple[Source, ...] = ()
    settings: Settings = Settings()
    generation: str = ""  # empty until the first build ends
    corrections: str = ""  # a hash of the corrections that the generation was built with
    change: str = ""  # the last one in the history
    retired: tuple[str, ...] = ()  # the digests of earlier sources, whose records are kept for an undo


@dataclass(frozen=True, slots=True)
class _Version:
    format: int


class DamagedManifestError(GraphError):
    """The file cannot be parsed."""


def read_manifest(folder: Path) -> Manifest:
    try:
        content = (folder / FILE_NAME).read_bytes()
        version = msgspec.json.decode(content, type=_Version).format
        if version > FORMAT:
            raise GraphError(
                f"{folder}: this graph has format {version}, from a newer paperkg; this one reads format {FORMAT}. "
                "Upgrade paperkg to open it."
            )
        return msgspec.json.decode(content, type=Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise DamagedManifestError(f"{folder / FILE_NAME}: damaged ({error}). `kg recover` makes it again.") from None


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """Atomic: this write is the moment at which a build takes effect."""
    with atomic_write(folder / FILE_NAME) as stream:
        stream.write(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
