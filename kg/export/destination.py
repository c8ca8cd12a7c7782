"""Where an export goes: one file, a set of files, or standard output. Files appear whole or not at all."""

import gzip
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self, cast

from kg.errors import KgError
from kg.export.formats import GZIP_SUFFIX, ExportUsageError, Format, choose_format
from kg.files import PARTIAL_SUFFIX, atomic_write, new_folder

STANDARD_OUTPUT = "-"

_GZIP_LEVEL = 6  # the gzip program's; Python's 9 is much slower for little gain


@dataclass(frozen=True, slots=True)
class Destination:
    format: Format
    files: tuple[Path, ...]  # none for standard output

    @classmethod
    def of(cls, path: str | os.PathLike[str], format_name: str | None, network: str | None) -> Self:
        """A folder, or a path that ends in a separator, gets a file named for what is exported."""
        text = os.fspath(path)
        if text == STANDARD_OUTPUT:
            chosen = choose_format(format_name, None)
            if chosen.parts:
                raise ExportUsageError(f"{chosen.name} takes two files, so it cannot go to standard output.")
            return cls(chosen, ())
        file = Path(os.path.expanduser(text))  # noqa: PTH111 (Path raises on an unknown user)
        is_folder = text.endswith(("/", os.sep)) or file.is_dir()
        chosen = choose_format(format_name, None if is_folder else file.name)
        if is_folder:
            file /= (network or chosen.network or ("papers" if chosen.lists_papers else "graph")) + chosen.suffixes[0]
        return cls(chosen, tuple(file.with_name(_part_name(file.name, part)) for part in chosen.parts) or (file,))

    @contextmanager
    def open(self) -> Iterator[list[IO[bytes]]]:
        """A stream for each file. The files are replaced only if the block ends without an error."""
        if not self.files:
            sys.stdout.flush()
            yield [sys.stdout.buffer]
            sys.stdout.buffer.flush()
            return
        with ExitStack() as stack:
            files = stack.enter_context(_together(self.files)) if self.format.parts else self.files
            streams: list[IO[bytes]] = []
            for file in files:
                stream: IO[bytes] = stack.enter_context(atomic_write(file))
                if file.suffix.lower() == GZIP_SUFFIX:
                    # With no name and no time in the header, the same graph gives the same bytes.
                    stream = cast(IO[bytes], stack.enter_context(gzip.GzipFile("", "wb", _GZIP_LEVEL, stream, mtime=0)))
                streams.append(stream)
            yield streams


def _part_name(name: str, part: str) -> str:
    """The part's name goes before the suffix, which is always .csv.

    >>> _part_name("net.csv.gz", "nodes"), _part_name("v1.2", "edges")
    ('net.nodes.csv.gz', 'v1.2.edges.csv')
    """
    packed = GZIP_SUFFIX if name.lower().endswith(GZIP_SUFFIX) else ""
    plain = name[: len(name) - len(packed)]
    stem = plain[: -len(".csv")] if plain.lower().endswith(".csv") else plain
    return f"{stem}.{part}.csv{packed}"


@contextmanager
def _together(targets: Sequence[Path]) -> Iterator[list[Path]]:
    """Yield a stand-in for each file of one folder. Afterwards all take their files' places, or none does."""
    folder = targets[0].parent
    for target in targets:
        if target.exists() and not target.is_file():
            raise KgError(f"{target}: cannot be written: it is not a file")
    try:
        with new_folder(folder), tempfile.TemporaryDirectory(PARTIAL_SUFFIX, ".", folder) as staging:
            staged = [Path(staging, target.name) for target in targets]
            yield staged
            _swap_in(staged, targets)
    except OSError as error:
        raise KgError(f"{' and '.join(map(str, targets))}: cannot be written: {error.strerror or error}") from error


def _swap_in(staged: Sequence[Path], targets: Sequence[Path]) -> None:
    """Every old file leaves before a new one arrives, so that not even a power cut leaves old and new mixed."""
    pairs = list(zip(staged, targets, strict=True))
    with ExitStack() as undo:
        for new, target in pairs:
            if target.exists():
                shutil.copymode(target, new)
                undo.callback(target.replace(new.with_suffix(".old")).replace, target)
        for new, target in pairs:
            undo.callback(new.replace(target).unlink)
        undo.pop_all()
