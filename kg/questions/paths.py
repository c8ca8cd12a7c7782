"""The shortest chain of coauthors between two people, searched from both ends in the catalog."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from kg.schema import MAX_LINKED_BYLINE
from kg.selection import Selection, find
from kg.store.catalog import LISTED
from kg.table import Row, Table
from kg.text import counted

COLUMNS = ("step", "from", "from_iri", "to", "to_iri", "papers", "evidence")

_LINKING = f"authors BETWEEN 2 AND {MAX_LINKED_BYLINE}"


@dataclass(slots=True)
class _Search:
    layers: list[set[int]]  # people, by their distance from one end
    seen: set[int]

    def advance(self, selection: Selection) -> None:
        self.layers.append(coauthors(selection, self.layers[-1], selection.allows("paper")) - self.seen)
        self.seen |= self.layers[-1]


def coauthors(selection: Selection, people: Collection[int], condition: str = "1") -> set[int]:
    """Everyone who shares a byline with one of these people, on any paper that meets an SQL condition."""
    sql = f"""SELECT target FROM edges WHERE relation = 'creator' AND paper IN (
        SELECT paper FROM edges CROSS JOIN papers ON n = paper
        WHERE relation = 'creator' AND target IN {LISTED} AND {_LINKING} AND {condition}
    )"""
    return set(selection.catalog.column(sql, set(people)))


def path(selection: Selection, first: str, second: str) -> Table:
    ends = [selection.catalog.number(find(selection.catalog, name, ["author"])) for name in (first, second)]
    names = [end.name for end in selection.references(ends)]
    if ends[0] == ends[1]:
        return Table(COLUMNS, notes=[f"Both names are {names[0]}."])
    if not selection.size:
        return Table(COLUMNS, notes=[selection.why_empty()])
    forward, backward = searches = [_Search([{end}], {end}) for end in ends]
    while not (middle := forward.layers[-1] & backward.layers[-1]):
        search = min(searches, key=lambda each: len(each.layers[-1]))
        search.advance(selection)
        if not search.layers[-1]:
            among = f" in papers with {selection.filters}" if selection.filters else ""
            others = len(search.seen) - 1
            reach = (
                f"is linked to only {counted(others, 'other person', 'other people')}" if others else "has no coauthors"
            )
            cut_off = f"{names[searches.index(search)]} {reach}"
            return Table(COLUMNS, notes=[f"No chain of coauthors joins {names[0]} and {names[1]}{among}: {cut_off}."])
    there, back = (_routes(selection, middle, search.layers) for search in searches)
    meeting = min(middle, key=lambda person: (round(there[person][0] + back[person][0], 9), person))
    chain = [*reversed(there[meeting][1]), *back[meeting][1][1:]]
    return Table(COLUMNS, [_step(selection, step, pair) for step, pair in enumerate(pairwise(chain), 1)])


def _routes(selection: Selection, middle: set[int], layers: list[set[int]]) -> dict[int, tuple[float, list[int]]]:
    """For each person in the middle, the closest route to the search's end: the least sum of 1/weight."""
    sql = f"""SELECT one, other, SUM(1.0 / (authors - 1)) FROM (
            SELECT DISTINCT here.target AS one, there.target AS other, n, authors
            FROM edges here CROSS JOIN papers ON n = here.paper CROSS JOIN edges there ON there.paper = n
            WHERE here.relation = 'creator' AND there.relation = 'creator' AND here.target IN {LISTED}
                AND +there.target IN {LISTED} AND {_LINKING} AND {selection.allows("n")}
        ) GROUP BY 1, 2"""
    steps, people = [], middle
    for layer in reversed(layers[:-1]):
        steps.append(selection.catalog.rows(sql, people, layer))
        people = {nearer for _, nearer, _ in steps[-1]}
    routes = {end: (0.0, [end]) for end in layers[0]}
    for ties in reversed(steps):
        for person, nearer, weight in ties:
            route = (round(routes[nearer][0] + 1 / weight, 9), [person, *routes[nearer][1]])
            routes[person] = min(route, routes.get(person, route))
    return routes


def _step(selection: Selection, step: int, pair: tuple[int, int]) -> Row:
    sql = f"""SELECT DISTINCT n FROM edges one CROSS JOIN edges other USING (relation, paper)
        CROSS JOIN papers ON n = paper WHERE relation = 'creator' AND one.target = ? AND other.target = ?
        AND {_LINKING} AND {selection.allows("n")} ORDER BY authors, year DESC, n"""
    papers = selection.references(selection.catalog.column(sql, *pair))
    start, end = selection.references(pair)
    return Row(zip(COLUMNS, (step, start.name, start.iri, end.name, end.iri, len(papers), papers), strict=True))
