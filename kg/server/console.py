"""What the page's query console asks for. A query means here what it means to `kg query`."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec

from kg.errors import KgError, QueryError
from kg.questions.examples import Example, examples
from kg.questions.hints import likely_slips, misnamed_nodes
from kg.questions.library import parse_query
from kg.questions.parameters import with_values
from kg.rdf.namespaces import prefixes
from kg.rdf.sparql.formats import gives_triples
from kg.rdf.sparql.result import QueryResult
from kg.rdf.sparql.syntax import query_form
from kg.selection import Selection
from kg.server.settings import LARGEST_QUERY, MEGABYTE
from kg.server.terms import vocabulary_terms
from kg.store.catalog import LISTED

_LARGEST_CHECKED = 2**20  # a larger answer is not empty, and reading it would hold up other requests
_MOST_NAMED = 100_000


class Question(msgspec.Struct):
    query: str
    values: dict[str, str] = {}


def read_question(body: bytes) -> Question:
    try:
        question = msgspec.json.decode(body, type=Question)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise QueryError(f"The console's request is not understood: {error}.") from None
    if len(question.query.encode()) > LARGEST_QUERY:
        raise QueryError(f"A query can be at most {LARGEST_QUERY // MEGABYTE} MB.")
    return question


def offer(whole: Selection) -> dict[str, Any]:
    return {
        "base": whole.base,
        "prefixes": prefixes(whole.base),
        "terms": vocabulary_terms(whole.catalog),
        "examples": list(map(_example, examples(whole.catalog))),
    }


def _example(example: Example) -> dict[str, Any]:
    """`query` is plain SPARQL. `text` keeps its parameters, for which `values` are ready."""
    query = example.query
    text = "\n".join(line for line in query.sparql.splitlines() if line and not line.startswith("PREFIX"))
    values = {name: choice.value for name, choice in example.choices.items()}
    return {"name": query.name, "question": query.question, "query": example.sparql, "text": text, "values": values}


def parameters(question: Question) -> list[Mapping[str, object]]:
    """Those that the query declares. A declaration that is half typed declares none yet."""
    try:
        return list(msgspec.to_builtins(parse_query(question.query).parameters))
    except KgError:
        return []


def bound(whole: Selection, question: Question) -> str:
    query = parse_query(question.query)
    values = _values(question)
    if missing := [each.name for each in query.parameters if each.default is None and each.name not in values]:
        raise QueryError(f"Fill in the field for {' and '.join(missing)}.")
    try:
        return with_values(query.sparql, query.parameters, values, whole.catalog)
    except KgError as error:
        raise QueryError(str(error)) from None


def _values(question: Question) -> dict[str, str]:
    declared = {each.name for each in parse_query(question.query).parameters}
    return {name: value for name, value in question.values.items() if name in declared and value.strip()}


def explained(whole: Selection, question: Question, sparql: str, answer: bytes) -> dict[str, Any]:
    """An answer with the names of its nodes, and the notes that `kg query` would print."""
    form, notes = query_form(sparql), []
    if len(answer) <= _LARGEST_CHECKED:
        result = QueryResult(form, answer, {})
        limits = parse_query(question.query).notes_on(len(result), _values(question))
        notes = [*likely_slips(sparql, result), *misnamed_nodes(sparql, result, whole.catalog)]
        notes += [note.replace("--param ", "") for note in limits]
    found = re.findall(re.escape(whole.base.encode()) + rb"(\w+/[\w-]+)", answer)
    ids = [node.decode() for node in dict.fromkeys(found)][:_MOST_NAMED]
    names = dict(whole.catalog.rows(f"SELECT id, name FROM nodes WHERE id IN {LISTED}", ids))
    content = {"triples": answer.decode()} if gives_triples(form) else {"results": msgspec.Raw(answer)}
    return content | {"sparql": sparql, "names": names, "notes": notes, "build": whole.catalog.generation.name}
