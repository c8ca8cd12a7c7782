"""Runs method extraction over the texts that have not been seen before, on as many cores as there are."""

import queue
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TypeAlias

from kg.corrections import LexiconEntry
from kg.entities.methods.affected import OwnEntries
from kg.entities.methods.extraction import extract, extractor_version
from kg.errors import KgError
from kg.records import MergedPaper
from kg.runtime import Progress
from kg.store.findings import load_findings, save_findings
from kg.text import digest
from kg.worker import Worker, WorkerDiedError

Batch: TypeAlias = Sequence[tuple[str, str]]

_BATCH = 64
# A process takes about as long to start as this many abstracts take to extract.
_TEXTS_PER_WORKER = 400


def find_methods(
    papers: Sequence[MergedPaper],
    entries: Sequence[LexiconEntry],
    cache: Path,
    *,
    jobs: int,
    scheduler: str | None,
    progress: Progress,
) -> tuple[list[str], int]:
    """Each paper's findings, and how many texts had to be extracted."""
    version, own = extractor_version(), OwnEntries(entries)
    keys = [
        digest(version, paper.title, paper.abstract, *own.within(paper.title, paper.abstract), length=32)
        for paper in papers
    ]
    held = load_findings(cache)
    found = {key: held[key] for key in keys if key in held}
    new = {key: (paper.title, paper.abstract) for key, paper in zip(keys, papers, strict=True) if key not in held}
    texts = list(new.values())
    batches = [texts[start : start + _BATCH] for start in range(0, len(texts), _BATCH)]
    workers = min(jobs, len(texts) // _TEXTS_PER_WORKER)
    if scheduler:
        from kg.pipeline.cluster import extract_on_cluster

        results = extract_on_cluster(batches, entries, scheduler)
    elif workers > 1:
        results = _extract_in_workers(batches, entries, workers)
    else:
        results = (extract(batch, entries) for batch in batches)
    waiting, done = iter(new), 0
    try:
        with closing(results):
            progress("Finding methods", done, len(texts))
            for findings in results:
                found.update((next(waiting), finding) for finding in findings)
                done += len(findings)
                progress("Finding methods", done, len(texts))
    finally:
        # Also after Ctrl-C, so that the next build goes on from here.
        save_findings(cache, held, found if done == len(texts) else held | found)
    return [found[key] for key in keys], len(texts)


def send_findings(send: Callable[[list[str]], None], batch: Batch, entries: Sequence[LexiconEntry]) -> None:
    send(extract(batch, entries))


def _extract_in_workers(
    batches: Sequence[Batch], entries: Sequence[LexiconEntry], count: int
) -> Generator[list[str], None, None]:
    idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()

    def run(batch: Batch) -> list[str]:
        worker = idle.get()
        try:
            [findings] = worker.stream(f"{__name__}:send_findings", batch, entries)
            return list(findings)
        except WorkerDiedError:
            raise KgError(
                "A process that was finding methods died, perhaps for want of memory. Try --jobs 1."
            ) from None
        finally:
            idle.put(worker)

    with ExitStack() as stack:
        threads = ThreadPoolExecutor(count)
        stack.callback(threads.shutdown, cancel_futures=True)
        for _ in range(count):
            idle.put(stack.enter_context(Worker()))
        yield from threads.map(run, batches)
