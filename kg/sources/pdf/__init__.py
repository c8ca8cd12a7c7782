"""Reads the title, byline, abstract and ids of a PDF from the layout of its first pages."""

import threading
from dataclasses import replace

from kg.records import Record
from kg.sources.source import InputFile, Reading
from kg.worker import Worker, WorkerDiedError

TIME_LIMIT = 20.0  # seconds for one file
_IDLE_SECONDS = 2.0


class _SharedWorker:
    """One process for a whole folder of files. It is replaced if a file ends it, and ends when no more come."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._worker: Worker | None = None
        self._idle = threading.Timer(0, self._close)

    def read(self, content: bytes) -> Record | str:
        with self._lock:
            self._idle.cancel()
            if self._worker is None or not self._worker.alive:
                self._worker = Worker()
            limit = threading.Timer(TIME_LIMIT, self._worker.kill)
            limit.start()
            try:
                found: list[Record | str] = list(self._worker.stream(f"{__name__}.front_matter:read", content))
            except (WorkerDiedError, MemoryError):
                return f"the PDF is damaged: reading it failed, or took more than {TIME_LIMIT:g} seconds"
            except (ArithmeticError, LookupError, ValueError):
                return "the layout of the PDF could not be read"
            finally:
                limit.cancel()
                self._idle = threading.Timer(_IDLE_SECONDS, self._close)
                self._idle.daemon = True
                self._idle.start()
            return found[0]

    def _close(self) -> None:
        with self._lock:
            if self._worker:
                self._worker.close()


_worker = _SharedWorker()


def read(source: InputFile) -> Reading:
    record = _worker.read(source.content())
    if isinstance(record, str):
        raise source.error(record)
    if not (record.doi or record.global_ids or record.abstract or (record.title and record.authors)):
        raise source.error("the PDF does not look like a paper: no title with a byline, abstract or DOI was found")
    fields = {"title": record.title, "byline": record.authors, "abstract": record.abstract}
    if empty := [name for name, value in fields.items() if not value]:
        yield source.warn(None, f"no {' or '.join(empty)} could be read with confidence")
    yield replace(record, is_extracted=True)
