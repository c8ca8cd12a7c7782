"""Queries with the comments that head them: the library in ontology/queries/, and the user's own."""

import itertools
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from kg.assets import ONTOLOGY
from kg.errors import InputError, QueryError
from kg.files import decode_text
from kg.questions.parameters import LIMIT, Parameter, declared, name_and_type
from kg.table import Row, Table

_FOLDER = ONTOLOGY / "queries"
_NAME = re.compile(r"[\w-]{1,80}")
_EXPECTED = re.compile(r"#\s*@(?:unless\s+(\w+)\s*=\s*(.+?)|note) -- (.+)")  # a plain note goes with every answer
_LARGEST_FILE = 16 * 2**20


@dataclass(frozen=True, slots=True)
class Query:
    """The first comment is the question, `@param` comments declare parameters, and the other comments are notes."""

    sparql: str
    name: str = ""
    question: str = ""
    notes: str = ""
    parameters: tuple[Parameter, ...] = ()
    expected: tuple[tuple[str, ...], ...] = ()  # a column, a value, and the note for an answer in which no row has it

    @property
    def is_capped(self) -> bool:
        return any(each.name == LIMIT for each in self.parameters)

    def notes_on(self, rows: int, values: Mapping[str, object]) -> tuple[str, ...]:
        """A warning, if an answer of so many rows has reached the query's declared limit."""
        given = {name_and_type(key)[0]: value for key, value in values.items()}
        limits = [given.get(LIMIT, each.default) for each in self.parameters if each.name == LIMIT]
        reached = any(re.fullmatch(rf"\s*\+?0*{rows}\s*", str(limit)) for limit in limits)
        return (f"The answer stops at --param {LIMIT}={rows}; a higher limit may give more rows.",) if reached else ()

    def notes_on_missing(self, rows: Iterable[Mapping[str, object]]) -> tuple[str, ...]:
        return tuple(note for column, value, note in self.expected if all(row.get(column) != value for row in rows))


def parse_query(sparql: str, name: str = "") -> Query:
    lines = (line.strip() for line in sparql.splitlines())
    head = itertools.takewhile(lambda line: not line or line.upper().startswith(("#", "PREFIX", "BASE")), lines)
    marked = [(line, _EXPECTED.fullmatch(line)) for line in head if line.startswith("#")]
    comments = [(line, declared(line)) for line, expected in marked if not expected]
    question, *notes = [line.lstrip("# ") for line, parameter in comments if not parameter] or [""]
    parameters = tuple(parameter for _, parameter in comments if parameter)
    return Query(
        sparql,
        name,
        question,
        " ".join(filter(None, notes)),
        parameters,
        tuple(each.groups("") for _, each in marked if each),
    )


def library() -> list[Query]:
    return [_named(name) for name in _names()]


def library_table() -> Table:
    rows = (
        Row(name=query.name, parameters=" ".join(map(str, query.parameters)), question=query.question)
        for query in library()
    )
    return Table(("name", "parameters", "question"), rows)


def load_query(source: str | os.PathLike[str]) -> Query:
    """The query that `source` is, or names: one of the library, or a file."""
    if not isinstance(source, str) or _is_file_name(source):
        return parse_query(_read(Path(source)))
    if _NAME.fullmatch(source):
        return _named(source)
    return parse_query(source.removeprefix("\ufeff").encode("utf-8", "replace").decode())


def _is_file_name(text: str) -> bool:
    if text.endswith((".rq", ".sparql")) and "{" not in text:
        return True
    return os.path.exists(text) and text not in _names()  # noqa: PTH110 (Path raises on a long text)


def _read(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            content = stream.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(str(file), error.strerror or str(error)) from None
    if len(content) > _LARGEST_FILE:
        raise InputError(str(file), f"a query can be at most {_LARGEST_FILE >> 20} MB")
    return decode_text(content, str(file))


def _names() -> list[str]:
    return sorted(file.stem for file in _FOLDER.glob("*.rq"))


def _named(name: str) -> Query:
    spelling = name.lower().replace("_", "-")
    file = _FOLDER / f"{spelling}.rq"
    if file.is_file():
        return parse_query(_read(file), spelling)
    import difflib

    near = difflib.get_close_matches(spelling, _names())
    hint = f" Did you mean {' or '.join(near)}?" if near else ""
    raise QueryError(f'"{name}" is not SPARQL, a file, or a query of the library (`kg query --list`).{hint}')
