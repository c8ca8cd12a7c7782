"""Likely slips in a SELECT that gave no rows, or a column with no value. SPARQL itself takes any term or variable."""

import difflib
from collections.abc import Iterable, Sequence
from itertools import pairwise

from kg.rdf.namespaces import VOCABULARIES
from kg.rdf.sparql.result import QueryResult
from kg.rdf.sparql.syntax import tokens

_MOST_HINTS = 5


def likely_slips(query: str, result: QueryResult) -> list[str]:
    empty = [column for column in result.columns if all(row[column] is None for row in result)]
    if result.form != "select" or (result and not empty):
        return []
    words = [token[0] for token in tokens(query)]
    return [*_unknown_terms(words), *_unbound_variables(words, empty)]


def _unknown_terms(words: Sequence[str]) -> list[str]:
    from kg.rdf.ontology import known_terms

    declared = {word.rstrip(":") for before, word in pairwise(words) if before.upper() == "PREFIX"}
    checked = tuple(f"{prefix}:" for prefix in VOCABULARIES.keys() - declared - {"xsd"})
    known = known_terms()
    unknown = [word for word in dict.fromkeys(words) if word.startswith(checked) and word not in known]
    return [f"{term} is not in the vocabulary{_meant(term, known)}" for term in unknown[:_MOST_HINTS]]


def _unbound_variables(words: Sequence[str], columns: Sequence[str]) -> list[str]:
    bound, depth = set(), 0
    for before, word in pairwise(words):
        depth += (word in ("{", "VALUES", "values")) - (word == "}")  # a closing VALUES binds outside all braces
        if word.startswith(("?", "$")) and (depth > 0 or before.upper() == "AS"):
            bound.add(f"?{word[1:]}")
    unbound = [f"?{column}" for column in columns if f"?{column}" not in bound]
    return [f"{name} is selected but never bound{_meant(name, bound)}" for name in unbound[:_MOST_HINTS]]


def _meant(word: str, choices: Iterable[str]) -> str:
    spellings = {choice.lower(): choice for choice in sorted(choices)}
    close = difflib.get_close_matches(word.lower(), spellings, n=1, cutoff=0.75)
    return f"; did you mean {spellings[close[0]]}?" if close else "."
