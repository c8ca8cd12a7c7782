"""Reads a query from a request, in the three ways of the SPARQL 1.1 Protocol."""

from dataclasses import dataclass
from urllib.parse import parse_qs

from starlette.exceptions import HTTPException
from starlette.requests import Request

from kg.server.settings import LARGEST_QUERY, LARGEST_REQUEST, MEGABYTE

_FORM, _QUERY, _UPDATE = "application/x-www-form-urlencoded", "application/sparql-query", "application/sparql-update"
_MOST_FIELDS = 100
_READ_ONLY = "This endpoint only reads. Change the graph with `kg build`."
_TOO_LARGE = f"A query can be at most {LARGEST_QUERY // MEGABYTE} MB."
_NOT_UTF8 = "The request is not in UTF-8."


@dataclass(frozen=True, slots=True)
class Operation:
    sparql: str
    default_graphs: frozenset[str] = frozenset()  # with `named_graphs`, the data set that the request names
    named_graphs: frozenset[str] = frozenset()

    @property
    def graphs(self) -> tuple[bool, bool] | None:
        """Whether it names a default graph and a named one, if it names any."""
        given = bool(self.default_graphs), bool(self.named_graphs)
        return given if any(given) else None


async def read_operation(request: Request) -> Operation:
    fields = _fields(request.scope["query_string"])
    if request.method == "POST":
        for name, values in (await _posted_fields(request)).items():
            fields.setdefault(name, []).extend(values)
    if "update" in fields:
        raise HTTPException(403, _READ_ONLY)
    queries = fields.get("query", [])
    if len(queries) != 1:
        raise HTTPException(400, f"A request must hold one query, and this holds {len(queries)}.")
    if len(queries[0].encode()) > LARGEST_QUERY:
        raise HTTPException(413 if request.method == "POST" else 414, _TOO_LARGE)
    default, named = (frozenset(filter(None, fields.get(f"{each}-graph-uri", ()))) for each in ("default", "named"))
    return Operation(queries[0].removeprefix("\ufeff"), default, named)


async def _posted_fields(request: Request) -> dict[str, list[str]]:
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type == _UPDATE:
        raise HTTPException(403, _READ_ONLY)
    if media_type not in (_FORM, _QUERY):
        raise HTTPException(415, f"Post a query as {_QUERY} or {_FORM}.")
    body = await read_body(request)
    try:
        return _fields(body) if media_type == _FORM else {"query": [body.decode()]}
    except UnicodeDecodeError:
        raise HTTPException(400, _NOT_UTF8) from None


async def read_body(request: Request) -> bytes:
    body = bytearray()
    async for block in request.stream():
        body += block
        if len(body) > LARGEST_REQUEST:
            raise HTTPException(413, _TOO_LARGE)
    return bytes(body)


def _fields(encoded: bytes) -> dict[str, list[str]]:
    try:
        return parse_qs(encoded.decode(), keep_blank_values=True, errors="strict", max_num_fields=_MOST_FIELDS)
    except UnicodeDecodeError:
        raise HTTPException(400, _NOT_UTF8) from None
    except ValueError:
        raise HTTPException(400, f"A request can hold at most {_MOST_FIELDS} fields.") from None
