"""Binds a query's variables to RDF terms, so that the result is still SPARQL 1.1 for any engine.

A value never meets the query as raw text. It is serialized as one term, which takes the place of the variable's
tokens: strings, comments and IRIs that spell the variable's name are left alone. A VALUES block alone would not do,
because subqueries and HAVING cannot see it, and engines plan far better around a constant.
"""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from kg.errors import QueryError
from kg.rdf.namespaces import VOCABULARIES
from kg.rdf.sparql.syntax import tokens

_IRI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^<>"{}|^`\\\x00-\x20\ud800-\udfff]*')
_BARE_KEY = ("GROUP", 1, "(", ")")  # GROUP BY (?x) means GROUP BY ?x
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"})


def iri_term(iri: str) -> str:
    if not _IRI.fullmatch(iri):
        raise ValueError(iri)
    return f"<{iri}>"


def literal_term(value: str | int | float | bool) -> str:
    r"""A value as a SPARQL literal.

    >>> print(literal_term('a "b"'), literal_term(-3), literal_term(True))
    "a \"b\"" -3 true
    """
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, float):
        if not math.isfinite(value):
            raise ValueError(value)
        return f'"{value}"^^<{VOCABULARIES["xsd"]}double>'
    escaped = value.encode("utf-8", "replace").decode().translate(_ESCAPES)
    # Some engines expand \u before they parse, even after an escaped backslash.
    return '"' + re.sub(r"(?<=\\\\)[uU]", lambda letter: f"\\U{ord(letter[0]):08X}", escaped) + '"'


def variables(query: str) -> list[str]:
    """The names of a query's variables, in the order in which they first stand."""
    return list(dict.fromkeys(filter(None, (_variable(token[0]) for token in tokens(query)))))


def with_variable_limit(query: str, name: str) -> str:
    """The query with a variable for the number of each LIMIT, where SPARQL itself allows none.

    >>> with_variable_limit("SELECT * { } LIMIT 10", "n")
    'SELECT * { } LIMIT $n'
    """
    pairs = pairwise(tokens(query))
    numbers = (number for keyword, number in pairs if keyword[0].upper() == "LIMIT" and number[0].isdigit())
    return rewritten(query, ((number, f"${name}") for number in numbers))


def bind(query: str, terms: Mapping[str, str]) -> str:
    """The query with each named variable bound to its term, on the same lines as before.

    >>> bind("SELECT ?name { $who rdfs:label ?name }", {"who": "<urn:x>"})
    'SELECT ?name { <urn:x> rdfs:label ?name }'
    >>> bind("SELECT ?n { }", {"n": "1"})
    'SELECT ?n { VALUES ?n { 1 } }'
    """
    if not terms:
        return query
    found = tokens(query)
    written = _Binder([token[0] for token in found], terms).written()
    return rewritten(query, ((token, text) for token, text in zip(found, written, strict=True) if text != token[0]))


def rewritten(query: str, changes: Iterable[tuple[re.Match[str], str]]) -> str:
    pieces, end = [], 0
    for token, text in changes:
        # A space keeps a term from running into what touches it, as in `kg:year?year` or `"a"?text`.
        before = " " if query[token.start() - 1 : token.start()] not in " \t\r\n({" else ""
        after = " " if query[token.end() : token.end() + 1] not in " \t\r\n)},;" else ""
        pieces += [query[end : token.start()], before, text, after]
        end = token.end()
    return "".join(pieces) + query[end:]


def _variable(token: str) -> str:
    return token[1:] if token[0] in "?$" else ""


def _values(terms: Mapping[str, str]) -> str:
    return "".join(f" VALUES ?{name} {{ {term} }}" for name, term in terms.items())


@dataclass(slots=True)
class _Block:
    """What stands between two braces, or the whole query."""

    start: int = 0  # the place of its opening brace
    is_select: bool = False
    in_values: bool = False  # between VALUES and its rows
    modifier: str = ""  # GROUP, HAVING or ORDER, once the block has come to that clause
    parentheses: int = 0
    selected: dict[str, str] = field(default_factory=dict)  # bound variables that the next block must give
    closing: str = ""  # to follow the closing brace


class _Binder:
    def __init__(self, words: list[str], terms: Mapping[str, str]) -> None:
        self._words, self._terms = words, terms
        self._keywords = [word.upper() for word in words]
        self._blocks = [_Block()]
        self._written = list(words)

    def written(self) -> list[str]:
        """What to write for each token."""
        for place, word in enumerate(self._keywords):
            block = self._blocks[-1]
            if word == "{":
                self._open(place)
            elif word == "}" and len(self._blocks) > 1:
                self._written[place] += self._blocks.pop().closing
            elif word in ("(", ")"):
                block.parentheses += 1 if word == "(" else -1
            elif word == "SELECT":
                block.is_select = True
            elif word == "VALUES":
                block.in_values = True
            elif word in ("GROUP", "HAVING", "ORDER"):
                block.modifier = word
            elif word == "MINUS":
                self._keep_shared(place)
            elif _variable(self._words[place]) in self._terms:
                self._bind(place, _variable(self._words[place]))
        return self._written

    def _open(self, place: int) -> None:
        outer, inner = self._blocks[-1], _Block(place)
        opens_rows, outer.in_values = outer.in_values, False
        if outer.selected and not outer.parentheses and not opens_rows:
            self._written[place] += _values(outer.selected)
            outer.selected = {}
            if self._keywords[place + 1 : place + 2] == ["SELECT"]:
                self._written[place] += " {"
                inner.closing = " }"
        self._blocks.append(inner)

    def _keep_shared(self, place: int) -> None:
        """MINUS removes nothing unless its sides share a variable. If only bound ones are shared, both keep those."""
        block, depth, end = self._blocks[-1], 0, place
        for end in range(place + 1, len(self._words)):
            depth += (self._words[end] == "{") - (self._words[end] == "}")
            if not depth:
                break
        left, right = (
            set(filter(None, map(_variable, side)))
            for side in (self._words[block.start : place], self._words[place:end])
        )
        if (left & right) <= self._terms.keys():
            block.selected = {name: self._terms[name] for name in sorted(left & right)}
            self._written[place] = f"{_values(block.selected)} {self._words[place]}".lstrip()

    def _bind(self, place: int, name: str) -> None:
        block, previous = self._blocks[-1], self._keywords[place - 1]
        is_bare_key = (block.modifier, block.parentheses, previous, *self._words[place + 1 : place + 2]) == _BARE_KEY
        if previous == "AS" or block.in_values:
            raise QueryError(f"?{name} cannot be a parameter, because the query gives it a value itself.")
        if self._keywords[max(0, place - 2) : place] == ["BOUND", "("]:
            self._written[place - 2], self._written[place] = "", "true"
        elif previous in ("LIMIT", "OFFSET") or (block.parentheses and not is_bare_key):
            self._written[place] = self._terms[name]
        elif block.is_select:
            block.selected[name] = self._terms[name]  # SELECT, GROUP BY and ORDER BY list variables, never terms
        else:
            self._written[place] = f"({self._terms[name]})" if block.modifier else self._terms[name]
