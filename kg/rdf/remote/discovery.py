"""Finds a store's services from the one address that the user gave, by trying the usual paths beside it."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import httpx

from kg.rdf.remote.connection import StoreError

_T = TypeVar("_T")

_QUERY_NAMES = ("query", "sparql", "sparql-auth")
_WRITING_NAMES = ("update", "statements", "store", "data", "sparql-graph-crud", "sparql-graph-crud-auth")
_GRAPH_STORES = ("store", "data", "rdf-graphs/service")  # Oxigraph; Fuseki; GraphDB and RDF4J
_WRONG_PATH = {*range(200, 401), 404, 405, 406, 415, 501}


def query_urls(given: httpx.URL) -> list[httpx.URL]:
    """Where queries may be answered, the likeliest first.

    >>> [url.path for url in query_urls(httpx.URL("http://127.0.0.1/papers/"))]
    ['/papers/', '/papers/query', '/papers/sparql']
    """
    if _path(given).endswith("/rdf-graphs/service"):
        return [_split(_split(given)[0])[0]]
    folder, name = _split(given)
    if name in _QUERY_NAMES:
        return [given]
    if name in _WRITING_NAMES:
        return [*_under(folder, "query", "sparql"), folder, given]
    return [given, *_under(given, "query", "sparql")]


def update_urls(query: httpx.URL, *, virtuoso: bool) -> list[httpx.URL]:
    root = _root(query)
    return [*(_under(root, "sparql-auth") if virtuoso else _under(root, "update", "statements")), query]


def graph_store_urls(query: httpx.URL, *, virtuoso: bool) -> list[httpx.URL]:
    return _under(_root(query), "sparql-graph-crud-auth") if virtuoso else _under(_root(query), *_GRAPH_STORES)


def first_working(urls: Iterable[httpx.URL], attempt: Callable[[httpx.URL], _T]) -> _T:
    """The result at the first address that serves the attempt. A fault that is not the path's ends the search."""
    refusals = []
    for url in urls:
        try:
            return attempt(url)
        except StoreError as error:
            if error.status not in _WRONG_PATH:
                raise
            refusals.append(str(error))
    raise NoServiceError("\n  ".join(refusals))


class NoServiceError(StoreError):
    """None of the addresses tried serves a protocol. The message has a line for each."""


def _root(query: httpx.URL) -> httpx.URL:
    folder, name = _split(query)
    return folder if name in _QUERY_NAMES else query


def _split(url: httpx.URL) -> tuple[httpx.URL, str]:
    folder, _, name = _path(url).rpartition("/")
    return url.copy_with(path=folder), name


def _under(folder: httpx.URL, *names: str) -> list[httpx.URL]:
    return [folder.copy_with(path=f"{_path(folder)}/{name}") for name in names]


def _path(url: httpx.URL) -> str:
    return url.raw_path.decode().partition("?")[0].rstrip("/")
