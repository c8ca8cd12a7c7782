"""A knowledge graph explorer for research papers.

`build` makes a graph from files, and `open` opens one. Both return a `KnowledgeGraph`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from kg.errors import FetchError, GraphError, InputError, KgError, NameLookupError, QueryError, QueryLimitError

if TYPE_CHECKING:
    from kg.api import KnowledgeGraph, build, open

__version__ = "0.2.0"
__all__ = [
    "FetchError",
    "GraphError",
    "InputError",
    "KgError",
    "KnowledgeGraph",
    "NameLookupError",
    "QueryError",
    "QueryLimitError",
    "build",
    "open",
]


def __getattr__(name: str) -> object:
    # Worker processes import this package too, and need none of these.
    if name in __all__:
        return getattr(import_module("kg.api"), name)
    raise AttributeError(f"module 'kg' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
