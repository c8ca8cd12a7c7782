"""Binds a query's variables to lists of terms, as VALUES does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kg.errors import QueryError
from kg.rdf.sparql.binding import rewritten
from kg.rdf.sparql.syntax import tokens


@dataclass(slots=True)
class _Group:
    start: int
    is_pattern: bool  # and not a SELECT, a CONSTRUCT's template or the whole query
    names: set[str] = field(default_factory=set)
    where: int | None = None  # the place of the brace that opens the last group within it


def bind_lists(query: str, lists: Mapping[str, Sequence[str]]) -> str:
    """Every group that uses a variable gets its values, since a subquery cannot see those outside it.

    >>> bind_lists("ASK { ?paper kg:year ?year FILTER(?n NOT IN (?odd)) }", {"year": ["1", "2"], "odd": ["3", "5"]})
    'ASK { VALUES ?year { 1 2 } ?paper kg:year ?year FILTER(?n NOT IN (3, 5)) }'
    """
    found = tokens(query) if lists else []
    words = [token[0].upper() for token in found]
    written: dict[int, str] = {}
    groups = [_Group(0, is_pattern=False)]

    def close(group: _Group) -> None:
        place = group.start if group.is_pattern else group.where
        if group.names and place is not None and words[place + 1] != "SELECT":
            blocks = {f" VALUES ?{name} {{ {' '.join(lists[name])} }}" for name in group.names}
            written[place] = written.get(place, "{")
            written[place] += "".join(sorted(block for block in blocks if block not in written[place]))

    for place, word in enumerate(words):
        name = found[place][0][1:]
        if word == "{":
            groups.append(_Group(place, words[place - 1] != "CONSTRUCT" and words[place + 1 : place + 2] != ["SELECT"]))
        elif word == "}" and len(groups) > 1:
            close(inner := groups.pop())
            groups[-1].where = groups[-1].where or (inner.start if inner.is_pattern else None)
        elif word[0] in "?$" and name in lists:
            if words[place - 1] in ("AS", "VALUES", "LIMIT", "OFFSET"):
                raise QueryError(f"?{name} cannot be a list after {words[place - 1]}.")
            if [*words[place - 2 : place], *words[place + 1 : place + 2]] == ["IN", "(", ")"]:
                written[place] = ", ".join(lists[name])
            else:
                groups[-1].names.add(name)
    close(groups[0])
    return rewritten(query, ((found[place], text) for place, text in sorted(written.items())))
