"""The graph's own copy of each registry that it was given, named by its content, so that an undo finds it again."""

import gzip
import hashlib
import zlib
from collections.abc import Sequence
from pathlib import Path

import msgspec

from kg.errors import GraphError
from kg.files import atomic_write
from kg.records import Organisation

_SUFFIX = ".json.gz"


class RegistryFiles:
    def __init__(self, path: Path) -> None:
        self.path = path

    def add(self, organisations: Sequence[Organisation]) -> str:
        """Returns the name under which they are kept."""
        content = msgspec.json.encode(organisations)
        name = hashlib.sha256(content).hexdigest()[:16]
        self.path.mkdir(exist_ok=True)
        with atomic_write(self._file(name)) as stream:
            stream.write(gzip.compress(content, 3, mtime=0))
        return name

    def read(self, name: str) -> list[Organisation]:
        try:
            return msgspec.json.decode(gzip.decompress(self._file(name).read_bytes()), type=list[Organisation])
        except (OSError, EOFError, zlib.error, msgspec.DecodeError):
            raise GraphError(
                f"{self._file(name)}: the graph's copy of the registry is missing or damaged. "
                "Give it again with `kg build --registry FILE`, or do without: `kg build --no-registry`."
            ) from None

    def delete_all_but(self, name: str) -> None:
        for file in set(self.path.glob(f"*{_SUFFIX}")) - {self._file(name)}:
            file.unlink()

    def _file(self, name: str) -> Path:
        return self.path / f"{Path(name).name}{_SUFFIX}"
