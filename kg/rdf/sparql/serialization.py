"""Writes a query's answer in a standard format."""

import io
import re
from collections.abc import Callable, Iterable
from typing import IO, TYPE_CHECKING, TypeAlias, cast

from pyoxigraph import (
    BlankNode,
    Literal,
    NamedNode,
    Quad,
    QueryBoolean,
    QueryResultsFormat,
    QuerySolutions,
    RdfFormat,
    Triple,
    serialize,
)

from kg.rdf.namespaces import VOCABULARIES
from kg.rdf.sparql.formats import GRAPH_FORMATS, SOLUTION_FORMATS
from kg.rdf.xml_safety import XmlOutput
from kg.table import Numeral, write_delimited

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

Answer: TypeAlias = QuerySolutions | QueryBoolean | Iterable[Triple] | Iterable[Quad]

_BLOCK = 1 << 16
_XSD = VOCABULARIES["xsd"]
_NEGATIVE = re.compile(r"-(?:INF|(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]+)?)")


class _Sender(io.RawIOBase):
    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send

    def writable(self) -> bool:
        return True

    def write(self, block: "ReadableBuffer") -> int:
        content = bytes(block)
        self._send(content)
        return len(content)


def write_answer(
    answer: Answer,
    result_format: str,
    prefixes: dict[str, str],
    send: Callable[[bytes], None],
) -> None:
    """Send the answer in blocks. Nothing more is sent once the answer has raised an error."""
    sender = _Sender(send)
    output = cast(IO[bytes], io.BufferedWriter(sender, _BLOCK))
    with sender:  # an open buffer would flush itself when collected, into the worker's next answer
        _write(
            answer, result_format, prefixes, cast(IO[bytes], XmlOutput(output)) if result_format == "xml" else output
        )
        output.flush()


def _write(answer: Answer, result_format: str, prefixes: dict[str, str], output: IO[bytes]) -> None:
    if isinstance(answer, QuerySolutions) and result_format == "csv":
        _write_csv(answer, output)
    elif isinstance(answer, QuerySolutions | QueryBoolean):
        answer.serialize(output, QueryResultsFormat.from_media_type(SOLUTION_FORMATS[result_format]))
    else:
        rdf_format = RdfFormat.from_media_type(GRAPH_FORMATS[result_format])
        serialize(answer, output, rdf_format, prefixes=prefixes if result_format == "turtle" else None)


def _write_csv(solutions: QuerySolutions, output: IO[bytes]) -> None:
    """The W3C's CSV, but that text which a spreadsheet would run as a formula starts with an apostrophe."""
    text = io.TextIOWrapper(output, encoding="utf-8", newline="")
    columns = [variable.value for variable in solutions.variables]
    write_delimited(text, columns, ([_cell(term) for term in solution] for solution in solutions), ending="\r\n")
    text.detach()


def _cell(term: NamedNode | BlankNode | Literal | Triple | None) -> object:
    if isinstance(term, Literal) and term.datatype.value.startswith(_XSD) and _NEGATIVE.fullmatch(term.value):
        return term.value if term.datatype.value == f"{_XSD}string" else Numeral(term.value)
    return term.value if isinstance(term, NamedNode | Literal) else term
