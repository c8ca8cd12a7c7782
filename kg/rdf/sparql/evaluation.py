"""Evaluates a query on pyoxigraph. This runs in a `Worker`: a query can only be stopped by ending its process.

Each `kg query` waits for this module's imports, so they are few.
"""

import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pyoxigraph import DefaultGraph, NamedNode, Store

from kg.errors import DamagedGraphError, QueryError
from kg.rdf import namespaces
from kg.rdf.sparql.parsing import refuse_service, syntax_fault
from kg.rdf.sparql.serialization import write_answer


def evaluate(
    send: Callable[[bytes], None],
    store_path: str,
    query: str,
    result_format: str,
    base: str,
    graphs: tuple[bool, bool] | None,
    allow_service: bool,
    max_memory: int | None,
) -> None:
    """Send the serialized answer in blocks.

    `graphs` says whether the data is the default graph and whether it is a named one, whatever the query says.
    """
    prefixes = namespaces.prefixes(base)
    store = _open(store_path)
    _limit_memory(max_memory)
    if not allow_service:
        refuse_service(query, prefixes)
    try:
        answer = store.query(query, prefixes=prefixes, base_iri=base, **_dataset(base, graphs))
        write_answer(answer, result_format, prefixes, send)
    except SyntaxError as error:
        fault = syntax_fault(query, prefixes, allow_service=allow_service)
        raise fault or QueryError(f"The query failed: {error}") from None
    except (OSError, RuntimeError, ValueError) as error:
        # Only the storage's own messages count, since the others may quote the query.
        if str(error).startswith(("Corruption", "IO error")) and "corrupt" in str(error).lower():
            raise DamagedGraphError(store_path, "the store is corrupt") from None
        raise QueryError(f"The query failed: {error}") from None


def _dataset(base: str, graphs: tuple[bool, bool] | None) -> dict[str, Any]:
    if graphs is None:
        return {}
    is_default, is_named = graphs
    name = NamedNode(base + namespaces.DATASET) if is_named else DefaultGraph()
    return {"default_graph": [name] * is_default, "named_graphs": [name] * is_named}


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
