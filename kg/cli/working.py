"""Opens the graph for a command, and shows a progress bar on a terminal once work is reported."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from kg.api import KnowledgeGraph
from kg.text import printable

if TYPE_CHECKING:
    from rich.progress import Progress


class _Bar:
    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._display: Progress | None = None
        self._stage = ""

    def __call__(self, stage: str, done: int, total: int | None) -> None:
        display = self._display = self._display or self._stack.enter_context(_display())
        if stage != self._stage:
            self._stage = stage
            for task in display.task_ids:
                display.remove_task(task)
            display.add_task(printable(stage), total=total, count="")
        count = f"{done:,} of {total:,}" if total else f"{done:,}" if done else ""
        display.update(display.task_ids[0], completed=done, count=count)


def _display() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    return Progress(
        SpinnerColumn(),
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[count]}"),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )


@contextmanager
def working_on(path: Path | None) -> Iterator[KnowledgeGraph]:
    """Print results after the block, when the bar has gone."""
    graph = KnowledgeGraph(path)
    with ExitStack() as stack:
        if sys.stderr.isatty():
            graph.progress = _Bar(stack)
        yield graph
