"""A file as every reader sees it: unpacked, decoded, with plain line ends, and within the limits."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from kg.errors import InputError
from kg.records import Notice, Record
from kg.sources import encoding, limits

Reading: TypeAlias = Iterator[Record | Notice]

_CHUNK_BYTES = 1 << 18
_FENCE = re.compile(r"^```\w{0,20} *$", re.M)  # round a file that was copied from a chat or a Markdown page
_UNPACKERS: dict[bytes, Callable[[Path], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\x00": lzma.open,
    **{b"BZh%d" % level: bz2.open for level in range(1, 10)},
}


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """What the user says of a file. `columns` maps a field to the column or JSON key that holds it."""

    encoding: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)


class Source:
    """One input file. Each of its iterators starts again from the top."""

    def __init__(self, path: Path, name: str, options: ReadOptions) -> None:
        self.path, self.name, self.options = path, name, options
        self.encoding_warning: Notice | None = None

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(self.name, cause, line)

    def skip(self, line: int | None, cause: str) -> Notice:
        return Notice(self.name, line, cause)

    def warn(self, line: int | None, cause: str) -> Notice:
        return Notice(self.name, line, cause, skipped=False)

    @cached_property
    def start(self) -> bytes:
        """The first bytes, unpacked."""
        return next(self.blocks(), b"")

    @cached_property
    def head(self) -> str:
        """The first text, by which the format is told."""
        return next(self.chunks(), "")

    def blocks(self) -> Iterator[bytes]:
        with self._read_errors():
            size = self.path.stat().st_size
            if size > limits.MAX_FILE_BYTES:
                raise self.error(f"the file is larger than the limit of {limits.MAX_FILE_BYTES >> 30} GB")
            with self._open() as stream:
                unpacked = 0
                while block := stream.read(_CHUNK_BYTES):
                    unpacked += len(block)
                    if limits.expands_too_far(size, unpacked):
                        raise self.error(limits.EXPANDS_TOO_FAR)
                    yield block

    def chunks(self) -> Iterator[str]:
        """The text in pieces of no fixed size, each line ending in a line feed alone."""
        is_fenced = False
        for index, text in enumerate(self._decoded()):
            is_fenced = is_fenced or (index == 0 and text.lstrip().startswith("```"))
            yield _FENCE.sub("", text) if is_fenced else text

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line without its ending, numbered from 1. The last is empty if the file ends with a line break."""
        number, unfinished = 1, ""
        for chunk in self.chunks():
            *finished, rest = chunk.split("\n")
            if finished:
                finished[0], unfinished = unfinished + finished[0], ""
            unfinished += rest
            if len(unfinished) > limits.MAX_RECORD_CHARACTERS:
                raise self.error(limits.RECORD_TOO_LONG, number)
            yield from enumerate(finished, number)
            number += len(finished)
        yield number, unfinished

    def _decoded(self) -> Iterator[str]:
        named = self._named_encoding
        decoder = codecs.getincrementaldecoder(named or "utf-8")("replace" if named else "surrogateescape")
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        line = 1
        for block in self._blocks_then_end():
            try:
                text = newlines.decode(decoder.decode(block, not block), not block)
            except UnicodeError:
                raise self.error(f"the text is not {named}", line) from None
            text, stray = encoding.mend_stray_bytes(text)
            if not self.encoding_warning:
                self._note_doubt(text, line, text.find("\ufffd") if named else stray)
            line += text.count("\n")
            yield encoding.without_controls(text)

    @cached_property
    def _named_encoding(self) -> str | None:
        """None stands for UTF-8, with Windows-1252 for whatever is not."""
        named = encoding.marked_encoding(self.start) or self.options.encoding or encoding.declared_encoding(self.start)
        try:
            cause = encoding.why_not_text(self.start, named or "utf-8")
        except (LookupError, UnicodeError):
            raise self.error(f"{named!r} is not a known text encoding") from None
        if cause := cause or (None if named else encoding.why_not_western(self.start)):
            raise self.error(cause)
        return None if named == "utf-8" and not self.options.encoding else named

    def _note_doubt(self, text: str, line: int, position: int | None) -> None:
        if position is None or position < 0:
            return
        cause = "not UTF-8, so read as Windows-1252; if accents look wrong, name the encoding with --encoding"
        if self._named_encoding:
            cause = f"some bytes are not {self._named_encoding}, and were read as \ufffd"
        self.encoding_warning = self.warn(line + text.count("\n", 0, position), cause)

    def _blocks_then_end(self) -> Iterator[bytes]:
        yield from self.blocks()
        yield b""

    def _open(self) -> Any:
        with self.path.open("rb") as stream:
            signature = stream.read(6)
        for known, unpack in _UNPACKERS.items():
            if signature.startswith(known):
                return unpack(self.path)
        return self.path.open("rb")

    @contextmanager
    def _read_errors(self) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            raise self.error("no such file") from None
        except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
            if isinstance(error, OSError) and error.strerror:
                raise self.error(f"cannot be read: {error.strerror.lower()}") from None
            raise self.error("the compressed file is damaged or cut off") from None
