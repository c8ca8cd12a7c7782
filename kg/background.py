"""Work on another thread, which a time-out or Ctrl-C neither falls in the middle of nor has to wait for."""

import math
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

_T = TypeVar("_T")
_POLL_SECONDS = 0.1  # on Windows, Ctrl-C does not interrupt a wait


def start(work: Callable[[], _T]) -> Future[_T]:
    """Unlike an executor's thread, this one does not keep the process from ending."""
    outcome: Future[_T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            _release_locals(error)
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome


def _release_locals(error: BaseException | None) -> None:
    """A traceback keeps them alive, and pyoxigraph's parsers must be freed by the thread that made them."""
    while error:
        traceback.clear_frames(error.__traceback__)
        error = error.__context__


def ends(work: Future[_T], within: float | None = None) -> bool:
    """Wait for the work, and tell whether it ended in time."""
    deadline = time.monotonic() + (within or math.inf)
    while not work.done() and time.monotonic() < deadline:
        wait([work], _POLL_SECONDS)
    return work.done()
