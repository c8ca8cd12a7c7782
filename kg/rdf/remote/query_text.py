"""What a query's text must gain, or gives away, before it goes to another engine."""

import math
import re
from collections.abc import Mapping
from itertools import pairwise

from kg.rdf.sparql.syntax import query_form, tokens

_RELATIVE_IRI = re.compile(r"<(?![A-Za-z][A-Za-z0-9+.-]*:).*>")


def with_prefixes(query: str, prefixes: Mapping[str, str]) -> str:
    """Declare the prefixes that the query uses undeclared. Its lines keep their numbers.

    >>> with_prefixes("PREFIX a: <urn:mine:> ASK { a:x b:y ?z }", {"a": "urn:a:", "b": "urn:b:", "c": "urn:c:"})
    'PREFIX a: <urn:mine:> PREFIX b: <urn:b:> ASK { a:x b:y ?z }'
    """
    found = tokens(query)
    words = [token[0] for token in found]
    used = {word.partition(":")[0] for word in words if ":" in word}
    used -= {name.rstrip(":") for keyword, name in pairwise(words) if keyword.upper() == "PREFIX"}
    form = query_form(query)
    start = next((token.start() for token in found if token[0].lower() == form), 0)
    declarations = "".join(f"PREFIX {name}: <{iri}> " for name, iri in prefixes.items() if name in used)
    return query[:start] + declarations + query[start:]


def with_base(query: str, base: str) -> str:
    """Declare the base, if the query has a relative IRI. A base of its own comes later, and so wins.

    >>> with_base("ASK { <a> ?p ?o }", "urn:b:"), with_base("ASK { <urn:a> ?p ?o }", "urn:b:")
    ('BASE <urn:b:> ASK { <a> ?p ?o }', 'ASK { <urn:a> ?p ?o }')
    """
    return f"BASE <{base}> {query}" if any(_RELATIVE_IRI.fullmatch(token[0]) for token in tokens(query)) else query


def own_limit(query: str) -> float:
    """The LIMIT of the whole query, as opposed to that of a subquery.

    >>> own_limit("SELECT * { } LIMIT 5"), own_limit("SELECT * { SELECT * { } LIMIT 5 }")
    (5.0, inf)
    """
    depth = 0
    for word, following in pairwise(token[0].upper() for token in tokens(query)):
        depth += (word == "{") - (word == "}")
        if word == "LIMIT" and not depth and following.isdecimal():
            return float(following)
    return math.inf
