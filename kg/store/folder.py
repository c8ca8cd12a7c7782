"""The graph folder: records and corrections as the source of truth, and generations derived from them.

A build writes a new generation beside the current one, then replaces the manifest. Until that one atomic step
nothing that a reader uses has changed, so a build may die at any moment.
"""

import os
import shlex
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from kg import corrections
from kg.errors import DamagedGraphError, GraphError, InputError
from kg.files import PARTIAL_SUFFIX, atomic_write, decode_text
from kg.store import manifest
from kg.store.generation import Generation
from kg.store.manifest import Manifest, read_manifest, write_manifest
from kg.store.records import RecordFiles
from kg.text import digest

_LOCK = "paperkg.lock"
_NAMED_GRAPHS = 3
# Files that a file manager leaves, and that do not make a folder someone else's.
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


def is_graph_folder(path: Path) -> bool:
    return (path / manifest.FILE_NAME).is_file()


def _pointer_to(folders: Iterable[Path]) -> str:
    """The flags that name those of the folders that are graphs."""
    graphs = sorted(each for each in folders if os.path.isfile(each / manifest.FILE_NAME))  # noqa: PTH113 (may be barred)
    return " or ".join(f"-g {shlex.quote(str(each))}" for each in graphs[:_NAMED_GRAPHS])


class GraphFolder:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).absolute()  # so that it survives a change of directory
        self.records = RecordFiles(self.path / "sources")
        self.corrections_file = self.path / corrections.FILE_NAME
        self.findings_file = self.path / "cache" / "findings.sqlite"
        self._generations = self.path / "generations"

    def manifest(self) -> Manifest:
        """The manifest of a graph that has been built."""
        if is_graph_folder(self.path):
            current = read_manifest(self.path)
            if current.generation:
                return current
        elif not self._is_vacant():
            raise self._not_a_graph()
        self._refuse_inside_a_graph()
        beside = _pointer_to(set(self.path.parent.glob("*.kg")) - {self.path})
        raise GraphError(
            f"{self.path}: there is no graph here yet. Make one with `kg build FILE...`, or try `kg demo`."
            + (f" For a graph beside it, use {beside}." if beside else "")
        )

    @contextmanager
    def reading(self) -> Iterator[tuple[Manifest, Generation]]:
        """The current generation, which stays whole until the block ends, whatever is built meanwhile."""
        with ExitStack() as stack:
            while True:
                current = self.manifest()
                try:
                    generation = stack.enter_context(self.generation(current).lease())
                    break
                except DamagedGraphError:
                    if self.manifest().generation == current.generation:
                        raise  # otherwise a build has just cleared it away
            yield current, generation

    @contextmanager
    def writing(self, *, create: bool = False, wait: bool = False) -> Iterator[Manifest]:
        """Be the only writer, at once or after a `wait`. On leaving, all that the manifest does not name goes."""
        from filelock import FileLock, Timeout

        if not create:
            self.manifest()
        elif is_graph_folder(self.path):
            read_manifest(self.path)
        elif not self._is_vacant():
            raise self._not_a_graph()
        else:
            self._refuse_inside_a_graph()
        existed = self.path.exists()
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path / _LOCK, timeout=-1 if wait else 0):
                try:
                    if not is_graph_folder(self.path):
                        write_manifest(self.path, Manifest())
                    self._sweep()
                    yield read_manifest(self.path)
                finally:
                    with suppress(OSError):
                        self._sweep()
                    if not existed and not self._is_built():
                        shutil.rmtree(self.path, ignore_errors=True)
        except Timeout:
            raise GraphError(
                f"{self.path}: another kg command is writing to this graph. Try again when it ends."
            ) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise GraphError(
                f"{self.path}: cannot be written: {error.strerror or error}. The graph is unchanged."
            ) from error

    @property
    def is_read_only(self) -> bool:
        return not os.access(self.path, os.W_OK)

    def generation(self, current: Manifest) -> Generation:
        return Generation(self._generations / Path(current.generation).name, self.path)

    def new_generation(self) -> Generation:
        return Generation.create(self._generations, self.path)

    def commit(self, built: Manifest) -> None:
        """Make a sealed generation and its sources the graph. Atomic."""
        write_manifest(self.path, built)

    def read_corrections(self) -> str:
        try:
            return decode_text(self.corrections_file.read_bytes(), str(self.corrections_file))
        except FileNotFoundError:
            return ""

    def corrections_digest(self) -> str:
        """Tells whether the corrections have changed, even if they can no longer be read."""
        try:
            return digest(self.read_corrections())
        except (InputError, OSError):
            return "unreadable"

    def write_corrections(self, text: str) -> None:
        with atomic_write(self.corrections_file) as stream:
            stream.write(text.encode())

    def _is_built(self) -> bool:
        return is_graph_folder(self.path) and bool(read_manifest(self.path).generation)

    def _is_vacant(self) -> bool:
        """Whether a graph may be made here: nothing is there, but for what a first build writes first."""
        if not self.path.exists():
            return True
        ours = _LITTER | {_LOCK, corrections.FILE_NAME}
        return self.path.is_dir() and all(
            entry.name in ours or entry.name.endswith(PARTIAL_SUFFIX) for entry in self.path.iterdir()
        )

    def _not_a_graph(self) -> GraphError:
        near = _pointer_to([*self.path.parents, *self.path.glob("*")])
        advice = f"For the graph there, use {near}." if near else "Name another folder with -g."
        return GraphError(
            f"{self.path}: not a paperkg graph (it has no {manifest.FILE_NAME}), so it was left alone. {advice}"
        )

    def _refuse_inside_a_graph(self) -> None:
        if outer := _pointer_to(Path(os.path.normpath(self.path)).parents):
            raise GraphError(f"{self.path}: this is inside a graph's own folder. For that graph, use {outer}.")

    def _sweep(self) -> None:
        current = read_manifest(self.path)
        self.records.keep_only(current.sources)
        for partial in self.path.glob(f".*{PARTIAL_SUFFIX}"):
            if partial.is_file():  # an export of several files stages them in a folder of such a name
                partial.unlink()
        for path in self._generations.glob("*"):
            if path.name != current.generation:
                Generation(path, self.path).discard()
