"""Fetches the nodes that a name might mean into a small catalog, where the local rules then choose among them.

SPARQL cannot fold accents, so the store is asked with patterns that match every spelling of a name's longest words.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import chain

from kg.model import kind_of
from kg.rdf.remote.endpoint import Endpoint
from kg.rdf.sparql.binding import iri_term, literal_term
from kg.schema import CATEGORY_SEPARATOR, PAPER, Kind, kind_named
from kg.store.catalog import Tables
from kg.store.catalog_writer import NAME_TABLES
from kg.text import fold, unaccent

_CANDIDATES = """SELECT ?node ?text ?label ?hint ?papers WHERE {{
  {{ SELECT ?node ?text WHERE {{ {pattern} }} ORDER BY STRLEN(?text) ?node LIMIT 2000 }}
  ?node rdfs:label ?label .
  OPTIONAL {{ ?node kg:disambiguation ?hint }}
  OPTIONAL {{ ?node kg:paperCount ?papers }}
}} LIMIT 2000"""
_WORDS, _LETTERS, _LETTERS_FOR_A_GUESS = 3, 16, 4
_ALPHABETS = (range(0x80, 0x2200), range(0xFB00, 0xFB07), range(0xFF10, 0xFF5B))
_ACCENTS = "[\u0300-\u036f]*"

Candidate = dict[str, str]


@contextmanager
def name_catalog(endpoint: Endpoint, base: str, names: Iterable[tuple[str, Sequence[str]]]) -> Iterator[Tables]:
    found = [each for name, kinds in names for each in _candidates(endpoint, base, name, kinds)]
    nodes = {each["node"]: each for each in found}
    numbers = {iri: n for n, iri in enumerate(sorted(nodes))}
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(NAME_TABLES)
        database.execute("INSERT INTO facts VALUES ('base', ?)", [json.dumps(base)])
        for iri, node in nodes.items():
            node_id, label = iri.removeprefix(base), node["label"]
            name = f"{label} ({node['hint']})" if "hint" in node else label
            row = (numbers[iri], node_id, kind_of(node_id), label, node.get("hint", ""), node.get("papers", 0))
            database.execute("INSERT INTO nodes (n, id, kind, label, hint, papers) VALUES (?, ?, ?, ?, ?, ?)", row)
            _add_names(database, numbers[iri], [label, name], rank=0)
            if kind_of(node_id) == "category":
                _add_names(database, numbers[iri], [label.rpartition(CATEGORY_SEPARATOR)[2]], rank=1)
        for each in found:
            _add_names(database, numbers[each["node"]], [each["text"]], rank=1)
        yield Tables(database)


def _add_names(database: sqlite3.Connection, node: int, names: list[str], rank: int) -> None:
    database.executemany("INSERT OR IGNORE INTO names VALUES (?, ?, ?)", [(fold(name), node, rank) for name in names])


def _candidates(endpoint: Endpoint, base: str, name: str, kinds: Sequence[str]) -> list[Candidate]:
    for pattern in _searches(base, name, kinds):
        if found := endpoint.rows(_CANDIDATES.format(pattern=pattern)):
            return found
    return []


def _searches(base: str, name: str, kinds: Sequence[str]) -> Iterator[str]:
    """Graph patterns to try in turn: for an id, for a name, and for what a misspelt name may have meant."""
    node_id = name.strip().strip("<>").removeprefix(base)
    node_id = node_id if "/" in node_id else node_id.replace(":", "/", 1)
    if kind_of(node_id) in kinds:
        with suppress(ValueError):
            yield f"?node rdfs:label ?text FILTER (?node = {iri_term(base + node_id)})"
        name = node_id.removeprefix("paper/")
    # What follows a bracket may be the hint that tells namesakes apart, which is no part of their labels.
    folded = fold(name.encode("utf-8", "replace").decode().partition(" (")[0])
    words = folded.removeprefix("https doi org ").removeprefix("doi ").removesuffix("s").split() or folded.split()
    words = sorted(words, key=len, reverse=True)[:_WORDS]
    if words:
        named = " UNION ".join(
            f"{{ ?node a {kind.rdf_class} ; {path} ?text }}" for kind in map(kind_named, kinds) for path in _paths(kind)
        )
        for letters, operator in ((_LETTERS, " && "), (_LETTERS_FOR_A_GUESS, " || ")):
            tests = (f'REGEX(?text, {literal_term(_pattern(word[:letters]))}, "i")' for word in words)
            yield f"{named} FILTER ({operator.join(tests)})"


def _paths(kind: Kind) -> list[str]:
    """The property paths that lead to a node's names."""
    other = "prov:wasDerivedFrom/kg:recordKey" if kind is PAPER else "skos:altLabel"
    return ["rdfs:label", other, *(each.rdf for each in kind.attributes if each.finds and each.rdf)]


def _pattern(word: str) -> str:
    """Matches where a word starts that folds to this. The second letter of "ss" is optional, for the sake of ß."""
    spellings = _spellings()
    pattern = "(^|[^a-z])"
    for place, letter in enumerate(word):
        others = "".join(spellings.get(folded, "") for folded in dict.fromkeys([letter, word[place : place + 2]]))
        optional = place and word[place - 1 : place + 1] in spellings
        pattern += f"[{letter}{others}]{'?' if optional else ''}{_ACCENTS}"
    return pattern


@cache
def _spellings() -> dict[str, str]:
    """For each folded letter or pair of letters, the characters that fold to it."""
    spellings: dict[str, str] = defaultdict(str)
    for character in map(chr, chain(*_ALPHABETS)):
        if character.isalnum() and unaccent(character) != character:
            spellings[unaccent(character)] += character
    return dict(spellings)
