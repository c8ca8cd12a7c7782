"""The whole graph's Turtle and SPARQL store: caches of the tables, each made when it is first needed."""

import itertools
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from kg.rdf.namespaces import DATASET, prefixes
from kg.runtime import collector_paused
from kg.selection import Selection
from kg.store.seals import BrokenSealError, checked_blocks
from kg.worker import Worker, WorkerDiedError

_TURTLE, _COUNT = "graph.ttl", "triples.txt"


class StoredRdf:
    def __init__(self, selection: Selection) -> None:
        self._whole = selection.whole
        self.generation, self.base = selection.catalog.generation, selection.base

    def turtle(self) -> Path:
        return self.generation.cached("turtle", self._write_turtle) / _TURTLE

    def triples(self) -> int:
        return int(self.turtle().with_name(_COUNT).read_bytes())

    def read_turtle(self) -> Iterator[bytes]:
        """The Turtle in blocks. Raises after the last one if it is not as it was written."""
        try:
            yield from checked_blocks(self.turtle())
        except BrokenSealError as broken:
            raise self.generation.damaged(str(broken)) from None

    def checked_turtle(self) -> Path:
        """The Turtle, once all of it has been found to be as it was written."""
        for _ in self.read_turtle():
            pass
        return self.turtle()

    def store(self, *, named: bool = False) -> Path:
        """A store with the triples in its default graph or, at twice the cost, in a graph named as the data set is."""
        graph = self.base + DATASET if named else None
        return self.generation.cached("named-store" if named else "store", partial(self._load_store, graph))

    def _write_turtle(self, folder: Path) -> None:
        from pyoxigraph import RdfFormat, serialize

        from kg.rdf.triples import graph_triples

        counter = itertools.count()
        triples = (triple for triple, _ in zip(graph_triples(self._whole, self.base), counter, strict=False))
        with collector_paused(), (folder / _TURTLE).open("wb") as output:
            serialize(triples, output, RdfFormat.TURTLE, prefixes=prefixes(self.base))
        (folder / _COUNT).write_bytes(b"%d" % next(counter))

    def _load_store(self, graph: str | None, folder: Path) -> None:
        with Worker() as loader:
            turtle = self.checked_turtle()
            self._whole.progress("Loading the SPARQL store", 0, None)
            try:
                list(loader.stream(f"{__name__}:{load_store.__name__}", turtle, folder, graph))
            except WorkerDiedError:
                raise OSError("the process that loads the store died, perhaps for want of memory") from None


def load_store(send: Callable[[object], None], turtle: Path, folder: Path, graph: str | None) -> None:
    """Runs in a `Worker`, because Ctrl-C cannot interrupt a bulk load."""
    from pyoxigraph import NamedNode, RdfFormat, Store

    store = Store(folder)
    store.bulk_load(path=turtle, format=RdfFormat.TURTLE, lenient=True, to_graph=NamedNode(graph) if graph else None)
    store.flush()
