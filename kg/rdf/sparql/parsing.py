"""Asks pyoxigraph's parser about a query: whether it is sound, and whether it would call another server."""

import re
from functools import partial
from string import ascii_lowercase

from pyoxigraph import Store

from kg.errors import QueryError
from kg.rdf.sparql.syntax import syntax_error
from kg.schema import DEFAULT_BASE

_ESCAPED_LETTER = re.compile(r"\\\\|\\(?:u00|U000000)([46][1-9A-Fa-f]|[57][0-9Aa])")
_SERVICE = re.compile("(servi)(c)(e)", re.IGNORECASE | re.ASCII)


def refuse_service(query: str, prefixes: dict[str, str]) -> None:
    """Raise `QueryError` if the query has the word "service", unless it parses with the word misspelt.

    It does only if the word was never the keyword. So the real parser decides, and no spelling that `syntax.tokens`
    reads otherwise can reach the network.
    """
    if _SERVICE.search(_unescaped(query)) and (fault := syntax_fault(query, prefixes, allow_service=False)):
        raise fault


def syntax_fault(query: str, prefixes: dict[str, str], *, allow_service: bool) -> QueryError | None:
    """An error that points into the query, or None if it parses."""
    complaint = partial(_complaint, prefixes=prefixes, allow_service=allow_service)
    return syntax_error(query, complaint, allow_service=allow_service) if complaint(query) else None


def _complaint(query: str, prefixes: dict[str, str], allow_service: bool) -> str:
    """The parser's message, if it has one. It cannot be had without starting the query, here on an empty store."""
    try:
        text = query if allow_service else _without_service(query)
        Store().query(text, prefixes=prefixes, base_iri=DEFAULT_BASE)  # any base will do
    except SyntaxError as error:
        return str(error)
    except (OSError, RuntimeError, ValueError):
        pass  # it parsed, and then failed
    return ""


def _without_service(query: str) -> str:
    """The query with "service" misspelt in a way that it does not use itself, or it could declare that as a prefix."""
    plain = _unescaped(query)
    lowered = plain.lower()
    letter = next((each for each in ascii_lowercase if f"servi{each}e" not in lowered), "!")
    return _SERVICE.sub(lambda word: word[1] + (letter.upper() if word[2] == "C" else letter) + word[3], plain)


def _unescaped(query: str) -> str:
    return _ESCAPED_LETTER.sub(lambda escape: chr(int(escape[1], 16)) if escape[1] else escape[0], query)
