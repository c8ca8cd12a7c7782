"""Runs method extraction on a Dask cluster. Texts and findings travel over its connections, so no disk is shared."""

import logging
import time
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError
from itertools import islice
from typing import Any

from kg.corrections import LexiconEntry
from kg.entities.methods.extraction import extract, extractor_version
from kg.errors import KgError

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 60
_BATCHES_UNDER_WAY = 512


def extract_on_cluster(
    batches: Sequence[Sequence[tuple[str, str]]], entries: Sequence[LexiconEntry], address: str
) -> Generator[list[str], None, None]:
    """Yield each batch's findings in order. Dask gives a dead worker's batches to another."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise KgError('A scheduler needs Dask. Install paperkg with its extra: pip install ".[cluster]"') from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its tracebacks would bury the message below
    version = extractor_version(entries)
    try:
        with Client(address, timeout=_CONNECT_SECONDS, set_as_default=False) as client:
            submitted = (client.submit(_extract_alike, batch, entries, version, pure=False) for batch in batches)
            under_way = deque(islice(submitted, _BATCHES_UNDER_WAY))
            while under_way:
                yield _awaited(client, under_way.popleft())
                under_way.extend(islice(submitted, 1))
    except (OSError, ValueError, RuntimeError, ImportError, CancelledError, KilledWorker) as error:
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise KgError(f"The Dask cluster at {address} failed: {cause}. The graph is unchanged.") from None


def _awaited(client: Any, future: Any) -> list[str]:
    last_worker_seen = time.monotonic()
    while True:
        try:
            return list(future.result(timeout=1))
        except TimeoutError:
            if client.nthreads():
                last_worker_seen = time.monotonic()
            elif time.monotonic() - last_worker_seen > _SECONDS_WITHOUT_WORKERS:
                raise RuntimeError(f"it has had no worker for {_SECONDS_WITHOUT_WORKERS} s") from None


def _extract_alike(batch: Sequence[tuple[str, str]], entries: Sequence[LexiconEntry], version: str) -> list[str]:
    if extractor_version(entries) != version:
        raise RuntimeError("a worker has another release of paperkg, and would find other methods")
    return extract(batch, entries)
