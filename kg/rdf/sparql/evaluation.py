"""Evaluates a query on pyoxigraph. This runs in a `Worker`: a query can only be stopped by ending its process.

Each `kg query` waits for this module's imports, so they are few.
"""

import sys
from collections.abc import Callable
from functools import lru_cache

from pyoxigraph import Store

from kg.errors import DamagedGraphError, QueryError
from kg.rdf.sparql.parsing import refuse_service, syntax_fault
from kg.rdf.sparql.serialization import write_answer


def evaluate(
    send: Callable[[bytes], None],
    store_path: str,
    query: str,
    result_format: str,
    prefixes: dict[str, str],
    allow_service: bool,
    max_memory: int | None,
) -> None:
    """Send the serialized answer in blocks."""
    store = _open(store_path)
    _limit_memory(max_memory)
    if not allow_service:
        refuse_service(query, prefixes)
    try:
        write_answer(store.query(query, prefixes=prefixes), result_format, prefixes, send)
    except SyntaxError as error:
        fault = syntax_fault(query, prefixes, allow_service=allow_service)
        raise fault or QueryError(f"The query failed: {error}") from None
    except (OSError, RuntimeError, ValueError) as error:
        # Only the storage's own messages count, since the others may quote the query.
        if str(error).startswith(("Corruption", "IO error")) and "corrupt" in str(error).lower():
            raise DamagedGraphError(store_path, "the store is corrupt") from None
        raise QueryError(f"The query failed: {error}") from None


@lru_cache(maxsize=1)
def _open(path: str) -> Store:
    try:
        return Store.read_only(path)
    except (OSError, RuntimeError):
        raise DamagedGraphError(path, "the store cannot be opened") from None


def _limit_memory(limit: int | None) -> None:
    if limit is not None and sys.platform == "linux":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (limit if most == resource.RLIM_INFINITY else min(limit, most), most))
