"""What long work needs: a way to report progress, and less time spent collecting garbage."""

import atexit
import gc
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeAlias

# Told the stage's name, the steps done, and the steps in all where that is known.
Progress: TypeAlias = Callable[[str, int, int | None], None]

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def no_progress(stage: str, done: int, total: int | None) -> None:
    """The `Progress` of a caller who is not watching."""


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes millions of objects and no cycles, where collecting can take as long as the work itself."""
    with ExitStack() as stack:
        if gc.isenabled():
            gc.disable()
            stack.callback(gc.enable)
        yield


def collect_rarely() -> None:
    """For paperkg's own processes, which make many objects and little garbage, and need not collect as they exit."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
