"""Worker processes, kept between queries so that the next one need not wait for a start."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from kg.worker import Worker


class WorkerPool:
    """Grows to as many processes as are borrowed at once. Any thread may use it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()

    @contextmanager
    def borrow(self) -> Iterator[Worker]:
        """A process of the caller's own. One that the caller kills must also be closed before the block ends."""
        with self._lock:
            while self._idle and not self._idle[-1].alive:
                self._idle.pop().close()
            worker = self._idle.pop() if self._idle else Worker()
            self._busy.add(worker)
        try:
            yield worker
        finally:
            with self._lock:
                kept = worker in self._busy
                self._busy.discard(worker)
                if kept:
                    self._idle.append(worker)
            if not kept:
                worker.close()

    def close(self) -> None:
        """End every process. Calls that are under way fail."""
        with self._lock:
            while self._busy:
                self._busy.pop().kill()
            while self._idle:
                self._idle.pop().close()
