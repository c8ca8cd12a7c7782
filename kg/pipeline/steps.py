"""The steps that make nodes and edges of the merged papers, in their order."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import NamedTuple

import msgspec

from kg import background
from kg.entities import authors, categories, institutions, keywords, references, venues
from kg.entities.context import code_links
from kg.entities.context import linking as context
from kg.entities.linking import Linking
from kg.entities.methods import linking as methods
from kg.entities.papers import columns
from kg.entities.papers import nodes as papers
from kg.entities.references import counts
from kg.errors import KgError
from kg.model import Subgraph
from kg.records import MergedPaper
from kg.runtime import Progress, collector_paused, no_progress
from kg.worker import Worker, WorkerDiedError


class Step(NamedTuple):
    stage: str
    link: Callable[[Linking], Subgraph]


# The first two lists run side by side. A step sees what earlier ones of its own list made, and the last steps see all.
RECORD_STEPS = (
    Step("Resolving authors", authors.link),
    Step("Linking categories", categories.link),
    Step("Linking references", references.link),
    Step("Linking keywords", keywords.link),
    Step("Linking venues", venues.link),
    Step("Typing kept columns", columns.link),
    Step("Linking institutions", institutions.link),
)
TEXT_STEPS = (
    Step("Linking methods", methods.link),
    Step("Linking data sets and tasks", context.link),
    Step("Finding code links", code_links.link),
    Step("Labelling papers", papers.link),
)
LAST_STEPS = (Step("Counting citations", counts.link),)

# With fewer papers, starting a process and sending them to it takes longer than it saves.
_PAPERS_FOR_A_WORKER = 4_000


def run_steps(linking: Linking, extract: Callable[[], Sequence[str]], jobs: int, progress: Progress) -> list[Subgraph]:
    made: list[Subgraph] = []
    with ExitStack() as stack:
        if jobs > 1 and len(linking.papers) >= _PAPERS_FOR_A_WORKER:
            subgraphs = _run_in(stack.enter_context(Worker()), replace(linking, earlier=[]))
        else:
            subgraphs = _run(RECORD_STEPS, replace(linking, earlier=[]))
        records = background.start(lambda: made.extend(subgraphs))
        linking.findings = extract()
        list(_run(TEXT_STEPS, linking, progress))
        while not background.ends(records, within=0.1):
            progress(RECORD_STEPS[min(len(made), len(RECORD_STEPS) - 1)].stage, 0, None)
        records.result()
    linking.earlier[:0] = made
    list(_run(LAST_STEPS, linking, progress))
    return linking.earlier


def _run(steps: Sequence[Step], linking: Linking, progress: Progress = no_progress) -> Iterator[Subgraph]:
    for step in steps:
        progress(step.stage, 0, None)
        linking.earlier.append(step.link(linking))
        yield linking.earlier[-1]


def _run_in(worker: Worker, linking: Linking) -> Iterator[Subgraph]:
    """Papers and subgraphs travel as MessagePack, which is many times faster than pickling data classes."""
    arguments = replace(linking, papers=()), msgspec.msgpack.encode(linking.papers)
    try:
        for packed in worker.stream(f"{__name__}:{send_subgraphs.__name__}", *arguments):
            yield msgspec.msgpack.decode(packed, type=Subgraph)
    except WorkerDiedError:
        raise KgError("The process that links the records died, perhaps for want of memory. Try --jobs 1.") from None


@collector_paused()
def send_subgraphs(send: Callable[[bytes], None], linking: Linking, papers: bytes) -> None:
    linking.papers = msgspec.msgpack.decode(papers, type=list[MergedPaper])
    for subgraph in _run(RECORD_STEPS, linking):
        send(msgspec.msgpack.encode(subgraph))
